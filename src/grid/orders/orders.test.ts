import { expect, test } from "vitest";
import { drawGrid, resultsOf, runGrid, stepsOf, tileOf } from "../../../testing/tiles.ts";
import * as g from "../index.ts";

const open = (options?) => g.createGrid({ width: 30, height: 30 }, options);
const spawn = (grid, x, y, options = {}) => g.spawnWalker(grid, { tile: { x, y }, ...options });

test.each([1 / 144, 1 / 60, 0.1, 0.3])("P23: leftover time carries over in frames of %f s", (frame) => {
  const grid = open();
  const walker = spawn(grid, 0, 0, { tilesPerSecond: 4 });
  g.walkTo(grid, walker, { x: 20, y: 0 });
  expect(stepsOf(runGrid(grid, 3, frame), walker)).toEqual(Array.from({ length: 12 }, (_, i) => `walk ${i + 1},0`));
  expect(g.getWalkerDrawPosition(grid, walker).x).toBeCloseTo(12, 6);
});

test("P24: followers take the leader's hop and slide", () => {
  const grid = drawGrid([..."..._vv...."]);
  const members = [2, 1, 0].map((y) => spawn(grid, 0, y));
  g.createParty(grid, members);
  expect(members.map(tileOf).join(" ")).toBe("0,2 0,1 0,0");
  g.walkTo(grid, members[0], { x: 0, y: 9 });
  const events = runGrid(grid, 3);
  for (const member of members) {
    expect(stepsOf(events, member).join()).toContain("hop 0,4,slide 0,5,slide 0,6,walk 0,7");
    expect(stepsOf(events, member).join()).not.toContain("0,3");
  }
  expect(members.map(tileOf).join(" ")).toBe("0,9 0,8 0,7");
  expect(g.findTilePath(grid, members[0], { x: 0, y: 0 }).result).toBe("noPath");
});

test("a crowd that blocks itself never overlaps, and walks the same at any frame rate", () => {
  const runs = [1 / 144, 1 / 60, 0.5].map((frame) => {
    const grid = g.createGrid({ width: 8, height: 8 }, { blocking: "bothTiles" });
    for (let i = 0; i < 24; i++)
      g.startWandering(grid, spawn(grid, i % 8, i >> 3, { tilesPerSecond: 2 + (i % 4) }), { pause: (i % 3) / 10 });
    const events = runGrid(grid, 6, frame);
    expect(new Set(grid.walkers.map((walker) => `${tileOf(walker)}`)).size).toBe(24);
    return grid.walkers.flatMap((walker) => stepsOf(events, walker));
  });
  expect(runs[0].length).toBeGreaterThan(200);
  expect(runs).toEqual([runs[0], runs[0], runs[0]]);
});

test.each([
  ["reroute", "arrived"],
  ["stop", "blocked"],
  ["wait", "timedOut"],
])("a route that is blocked, with policy %s, ends once as %s", (ifBlocked, result) => {
  const grid = open({ blocking: true });
  const walker = spawn(grid, 0, 0);
  g.walkTo(grid, walker, { x: 5, y: 0 }, { ifBlocked, timeout: 1 });
  spawn(grid, 3, 0);
  expect(resultsOf(runGrid(grid, 5))).toEqual([result]);
  expect(tileOf(walker)).toEqual([result === "arrived" ? 5 : 2, 0]);
});

test("a retried route goes on when the door opens, and a replaced one is cancelled", () => {
  const grid = drawGrid([".#."]);
  const walker = spawn(grid, 0, 0);
  for (let i = 0; i < 2; i++) g.walkTo(grid, walker, { x: 2, y: 0 }, { ifNoPath: "retry" });
  expect(resultsOf(runGrid(grid, 1))).toEqual(["cancelled"]);
  g.setTile(grid, { x: 1, y: 0 }, { solid: false });
  expect(resultsOf(runGrid(grid, 1))).toEqual(["arrived"]);
});

test("a walker that pauses at tiles loses no time, and can be stopped on the tile it reached", () => {
  const grid = open();
  const walker = spawn(grid, 0, 0, { pauseAtTiles: true });
  g.walkTo(grid, walker, { x: 20, y: 0 });
  runGrid(grid, 2.1, 0.07);
  expect(g.getWalkerDrawPosition(grid, walker).x).toBeCloseTo(8.4, 6);
  g.advanceGrid(grid, 1);
  expect(grid.events).toEqual([{ type: "reached", walker, tile: { x: 9, y: 0 }, layer: "ground", map: "main" }]);
  g.stopWalker(grid, walker);
  expect(resultsOf(runGrid(grid, 1))).toEqual(["cancelled"]);
  expect(tileOf(walker)).toEqual([9, 0]);
});

test("a warp takes the party to another map, and routes go round it", () => {
  const grid = open();
  g.addMap(grid, "cave", { width: 5, height: 5 });
  g.setWarp(grid, { x: 2, y: 0 }, { map: "cave", x: 1, y: 1, facing: "down" });
  const members = [spawn(grid, 0, 0), spawn(grid, 9, 9)];
  g.createParty(grid, members);
  expect(g.findTilePath(grid, members[0], { x: 4, y: 0 }).cost).toBe(6);
  g.walkTo(grid, members[0], { x: 2, y: 0 });
  expect(resultsOf(runGrid(grid, 1))).toEqual(["arrived"]);
  g.queueMoves(grid, members[0], ["down", "down"]);
  runGrid(grid, 1);
  expect(members.map((member) => `${member.state.map} ${tileOf(member)}`)).toEqual(["cave 1,3", "cave 1,2"]);
});

