import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { addLevel, addPlatform, addTrigger, createWorld } from "../../index.ts";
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
