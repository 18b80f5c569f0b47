import { expect, test } from "vitest";
import { bytesOf, objBox } from "../../../testing/level-files.ts";
import { addLevel, createWorld, findWater } from "../../index.ts";
import { loadLevel } from "../index.ts";

/** A sheet that faces up, from x to x, at a height or sloping between two. */
function sheet([west, east], heights, half = 3) {
  const [a, b = a] = [heights].flat();
  return `v ${west} ${a} ${-half}\nv ${west} ${a} ${half}\nv ${east} ${b} ${half}\nv ${east} ${b} ${-half}\nf -4 -3 -2 -1\n`;
}

const CELLAR = sheet([-9, 9], 0, 9);
const SURFACE = sheet([-3, 3], 6);

test.each([
  ["on the floor upstairs", [CELLAR, sheet([-9, 9], 4, 9)], [4.01], [0.5, 3.9]],
  ["on a slab", [CELLAR, objBox([-9, 3.7, -9], [9, 4, 9])], [4.01], [3.6]],
  ["under another storey", [CELLAR, sheet([-9, 9], 4, 9), sheet([-9, 9], 9, 9)], [4.01], [3.9]],
  ["with a deep end", [CELLAR, sheet([-3, 3], [5.5, 4])], [4.01], [3.8]],
  [
    "with a raft and a sunken bridge",
    [CELLAR, sheet([-9, 9], 4, 9), sheet([0, 1], 5), sheet([-2, -1], 6)],
    [4.01],
    [3.9],
  ],
  [
    "whose surface runs on under its deck",
    [CELLAR, sheet([-2, 2], 4), sheet([-9, -2], 6.2), sheet([2, 9], 6.2)],
    [4.01],
    [3.9],
  ],
  ["whose surface overhangs its walls a little", [CELLAR, sheet([-2.8, 2.8], 4, 2.8)], [4.01], [3.9]],
  ["on an island in the sky", [sheet([20, 30], 0), sheet([-9, 9], 4, 9)], [4.01], [2.5]],
  ["with a well in its bed", [CELLAR, sheet([-3, 1], 4), sheet([2, 3], 4)], [0.01], []],
  ["that is a sea past its land", [sheet([20, 30], 0), sheet([-3, 0], 4)], [0.01], []],
  ["whose deep end is under a pier", [sheet([20, 30], -9), sheet([-3, 3], [5, 1]), sheet([0, 3], 6.5)], [1.01], [-2]],
])("a pool %s reaches its bed, and no further", async (_, solids, wet, dry) => {
  const world = createWorld();
  addLevel(world, await loadLevel(bytesOf(`o Ground\n${solids.join("")}o Pool_water\n${SURFACE}`)));
  const isWet = (y) => findWater(world, { x: 2.9, y, z: 0 }) !== null;
  expect([5.99, ...wet, ...dry, 6.01].filter(isWet)).toEqual([5.99, ...wet]);
});

test("pools on two storeys each have their own bed", async () => {
  const text = `o Floors\n${CELLAR}${sheet([-9, 9], 4, 9)}o Water\n${sheet([-3, 3], 1)}o Water\n${SURFACE}`;
  const { water } = await loadLevel(bytesOf(text));
  expect(water.map(({ min }) => min.y)).toEqual([0, expect.closeTo(4, 1)]);
});
