import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import {
  addLevel,
  addPlatform,
  addTrigger,
  createWorld,
  findMesh,
  getMeshPose,
  isInTrigger,
  restoreWorld,
  saveWorld,
  spawnCharacter,
} from "../../index.ts";
import { loadLevel } from "../index.ts";

const floorAt = (x, y = 0, size = 32) => ({ mesh: 0, translation: [x, y - 1, 0], scale: [size, 1, size] });
const triggerAt = (x, y = 0, more = {}) => ({ name: "Trigger_door", mesh: 0, translation: [x, y, 0], ...more });
const load = (...nodes) => loadLevel(bytesOf(boxGltf(nodes)));
const listKeys = (level, world = createWorld()) => addLevel(world, level).triggers.map(({ key }) => key);

test("a node keeps its key when it is moved or resized, and when its level grows", async () => {
  const patches = [
    [floorAt(0), triggerAt(0)],
    [triggerAt(5, 0, { scale: [2, 2, 2] }), floorAt(0), floorAt(500, 40)],
  ];
  for (const nodes of patches) expect(listKeys(await load(...nodes))).toEqual(["Trigger_door"]);
  const far = await Promise.all([90, 99].map((x) => load(floorAt(100), triggerAt(x))));
  expect(listKeys(far[0])).toEqual(listKeys(far[1]));
});

test("neighbouring chunks and storeys with a node of one name have the same keys in any order", async () => {
  const places = [[-16], [16], [48], [16, 4]];
  const chunks = await Promise.all(places.map(([x, y]) => load(floorAt(x, y, 33), triggerAt(x, y))));
  const [forward, backward] = [createWorld(), createWorld()];
  const keys = chunks.flatMap((it) => listKeys(it, forward));
  expect(chunks.toReversed().flatMap((it) => listKeys(it, backward))).toEqual(keys.toReversed());
});

test("a save finds a node in a level that has grown, and not in its neighbour", async () => {
  const build = async (...nodes) => {
    const world = createWorld();
    return { world, trigger: addLevel(world, await load(...nodes)).triggers[0] };
  };
  const before = await build(floorAt(16), triggerAt(16, 1));
  spawnCharacter(before.world, { position: { x: 16, y: 0, z: 0 } });
  const restore = ({ world }) => restoreWorld(world, saveWorld(before.world)).filter(({ kind }) => kind === "trigger");
  const grown = await build(floorAt(50, 0, 100), triggerAt(16, 1));
  expect(grown.trigger.key).not.toBe(before.trigger.key);
  expect([restore(grown), isInTrigger(grown.world.characters[0], grown.trigger)]).toEqual([[], true]);
  expect(restore(await build(floorAt(48), triggerAt(48, 1)))).toEqual([{ kind: "trigger", key: before.trigger.key }]);
});

test("an instance keeps its node's key when it is moved", async () => {
  for (const x of [3, 7]) {
    const world = createWorld();
    const bench = (name, z) => ({ name, mesh: 0, translation: [x, 0, z] });
    addLevel(world, await load(floorAt(0), bench("Bench", 0), bench("Bench.001", 4)));
    expect(getMeshPose(world, findMesh(world, "Bench.001")).position).toEqual({ x, y: 0, z: 4 });
  }
});

test("files of nothing but volumes are told apart by where those are", async () => {
  const [first, second] = await Promise.all([0, 32].map((x) => load(triggerAt(x))));
  expect(listKeys(first)).not.toEqual(listKeys(second));
});

test("nodes that share a name go by their content, whatever their order in the file", async () => {
  const nodes = [triggerAt(1), triggerAt(5), floorAt(0)];
  expect(listKeys(await load(...nodes.toReversed()))).toEqual(listKeys(await load(...nodes)).toReversed());
});

test("a key property is the whole key, and is numbered if the file is added twice", async () => {
  const level = await load(floorAt(100), triggerAt(100, 0, { extras: { Key: "exit" } }));
  const world = createWorld();
  expect([listKeys(level, world), listKeys(level, world)]).toEqual([["exit"], ["exit 2"]]);
});

test("a copy that the game puts elsewhere goes by its content", async () => {
  const [trigger] = (await load(floorAt(0), triggerAt(0, 0, { extras: { radius: 1 } }))).triggers;
  const keyAt = (x) => addTrigger(createWorld(), { ...trigger, position: { ...trigger.position, x } }).key;
  expect(keyAt(0)).toBe("Trigger_door");
  expect(new Set([0, 32, 64].map(keyAt)).size).toBe(3);
});

test("a platform has its node's key, whether it is added with its level or alone", async () => {
  const level = await loadLevel(readFileSync(new URL("../samples/marked.gltf", import.meta.url)));
  const keys = level.platforms.map(({ fromNode }) => fromNode.key);
  expect(keys[0]).toContain(level.platforms[0].name);
  expect(addLevel(createWorld(), level).platforms.map(({ key }) => key)).toEqual(keys);
  expect(level.platforms.map((it) => addPlatform(createWorld(), it).key)).toEqual(keys);
});
