// Run with `npx vite examples/three`.
import { addLevel, advanceWorld, createWorld, spawnCharacter, teleportCharacter } from "surefoot";
import { playAction } from "surefoot/features";
import {
  applyControls,
  createCharacterView,
  createControls,
  createMannequin,
  extractLevel,
  updateCamera,
  updateCharacterView,
} from "surefoot/three";
import { Timer } from "three";
import { camera, gem, renderer, scene } from "./scenery.ts";

const START = { x: 0, y: 0, z: 0 };

const world = createWorld();
addLevel(world, extractLevel(scene));

// For a file of your own: createCharacterModel(await new GLTFLoader().loadAsync("hero.glb"), { height: 1.8 })
const model = createMannequin();
const hero = spawnCharacter(world, { position: START, features: [model.motion] });
const view = createCharacterView(world, hero, model);
const controls = createControls(world, hero, camera);
scene.add(view.object);

const timer = new Timer();
renderer.setAnimationLoop(() => {
  const seconds = timer.update().getDelta();
  applyControls(controls, seconds);
  advanceWorld(world, seconds);
  playGame(seconds);
  updateCharacterView(view, seconds);
  updateCamera(controls, seconds);
  renderer.render(scene, camera);
});

function playGame(seconds: number): void {
  gem.rotation.y += 2 * seconds;
  if (world.events.some(({ type }) => type === "fellOut")) teleportCharacter(world, hero, START);
  if (!gem.visible || gem.position.distanceTo(hero.state.position) > 1.5) return;
  gem.visible = false;
  playAction(world, hero, "wave");
  document.querySelector("output")?.replaceChildren("You have the gem!");
}

Object.assign(window, { world, hero, view }); // To look at in the browser's console.
