import { expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import { drawGrid, resultsOf, runGrid, stepsOf, tileOf } from "../../../testing/tiles.ts";
import * as g from "../index.ts";

/** The cost of reaching every tile, by relaxing until nothing changes. It shares no code with the search. */
function findCosts({ width, height, solid, cost }, start, { directions, cutCorners, footprint }) {
  const isOpen = (x, y) => {
    if (x < 0 || y < 0 || x + footprint.width > width || y + footprint.height > height) return false;
    for (let i = 0; i < footprint.width; i++)
      for (let j = 0; j < footprint.height; j++) if (solid(x + i, y + j)) return false;
    return true;
  };
  const costs = new Map([[`${start.x},${start.y}`, 0]]);
  const open = [start];
  for (const { x, y } of open) {
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ].slice(0, directions)) {
      if (!isOpen(x + dx, y + dy)) continue;
      if (dx && dy && isOpen(x + dx, y) + isOpen(x, y + dy) < { always: 0, oneSide: 1, never: 2 }[cutCorners]) continue;
      const total = costs.get(`${x},${y}`) + Math.hypot(dx, dy) * cost(x + dx, y + dy);
      if (total >= (costs.get(`${x + dx},${y + dy}`) ?? Infinity) - 1e-9) continue;
      costs.set(`${x + dx},${y + dy}`, total);
      open.push({ x: x + dx, y: y + dy });
    }
  }
  return costs;
}

test("paths cost the same as a plain search's, and the nearest tile is the nearest, on random maps", () => {
  const tally = { found: 0, noPath: 0 };
  for (let seed = 0; seed < 90; seed++) {
    const random = createRandom("paths", seed);
    const pick = (...choices) => choices[Math.floor(random(0, choices.length))];
    const [width, height] = seed % 45 === 0 ? [80, 70] : [pick(7, 16, 35), pick(9, 17, 33)];
    const rules = {
      directions: pick(4, 8),
      cutCorners: pick("never", "oneSide", "always"),
      footprint: { width: pick(1, 1, 2, 3), height: pick(1, 1, 2) },
    };
    const density = pick(0.1, 0.25, 0.4) / (rules.footprint.width * rules.footprint.height);
    const prices = pick([1], [1, 1, 5], [0.25, 1, 2.5]);
    const costs = Array.from({ length: width * height }, () => pick(...prices));
    const flags = costs.map((_, i) => (random() < density && (i % width > 4 || i >= 4 * width) ? g.TileFlag.solid : 0));
    const grid = g.createGrid({
      width,
      height,
      layers: [{ name: "ground", chunks: [{ x: 0, y: 0, width, height, flags, costs }] }],
    });
    const tile = { x: 2, y: 2 };
    const walker = g.spawnWalker(grid, { tile, ...rules });
    const expected = findCosts(
      { width, height, solid: (x, y) => flags[y * width + x], cost: (x, y) => costs[y * width + x] },
      tile,
      rules,
    );

    for (let trip = 0; trip < 6; trip++) {
      const target = { x: Math.floor(random(-2, width + 2)), y: Math.floor(random(-2, height + 2)) };
      const cost = expected.get(`${target.x},${target.y}`);
      const path = g.findTilePath(grid, walker, target);
      expect(path).toMatchObject(
        cost === undefined ? { result: "noPath" } : { result: "found", cost: expect.closeTo(cost, 6) },
      );
      tally[path.result]++;

      const [best] = [...expected]
        .map(([key, cost]) => {
          const [x, y] = key.split(",").map((value, i) => Math.abs(value - (i ? target.y : target.x)));
          return { gap: rules.directions === 4 ? x + y : Math.max(x, y), cost };
        })
        .sort((a, b) => a.gap - b.gap || a.cost - b.cost);
      expect(g.findTilePath(grid, walker, target, { nearest: true }).cost).toBeCloseTo(best.cost, 6);
    }
  }
  expect(Math.min(tally.found, tally.noPath)).toBeGreaterThan(100);
});

