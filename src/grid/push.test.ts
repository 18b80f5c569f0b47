import { expect, test } from "vitest";
import { drawGrid, resultsOf, runGrid, tileOf } from "../../testing/tiles.ts";
import * as g from "./index.ts";

function createPuzzle(rows, blocks, options?) {
  const grid = drawGrid(rows, options);
  const crates = blocks.map(([x, y]) => g.spawnWalker(grid, { tile: { x, y }, pushable: true }));
  return { grid, crates, hero: g.spawnWalker(grid, { tilesPerSecond: 5 }) };
}

test.each([false, true, "bothTiles"])("with blocking %s, keys push a block until it meets another", (blocking) => {
  const { grid, crates, hero } = createPuzzle(
    ["......"],
    [
      [1, 0],
      [4, 0],
    ],
    { blocking },
  );
  hero.input = g.InputBit.right;
  const events = runGrid(grid, 0.4);
  expect(events.filter(({ type }) => type === "pushed")).toHaveLength(2);
  expect(runGrid(grid, 1).find(({ type }) => type === "bumped").other).toBe(crates[0]);
  expect([hero, ...crates].map(tileOf)).toEqual([
    [2, 0],
    [3, 0],
    [4, 0],
  ]);
});

test("a path goes round a block, a queued move pushes it, and a frozen one stays", () => {
  const { grid, crates, hero } = createPuzzle(["....", "...."], [[2, 0]]);
  g.walkTo(grid, hero, { x: 3, y: 0 });
  runGrid(grid, 2);
  g.queueMoves(grid, hero, ["left"]);
  expect(resultsOf(runGrid(grid, 1))).toEqual(["arrived"]);
  g.configureWalker(grid, crates[0], { frozen: true });
  g.queueMoves(grid, hero, ["left"]);
  expect(resultsOf(runGrid(grid, 1))).toEqual(["blocked"]);
  expect(tileOf(crates[0])).toEqual([1, 0]);
});

test("blocks slide and ride conveyors alike at any frame rate, and across a save", () => {
  const rows = [".^.~~~.v.", "........."];
  const play = (frame, isSaved = false) => {
    let { grid, hero } = createPuzzle(rows, [[1, 0]]);
    g.queueMoves(grid, hero, Array(6).fill("right"), { ifBlocked: "wait" });
    runGrid(grid, 0.5, frame);
    if (isSaved) {
      const save = g.saveGrid(grid);
      grid = drawGrid(rows);
      g.restoreGrid(grid, save);
    }
    runGrid(grid, 1.5, frame);
    return grid.walkers.map(tileOf);
  };
  for (const ends of [play(0.5), play(0.01), play(0.1, true)])
    expect(ends).toEqual([
      [7, 1],
      [6, 0],
    ]);
});

test("a block stays out of the gap in a party's line until the last follower has passed", () => {
  const { grid, crates, hero } = createPuzzle([".....", ".....", "....."], [[1, 1]]);
  g.createParty(grid, [hero, g.spawnWalker(grid)], { spacing: 2 });
  const pusher = g.spawnWalker(grid, { tile: { x: 1, y: 2 } });
  for (const expected of ["blocked", "arrived"]) {
    g.queueMoves(grid, hero, ["right", "right"]);
    runGrid(grid, 1);
    g.queueMoves(grid, pusher, ["up"]);
    expect(resultsOf(runGrid(grid, 1))).toEqual([expected]);
  }
  expect(tileOf(crates[0])).toEqual([1, 0]);
});
