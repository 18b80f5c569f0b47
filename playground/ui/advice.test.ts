import { addMesh, createWorld, defineFeature, spawnCharacter, stepWorld } from "surefoot";
import { guessMotionTable, measureClips } from "surefoot/animation";
import { loadLevel } from "surefoot/level";
import { bakeNavigation } from "surefoot/npc";
import { createReplay, loadCapture, saveCapture, startRecording } from "surefoot/replay";
import { createCharacterModel } from "surefoot/three";
import { loadTileMap } from "surefoot/tilemap";
import { Group } from "three";
import { expect, test } from "vitest";
import { worldOf } from "../../testing/navigation.ts";
import { floor, toMesh } from "../../testing/shapes.ts";
import { toPageAdvice } from "./advice.ts";

const OBJ = new File(["v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"], "yard.obj");
const GLTF = JSON.stringify({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: "yard.bin", byteLength: 36 }],
});

function record(options) {
  const world = createWorld();
  addMesh(world, toMesh(floor({ cell: 2 })));
  spawnCharacter(world, { features: [defineFeature({ name: "jetpack", version: 1 })] });
  const recorder = startRecording(world);
  stepWorld(world);
  return loadCapture(saveCapture(recorder, options));
}

const MAP = '<map width="1" height="1" tilewidth="8" tileheight="8">';
const openMap = (inside, names = []) =>
  loadTileMap(new File([`${MAP}${inside}</map>`], "town.tmx"), {
    files: names.map((name) => new File(["<tileset/>"], name)),
  });
const tileset = (source) => `<tileset firstgid="1" source="${source}"/>`;
const warn = (animations) => measureClips({ nodes: [], animations }).warnings[0];

test.each([
  ["Drop or choose it", () => loadLevel(new File([GLTF], "yard.gltf"))],
  ["“Metres per unit” must be a number above 0, got 0. Enter 0.01", () => loadLevel(OBJ, { scale: 0 })],
  ["“Metres per unit”", () => loadLevel(OBJ, { scale: 1e308 })],
  ["“Z is up”", () => bakeNavigation(worldOf([floor({ x: [0, 0.1], z: [0, 0.1] })]))],
  ["“Z is up”", () => bakeNavigation(worldOf([floor({ x: [0, 1e6], z: [0, 1e6] })]))],
  ["under “Bones”", () => createCharacterModel({ scene: new Group() }).warnings[0]],
  ["LeftFoot", () => warn([{ name: "Walk", tracks: [] }])],
  ["Rename them", () => guessMotionTable({ clips: [{ name: "Take 001", duration: 1 }] }).warnings[0]],
  ["“Download”", () => loadCapture("{}")],
  ["Open the level", () => createReplay(record({ maxTriangles: 0 }))],
  ["This page lacks", () => createReplay(record()).unverifiable],
  ["Drop it on the page", () => openMap(tileset("a.tsx"))],
  ["loses its folders", () => openMap(tileset("a/t.tsx") + tileset("b/t.tsx"), ["t.tsx"])],
  ["In the editor", async () => (await openMap("")).warnings[0]],
  ["only one of them", async () => (await openMap("", ["a.tiled-project", "b.tiled-project"])).warnings[0]],
  ["Open a map saved", () => loadTileMap(new File(["{}"], "town.json"))],
])("the library's own message is reworded to say %s", async (advice, act) => {
  const message = await Promise.resolve()
    .then(act)
    .catch((error) => error.message);
  expect(toPageAdvice(message)).toContain(advice);
  expect(toPageAdvice(message)).not.toMatch(/`|\bpass\b|\boption\b|--|\b(?!left|right)[a-z]+[A-Z][a-z]+/);
});