test("over ice, ledges and conveyors, a walker arrives just when a path was found", () => {
  let arrivals = 0;
  for (let seed = 0; seed < 200; seed++) {
    const random = createRandom("flows", seed);
    const draw = (x, y) => (x + y === 0 ? "." : "............##~~~~_<>^v"[Math.floor(random(0, 23))]);
    const grid = drawGrid(
      Array.from({ length: 9 }, (_, y) => Array.from({ length: 9 }, (_, x) => draw(x, y)).join("")),
    );
    const walker = g.spawnWalker(grid, { tilesPerSecond: 100, directions: seed % 2 ? 4 : 8 });
    const { result } = g.findTilePath(grid, walker, { x: 7, y: 7 });
    g.walkTo(grid, walker, { x: 7, y: 7 });
    expect(resultsOf(runGrid(grid, 2, 1))).toEqual([result === "found" ? "arrived" : "noPath"]);
    expect(tileOf(walker)).toEqual(result === "found" ? [7, 7] : [0, 0]);
    if (result === "found") arrivals++;
  }
  expect(arrivals).toBeGreaterThan(40);
});

test("P25: a solid target has no path, unless the nearest tile will do", () => {
  const grid = g.createGrid({ width: 7, height: 7, solid: (x, y) => x === 3 && y === 3 });
  const walker = g.spawnWalker(grid, { tile: { x: 0, y: 3 } });
  const order = g.walkTo(grid, walker, { x: 3, y: 3 });
  expect(walker.state.order).toBeNull();
  expect(runGrid(grid, 1)).toEqual([
    { type: "added", walker },
    { type: "finished", walker, order, result: "noPath" },
  ]);
  g.walkTo(grid, walker, { x: 3, y: 3 }, { ifNoPath: "nearest" });
  expect(resultsOf(runGrid(grid, 2))).toEqual(["nearest"]);
  expect(tileOf(walker)).toEqual([2, 3]);
});

test("P26: diagonals do not cut corners", () => {
  const grid = drawGrid([".#", ".."], { directions: 8 });
  const walker = g.spawnWalker(grid);
  g.walkTo(grid, walker, { x: 1, y: 1 });
  expect(stepsOf(runGrid(grid, 1), walker)).toEqual(["walk 0,1", "walk 1,1"]);

  g.teleportWalker(grid, walker, { x: 0, y: 0 });
  g.setTile(grid, { x: 0, y: 1 }, { solid: true });
  g.walkTo(grid, walker, { x: 1, y: 1 });
  walker.input = g.InputBit.down | g.InputBit.right;
  expect(resultsOf(runGrid(grid, 1))).toEqual(["noPath"]);
  expect([tileOf(walker), g.canStep(grid, walker, "downRight")]).toEqual([[0, 0], false]);
});

test.each([
  ["a short path", { x: 1010, y: 1005 }, {}, "found"],
  ["a solid target", { x: 1023, y: 1000 }, {}, "noPath"],
  ["a walled-in target", { x: 1020, y: 1000 }, {}, "noPath"],
  ["the tile nearest a walled-in target", { x: 1020, y: 1000 }, { nearest: true }, "nearest"],
  ["a target off the map", { x: -5, y: 0 }, {}, "noPath"],
])("on a 2,560 x 2,560 map, %s reads few tiles", (_, target, options, result) => {
  let asked = 0;
  const solid = (x, y) => ++asked > 0 && Math.max(Math.abs(x - 1020), Math.abs(y - 1000)) === 3;
  const grid = g.createGrid({ width: 2560, height: 2560, solid });
  expect(g.findTilePath(grid, g.spawnWalker(grid, { tile: { x: 1000, y: 1000 } }), target, options).result).toBe(
    result,
  );
  expect(asked).toBeLessThan(result === "found" ? 2000 : 30_000);
});

test.each(["open", "solid"])("chunks may be negative and far apart, with %s gaps", (gaps) => {
  const far = 1e8;
  const chunks = [-16, far].map((at) => ({
    x: at,
    y: at,
    width: 16,
    height: 16,
    flags: new Uint16Array(256).fill(g.TileFlag.solid, 1, 3),
  }));
  const grid = g.createGrid({
    x: -16,
    y: -16,
    width: far + 32,
    height: far + 32,
    gaps,
    layers: [{ name: "ground", chunks }],
  });
  for (const at of [-16, far]) {
    const walker = g.spawnWalker(grid, { tile: { x: at, y: at } });
    g.walkTo(grid, walker, { x: at + 3, y: at });
    expect(stepsOf(runGrid(grid, 2), walker)).toHaveLength(5);
    expect(tileOf(walker)).toEqual([at + 3, at]);
  }
  expect(g.findTilePath(grid, grid.walkers[0], { x: far, y: far }).result).toBe("tooFar");
  expect(g.getTile(grid, { x: 500, y: 500 }).solid).toBe(gaps === "solid");
});

