import { expect, test } from "vitest";
import { resultsOf, runGrid, tileOf } from "../../../testing/tiles.ts";
import * as g from "../index.ts";

const FAR = { x: 90, y: 0 };
const SEALED = { x: 80, y: 80 };
const isRing = (x, y) => Math.max(Math.abs(x - SEALED.x), Math.abs(y - SEALED.y)) === 3;
const createValley = () =>
  g.createGrid(
    { width: 100, height: 100, solid: (x, y) => (x === 50 && y < 99) || isRing(x, y) },
    { blocking: true, stepTime: 0.01 },
  );

test.each([
  ["a far target", FAR, {}, "arrived"],
  ["the tile nearest to a sealed one", SEALED, { ifNoPath: "nearest" }, "nearest"],
  ["an alternative", SEALED, { alternatives: [{ x: 50, y: 0 }, FAR], ifNoPath: "nearest" }, "alternative"],
])("a spread search finds the same way to %s, though it is saved and restored", (_, target, options, result) => {
  const [whole, spread] = [null, 300].map((tilesPerFrame) => {
    const grid = createValley();
    g.walkTo(grid, g.spawnWalker(grid), target, { ...options, tilesPerFrame });
    return grid;
  });
  const { path } = whole.walkers[0].state.order;
  runGrid(spread, 0.1);
  expect(spread.walkers[0].state.order).toMatchObject({ path: [], search: { frames: 5 } });
  const copy = createValley();
  g.restoreGrid(copy, g.saveGrid(spread));
  for (const grid of [spread, copy]) runGrid(grid, 1);
  expect(g.saveGrid(copy)).toBe(g.saveGrid(spread));
  expect(copy.walkers[0].state.order.path).toEqual(path);
  expect(resultsOf(runGrid(copy, 4))).toEqual([result]);
});

test("it ends though tiles change in every frame, and its walker steps round another", () => {
  const grid = createValley();
  const hero = g.spawnWalker(grid);
  g.walkTo(grid, hero, FAR, { tilesPerFrame: 100 });
  for (let x = 0; x < 15; x++) {
    g.setTile(grid, { x, y: 5 }, { solid: true });
    g.advanceGrid(grid, 1 / 60);
  }
  const { x, y } = hero.state.order.path[40];
  g.spawnWalker(grid, { tile: { x, y } });
  const events = runGrid(grid, 4);
  expect([resultsOf(events), tileOf(hero), grid.longSearches.size]).toEqual([["arrived"], [90, 0], 0]);
});

test("setting a tile to what it already is does not start a search again", () => {
  const grid = g.createGrid({ width: 500, height: 1 });
  const walker = g.spawnWalker(grid);
  g.walkTo(grid, walker, { x: 499, y: 0 }, { tilesPerFrame: 10 });
  g.advanceGrid(grid, 0.1);
  const { frames } = walker.state.order.search;
  g.setTile(grid, { x: 9, y: 0 }, { solid: false });
  expect([frames > 0, walker.state.order.search.frames]).toEqual([true, frames]);
});
