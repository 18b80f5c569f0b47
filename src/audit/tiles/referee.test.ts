// The audit's graph, against a walker that is really driven over the same map.
import { auditTileMap } from "surefoot/audit";
import { advanceGrid, createGrid, queueMoves, setWarp, spawnWalker, stopWalker, teleportWalker } from "surefoot/grid";
import { expect, test } from "vitest";
import { drawMap } from "../../../testing/drawn-maps.ts";
import { scramble } from "../../base/random.ts";

const SIDE = 6;
const SIGNS = "........###~~~~_]<>^v|";
const WAYS = ["up", "down", "left", "right", "upLeft", "upRight", "downLeft", "downRight"];
const FOR_EVER = "for ever";

/** From each place at which the walker can stop, where each move ends. And every tile that it touches. */
function drive(map, settings, setup) {
  const grid = createGrid(map);
  setup(grid);
  const walker = spawnWalker(grid, { ...settings, stepTime: 0.01 });
  const touched = new Set(["0,0"]);
  const moves = new Map([["0,0", new Set()]]);
  for (const [from, ends] of moves) {
    for (const way of from === FOR_EVER ? [] : WAYS.slice(0, settings.directions)) {
      const [x, y] = from.split(",").map(Number);
      stopWalker(grid, walker);
      teleportWalker(grid, walker, { x, y });
      queueMoves(grid, walker, [way]);
      advanceGrid(grid, 1);
      for (const { tile, to = tile } of grid.events) if (to) touched.add(`${to.x},${to.y}`);
      const end = walker.state.moving ? FOR_EVER : `${walker.state.tile.x},${walker.state.tile.y}`;
      ends.add(end);
      if (!moves.has(end)) moves.set(end, new Set());
    }
  }
  const returns = new Set(["0,0"]);
  for (const to of returns) for (const [from, ends] of moves) if (ends.has(to)) returns.add(from);
  return {
    area: touched.size,
    hasLoop: moves.has(FOR_EVER),
    hasTrap: [...moves.keys()].some((at) => at !== FOR_EVER && !returns.has(at)),
  };
}

test("on random maps it reaches the same tiles, and finds the same traps and loops", async () => {
  const seen = { hasLoop: 0, hasTrap: 0 };
  for (let seed = 0; seed < 150; seed++) {
    const roll = (index, count) => (scramble(scramble(seed) + index) >>> 0) % count;
    const signs = Array.from({ length: SIDE * SIDE }, (_, at) => (at === 0 ? "P" : SIGNS[roll(at, SIGNS.length)]));
    const map = await drawMap(signs.join("").match(new RegExp(`.{${SIDE}}`, "g")));
    const settings = { directions: seed % 2 ? 8 : 4, cutCorners: ["never", "oneSide", "always"][seed % 3] };
    const setup = (grid) =>
      setWarp(grid, { x: 1 + roll(-1, SIDE - 1), y: roll(-2, SIDE) }, { x: roll(-3, SIDE), y: roll(-4, SIDE) });

    const { coverage, findings } = await auditTileMap(map, { settings, setup });
    const traps = findings.filter(({ kind }) => kind === "trap");
    const found = {
      area: coverage.area,
      hasLoop: traps.some((it) => it.reason === "loop"),
      hasTrap: traps.some((it) => it.reason !== "loop"),
    };
    expect(found, `seed ${seed}`).toEqual(drive(map, settings, setup));
    for (const key in seen) seen[key] += found[key];
  }
  expect(Math.min(seen.hasLoop, seen.hasTrap)).toBeGreaterThan(3);
});
