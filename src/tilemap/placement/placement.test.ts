import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { drawSolid, listProperties, loadTiled } from "../../../testing/tile-maps.ts";
import { canStep, createGrid, getTile, spawnWalker, TileFlag } from "../../grid/index.ts";
import { listTilesAt, loadTileMap, placeTile, toGridTile } from "../index.ts";

const [FLIP_X, FLIP_Y, DIAGONAL] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
const marked = (values) => ({ properties: listProperties(values) });
const shaped = (...objects) => ({ objectgroup: { objects } });
const tileset = (tile, fields = {}) => [{ firstgid: 1, tiles: [{ id: 0, ...tile }], ...fields }];
const walls = (...objects) => [{ type: "objectgroup", name: "Walls", objects }];
const picture = async (fields) => drawSolid(await loadTiled(fields)).join(" ");
const LARGE = { tilewidth: 32, tileheight: 32 };

test.each([
  [-16, "#..."],
  [-8, ".#.."],
  [8, ".#.."],
  [9, "..#."],
])("a layer offset by %i pixels has its wall and its tile in %s", async (offsetx, expected) => {
  const map = await loadTiled({ layers: [{ name: "Walls", offsetx, data: [0, 1, 0, 0] }] });
  expect(drawSolid(map)).toEqual([expected]);
  expect([0, 1, 2, 3].map((x) => ".#"[listTilesAt(map, { x, y: 0 }).length]).join("")).toBe(expected);
  expect(placeTile(map, map.drawLayers[0], { x: 1, y: 0 }, 1).matrix).toEqual([1, 0, 0, 1, 16 + offsetx, 0]);
});

test.each([
  [marked({ solid: true }), ".##. .##."],
  [{ ...marked({ solid: true }), ...shaped({ x: 16, y: 16, width: 16, height: 16 }) }, ".... ..#."],
  [shaped({ x: -0.4, y: 28, width: 32.8, height: 4.5 }), ".... .##."],
  [shaped({ width: 32, height: 32, ...marked({ solid: false }) }), ".... ...."],
])("a large tile with %j blocks %s", async (tile, expected) => {
  expect(
    await picture({ height: 2, tilesets: tileset(tile, LARGE), layers: [{ data: [0, 0, 0, 0, 0, 1, 0, 0] }] }),
  ).toBe(expected);
});

test.each([
  ["orthogonal", { ge_collide_left: true }, FLIP_X, { flags: TileFlag.noEntryRight }],
  ["orthogonal", { ge_collide_left: true }, FLIP_Y, { flags: TileFlag.noEntryLeft }],
  ["orthogonal", { ge_collide_up: true }, DIAGONAL + FLIP_X, { flags: TileFlag.noEntryRight }],
  ["orthogonal", { "ge_collide_up-left": true }, FLIP_X, { flags: TileFlag.noEntryTopRight }],
  ["orthogonal", { ledge: "down", cost_up: 3 }, FLIP_Y, { flags: TileFlag.ledgeUp, sideCosts: { down: 3 } }],
  ["isometric", { conveyor: "up" }, FLIP_X, { flags: TileFlag.conveyorLeft }],
])("on an %s map, %j turns with the flip bits %i", async (orientation, values, flips, expected) => {
  const map = await loadTiled({
    orientation,
    tilesets: tileset(marked(values)),
    layers: [{ data: [1 + flips, 0, 0, 0] }],
  });
  expect(getTile(createGrid(map), { x: 0, y: 0 })).toMatchObject(expected);
});

test.each([0, FLIP_X, FLIP_Y])("a box round an isometric tile with the flip bits %i blocks it alone", async (flips) => {
  const size = { width: 32, height: 16 };
  const layers = [{ data: [0, 0, 0, 0, 1 + flips, 0, 0, 0, 0] }];
  const fields = { orientation: "isometric", width: 3, height: 3, tilewidth: 32, layers };
  expect(await picture({ ...fields, tilesets: tileset(shaped(size)) })).toBe("... .#. ...");
});

test.each([
  [{ collides: "none" }, { name: "Walls" }, TileFlag.solid],
  [{ solid: "1.0" }, {}, 0],
  [{ walkable: "0.0" }, {}, 0],
  [{ ice: "1.0" }, {}, 0],
])("a tile with %j on the layer %j keeps the flags that release 1.0.0 gave it", async (values, layer, flags) => {
  const map = await loadTiled({ tilesets: tileset(marked(values)), layers: [{ ...layer, data: [1, 0, 0, 0] }] });
  expect(getTile(createGrid({ ...map, layers: map.formerLayers }), { x: 0, y: 0 }).flags).toBe(flags);
});

test("a tile object turns its tile's sides, but not its own", async () => {
  const objects = [{ gid: 1 + FLIP_X, y: 16, ...marked({ conveyor: "left" }) }];
  const map = await loadTiled({
    tilesets: tileset(marked({ ge_collide_left: true })),
    layers: [{ type: "objectgroup", objects }],
  });
  expect(getTile(createGrid(map), { x: 0, y: 0 }).flags).toBe(TileFlag.noEntryRight | TileFlag.conveyorLeft);
});

test.each([
  ["a line", { layers: walls({ x: 32.3, polyline: [{}, { x: -0.6, y: 16 }] }) }],
  ["a turned line", { layers: walls({ x: 32, rotation: 90, polyline: [{}, { x: 16 }] }) }],
  ["a box with no width", { layers: walls({ x: 32, height: 16 }) }],
  [
    "a flipped tile's edge",
    { tilesets: tileset(shaped({ polyline: [{}, { y: 16 }] })), layers: [{ data: [0, 1 + FLIP_X, 0, 0] }] },
  ],
])("%s along the grid is a fence", async (_, fields) => {
  const map = await loadTiled(fields);
  const ways = [1, 2].flatMap((x) => {
    const grid = createGrid(map);
    const walker = spawnWalker(grid, { tile: { x, y: 0 } });
    return ["left", "right"].map((way) => canStep(grid, walker, way));
  });
  expect(ways).toEqual([true, false, false, true]);
  expect(map).toMatchObject({ solidTiles: 0, warnings: [], reasons: [{ effect: "side" }] });
});

