import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { addLevel, advanceWorld, createWorld, removeCharacter, spawnCharacter } from "surefoot";
import {
  attachToCharacter,
  createCharacterViews,
  createMannequin,
  detachFromCharacter,
  disposeCharacterViews,
  extractLevel,
  extractTriangles,
  setCharacterTint,
  updateCharacterViews,
} from "surefoot/babylon";
import { expect, test, vi } from "vitest";
import { createScene, HANDS } from "../../../../testing/babylon.ts";

/** A file of characters along +z, 10 m apart, and a camera that looks down it. */
function setUp(hand = "left", options = undefined) {
  const scene = createScene(hand);
  CreateGround("floor", { width: 400, height: 400 }, scene);
  const camera = new FreeCamera("camera", new Vector3(0, 2, -5), scene);
  camera.setTarget(new Vector3(0, 1, 10));
  const world = createWorld();
  addLevel(world, extractLevel(scene));
  const model = createMannequin({ scene });
  const staff = CreateBox("staff", {}, scene);
  staff.setEnabled(false);
  staff.material = scene.defaultMaterial;
  const count = () => [scene.meshes, scene.transformNodes, scene.skeletons, scene.materials].map((it) => it.length);
  const before = count();
  const views = createCharacterViews(world, () => model, options ?? { camera });
  const file = Array.from({ length: 12 }, (_, i) =>
    spawnCharacter(world, { position: { x: 0, y: 0, z: 10 * i }, features: [model.motion] }),
  );
  function play(frames = 1) {
    for (let frame = 0; frame < frames; frame++) {
      advanceWorld(world, 1 / 30);
      updateCharacterViews(views, 1 / 30);
    }
    scene.render();
    return scene.meshes.filter((it) => it.isVisible && it.hasThinInstances).map((it) => it.thinInstanceCount);
  }
  return { scene, camera, world, views, file, staff, play, count, before };
}

test("with no camera, each character has a view while it is in the world", () => {
  const { world, views, file, play } = setUp("left", {});
  play();
  const gone = views.byCharacter.get(file[3]);
  removeCharacter(world, file[3]);

  expect(play()).toEqual([]);
  expect(views.byCharacter.size).toBe(11);
  expect(gone.object.isDisposed()).toBe(true);
  expect(views.byCharacter.get(file[11]).object.position.z).toBe(110);
});

test.each(HANDS)("in a %s-handed scene, the far ones are instances, and are culled", (hand) => {
  const { scene, camera, views, file, play } = setUp(hand);
  const [instanced] = play();
  expect([...views.byCharacter.keys()]).toEqual(file.slice(0, 12 - instanced));
  expect(instanced).toBeGreaterThan(4);

  camera.position.z = 95;
  camera.setTarget(new Vector3(0, 1, 200));
  expect(play(30)).toEqual([1]);
  expect([views.byCharacter.has(file[0]), views.byCharacter.has(file[11])]).toEqual([false, true]);
  expect(extractTriangles(scene).parts).toHaveLength(1);
});

test("what is attached is drawn near and far, in one batch, until it is detached", () => {
  const { views, file, staff, play } = setUp();
  for (const character of [file[0], file[10], file[11]]) attachToCharacter(views, character, "rightHand", staff);
  const countHeld = () =>
    views.byCharacter.get(file[0]).object.getChildMeshes(false, (it) => it.name === "staff" && it.isEnabled()).length;

  expect([play()[1], countHeld()]).toEqual([2, 1]);
  for (const character of file) detachFromCharacter(views, character, staff);
  expect([play()[1], countHeld()]).toEqual([undefined, 0]);
  expect(() => attachToCharacter(views, file[0], "rightHnd", staff)).toThrow(/rightHand/);
});

test("a tint is one character's own, and changing it makes no material", () => {
  const { scene, views, file, play } = setUp();
  const colourOf = (character) => {
    const { material } = views.byCharacter.get(character).object.getChildMeshes()[0];
    return material.albedoColor ?? material.diffuseColor;
  };
  setCharacterTint(views, file[0], "#00ff00");
  play();
  const materials = [...scene.materials];
  setCharacterTint(views, file[0], Color3.Red());

  expect(colourOf(file[0])).toEqual(colourOf(file[1]).multiply(Color3.Red()));
  expect(scene.materials).toEqual(materials);
  setCharacterTint(views, file[0], null);
  expect(colourOf(file[0])).toBe(colourOf(file[1]));
});

test("a view that the game has changed is kept at any distance, until the change is undone", () => {
  const { camera, views, file, staff, play } = setUp();
  play();
  staff.parent = views.byCharacter.get(file[0]).object;
  camera.position.z = -100;
  play(30);
  expect([...views.byCharacter.keys()]).toEqual([file[0]]);

  staff.parent = null;
  play(30);
  expect(views.byCharacter.size).toBe(0);
});

test("disposing of them leaves the scene as it was", () => {
  const { views, file, staff, play, count, before } = setUp();
  for (const character of file) {
    setCharacterTint(views, character, 0x3d8bfd);
    attachToCharacter(views, character, "leftHand", staff);
  }
  play();
  disposeCharacterViews(views);

  expect(count()).toEqual(before);
});

test.each([
  [StandardMaterial, "diffuseColor"],
  [PBRMaterial, "albedoColor"],
])("instances and tinted views follow later edits to the model's material (%#)", (Kind, colour) => {
  const { scene, views, file, play } = setUp();
  const base = new Kind("suit", scene);
  for (const mesh of views.findModel(file[0]).scene.getChildMeshes()) mesh.material = base;
  setCharacterTint(views, file[0], "#ff0000");
  play(2);
  const tinted = views.byCharacter.get(file[0]).object.getChildMeshes()[0].material;
  const instanced = scene.meshes.find((it) => it.hasThinInstances).material;
  const read = () => [base, tinted, instanced].map((it) => `${it.alpha} ${it.disableLighting} ${it[colour].asArray()}`);

  base[colour].r = 0.4;
  play();
  expect(read()).toEqual(["1 false 0.4,1,1", "1 false 0.4,0,0", "1 false 0.4,1,1"]);

  Object.assign(base, { alpha: 0.5, disableLighting: true, [colour]: new Color3(0.1, 0.2, 0.3) });
  play();
  expect(read()).toEqual(["0.5 true 0.1,0.2,0.3", "0.5 true 0.1,0,0", "0.5 true 0.1,0.2,0.3"]);
});

test("under WebGPU nobody is instanced, and every character has a view", () => {
  const { scene, camera, world, views: first, file } = setUp();
  const model = first.findModel(file[0]);
  vi.spyOn(scene.getEngine(), "isWebGPU", "get").mockReturnValue(true);
  const views = createCharacterViews(world, () => model, { camera });

  for (let frame = 0; frame < 3; frame++) updateCharacterViews(views, 1 / 30);

  expect(file.map((it) => views.byCharacter.get(it)?.object.position.z)).toEqual(file.map((_, i) => 10 * i));
  expect(scene.meshes.filter((it) => it.isVisible && it.hasThinInstances)).toEqual([]);
});
