// The everyday needs of a game: a frame loop, a talk, a door, a resized window.
import { expect, onTestFinished, test, vi } from "vitest";
import { drawGrid, runGrid, stepsOf, tileOf } from "../../testing/tiles.ts";
import * as g from "./index.ts";

const createField = (options) => g.createGrid({ width: 50, height: 50 }, options);

test("a first frame that is stamped a little early counts as no time", () => {
  const grid = createField();
  const hero = g.spawnWalker(grid);
  hero.input = g.InputBit.right;
  g.advanceGrid(grid, -0.02);
  expect(tileOf(hero)).toEqual([0, 0]);
  expect(() => g.advanceGrid(grid, -1)).toThrow(/seconds must be/);
});

test("a frozen villager ends its step, turns to talk, and then goes on with its order", () => {
  const grid = createField();
  const villager = g.spawnWalker(grid, { labels: ["npc", "ann"] });
  g.walkTo(grid, villager, { x: 3, y: 0 });
  runGrid(grid, 0.1);
  g.configureWalker(grid, g.findWalker(grid, "ann"), { frozen: true });
  g.turnWalker(grid, villager, { x: 0, y: 5 });
  expect(runGrid(grid, 2).map(({ type }) => type)).toEqual(["reached", "settled"]);
  expect(villager.state).toMatchObject({ tile: { x: 1, y: 0 }, facing: "down" });
  g.configureWalker(grid, villager, { frozen: false });
  expect(stepsOf(runGrid(grid, 0.3), villager)).toEqual(["walk 2,0", "walk 3,0"]);
  expect(g.findWalker(grid, "bob")).toBeNull();
});

test.each([
  [4, { x: 9, y: 7 }, "right"],
  [8, { x: 9, y: 8 }, "downRight"],
  [8, { x: 4, y: 0 }, "up"],
  [4, { x: 6, y: 5 }, "left"],
])("a walker two wide with %i directions turns to %o as %s", (directions, tile, facing) => {
  const grid = createField({ directions });
  const walker = g.spawnWalker(grid, { tile: { x: 5, y: 5 }, facing: "left", footprint: { width: 2, height: 1 } });
  g.turnWalker(grid, walker, tile);
  expect(walker.state.facing).toBe(facing);
});

test("a wanderer goes back to the home that it is given", () => {
  const grid = createField();
  const cat = g.spawnWalker(grid);
  g.startWandering(grid, cat, { home: { x: 9, y: 0 }, radius: 0 });
  runGrid(grid, 5);
  expect(tileOf(cat)).toEqual([9, 0]);
});

test("one can talk to whoever stands at the end of a bridge", () => {
  const layers = ["ground", "bridge"].map((name) => ({ name, chunks: [] }));
  const grid = g.createGrid({
    width: 2,
    height: 1,
    layers,
    transitions: [{ x: 1, y: 0, from: "ground", to: "bridge" }],
  });
  const troll = g.spawnWalker(grid, { tile: { x: 1, y: 0, layer: "bridge" } });
  expect(g.listWalkersAt(grid, g.getFacingTile(grid, g.spawnWalker(grid, { facing: "right" })))).toEqual([troll]);
  expect([0, 1].map((x) => g.findTransition(grid, { x, y: 0 }))).toEqual([null, "bridge"]);
});

test("warps can be read back, and an event names the map that it happened on", () => {
  const grid = drawGrid([".."]);
  g.addMap(grid, "cave", { width: 3, height: 3 });
  const to = { x: 2, y: 2, layer: "ground", map: "cave", facing: "up" };
  g.setWarp(grid, { x: 1, y: 0 }, to);
  expect(g.listWarps(grid)).toEqual([{ from: { x: 1, y: 0, layer: "ground", map: "main" }, to }]);
  g.queueMoves(grid, g.spawnWalker(grid), ["right"]);
  const reached = runGrid(grid, 1).find(({ type }) => type === "reached");
  expect([reached.map, reached.walker.state.map]).toEqual(["main", "cave"]);
});

test("the view can change, to part of a tile too, and the map's edge then meets the screen's", () => {
  const grid = createField();
  g.setCameraTarget(grid, g.spawnWalker(grid, { tile: { x: 49, y: 0 } }));
  g.configureGrid(grid, { view: { width: 10.5, height: 8 }, deadZone: { x: 0, y: 0 } });
  expect(grid.camera.tile).toEqual({ x: 40, y: 0 });
  expect(g.projectTile(grid, { x: 50, y: 0 })).toEqual({ x: 10.5 * 16, y: 0 });
  expect(() => g.configureGrid(grid, { mapName: "other" })).toThrow(/mapName is fixed/);
});

