import { expect, test } from "vitest";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { addLevel, createWorld, getCells, getSurface, removeLevel, spawnCharacter, stepWorld } from "../../index.ts";
import { loadLevel } from "../index.ts";

const FLOOR = { name: "Floor", mesh: 0, translation: [0, -1, 0], scale: [40, 1, 40] };
const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const load = (nodes, options) => loadLevel(bytesOf(boxGltf([...nodes, FLOOR])), options);
const near = (x, y, z) => ({ x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) });
const kindsOf = (level) => ["water", "ladders", "triggers", "cells", "portals"].filter((key) => level[key].length > 0);

test.each([
  ["Water", {}, "water", false],
  ["pool_WATER.002", {}, "water", false],
  ["LakeWaterVolume", {}, "water", false],
  ["Pond", { Water: "Yes" }, "water", false],
  ["Tower ladder", {}, "ladders", false],
  ["Vine", { type: "Ladder" }, "ladders", false],
  ["Trigger_water", {}, "triggers", true],
  ["door-trigger", {}, "triggers", true],
  ["Hall", { cell: 1 }, "cells", true],
])("%s with %j is %s, and not solid", async (name, extras, kind, isHidden) => {
  const level = await load([{ name, extras, mesh: 0 }]);
  expect([kindsOf(level), level.passable, level.hidden]).toEqual([[kind], [name], isHidden ? [name] : []]);
  expect(level.indices.length / 3).toBe(12);
});

test("scenery with such words in its name stays as it is", async () => {
  const names = ["Water tower", "Waterfall", "Ladder_hook", "Prison cell", "Cell_door", "Portal_arch", "Ice cream van"];
  const level = await load([
    ...names.map((name) => ({ name, mesh: 0 })),
    { name: "Water", mesh: 0, extras: { water: false } },
  ]);
  expect([kindsOf(level), level.passable, level.parts.filter((part) => part.surface)]).toEqual([[], [], []]);
});

test("flat water reaches the level's bottom or its depth, and its current turns with it", async () => {
  const plane = { mesh: 0, translation: [0, 2, 0], scale: [4, 0, 2] };
  const { water } = await load([
    { ...plane, name: "Water" },
    { ...plane, name: "Water", rotation: QUARTER_TURN, extras: { depth: "1.5", current: "(0, 0, 3)" } },
  ]);
  expect(water).toMatchObject([
    { min: near(-2, -1, -1), max: near(2, 2, 1) },
    { min: near(-1, 0.5, -2), max: near(1, 2, 2), current: near(3, 0, 0) },
  ]);
});

test("empties make triggers, and a ladder's pieces make one box", async () => {
  const level = await load([
    { name: "Ladder", children: [1, 2] },
    { name: "Rail", mesh: 0, translation: [-0.3, 0, 0], scale: [0.1, 4, 0.1] },
    { name: "Rail", mesh: 0, translation: [0.3, 0, 0], scale: [0.1, 4, 0.1] },
    { name: "Trigger_goal", translation: [5, 1, 0], scale: [1, 1, 3], extras: { score: 10 } },
    { name: "Trigger_coin", translation: [0, 1, 0], extras: { radius: 0.5, layers: 2 } },
  ]);
  expect(level.ladders).toMatchObject([{ name: "Ladder", min: near(-0.35, 0, -0.05), max: near(0.35, 4, 0.05) }]);
  expect(level.triggers).toMatchObject([
    { name: "Trigger_goal", min: near(4, 0, -3), max: near(6, 2, 3), userData: { score: 10 } },
    { position: near(0, 1, 0), radius: 0.5, layers: 2 },
  ]);
});

test("a ladder whose turn was baked into its vertices still gets a thin box", async () => {
  const level = await loadLevel(bytesOf("o Ladder\nv 0 0 0\nv 1 0 1\nv 1 4 1\nv 0 4 0\nf 1 2 3 4"));
  const [ladder] = addLevel(createWorld(), level).ladders;
  expect(ladder).toMatchObject({
    halfDepth: expect.closeTo(0),
    halfWidth: expect.closeTo(Math.SQRT1_2),
    top: expect.closeTo(4),
  });
});

test("surfaces come from names, properties and parents, and reach the character", async () => {
  const level = await load([
    { name: "Rink_ice", children: [1], extras: { material: "Ice" } },
    { name: "Sheet", mesh: 0 },
    { name: "Conveyor belt", mesh: 0, translation: [3, 0, 0], rotation: QUARTER_TURN },
    { name: "Pad", mesh: 0, translation: [6, 0, 0], extras: { Bounce: true, friction: "rough" } },
    { name: "Shelf_oneway", mesh: 0, translation: [9, 0, 0] },
    { name: "Fence", mesh: 0, translation: [12, 0, 0], extras: { layers: 4 } },
  ]);
  const world = createWorld();
  addLevel(world, structuredClone(level));
  expect([0, 3, 6].map((x) => getSurface(world, spawnCharacter(world, { position: { x, y: 1, z: 0 } })))).toMatchObject(
    [{ material: "Ice", friction: 0.05 }, { conveyor: near(2, 0, 0) }, { bounce: 12, friction: 1 }],
  );
  expect(level.meshes).toMatchObject([
    { name: "Shelf_oneway", oneWay: true },
    { name: "Fence", layers: 4 },
  ]);
  expect(level.warnings).toEqual([expect.stringMatching(/friction "rough" of "Pad" was left out/)]);
});

const HOUSE = [
  { name: "Cell_hall", mesh: 0, translation: [2, 0, 0], scale: [4.3, 3, 4] },
  { name: "Cell_kitchen", mesh: 0, translation: [6.1, 0, 0], scale: [3.8, 3, 4] },
  { name: "Cell_kitchen.001", mesh: 0, translation: [7, 0, 4], scale: [2, 3, 4] },
  { name: "Portal_front", mesh: 0, scale: [0, 2, 1] },
  { name: "Portal_inner", mesh: 0, translation: [4.1, 0, 0], scale: [0.3, 2, 1], extras: { open: false } },
];

test("cells and portals are joined by where they are, and carry a walker from room to room", async () => {
  const level = await load(HOUSE);
  expect(level.portals).toMatchObject([
    { name: "front", between: [null, "hall"] },
    { name: "inner", between: ["hall", "kitchen"], depth: expect.closeTo(0.3), open: false },
  ]);
  const world = createWorld();
  const added = addLevel(world, structuredClone(level));
  const hero = spawnCharacter(world, { position: { x: -2, y: 0, z: 0 } });
  hero.input.move.x = 1;
  const visited = new Set(Array.from({ length: 100 }, () => stepWorld(world) ?? hero.state.cell));
  expect([...visited]).toEqual([null, "hall", "kitchen"]);
  removeLevel(world, added);
  expect([getCells(world).size, hero.state.cell]).toEqual([0, null]);
});

test("a portal that names a missing cell is refused, and one in mid-air is left out", async () => {
  const portal = { name: "Portal_back", mesh: 0, translation: [15, 0, 0], scale: [0, 2, 1] };
  await expect(load([...HOUSE, { ...portal, extras: { between: "hall, attic" } }])).rejects.toThrow(
    /missing cell, "attic"/,
  );
  expect((await load([...HOUSE, portal])).warnings).toEqual([expect.stringMatching(/"Portal_back" was left out/)]);
});
