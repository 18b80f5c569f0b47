import { expect, test } from "vitest";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { addLevel, createWorld, findLevelItem, findWind } from "../../index.ts";
import { loadLevel } from "../index.ts";

const FLOOR = { name: "Floor", mesh: 0, translation: [0, -1, 0], scale: [40, 1, 40] };
const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
/** About z, so that +x drops 3 m in 5. */
const SLOPE = [0, 0, -Math.sqrt(0.1), Math.sqrt(0.9)];
const load = (nodes) => loadLevel(bytesOf(boxGltf([...nodes, FLOOR])));
const near = (x, y, z) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1), z: expect.closeTo(z, 1) });
const endsOf = ({ from, to }) => [from, to].sort((a, b) => a.x - b.x);

test.each([
  ["ZipLine", {}],
  ["tower_zip_line.001", {}],
  ["Rope", { zipLine: true }],
  ["Rope", { type: "zipline" }],
])("a thin mesh %s with %j is a cable, which is drawn and is not solid", async (name, extras) => {
  const level = await load([
    { name, extras, mesh: 0, translation: [0, 9, 2], rotation: SLOPE, scale: [10, 0.05, 0.05] },
  ]);
  expect(level.zipLines.map(endsOf)).toEqual([[near(-4, 12, 2), near(4, 6, 2)]]);
  expect([level.passable, level.hidden, level.warnings]).toEqual([[name], [], []]);
});

test("an empty that holds two empties is a cable between them, and has its key", async () => {
  const level = await load([
    { name: "ZipLine", translation: [0, 5, 0], children: [1, 2], extras: { key: "gorge" } },
    { name: "Top", translation: [0, 3, 0] },
    { name: "Foot", translation: [20, 0, 4] },
  ]);
  const world = createWorld();
  addLevel(world, level);
  expect(level.zipLines).toHaveLength(1);
  expect(findLevelItem(world, "zipLine", "gorge")).toMatchObject({ from: near(0, 8, 0), to: near(20, 5, 4) });
});

test("a bulky mesh of that name stays scenery, as do trees that sway", async () => {
  const level = await load([
    { name: "Zip line", mesh: 0, scale: [20, 8, 3] },
    ...["ZipLine_tower", "Wind turbine", "Window"].map((name) => ({ name, mesh: 0 })),
    { name: "Tree", mesh: 0, extras: { wind: 1 } },
  ]);
  expect([level.zipLines, level.winds, level.passable]).toEqual([[], [], []]);
  expect(level.warnings).toEqual([expect.stringContaining('"Zip line" is not taken for a zip line')]);
});

test.each([
  [{ name: "Updraft", mesh: 0 }, near(0, 8, 0)],
  [{ name: "Vent_updraught", extras: { speed: 12 } }, near(0, 12, 0)],
  [{ name: "Wind", mesh: 0, rotation: QUARTER_TURN }, near(8, 0, 0)],
  [{ name: "Fan", mesh: 0, extras: { wind: true, velocity: [1, 2, 3] } }, near(1, 2, 3)],
])("%j is a wind", async (node, velocity) => {
  const level = await load([{ ...node, translation: [0, 5, 0] }]);
  const world = createWorld();
  addLevel(world, level);
  expect(findWind(world, { x: 0, y: 5, z: 0 })).toMatchObject(velocity);
  expect(level.indices.length / 3).toBe(12);
});
