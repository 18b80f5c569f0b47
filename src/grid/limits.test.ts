// What steers a search or an order besides walls: costs by side, zones and limits.
import fc from "fast-check";
import { expect, test } from "vitest";
import { drawGrid, resultsOf, runGrid, tileOf } from "../../testing/tiles.ts";
import * as g from "./index.ts";

const OPEN = [".....", ".....", ".....", ".....", "....."];
const directionsOf = (path) => path.steps.map(({ direction }) => direction);

test("a path goes round to a tile's cheap side", () => {
  const sideCosts = (x, y) => (x === 1 && y === 0 ? { left: 9 } : undefined);
  const grid = g.createGrid({ width: 3, height: 2, sideCosts });
  const walker = g.spawnWalker(grid);
  expect(directionsOf(g.findTilePath(grid, walker, { x: 1, y: 0 }))).toEqual(["down", "right", "up"]);
  g.setTile(grid, { x: 1, y: 0 }, { sideCosts: null });
  expect(g.findTilePath(grid, walker, { x: 1, y: 0 }).cost).toBe(1);
  expect(() => g.setTile(grid, { x: 1, y: 0 }, { sideCosts: { top: 2 } })).toThrow(/sideCosts's key must be one of/);
});

test("with any costs by side, a path costs what relaxing every step gives", () => {
  const SIDES = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
  const cost = fc.constantFrom(0.25, 1, 3, 8);
  const tile = fc.record({ up: cost, down: cost, left: cost, right: cost }, { requiredKeys: [] });
  const check = (sideCosts) => {
    const chunks = [{ x: 0, y: 0, width: 4, height: 4, flags: Array(16).fill(0), sideCosts }];
    const grid = g.createGrid({ width: 4, height: 4, layers: [{ name: "ground", chunks }] });
    const best = sideCosts.map((_, at) => (at === 0 ? 0 : Infinity));
    for (let turn = 0; turn < 16 * 16; turn++) {
      const at = turn % 16;
      for (const [side, [across, down]] of Object.entries(SIDES)) {
        const from = (at % 4) + across >= 0 && (at % 4) + across < 4 ? best[at + across + 4 * down] : undefined;
        best[at] = Math.min(best[at], (from ?? Infinity) + (sideCosts[at][side] ?? 1));
      }
    }
    expect(g.findTilePath(grid, g.spawnWalker(grid), { x: 3, y: 3 }).cost).toBe(best[15]);
  };
  fc.assert(fc.property(fc.array(tile, { minLength: 16, maxLength: 16 }), check), { seed: 1 });
});

test("routes and wanderers keep to a zone, which a restore needs too", () => {
  const grid = drawGrid(OPEN);
  const isRim = (x, y) => x % 4 === 0 || y % 4 === 0;
  g.addZone(grid, "rim", isRim);
  const [guard, cat] = [0, 1].map(() => g.spawnWalker(grid, { tile: { x: 2, y: 0 } }));
  expect(g.findTilePath(grid, guard, { x: 2, y: 2 }, { zone: "rim" }).result).toBe("noPath");
  g.walkTo(grid, guard, { x: 2, y: 4 }, { zone: "rim" });
  g.startWandering(grid, cat, { zone: "rim" });
  const steps = runGrid(grid, 20).filter(({ type }) => type === "step");
  expect(steps).toHaveLength(8 + 80);
  expect(steps.filter(({ tile }) => !isRim(tile.x, tile.y))).toEqual([]);
  expect(() => g.restoreGrid(drawGrid(OPEN), g.saveGrid(grid))).toThrow(/"rim". Call addZone/);
  expect(() => g.walkTo(grid, guard, { x: 0, y: 0 }, { zone: "road" })).toThrow(/name of a zone/);
});

test("maxCost refuses a longer way, or ends it at the nearest tile", () => {
  const grid = drawGrid([".#.", ".#.", "..."]);
  const walker = g.spawnWalker(grid);
  expect(g.findTilePath(grid, walker, { x: 2, y: 0 }, { maxCost: 6 }).result).toBe("found");
  expect(g.findTilePath(grid, walker, { x: 2, y: 2 }, { maxCost: 3, nearest: true }).steps).toHaveLength(3);
  g.walkTo(grid, walker, { x: 2, y: 0 }, { maxCost: 5 });
  expect(resultsOf(runGrid(grid, 0.1))).toEqual(["tooFar"]);
});

test("a search from elsewhere leaves the walker be, and is not blocked by it", () => {
  const grid = drawGrid(["..."], { blocking: true });
  const walker = g.spawnWalker(grid, { tile: { x: 1, y: 0 } });
  expect(directionsOf(g.findTilePath(grid, walker, { x: 0, y: 0 }, { from: { x: 2, y: 0 } }))).toEqual([
    "left",
    "left",
  ]);
  expect(g.listWalkersAt(grid, { x: 1, y: 0 })).toEqual([walker]);
});

test.each([
  ["ahead", [3, 2]],
  ["behind", [1, 2]],
  ["left", [2, 1]],
  ["right", [2, 3]],
])("a follower keeps %s of one who faces right", (side, tile) => {
  const grid = drawGrid(OPEN, { blocking: true });
  const dog = g.spawnWalker(grid);
  g.followWalker(grid, dog, g.spawnWalker(grid, { tile: { x: 2, y: 2 }, facing: "right" }), { side });
  runGrid(grid, 3);
  expect(tileOf(dog)).toEqual(tile);
});