test("queued moves step, turn, wait, skip and pass through walls", () => {
  const grid = drawGrid(["..#."]);
  const walker = spawn(grid, 0, 0, { lockFacing: true });
  g.queueMoves(grid, walker, ["right", "right", { face: "up" }, { wait: 1 }], { ifBlocked: "skip" });
  g.queueMoves(grid, walker, ["right", "right"], { ignoreCollision: true });
  expect(stepsOf(runGrid(grid, 1.25), walker)).toEqual(["walk 1,0"]);
  expect(resultsOf(runGrid(grid, 0.5))).toEqual(["arrived"]);
  expect([tileOf(walker), walker.state.facing]).toEqual([[3, 0], "up"]);
  expect(g.getFacingTile(grid, walker)).toMatchObject({ x: 3, y: -1 });
});

test("a follower keeps near until its target is removed, and a wanderer near home", () => {
  const grid = open({ blocking: true });
  const [dog, owner, cat] = [spawn(grid, 0, 0), spawn(grid, 5, 0), spawn(grid, 20, 20)];
  g.followWalker(grid, dog, owner);
  g.walkTo(grid, owner, { x: 9, y: 0 });
  g.startWandering(grid, cat, { radius: 1 });
  expect(new Set(stepsOf(runGrid(grid, 20), cat)).size).toBe(5);
  expect(tileOf(dog)).toEqual([8, 0]);
  g.removeWalker(grid, owner);
  expect(resultsOf(runGrid(grid, 1))).toEqual(["cancelled"]);
});

test("a wanderer takes a slide only if it stays in range and meets no warp", () => {
  const visited = (radius, warp = false) => {
    const grid = g.createGrid({ width: 9, height: 1, flags: (x) => (x > 1 && x < 8 ? g.TileFlag.ice : 0) });
    if (warp) g.setWarp(grid, { x: 8, y: 0 }, { x: 0, y: 0 });
    const cat = spawn(grid, 1, 0);
    g.startWandering(grid, cat, { radius });
    return new Set(runGrid(grid, 30).flatMap((event) => (event.type === "step" ? event.tile.x : []))).size;
  };
  expect([visited(2), visited(7), visited(7, true)]).toEqual([2, 9, 2]);
});

test("groups decide which tiles and walkers block", () => {
  const chunks = [{ x: 0, y: 0, width: 3, height: 1, flags: [0, 0, 0], groups: [0, 1, 0] }];
  const grid = g.createGrid(
    { width: 3, height: 1, groups: ["water"], layers: [{ name: "ground", chunks }] },
    { blocking: true },
  );
  const walker = spawn(grid, 0, 0);
  spawn(grid, 2, 0, { groups: ["ghost"] });
  const results = [[], ["water"], ["water", "ghost"]].map((ignores) => {
    g.configureWalker(grid, walker, { ignores });
    return g.findTilePath(grid, walker, { x: 2, y: 0 }, { nearest: true }).cost;
  });
  expect(results).toEqual([0, 1, 2]);
});

test("ice carries a walker to the wall, and a step can be reversed", () => {
  const grid = drawGrid(["..~~~#"]);
  const walker = spawn(grid, 0, 0);
  g.queueMoves(grid, walker, ["right"]);
  g.advanceGrid(grid, 0.1);
  expect(g.reverseStep(grid, walker)).toBe(true);
  expect([g.getWalkerDrawPosition(grid, walker).x, walker.state.tile.x]).toEqual([expect.closeTo(0.4, 9), 0]);
  g.queueMoves(grid, walker, ["right", "right"]);
  expect(stepsOf(runGrid(grid, 2), walker).slice(-2)).toEqual(["slide 3,0", "slide 4,0"]);
});

test("isometric tiles project to diamonds, and are picked back", () => {
  const grid = g.createGrid({ width: 9, height: 9, orientation: "isometric", tileWidth: 64, tileHeight: 32 });
  expect(g.projectTile(grid, { x: 3, y: 1 })).toEqual({ x: 64, y: 64 });
  g.setCameraTarget(grid, spawn(grid, 4, 4));
  expect(g.pickTile(grid, g.projectTile(grid, { x: 3.1, y: 1.9 }))).toEqual({ x: 3, y: 1 });
});

test("bad input is named, and adds nothing", () => {
  const grid = open();
  expect(() => spawn(grid, 30, 0)).toThrow(/off the map at \(30, 0\)/);
  expect(() => spawn(grid, 0.5, 0)).toThrow(/tile.x must be a whole number/);
  expect(() => spawn(grid, 0, 0, { speed: 3 })).toThrow(/no option "speed".*tilesPerSecond/);
  expect(() => spawn(grid, 0, 0, { tilesPerSecond: Number.NaN })).toThrow(/tilesPerSecond/);
  expect(() => g.advanceGrid(grid, -1)).toThrow(/seconds/);
  expect(() => g.walkTo(grid, spawn(open(), 0, 0), { x: 1, y: 1 })).toThrow(/not on this grid/);
  expect(() => g.createGrid(Promise.resolve())).toThrow(/Await/);
  expect(grid.walkers).toEqual([]);
});
