import { expect, test } from "vitest";
import { drawGrid } from "../../testing/tiles.ts";
import { nextRandom } from "../base/random.ts";
import * as g from "./index.ts";

test.each([
  [{}, ["....#", "...##", "..###", "...##", "....#"]],
  [{ field: "line" }, [".....", ".....", "..###", ".....", "....."]],
  [{ field: "half", range: 1.5 }, [".....", "..##.", "..##.", "..##.", "....."]],
])("with %o a guard who faces right sees its field", (options, seen) => {
  const grid = g.createGrid({ width: 5, height: 5 });
  const guard = g.spawnWalker(grid, { tile: { x: 2, y: 2 }, facing: "right" });
  expect(
    seen.map((row, y) => [...row].map((_, x) => (g.canSee(grid, guard, { x, y }, options) ? "#" : ".")).join("")),
  ).toEqual(seen);
});

test("a wall hides the leader, a follower gives the party away, and a block hides that", () => {
  const grid = drawGrid(["..#..", "..#..", "....."]);
  const guard = g.spawnWalker(grid, { tile: { x: 0, y: 2 }, facing: "right" });
  const [hero, mage] = [1, 2].map((y) => g.spawnWalker(grid, { tile: { x: 3, y } }));
  const party = g.createParty(grid, [hero, mage]);
  expect([hero, party].map((target) => g.canSee(grid, guard, target))).toEqual([false, true]);
  const block = g.spawnWalker(grid, { tile: { x: 2, y: 2 }, pushable: true });
  expect([party, block].map((target) => g.canSee(grid, guard, target))).toEqual([false, true]);
  expect(g.canSee(grid, guard, hero, { isOpaque: () => false })).toBe(true);
});

test("whoever is seen can see back", () => {
  const random = { seed: 7 };
  const pick = () => Math.floor(12 * nextRandom(random));
  const grid = drawGrid(
    Array.from({ length: 12 }, () => Array.from({ length: 12 }, () => (pick() < 2 ? "#" : ".")).join("")),
  );
  const walkers = Array.from({ length: 20 }, () => g.spawnWalker(grid, { tile: { x: pick(), y: pick() } }));
  const sees = walkers.map((a) => walkers.map((b) => g.canSee(grid, a, b, { field: "all" })));
  expect(sees).toEqual(sees.map((row, i) => row.map((_, j) => sees[j][i])));
  expect(new Set(sees.flat()).size).toBe(2);
});
