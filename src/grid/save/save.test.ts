import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { collectGarbage, listSurvivors } from "../../../testing/memory.ts";
import { drawGrid, resultsOf, runGrid, tileOf } from "../../../testing/tiles.ts";
import * as g from "../index.ts";
import { REMEMBERED_SAVES } from "./handles.ts";

const SAMPLE = new URL("../samples/save-v1.json", import.meta.url);
const createTown = () => drawGrid(["........", ".##..~~.", "........", "..>>v...", "........"], { blocking: true });

function createBusyTown() {
  const grid = createTown();
  const [hero, mage, cat, dog, guard] = [
    [0, 0],
    [0, 0],
    [7, 0],
    [6, 0],
    [0, 4],
  ].map(([x, y]) => g.spawnWalker(grid, { tile: { x, y } }));
  g.createParty(grid, [hero, mage]);
  g.configureWalker(grid, hero, { labels: ["hero"] });
  g.setCameraTarget(grid, hero);
  g.setTile(grid, { x: 3, y: 0 }, { solid: true, sideCosts: { up: 2 } });
  g.walkTo(grid, hero, { x: 7, y: 4 }, { timeout: Infinity });
  g.startWandering(grid, cat, { radius: 1 });
  g.followWalker(grid, dog, cat);
  g.queueMoves(grid, guard, ["right", { wait: 1 }, { face: "up" }, "left"]);
  runGrid(grid, 0.6);
  return grid;
}

test("a save keeps every kind of order in progress, whenever it is taken", () => {
  const grid = createBusyTown();
  for (let round = 0; round < 12; round++) {
    const copy = createTown();
    g.restoreGrid(copy, g.saveGrid(grid));
    expect(resultsOf(runGrid(copy, 0.35))).toEqual(resultsOf(runGrid(grid, 0.35)));
    expect(g.saveGrid(copy)).toBe(g.saveGrid(grid));
  }
});

test("restoring undoes later edits and spawns, keeps handles, and still reports a result not yet read", () => {
  const grid = createBusyTown();
  const [hero] = grid.walkers;
  g.stopWalker(grid, hero);
  const save = g.saveGrid(grid);
  g.setTile(grid, { x: 1, y: 1 }, { solid: false });
  g.spawnWalker(grid);
  runGrid(grid, 1);
  g.restoreGrid(grid, save);
  expect(g.saveGrid(grid)).toBe(save);
  expect(grid.walkers[0]).toBe(hero);
  expect(g.getTile(grid, { x: 1, y: 1 }).solid).toBe(true);
  expect(resultsOf(runGrid(grid, 0.05))).toEqual(["cancelled"]);
});

test("the version 1 sample opens, with a BOM and CRLF too, and its route ends", () => {
  const grid = createTown();
  g.restoreGrid(grid, `\uFEFF${readFileSync(SAMPLE, "utf8").replaceAll("\n", "\r\n")}`);
  expect(g.findWalker(grid, "hero").party.members.map(tileOf)).toEqual(createBusyTown().parties[0].members.map(tileOf));
  expect(grid.walkers.map(({ state }) => state.order?.kind)).toEqual(["route", undefined, "wander", "follow", "queue"]);
  expect(g.getTile(grid, { x: 3, y: 0 })).toMatchObject({ solid: true, sideCosts: { up: 2 } });
  expect(resultsOf(runGrid(grid, 4))).toEqual(["arrived", "arrived"]);
  expect(tileOf(grid.walkers[0])).toEqual([7, 4]);
});

test("a save from another map of the same size and name is refused, unless that is allowed", () => {
  const save = g.saveGrid(createBusyTown());
  const other = drawGrid(["........", ".#.#.~~.", "........", "..>>v...", "........"]);
  expect(() => g.restoreGrid(other, save)).toThrow(/map "main" with another size or other walls.*allowChangedMaps/);
  expect(other.walkers).toEqual([]);
  g.restoreGrid(other, save, { allowChangedMaps: true });
  expect(other.walkers).toHaveLength(5);
});