test("a bridge is crossed above a walker that passes under it", () => {
  const layer = (name, rows) => ({
    name,
    chunks: [
      {
        x: 0,
        y: 0,
        width: 5,
        height: 3,
        flags: [...rows.join("")].map((tile) => (tile === "#" ? g.TileFlag.solid : 0)),
      },
    ],
  });
  const layers = [layer("ground", ["##.##", ".#.#.", "##.##"]), layer("bridge", ["#####", ".....", "#####"])];
  const transitions = [
    { x: 0, y: 1, from: "ground", to: "bridge" },
    { x: 4, y: 1, from: "bridge", to: "ground" },
  ];
  const grid = g.createGrid({ width: 5, height: 3, layers, transitions }, { blocking: true });
  const above = g.spawnWalker(grid, { tile: { x: 0, y: 1, layer: "bridge" } });
  const below = g.spawnWalker(grid, { tile: { x: 2, y: 1 } });
  expect(g.findTilePath(grid, above, { x: 2, y: 1, layer: "ground" }).result).toBe("noPath");
  g.walkTo(grid, above, { x: 4, y: 1 });
  expect(resultsOf(runGrid(grid, 2))).toEqual(["arrived"]);
  expect(above.state.layer).toBe("ground");
  expect(g.listWalkersAt(grid, { x: 2, y: 1 })).toEqual([below]);
});

test("with ignoreLayers, a path keeps to its layer and a walker follows it over a transition", () => {
  const wall = { x: 2, y: 0, width: 1, height: 1, flags: [g.TileFlag.solid] };
  const layers = [
    { name: "ground", chunks: [] },
    { name: "bridge", chunks: [] },
    { name: "roof", chunks: [wall] },
  ];
  const grid = g.createGrid({ width: 4, height: 1, layers });
  const walker = g.spawnWalker(grid);
  const target = { x: 3, y: 0, layer: "ground" };
  g.setTransition(grid, { x: 1, y: 0 }, "roof");
  expect(g.findTilePath(grid, walker, target).result).toBe("noPath");
  const { steps } = g.findTilePath(grid, walker, { ...target, layer: "bridge" }, { ignoreLayers: true });
  expect(steps.map(({ layer }) => layer)).toEqual(["ground", "ground", "ground"]);

  g.setTransition(grid, { x: 1, y: 0 }, "bridge");
  g.walkTo(grid, walker, target, { ignoreLayers: true });
  g.restoreGrid(grid, g.saveGrid(grid));
  expect(resultsOf(runGrid(grid, 1))).toEqual(["arrived"]);
  expect(walker.state).toMatchObject({ tile: { x: 3, y: 0 }, layer: "bridge" });
});

test("with ignoreMapBounds, a path may leave the map, and still minds changed tiles, walkers and warps", () => {
  const grid = g.createGrid({ width: 3, height: 3 }, { blocking: true });
  const walker = g.spawnWalker(grid, { tile: { x: 0, y: 1 } });
  g.setTile(grid, { x: 1, y: 0 }, { solid: true });
  g.spawnWalker(grid, { tile: { x: 1, y: 1 } });
  g.setWarp(grid, { x: 1, y: 2 }, { x: 0, y: 0 });
  const find = (target, from?) => g.findTilePath(grid, walker, target, { ignoreMapBounds: true, from });
  expect(find({ x: 2, y: 1 })).toMatchObject({ result: "found", cost: 6 });
  expect(find({ x: 40, y: 9 }, { x: -40, y: 9 })).toMatchObject({ result: "found", cost: 80 });
  expect(g.findTilePath(grid, walker, { x: 2, y: 1 }).result).toBe("noPath");
});
