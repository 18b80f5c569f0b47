import { expect, onTestFinished, test, vi } from "vitest";
import { createRandom } from "../../../../testing/random.ts";
import { cutIntoWorld, drawLayer, drawMap } from "../../../../testing/tile-worlds.ts";
import { loadTileMap, type TileMap } from "../../../tilemap/index.ts";
import * as api from "../../index.ts";

const { advanceGrid, createGrid, getTile, restoreGrid, saveGrid, setTile, spawnWalker, walkTo, whenLoaded } = api;
const SMALL_VIEW = { view: { width: 4, height: 4 }, deadZone: { x: 1, y: 1 } };

function loadCut(rows: string[], side: number, stream?: boolean): Promise<TileMap> {
  const { world, files } = cutIntoWorld(rows, side);
  return loadTileMap(world, { files, stream });
}

function listLoaded(world: TileMap): string[] {
  return world.maps.filter(({ map }) => map).map(({ name }) => name);
}

async function finishOrder(grid: api.Grid, walker: api.Walker): Promise<void> {
  while (walker.state.order) {
    advanceGrid(grid, 0.25);
    await grid.waiting;
  }
}

const road = (length: number): string[] => Array(3).fill(".".repeat(length));

/** Everything that happens until a timer runs out. Files get a chance to arrive after each `patience` frames. */
async function play(map: TileMap, patience: number, fixedTicks: boolean): Promise<unknown[]> {
  const grid = createGrid(map, { ...SMALL_VIEW, blocking: true, stepTime: 1 / 16, tickTime: 1 / 16, fixedTicks });
  const spawn = (x: number, y: number, more = {}): api.Walker => spawnWalker(grid, { tile: { x, y }, ...more });
  const [timer, hero, pusher, scout] = [spawn(0, 23), spawn(2, 1), spawn(60, 0), spawn(150, 1)];
  api.createParty(grid, [hero, spawnWalker(grid)]);
  spawn(61, 0, { pushable: true });
  api.queueMoves(grid, timer, [{ wait: 12 }]);
  api.queueMoves(grid, pusher, Array(40).fill("right"));
  api.setWarp(grid, { x: 90, y: 0 }, { x: 130, y: 1 });
  walkTo(grid, hero, { x: 155, y: 20 }, { ifNoPath: "nearest" });
  walkTo(grid, scout, { x: 5, y: 18 }, { ifNoPath: "nearest", tilesPerFrame: 100 });
  api.followWalker(grid, spawn(100, 1), hero, { maxTiles: 300 });
  for (const x of [20, 70, 120]) api.startWandering(grid, spawn(x, 12), { pause: x === 70 ? 0.125 : 0 });

  const log: unknown[] = [];
  for (let frame = 1; ; frame++) {
    advanceGrid(grid, 1 / 8);
    for (const event of grid.events) {
      if (event.type === "finished" && event.walker === timer) return log;
      log.push([event.walker.id, event.type, "tile" in event && event.tile]);
    }
    if (frame % patience === 0) await grid.waiting;
  }
}

test.each([false, true])("a world plays as one map does, however late its files come (fixed: %s)", async (fixed) => {
  const random = createRandom("world", Number(fixed));
  const pickLetter = (): string => "..........#iiv>~"[Math.floor(random(0, 16))];
  const rows = Array.from({ length: 24 }, (_, y) =>
    Array.from({ length: 160 }, y < 2 || y === 23 ? () => "." : pickLetter).join(""),
  );
  const whole = await play(await loadTileMap(drawMap(rows)), 1, fixed);
  expect(whole.length).toBeGreaterThan(1000);
  expect(await play(await loadCut(rows, 13), 1, fixed)).toEqual(whole);
  for (const patience of [1, 4]) expect(await play(await loadCut(rows, 13, true), patience, fixed)).toEqual(whole);
});

test("a large world loads as a walker goes, lets go of what is behind, and keeps changes", async () => {
  const world = await loadCut(road(70 * 80), 80);
  expect(listLoaded(world)).toEqual(["0_0.tmj", "1_0.tmj"]);
  const grid = createGrid(world, { stepTime: 0.01 });
  const hero = spawnWalker(grid, { tile: { x: 800, y: 0 } });
  setTile(grid, { x: 5, y: 2 }, { solid: true });
  api.setWarp(grid, { x: 400, y: 2 }, { x: 3000, y: 0 });
  hero.input = api.InputBit.right;
  for (let frame = 0; frame < 1000; frame++) {
    advanceGrid(grid, 0.25);
    await grid.waiting;
    expect(listLoaded(world).length).toBeLessThan(6);
  }
  expect([hero.state.tile.x, listLoaded(world)]).toEqual([5599, ["69_0.tmj"]]);
  expect(getTile(grid, { x: 5, y: 2 }).solid).toBe(true);
  expect(() => getTile(grid, { x: 500, y: 0 })).toThrow('"6_0.tmj" is a part of the world that is not loaded');

  // Once the grid has stopped waiting after a jump, all that is in view can be read.
  hero.input = 0;
  api.teleportWalker(grid, hero, { x: 399, y: 2 });
  api.queueMoves(grid, hero, ["right"]);
  await finishOrder(grid, hero);
  for (; grid.waiting; advanceGrid(grid, 0)) await grid.waiting;
  expect([hero.state.tile.x, getTile(grid, { x: 2960, y: 0 }).solid]).toEqual([3000, false]);
  expect(listLoaded(world)).toContain("37_0.tmj");
});

