// Run with `npx vite examples/babylon`.
import { addLevel, advanceWorld, createWorld, spawnCharacter, teleportCharacter } from "surefoot";
import {
  applyControls,
  createCharacterView,
  createControls,
  createMannequin,
  extractLevel,
  updateCamera,
  updateCharacterView,
} from "surefoot/babylon";
import { playAction } from "surefoot/features";
import { camera, engine, gem, scene } from "./scenery.ts";

const START = { x: 0, y: 0, z: 0 };

const world = createWorld();
addLevel(world, extractLevel(scene));

// For a file of your own: createCharacterModel(await LoadAssetContainerAsync("hero.glb", scene), { height: 1.8 })
const model = createMannequin({ scene });
const hero = spawnCharacter(world, { position: START, features: [model.motion] });
const view = createCharacterView(world, hero, model);
const controls = createControls(world, hero, camera);

engine.runRenderLoop(() => {
  const seconds = engine.getDeltaTime() / 1000;
  applyControls(controls, seconds);
  advanceWorld(world, seconds);
  playGame(seconds);
  updateCharacterView(view, seconds);
  updateCamera(controls, seconds);
  scene.render();
});

function playGame(seconds: number): void {
  gem.rotation.y += 2 * seconds;
  if (world.events.some(({ type }) => type === "fellOut")) teleportCharacter(world, hero, START);
  const { x, y, z } = hero.state.position;
  if (!gem.isVisible || gem.position.subtractFromFloats(x, y, z).length() > 1.5) return;
  gem.isVisible = false;
  playAction(world, hero, "wave");
  document.querySelector("output")?.replaceChildren("You have the gem!");
}

Object.assign(window, { world, hero, view, controls }); // To look at in the browser's console.
