// Draws one moment of a character's motion twice, as a view and as an instance, and compares the pixels.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { addLevel, advanceWorld, createWorld, spawnCharacter } from "surefoot";
import {
  attachToCharacter,
  createCharacterViews,
  createMannequin,
  extractLevel,
  setCharacterTint,
  updateCharacterViews,
} from "surefoot/babylon";

/** Of 255, in any channel. */
const NOTICEABLE = 24;

const engine = new Engine(document.querySelector("canvas"), false, { preserveDrawingBuffer: true });

interface Moment {
  isRightHanded: boolean;
  /** How it moves, and for how many frames, after standing. It faces +z. */
  move: { x?: number; z?: number };
  frames: number;
}

async function draw(
  { isRightHanded, move, frames }: Moment,
  kind: "nobody" | "view" | "instance",
): Promise<Uint8Array> {
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: isRightHanded });
  const camera = new FreeCamera("camera", new Vector3(2, 2.4, 2.8), scene);
  camera.setTarget(new Vector3(0, 0.7, 0));
  new HemisphericLight("sky", Vector3.Up(), scene).intensity = 0.4;
  const sun = new DirectionalLight("sun", new Vector3(0.3, -2, -1), scene);
  Object.assign(sun, {
    position: new Vector3(-0.9, 6, 3),
    shadowFrustumSize: 5,
    shadowMinZ: 1,
    shadowMaxZ: 12,
    intensity: 0.6,
  });
  new ShadowGenerator(512, sun).bias = 0.01;
  CreateGround("floor", { width: 20, height: 20 }, scene).receiveShadows = true;
  const world = createWorld();
  addLevel(world, extractLevel(scene));

  const model = createMannequin({ scene });
  const options = kind === "instance" ? { camera, maxNear: 0, maxViews: 0 } : { feet: false, lean: false };
  const views = createCharacterViews(world, () => (kind === "nobody" ? null : model), options);
  const hero = spawnCharacter(world, { yaw: 0.4, features: [model.motion] });
  const staff = CreateBox("staff", { size: 0.08, depth: 1 }, scene);
  staff.position.z = 0.3;
  staff.setEnabled(false);
  attachToCharacter(views, hero, "rightHand", staff);
  setCharacterTint(views, hero, "#80ff60");
  hero.input.face.z = 1;
  for (let frame = -20; frame < frames; frame++) {
    if (frame === 0) Object.assign(hero.input.move, move);
    advanceWorld(world, 1 / 60);
    updateCharacterViews(views, 1 / 60);
  }
  if (views.byCharacter.size !== Number(kind === "view")) throw new Error(`The ${kind} has the wrong level of detail.`);

  const { x, z } = hero.state.position;
  for (const { position } of [camera, sun]) position.addInPlaceFromFloats(x, 0, z);
  await scene.whenReadyAsync(true);
  scene.render();
  const pixels = await engine.readPixels(0, 0, engine.getRenderWidth(), engine.getRenderHeight());
  scene.dispose();
  return pixels as Uint8Array;
}

function countDifferent(a: Uint8Array, b: Uint8Array): number {
  return new Set(Array.from(a.keys()).flatMap((at) => (Math.abs(a[at] - b[at]) > NOTICEABLE ? at >> 2 : []))).size;
}

/** The pixels that the view and its shadow cover, and those in which the instance differs from it. */
async function compare(moment: Moment): Promise<{ covered: number; different: number }> {
  const view = await draw(moment, "view");
  const covered = countDifferent(view, await draw(moment, "nobody"));
  return { covered, different: countDifferent(view, await draw(moment, "instance")) };
}

Object.assign(window, { compare });