test("a save restores at once in a world that has loaded none of its far maps", async () => {
  const rows = road(400).map((row) => `${row.slice(0, 300)}#${row.slice(301)}`);
  const grid = createGrid(await loadCut(rows, 20, true));
  const untouched = saveGrid(grid);
  await whenLoaded(() => setTile(grid, { x: 300, y: 2 }, { solid: false }));
  walkTo(grid, spawnWalker(grid, { tile: { x: 200, y: 0 } }), { x: 399, y: 0 });
  const save = saveGrid(grid);

  const later = createGrid(await loadCut(rows, 20, true));
  restoreGrid(later, save);
  expect(saveGrid(later)).toBe(save);
  await finishOrder(later, later.walkers[0]);
  expect(later.walkers[0].state.tile).toEqual({ x: 399, y: 0 });
  restoreGrid(later, untouched);
  expect(await whenLoaded(() => getTile(later, { x: 300, y: 2 }).solid)).toBe(true);

  const shorter = createGrid(await loadCut(road(380), 20, true));
  expect(() => restoreGrid(shorter, save)).toThrow("another size or other walls");
});

test("a broken far map is reported once, and is solid from then on", async () => {
  const { world, files } = cutIntoWorld(road(250), 50);
  const map = await loadTileMap(world, { files: { ...files, "3_0.tmj": new Blob(["{"]) }, stream: true, name: "w" });
  const grid = createGrid(map);
  const hero = spawnWalker(grid);
  walkTo(grid, hero, { x: 249, y: 0 }, { ifNoPath: "nearest" });
  await expect(finishOrder(grid, hero)).rejects.toThrow('w: map "3_0.tmj": it is not valid JSON');
  await finishOrder(grid, hero);
  expect(hero.state.tile).toEqual({ x: 149, y: 0 });
});