test("a save minds the walls of the maps that it uses, however they are cut into chunks", () => {
  const createMap = (...chunks) => ({ width: 2, height: 1, layers: [{ name: "ground", chunks }] });
  const wallAt = (x) => ({ x, y: 0, width: 1, height: 1, flags: [g.TileFlag.solid] });
  const grid = g.createGrid(createMap({ x: 0, y: 0, width: 2, height: 1, flags: [0, g.TileFlag.solid] }));
  g.addMap(grid, "cave", { width: 1e9, height: 1e9 });
  const hero = g.spawnWalker(grid);
  const recut = g.createGrid(createMap(wallAt(1)));
  g.restoreGrid(recut, g.saveGrid(grid));
  expect(() => g.restoreGrid(g.createGrid(createMap(wallAt(0))), g.saveGrid(grid))).toThrow(/other walls/);
  g.teleportWalker(grid, hero, { x: 0, y: 0, map: "cave" });
  expect(() => g.restoreGrid(recut, g.saveGrid(grid))).toThrow(/needs a map called "cave"/);
});

test("a save that is too long to restore is refused when it is made", () => {
  const grid = createTown();
  g.spawnWalker(grid, { labels: ["x".repeat(1 << 26)] });
  expect(() => g.saveGrid(grid)).toThrow(/restoreGrid reads 67108864/);
});

test("a save with any one value spoiled is refused with no change, or else runs", () => {
  const grid = createBusyTown();
  const good = g.saveGrid(grid);
  const save = JSON.parse(good);
  let refused = 0;
  function spoil(parent) {
    for (const [key, value] of Object.entries(parent)) {
      for (const bad of [undefined, -1, 99, "nowhere"]) {
        parent[key] = bad;
        try {
          g.restoreGrid(grid, JSON.stringify(save));
        } catch (error) {
          expect(error.message).toMatch(/^restoreGrid: save/);
          expect(g.saveGrid(grid)).toBe(good);
          refused++;
          continue;
        }
        runGrid(grid, 2, 1);
        g.restoreGrid(grid, good);
      }
      parent[key] = value;
      if (value && typeof value === "object") spoil(value);
    }
  }
  spoil(save);
  expect(refused).toBeGreaterThan(1000);
  expect(() => g.restoreGrid(grid, good.slice(0, 99))).toThrow(/cut short/);
  expect(() => g.restoreGrid(grid, good.replace('"version":1', '"version":2'))).toThrow(/version 2/);
}, 30_000);

test("a restore brings back the walkers that were saved, with their userData, though their ids were given out again", async () => {
  const grid = g.createGrid({ width: 9, height: 9 });
  const early = g.saveGrid(grid);
  g.spawnWalker(grid, { labels: ["baker"], userData: "bread" });
  const late = g.saveGrid(grid);
  g.restoreGrid(grid, early);
  const slime = g.spawnWalker(grid, { userData: "poison" });
  await collectGarbage();
  g.restoreGrid(grid, late);
  expect(g.findWalker(grid, "baker").userData).toBe("bread");
  expect(g.listWalkersAt(grid, { x: 0, y: 0 })).toEqual(grid.walkers);
  expect(() => g.removeWalker(grid, slime)).toThrow(/removeWalker/);
});

test("a removed walker is let go once its saves are forgotten", async () => {
  const grid = g.createGrid({ width: 99, height: 1 });
  const hero = g.spawnWalker(grid);
  const survivors = await listSurvivors(() => {
    const slime = g.spawnWalker(grid);
    g.saveGrid(grid);
    g.removeWalker(grid, slime);
    for (let x = 0; x < REMEMBERED_SAVES; x++) {
      g.teleportWalker(grid, hero, { x, y: 0 });
      g.saveGrid(grid);
    }
    return { slime };
  });
  expect([survivors, grid.walkers]).toEqual([[], [hero]]);
});
