import { expect, test } from "vitest";
import { drawGrid, resultsOf, runGrid, tileOf } from "../../../testing/tiles.ts";
import * as g from "../index.ts";

const layersOf = (row) => {
  const flags = [...row].map((tile) => (tile === "#" ? g.TileFlag.solid : 0));
  return [{ name: "ground", chunks: [{ x: 0, y: 0, width: row.length, height: 1, flags }] }];
};
const createRow = (row, formerRow?) =>
  g.createGrid({ width: row.length, height: 1, layers: layersOf(row), formerLayers: formerRow && layersOf(formerRow) });
const asFirstRelease = (save) =>
  JSON.stringify(JSON.parse(save), (key, value) => (/^wall(s|ed)$/.test(key) ? undefined : value));

test.each([
  ["far from the walker", 1000, 20],
  ["beside the walker on a vast map", 1e6, 501],
])("a save is refused on a map with one more wall %s", (_, side, at) => {
  const meadow = g.createGrid({ width: side, height: side });
  g.spawnWalker(meadow, { tile: { x: 500, y: 500 } });
  const town = g.createGrid({ width: side, height: side, solid: (x, y) => x === at && y === at });
  expect(() => g.restoreGrid(town, g.saveGrid(meadow))).toThrow(/other walls/);
});

test("a first release's save opens where its file is now read differently, and nowhere else", () => {
  const old = createRow("#......");
  const [sign, hero] = [0, 2].map((x) => g.spawnWalker(old, { tile: { x, y: 0 } }));
  g.walkTo(old, hero, { x: 6, y: 0 });
  const save = g.saveGrid(old);
  const grid = createRow("###....", "#......");
  expect(() => g.restoreGrid(grid, save)).toThrow(/other walls/);
  expect(() => g.restoreGrid(createRow("###....", ".#....."), asFirstRelease(save))).toThrow(/other walls/);
  g.restoreGrid(grid, asFirstRelease(save));
  expect(grid.walkers.map(tileOf)).toEqual([tileOf(sign), [3, 0]]);
  expect(resultsOf(runGrid(grid, 1))).toEqual(["arrived"]);
});

test("on a changed map, a party leaves a new wall for a tile that is no trap, and a sign stays in its own", () => {
  const old = drawGrid(["#......."]);
  const [, hero, mage] = [0, 3, 2].map((x) => g.spawnWalker(old, { tile: { x, y: 0 } }));
  g.createParty(old, [hero, mage]);
  const grid = drawGrid(["##.###.."]);
  g.restoreGrid(grid, g.saveGrid(old), { allowChangedMaps: true });
  expect(grid.walkers.map(({ state }) => state.tile.x)).toEqual([0, 6, 6]);
});

test("after a reload, handles go to the saved walkers with their labels, and never to a stranger", () => {
  const spawnAll = (...names) => {
    const grid = drawGrid(["..."]);
    for (const name of names) g.spawnWalker(grid, { labels: [name], userData: name });
    return grid;
  };
  const grid = spawnAll("cat", "hero", "slime");
  g.restoreGrid(grid, g.saveGrid(spawnAll("hero", "cat", "baker")));
  expect(grid.walkers.map(({ id, userData }) => [id, userData])).toEqual([
    [1, "hero"],
    [2, "cat"],
    [3, undefined],
  ]);
});