test("a world on a server is fetched as it is walked, long after its signal has run out", async () => {
  const { files } = cutIntoWorld(road(400), 100);
  const patterns = [{ regexp: "(\\d+)_(\\d+)", multiplierX: 1600, multiplierY: 48 }];
  files["road.world"] = new Blob([JSON.stringify({ patterns })]);
  const asked: string[] = [];
  vi.stubGlobal("fetch", async ({ pathname }: URL, { signal }: RequestInit) => {
    signal?.throwIfAborted();
    asked.push(pathname);
    return new Response(files[pathname.slice(1)]);
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const limit = new AbortController();
  const options = { stream: true, mapFiles: Object.keys(files), signal: limit.signal };
  const grid = createGrid(await loadTileMap("http://localhost/road.world", options));
  limit.abort();
  expect(asked).toEqual(["/road.world", "/0_0.tmj", "/1_0.tmj"]);
  const hero = spawnWalker(grid);
  api.queueMoves(grid, hero, Array(399).fill("right"));
  await finishOrder(grid, hero);
  expect([hero.state.tile.x, asked.at(-1)]).toEqual([399, "/3_0.tmj"]);
  await expect(loadTileMap("http://localhost/road.world", options)).rejects.toThrow("aborted");
});

test.each([
  [1, []],
  [3, ["the server answered 503"]],
])("a map whose download fails %i times is not walled off", async (failures, messages) => {
  const { world, files } = cutIntoWorld(road(400), 100);
  files["road.world"] = world;
  let tries = 0;
  vi.stubGlobal("fetch", async ({ pathname }: URL) => {
    if (pathname !== "/3_0.tmj" || ++tries > failures) return new Response(files[pathname.slice(1)]);
    if (tries === 1) throw new TypeError("fetch failed");
    return new Response(null, { status: 503 });
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const grid = createGrid(await loadTileMap("http://localhost/road.world", { stream: true }));
  const hero = spawnWalker(grid);
  walkTo(grid, hero, { x: 399, y: 0 });
  for (const message of messages) await expect(finishOrder(grid, hero)).rejects.toThrow(message);
  await finishOrder(grid, hero);
  expect(hero.state.tile).toEqual({ x: 399, y: 0 });
});

test("two grids share a world's maps, and neither takes them from the other", async () => {
  const world = await loadCut(road(400), 100, true);
  const grids = [10, 390].map((x) => {
    const grid = createGrid(world);
    spawnWalker(grid, { tile: { x, y: 0 } });
    return grid;
  });
  await whenLoaded(() => getTile(grids[1], { x: 390, y: 0 }));
  for (let second = 0; second < 3; second++) for (const grid of grids) advanceGrid(grid, 1);
  expect(listLoaded(world)).toEqual(["0_0.tmj", "3_0.tmj"]);
});

test.each(["tileset", "layer"])("a path takes a cheap road on a far map, whose cost is in its %s", async (source) => {
  const { world, files } = cutIntoWorld(road(300), 100);
  const lane = [" ".repeat(100), " ".repeat(100), ".".repeat(100)];
  const tilesets = [{ firstgid: 1, columns: 8, tiles: [{ id: 1, properties: { cost: 0.25 } }] }];
  if (source === "tileset") {
    files["0_0.tmj"] = drawMap(road(100), { tilesets });
    files["2_0.tmj"] = drawMap([...road(100).slice(1), "#".repeat(100)], { tilesets });
  } else {
    files["2_0.tmj"] = drawMap(road(100), { layers: [drawLayer("Lane", lane, { cost: 0.25, walkLayer: "ground" })] });
  }
  for (const stream of [false, true]) {
    const grid = createGrid(await loadTileMap(world, { files, stream }));
    const hero = spawnWalker(grid, { tile: { x: 0, y: 0 } });
    const { cost } = await whenLoaded(() => api.findTilePath(grid, hero, { x: 299, y: 0 }));
    expect(cost).toBe(199 + 2 + 100 * 0.25 + 2);
  }
});

test.each([false, true])("a save leaves nobody in a far map's new wall (changes allowed: %s)", async (allowed) => {
  const walled = (...columns: number[]): string[] =>
    road(400).map((row) => [...row].map((letter, x) => (columns.includes(x) ? "#" : letter)).join(""));
  const grid = createGrid(await loadCut(walled(310), 20, true));
  for (const x of [300, 310]) spawnWalker(grid, { tile: { x, y: 0 } });
  await whenLoaded(() => [300, 310].map((x) => getTile(grid, { x, y: 0 })));

  // It is saved again before the maps arrive.
  let later = grid;
  for (let round = 0; round < 2; round++) {
    const save = saveGrid(later);
    later = createGrid(await loadCut(walled(299, 300, 310), 20, true));
    restoreGrid(later, save, { allowChangedMaps: allowed });
  }
  for (; later.waiting; advanceGrid(later, 0)) await later.waiting;
  expect(later.walkers.map(({ state }) => state.tile.x)).toEqual([301, 310]);
});

test("stairs that are left behind are unloaded, and those that the game removed stay so", async () => {
  const { world, files } = cutIntoWorld(road(12_000), 400);
  const properties = { fromLayer: "ground", toLayer: "top" };
  const objects = Array.from({ length: 25 }, (_, i) => ({ id: i + 1, x: 256 * i, y: 32, properties }));
  const layers = [drawLayer("Bridge", road(400), { walkLayer: "top" }), { type: "objectgroup", objects }];
  for (const name in files) files[name] = drawMap(road(400), { layers });
  const grid = createGrid(await loadTileMap(world, { files, stream: true }), { stepTime: 0.02 });
  const hero = spawnWalker(grid, { tile: { x: 0, y: 0 } });
  api.setTransition(grid, { x: 0, y: 2 }, null);
  api.queueMoves(grid, hero, Array(11_999).fill("right"));
  await finishOrder(grid, hero);
  expect(grid.terrain.transitions.size).toBeLessThan(300);
  const stairs = await whenLoaded(() => [0, 16].map((x) => api.findTransition(grid, { x, y: 2 })));
  expect(stairs).toEqual([null, "top"]);
});

test("a guard sees across the edges of maps, as far as a wall", async () => {
  const rows = road(300).map((row, y) => (y === 1 ? `${row.slice(0, 200)}#${row.slice(201)}` : row));
  for (const stream of [false, true]) {
    const grid = createGrid(await loadCut(rows, 20, stream));
    const guard = spawnWalker(grid, { tile: { x: 10, y: 1 }, facing: "right" });
    const seen = await whenLoaded(() => [30, 200, 201].map((x) => api.canSee(grid, guard, { x, y: 1 })));
    expect(seen).toEqual([true, true, false]);
  }
});
