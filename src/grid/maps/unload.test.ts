import * as g from "surefoot/grid";
import { expect, test } from "vitest";
import { collectGarbage, listSurvivors } from "../../../testing/memory.ts";
import { createRandom } from "../../../testing/random.ts";
import { resultsOf, runGrid } from "../../../testing/tiles.ts";

const ENDLESS = { width: 1e9, height: 1e9 };

test.each([
  ["walks", (grid, hero) => Object.assign(hero, { input: g.InputBit.right }) && runGrid(grid, 4, 1)],
  ["is sent", (grid, hero) => g.walkTo(grid, hero, { x: hero.state.tile.x + 16, y: 100 }) && runGrid(grid, 4, 1)],
  ["is teleported", (grid, hero, leg) => [g.teleportWalker(grid, hero, { x: 16 * leg, y: 100 }), runGrid(grid, 1, 1)]],
])("memory is flat while a walker %s across an endless map", async (_, travel) => {
  const grid = g.createGrid(ENDLESS);
  const hero = g.spawnWalker(grid, { tile: { x: 0, y: 100 } });
  const before = await collectGarbage();
  for (let leg = 1; leg <= 3000; leg++) travel(grid, hero, leg);
  expect((await collectGarbage()) - before).toBeLessThan(6);
  expect(hero.state.tile.x).toBeGreaterThanOrEqual(48_000);
});

test("the tiles of a wide search are unloaded within a minute, and those of searches alone as they mount up", async () => {
  const grid = g.createGrid(ENDLESS);
  const hero = g.spawnWalker(grid);
  const before = await collectGarbage();
  let most = 0;
  for (let y = 0; y < 80; y++) {
    g.findTilePath(grid, hero, { x: 8000, y: 16 * y + 8 }, { from: { x: 0, y: 16 * y + 8 } });
    most = Math.max(most, grid.terrain.pageFloor.length);
  }
  expect(most).toBeLessThan(20_000);
  runGrid(grid, 60, 1);
  expect((await collectGarbage()) - before).toBeLessThan(2);
  expect(grid.walkers).toEqual([hero]);
});

test("tiles that are searched again and again stay loaded", () => {
  let reads = 0;
  const grid = g.createGrid({ ...ENDLESS, solid: () => ++reads < 0 });
  const hero = g.spawnWalker(grid);
  const counts = Array.from({ length: 10 }, () => {
    g.findTilePath(grid, hero, { x: 9000, y: 0 });
    runGrid(grid, 20, 1);
    return reads;
  });
  expect(counts.at(-1)).toBe(counts[0]);
});

test("a grid that unloads plays exactly as one that does not", () => {
  function play(unloads) {
    const random = createRandom("unload");
    const whole = (low, high) => Math.floor(random(low, high));
    const map = {
      x: -5003,
      y: -5003,
      width: 10_000,
      height: 10_000,
      solid: (x, y) => (7 * x + 13 * y) % 11 === 0,
      cost: (x, y) => 1 + Math.abs((x * y) % 3),
      sideCosts: (x, y) => ((x + y) % 17 === 0 ? { up: 5 } : undefined),
    };
    const grid = g.createGrid(map, { blocking: true });
    g.addMap(grid, "bridge", { width: 2, height: 1, layers: ["low", "high"].map((name) => ({ name, chunks: [] })) });
    g.setTransition(grid, { x: 1, y: 0, map: "bridge" }, "high");
    const walkers = [0, 1, 2].map((x) => g.spawnWalker(grid, { tile: { x, y: 1 } }));
    const log = [];
    const visited = [];
    for (let round = 0; round < 150; round++) {
      const { x, y } =
        round % 3 === 2 ? visited[whole(0, visited.length)] : { x: whole(-4900, 4900), y: whole(-4900, 4900) };
      visited.push({ x, y });
      for (const [i, walker] of walkers.entries()) {
        g.teleportWalker(grid, walker, { x: x + i, y });
        g.walkTo(grid, walker, { x: x + whole(-30, 30), y: y + whole(-30, 30) }, { ifNoPath: "nearest" });
      }
      if (round % 9 === 0) g.setTile(grid, { x, y: y + 1 }, { solid: true, sideCosts: { left: 2 } });
      if (round % 20 === 0) g.setWarp(grid, { x: x - 1, y }, { x: x + 5, y });
      if (!unloads) grid.unloading.seconds = -Infinity;
      const events = runGrid(grid, 7, 1);
      log.push(
        events.map(({ type, walker, tile }) => `${type} ${walker.id} ${tile?.x} ${tile?.y}`).join(),
        resultsOf(events),
      );
      log.push(walkers.map(({ state }) => g.listWalkersAt(grid, state.tile).length));
    }
    const facts = [g.saveGrid(grid), g.listWarps(grid), g.findTransition(grid, { x: 1, y: 0, map: "bridge" })];
    return { log, facts, pages: grid.terrain.pageFloor.length };
  }
  const [unloaded, whole] = [play(true), play(false)];
  expect(unloaded.pages).toBeLessThan(whole.pages / 3);
  expect([unloaded.log, unloaded.facts]).toEqual([whole.log, whole.facts]);
});

test("a restore undoes a change that was made far away, and makes it again", () => {
  const grid = g.createGrid(ENDLESS);
  const hero = g.spawnWalker(grid);
  const door = { x: 3, y: 40 };
  const open = g.saveGrid(grid);
  g.setTile(grid, door, { solid: true });
  hero.input = g.InputBit.right;
  runGrid(grid, 2000, 1);
  const shut = g.saveGrid(grid);
  const isShutAfter = (save) => [g.restoreGrid(grid, save), g.getTile(grid, door).solid][1];
  expect([shut, open, shut].map(isShutAfter)).toEqual([true, false, true]);
});

test("a grid that the game has dropped keeps neither its map nor its walkers", async () => {
  const survivors = await listSurvivors(() => {
    const map = { width: 9, height: 9 };
    const grid = g.createGrid(map, { blocking: true });
    const [hero, blocker] = [0, 1].map((x) => g.spawnWalker(grid, { tile: { x, y: 0 } }));
    expect([g.canStep(grid, hero, "down"), g.canStep(grid, hero, "right")]).toEqual([true, false]);
    return { map, grid, hero, blocker };
  });
  expect(survivors).toEqual([]);
});
