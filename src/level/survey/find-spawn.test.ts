import { describe, expect, test } from "vitest";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { box, flip, floor, toMesh, wall } from "../../../testing/shapes.ts";
import { loadLevel } from "../index.ts";

const block = (translation, scale) => ({ mesh: 0, translation, scale });
const GROUND = block([0, -1, 0], [20, 1, 20]);

async function spawnIn(...nodes) {
  return (await loadLevel(bytesOf(boxGltf(nodes)))).spawns[0].position;
}

test.each([0, -0.5])("the spawn is outside a block that fills the middle from y = %d", async (y) => {
  const spawn = await spawnIn(GROUND, block([0, y, 0], [12, 5, 12]));
  expect(spawn.y).toBe(0);
  expect(Math.max(Math.abs(spawn.x), Math.abs(spawn.z))).toBeGreaterThanOrEqual(6.5);
});

test("the spawn is under a roof that is larger than the floor", async () => {
  expect((await spawnIn(GROUND, block([0, 4, 0], [24, 0.3, 24]))).y).toBe(0);
});

test("the spawn keeps clear of a thin wall", async () => {
  expect(Math.abs((await spawnIn(GROUND, block([0, 0, 0], [0.001, 3, 20]))).x)).toBeGreaterThanOrEqual(0.5);
});

test("the spawn is not in a sealed closet in the middle of the floor", async () => {
  const walls = [-2, 2].flatMap((side) => [block([side, 0, 0], [0.01, 3, 4]), block([0, 0, side], [4, 3, 0.01])]);
  const { x, z } = await spawnIn(GROUND, ...walls);
  expect(Math.max(Math.abs(x), Math.abs(z))).toBeGreaterThanOrEqual(2.5);
});

test("a stray object far away does not hide the floor", async () => {
  const spawn = await spawnIn(GROUND, block([9000, 50, 9000], [0.1, 0.1, 0.1]));
  expect(spawn.y).toBe(0);
});

test("a floor that faces down is still found", async () => {
  const { spawns, warnings } = await loadLevel(bytesOf("v 0 1 0\nv 9 1 0\nv 9 1 9\nv 0 1 9\nf 1 2 3 4"));
  expect(spawns[0].position).toEqual({ x: expect.closeTo(4.5, 0), y: 1, z: expect.closeTo(4.5, 0) });
  expect(warnings).toEqual([]);
});

test("with no floor there is a warning and a spawn above the level", async () => {
  const { spawns, warnings } = await loadLevel(bytesOf("v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3"));
  expect(spawns[0].position).toEqual({ x: 1, y: 3, z: 0 });
  expect(warnings[0]).toMatch(/up axis/);
});

describe("in a sealed level", () => {
  const spawnAmong = async (...shapes) =>
    (await loadLevel(bytesOf(boxGltf([{ mesh: 0 }], toMesh(...shapes))))).spawns[0].position;
  const yard = { x: [-8, 8], z: [-8, 8] };
  const fence = (half) =>
    wall([
      [half, half],
      [-half, half],
      [-half, -half],
      [half, -half],
      [half, half],
    ]);
  const isBelow = (height) => (corners) => corners.some(([, y]) => y < height);
  const partitions = [-4, 0, 4].map((x) => box([x - 0.1, 0, -8], [x + 0.1, 3, 8]));

  test.each([
    ["under a ceiling that faces up", [floor(yard), fence(8), floor({ ...yard, y: 4 })]],
    ["under a low one", [flip(box([-8, 0, -8], [8, 2.2, 8])).filter(isBelow(2.2)), floor({ ...yard, y: 2.2 })]],
    ["in a room that faces outwards", [box([-8, 0, -8], [8, 3, 8])]],
    ["in one of its closed rooms", [box([-8, 0, -8], [8, 3, 8]), ...partitions]],
    ["under a thick roof", [flip(box([-8, 0, -8], [8, 3, 8])), box([-9, 3, -9], [9, 3.3, 9])]],
    ["within walls that stand on a larger floor", [floor({ x: [-14, 14], z: [-14, 14] }), fence(8)]],
  ])("the spawn is %s", async (_, shapes) => {
    const { x, y, z } = await spawnAmong(...shapes);
    expect(y).toBe(0);
    expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(7.5);
  });

  test("a slab 2 m thick is not taken for a room, nor a pillar under a deck", async () => {
    expect((await spawnAmong(box([-8, 0, -8], [8, 2, 8]))).y).toBe(2);
    expect((await spawnAmong(floor({ ...yard, y: 5 }), box([-2, 0, -2], [2, 5, 2]))).y).toBe(5);
  });
});