test.each([
  ["down", { x: 16, y: 32, polyline: [{}, { y: 32 }] }, { x: 1, y: 0 }],
  ["right", { x: 32, y: 16, polyline: [{}, { x: 32 }] }, { x: 0, y: 1 }],
])("a large walker goes %s beside a fence, but not astride it", async (way, fence, beside) => {
  const grid = createGrid(await loadTiled({ height: 4, layers: walls(fence) }));
  const canGo = (tile) => canStep(grid, spawnWalker(grid, { tile, footprint: { width: 2, height: 2 } }), way);
  expect([beside, { x: 0, y: 0 }].map(canGo)).toEqual([true, false]);
});

test("a class with no name gives nothing its defaults", async () => {
  const propertyTypes = [{ type: "class", members: [{ name: "solid", type: "bool", value: true }] }];
  const files = { "game.tiled-project": JSON.stringify({ propertyTypes }) };
  expect((await loadTiled({ layers: [{ data: [1, 1, 1, 1] }] }, { files })).solidTiles).toBe(0);
});

test("a staggered map's neighbours on screen are neighbours on the grid", async () => {
  const size = { orientation: "staggered", width: 2, height: 3, tilewidth: 32 };
  const start = { type: "objectgroup", objects: [{ name: "Start", point: true, x: 48, y: 24 }] };
  const map = await loadTiled({ ...size, layers: [{ name: "Walls", data: [0, 0, 0, 1, 0, 0] }, start] });
  expect(map).toMatchObject({ orientation: "isometric", x: 0, y: -1, solidTiles: 1, origin: { x: 16, y: 0 } });
  expect(drawSolid(map)).toEqual(["#.#", "...", "#.#"]);
  expect(map.spawn).toEqual(toGridTile(map, { x: 1, y: 2 }));
});

test.each([
  { layers: [{ name: "Start", offsetx: 16, data: [0, 0, 1, 0] }] },
  { layers: [{ data: [0, 0, 0, 1] }], tilesets: tileset({ type: "PlayerSpawn" }) },
  { layers: [{ type: "objectgroup", name: "spawn", objects: [{ x: 50, y: 2, point: true }] }] },
])("%j marks the spawn", async (fields) => {
  expect((await loadTiled(fields)).spawn).toEqual({ x: 3, y: 0 });
});

test("a cost with a decimal comma is read, and a mark that cannot be is reported", async () => {
  const load = (values) => loadTiled({ layers: [{ data: [1, 0, 0, 0], ...marked(values) }] }, { solid: [] });
  expect(getTile(createGrid(await load({ cost: "2,5" })), { x: 0, y: 0 }).cost).toBe(2.5);
  expect((await load({ cost: "1,000", ledge: "south" })).warnings).toEqual([
    expect.stringMatching(/"cost" is "1,000"/),
    expect.stringMatching(/"ledge" is "south"/),
  ]);
});

test.each([
  [{ "maps/game.tiled-project": [] }, 1, 0],
  [{ "game.tiled-project": ["maps"] }, 1, 0],
  [{ "game.tiled-project": ["."] }, 1, 0],
  [{ "game.tiled-project": ["other"] }, 0, 1],
  [{ "maps/a.tiled-project": [], "maps/b.tiled-project": [] }, 0, 2],
])("the projects %j leave %i tiles solid, with %i warnings", async (projects, solidTiles, warnings) => {
  const root = mkdtempSync(join(tmpdir(), "project-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const path = join(root, "maps/town.tmj");
  mkdirSync(dirname(path));
  const size = { width: 1, height: 1, tilewidth: 16, tileheight: 16 };
  writeFileSync(path, JSON.stringify({ ...size, tilesets: tileset({ type: "Rock" }), layers: [{ data: [1] }] }));
  const propertyTypes = [{ name: "Rock", type: "class", members: [{ name: "solid", type: "bool", value: true }] }];
  for (const [name, folders] of Object.entries(projects))
    writeFileSync(join(root, name), JSON.stringify({ folders, propertyTypes }));
  expect(await loadTileMap(path)).toMatchObject({ solidTiles, warnings: { length: warnings } });
  expect((await loadTileMap(path, { project: false })).solidTiles).toBe(0);
});

test("a map keeps the walls that release 1.0.0 gave it, if they have moved", async () => {
  const load = (offsetx) => loadTiled({ layers: [{ name: "Walls", offsetx, data: [1, 0, 0, 0] }] });
  const moved = await load(32);
  expect(drawSolid({ ...moved, layers: moved.formerLayers })).toEqual(["#..."]);
  expect((await load(2)).formerLayers).toBeUndefined();
});

test("a long JSON layer keeps its flips, and its faults are still named", async () => {
  const data = Array.from({ length: 40_000 }, (_, i) => (i % 3 ? i : -i - 1));
  const load = (cells) => loadTiled({ width: 200, height: 200, layers: [{ data: cells }] });
  expect((await load(data)).drawLayers[0].chunks[0].gids.join()).toBe(Uint32Array.from(data).join());
  await expect(load(data.with(403, 1.5))).rejects.toThrow(/column 3 of row 2 holds "1.5"/);
  await expect(load(data.slice(1))).rejects.toThrow(/it holds 39999 cells/);
});