test("options may come with a game's own keys, but not misspelt", () => {
  const grid = createField({ title: "Quest" });
  expect(g.spawnWalker(grid, { name: "Ann", hitPoints: 3 }).settings).not.toHaveProperty("name");
  expect(() => g.spawnWalker(grid, { facin: "up" })).toThrow(/Did you mean facing/);
  expect(() => g.spawnWalker(grid, { startPosition: { x: 1, y: 1 } })).toThrow(/Did you mean tile/);
  expect(() => createField({ deadzone: { x: 1, y: 1 } })).toThrow(/Did you mean deadZone/);
});

test("a call that leaves out the grid is told so", () => {
  const grid = g.createGrid({ width: 3, height: 3 });
  const hero = g.spawnWalker(grid);
  const calls = {
    walkTo: [hero, { x: 1, y: 1 }],
    stopWalker: [hero],
    spawnWalker: [{ tile: { x: 1, y: 1 } }],
    disposeParty: [g.createParty(grid, [hero])],
    advanceGrid: [0.1],
    saveGrid: [],
    restoreGrid: [g.saveGrid(grid)],
  };
  for (const [name, given] of Object.entries(calls)) {
    expect(() => Reflect.get(g, name)(...given)).toThrow(`${name}: the first argument must be a grid.`);
  }
});

test.each([
  [{}, 1],
  [{ catchUp: 20 }, 0],
])("with %o, frames in milliseconds give %i warnings", (options, count) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const grid = g.createGrid({ width: 2, height: 2 }, options);
  for (let frame = 0; frame < 30; frame++) g.advanceGrid(grid, 16.67);
  expect(warn.mock.calls).toEqual(Array(count).fill([expect.stringMatching(/^advanceGrid.*milliseconds/)]));
});

test.each([
  ["a warp", ".", [2, 0]],
  ["a conveyor", "v", [2, 0]],
])("pushing at a wall, a walker is not nudged into %s", (_, left, end) => {
  const grid = drawGrid([".#.", `${left}..`, "..."]);
  if (left === ".") g.setWarp(grid, { x: 0, y: 1 }, { x: 0, y: 2 });
  const hero = g.spawnWalker(grid, { tile: { x: 1, y: 1 } });
  hero.input = g.InputBit.up;
  runGrid(grid, 0.5);
  expect(tileOf(hero)).toEqual(end);
});

test("a move may turn and wait, and a misspelt one is refused", () => {
  const grid = createField();
  const hero = g.spawnWalker(grid);
  g.queueMoves(grid, hero, [{ face: "up", wait: 1 }, "right"]);
  runGrid(grid, 0.9);
  expect(hero.state).toMatchObject({ facing: "up", tile: { x: 0 } });
  expect(() => g.queueMoves(grid, hero, [{ face: "up", pause: 1 }])).toThrow(/wait/);
});

test("adding and removing a walker are events", () => {
  const grid = createField();
  const walker = g.spawnWalker(grid);
  expect(runGrid(grid, 0.1)).toEqual([{ type: "added", walker }]);
  g.removeWalker(grid, walker);
  expect(runGrid(grid, 0.1)).toEqual([{ type: "removed", walker }]);
});

test("a closed corner bars one diagonal, and a conveyor's direction bars none", () => {
  const grid = createField({ directions: 8 });
  const walkers = [0, 2].map((x) => g.spawnWalker(grid, { tile: { x, y: 0 } }));
  const tryBoth = (flags) => {
    g.setTile(grid, { x: 1, y: 1 }, { flags });
    return [g.canStep(grid, walkers[0], "downRight"), g.canStep(grid, walkers[1], "downLeft")];
  };
  expect(tryBoth(g.TileFlag.noEntryTopLeft)).toEqual([false, true]);
  expect(tryBoth(g.TileFlag.conveyorUp)).toEqual([true, true]);
});

test.each([
  [8, g.InputBit.up, "up"],
  [8, g.InputBit.right | g.InputBit.down, "downRight"],
  [4, g.InputBit.left | g.InputBit.up, "upLeft"],
  [4, g.InputBit.up, "upRight"],
])("by the screen's axes, with %i directions, the keys %i lead %s on an isometric map", (directions, input, seen) => {
  const grid = g.createGrid({ width: 9, height: 9, orientation: "isometric" }, { axes: "screen", directions });
  const hero = g.spawnWalker(grid, { tile: { x: 4, y: 4 } });
  hero.input = input;
  runGrid(grid, 0.05);
  expect(g.toScreenDirection(hero, hero.state.heading)).toBe(seen);
  expect(g.toMapDirection(hero, seen)).toBe(hero.state.heading);
});
