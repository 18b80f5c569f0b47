import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { drawSolid } from "../../../testing/tile-maps.ts";
import { drawLayer, drawMap, drawWorld } from "../../../testing/tile-worlds.ts";
import { advanceGrid, createGrid, createParty, findTilePath, getTile, spawnWalker, walkTo } from "../../grid/index.ts";
import { findTilesetTile, listTilesAt, loadTileMap, placeTile, type TileLayer } from "../index.ts";

function toBlob(value: object): Blob {
  return new Blob([JSON.stringify(value)]);
}

const files = { "a.tmj": drawMap(["...", ".#."]), "b.tmj": drawMap(["#.", ".."]) };

describe("a Tiled world", () => {
  test("is one grid, with solid gaps, that a party crosses with no warp", async () => {
    const map = await loadTileMap(drawWorld({ "a.tmj": [-3, -1], "b.tmj": [0, 0] }), { files });
    expect(map).toMatchObject({ x: -3, y: -1, warnings: [], files: ["a.tmj", "b.tmj", "land.png"] });
    expect(drawSolid(map)).toEqual(["...##", ".#.#.", "###.."]);
    expect(structuredClone(map).maps).toMatchObject([{ name: "a.tmj", x: -3, y: -1, width: 3 }, { name: "b.tmj" }]);

    const grid = createGrid(await loadTileMap(drawWorld({ "a.tmj": [-3, 1], "b.tmj": [0, 0] }), { files }));
    const party = [spawnWalker(grid, { tile: { x: -3, y: 2 } }), spawnWalker(grid)];
    createParty(grid, party);
    walkTo(grid, party[0], { x: 1, y: 0 });
    for (let second = 0; second < 3; second++) advanceGrid(grid, 1);
    expect(party.map(({ state }) => state.tile)).toEqual([
      { x: 1, y: 0 },
      { x: 1, y: 1 },
    ]);
  });

  test("has its objects, spawn and pictures in the world's coordinates, whatever each map calls its tiles", async () => {
    const objects = [{ id: 1, name: "Player", gid: 11, x: 16, y: 16, width: 16, height: 16 }];
    const tilesets = [
      { firstgid: 1, name: "cave", image: "cave.png", columns: 4 },
      { firstgid: 10, name: "people", image: "../people.png", columns: 4 },
    ];
    const cave = drawMap([".."], { tilesets, layers: [{ type: "objectgroup", name: "Things", objects }] });
    const world = drawWorld({ "a.tmj": [0, 0], "deep/cave.tmj": [3, 1] });
    const map = await loadTileMap(world, { files: { ...files, "deep/cave.tmj": cave } });
    expect(map.spawn).toEqual({ x: 4, y: 1 });
    expect(map.objects).toMatchObject([{ tile: { x: 4, y: 1 }, anchor: { x: 64, y: 32 } }]);
    expect(findTilesetTile(map, map.objects[0].gid)).toMatchObject({ id: 1, image: { path: "people.png" } });
    const layer = map.maps[1].map?.drawLayers[0] as TileLayer;
    const [chunk] = layer.chunks;
    expect(findTilesetTile(map, chunk.gids[0])).toMatchObject({ id: 0, image: { path: "deep/cave.png" } });
    expect(placeTile(map, layer, chunk, chunk.gids[0]).matrix.slice(4)).toEqual([48, 16]);
    expect(listTilesAt(map, { x: 1, y: 1 })).toMatchObject([{ type: "#" }]);
    expect((await loadTileMap(world, { files: { ...files, "cave.tmj": cave }, level: "a" })).spawn.x).toBeLessThan(3);
  });

  test("lets a later map cover an earlier one only where it has tiles", async () => {
    const layered = { "a.tmj": drawMap(["####."]), "b.tmj": drawMap([". .#"]) };
    const map = await loadTileMap(drawWorld({ "a.tmj": [0, 0], "b.tmj": [1, 0] }), { files: layered });
    expect(drawSolid(map)).toEqual(["#.#.#"]);
  });

  test.each([false, true])("joins layers by name, and the lowest whatever its name (stream: %s)", async (stream) => {
    const stairs = { id: 1, x: 0, y: 0, width: 16, height: 16, properties: { fromLayer: "ground", toLayer: "top" } };
    const bridge = drawLayer("Bridge", [".."], { walkLayer: "top" });
    const bridged = {
      "a.tmj": toBlob({ width: 2, height: 1, tilewidth: 16, tileheight: 16, layers: [] }),
      "b.tmj": drawMap([".#"], { layers: [bridge, { type: "objectgroup", objects: [stairs] }] }),
      "c.tmj": drawMap(["##"], { layers: [bridge] }),
    };
    const world = drawWorld({ "a.tmj": [0, 0, 2, 1], "b.tmj": [2, 0, 2, 1], "c.tmj": [4, 0, 2, 1] });
    const grid = createGrid(await loadTileMap(world, { files: bridged, stream, level: "b" }));
    const { steps } = findTilePath(grid, spawnWalker(grid), { x: 5, y: 0 });
    expect(steps.map(({ layer }) => layer)).toEqual(["ground", "top", "top", "top", "top"]);
    expect(getTile(grid, { x: 0, y: 0, layer: "top" }).solid).toBe(true);
  });

  test("draws every map's ground before any roof, unless maps lie over each other", async () => {
    const [roof, rugs] = ["Roof", "Rugs"].map((name) => drawLayer(name, ["."]));
    const roofed = { "a.tmj": drawMap(["."], { layers: [roof] }), "b.tmj": drawMap(["."], { layers: [rugs, roof] }) };
    async function listLayers(x: number): Promise<string> {
      const map = await loadTileMap(drawWorld({ "a.tmj": [0, 0], "b.tmj": [x, 0] }), { files: roofed });
      return map.drawLayers.map(({ name }) => name).join(" ");
    }
    expect(await listLayers(1)).toBe("Land Land Rugs Roof Roof");
    expect(await listLayers(0)).toBe("Land Roof Land Rugs Roof");
  });

  test("joins isometric maps, and staggered ones along their zigzag edges", async () => {
    const diamond = drawMap(["..", ".#"], { orientation: "isometric", tilewidth: 32 });
    const diamonds = await loadTileMap(drawWorld({ "a.tmj": [0, 0], "b.tmj": [2, 1] }), {
      files: { "a.tmj": diamond, "b.tmj": diamond.slice() },
    });
    expect(drawSolid(diamonds)).toEqual(["....", ".#.#"]);

    const stagger = { orientation: "staggered", tilewidth: 32 };
    const half = drawMap(["..", ".#", "..", ".."], stagger);
    const halves = await loadTileMap(drawWorld({ "a.tmj": [0, 0], "b.tmj": [4, 0] }), {
      files: { "a.tmj": half, "b.tmj": half.slice() },
    });
    expect(drawSolid(halves)).toEqual(drawSolid(await loadTileMap(drawMap(["....", ".#.#", "....", "...."], stagger))));
  });

  test("finds maps by patterns, on disk with their tilesets and project, or among names that are given", async () => {
    const folder = mkdtempSync(join(tmpdir(), "surefoot-world-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const patterns = [{ regexp: "m_(-?\\d+)_(\\d+)", multiplierX: 32, multiplierY: 16, offsetY: 160 }];
    const rock = { name: "Rock", type: "class", members: [{ name: "solid", type: "bool", value: true }] };
    const text = `<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="sets/s.tsx"/>
      <layer name="Land"><data encoding="csv">1,2</data></layer></map>`;
    mkdirSync(join(folder, "sets"));
    writeFileSync(join(folder, "sets/s.tsx"), `<tileset name="s" columns="2"><tile id="1" type="Rock"/></tileset>`);
    writeFileSync(join(folder, "game.tiled-project"), JSON.stringify({ propertyTypes: [rock] }));
    writeFileSync(join(folder, "all.world"), JSON.stringify({ patterns }));
    for (const name of ["m_-1_0.tmx", "m_0_1.tmx", "m_0_1.png"]) writeFileSync(join(folder, name), text);
    const map = await loadTileMap(join(folder, "all.world"));
    expect([map.x, map.y, drawSolid(map), map.tilesets.length]).toEqual([-2, 10, [".###", "##.#"], 1]);

    await expect(loadTileMap(toBlob({ patterns }))).rejects.toThrow("`mapFiles` option");
    const named = loadTileMap(toBlob({ patterns }), { mapFiles: ["m_3_0.tmj"] });
    await expect(named).rejects.toThrow('map "m_3_0.tmj": that file was not supplied');
  });

  test.each([
    ["NFC", "NFD"],
    ["NFD", "NFC"],
  ])("finds maps whose accents are spelt %s in the world and %s on disk", async (written, stored) => {
    const folder = mkdtempSync(join(tmpdir(), "surefoot-world-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const name of ["forêt.tmj", "pré_1_0.tmj"])
      writeFileSync(join(folder, name.normalize(stored)), await files["a.tmj"].text());
    const patterns = [{ regexp: "pré_(\\d)_(\\d)", multiplierX: 48, multiplierY: 32 }];
    const text = JSON.stringify({ maps: [{ fileName: "forêt.tmj" }], patterns });
    writeFileSync(join(folder, "all.world"), text.normalize(written));
    expect(drawSolid(await loadTileMap(join(folder, "all.world")))).toEqual(["......", ".#..#."]);
  });

  test("of many infinite maps is read whole, since any may reach beyond its place", async () => {
    const chunkAt = (y: number): object => ({ x: 0, y, width: 16, height: 16, data: Array(256).fill(1) });
    const names = Array.from({ length: 70 }, (_, i) => `${i}.tmj`);
    const maps = names.map((name, i) => {
      const layers = [{ name: "Land", chunks: (i === 60 ? [-16, 0] : [0]).map(chunkAt) }];
      return [name, toBlob({ infinite: true, width: 16, height: 16, tilewidth: 16, tileheight: 16, layers })];
    });
    const world = drawWorld(Object.fromEntries(names.map((name, i) => [name, [16 * i, 0, 16, 16]])));
    const grid = createGrid(await loadTileMap(world, { files: Object.fromEntries(maps) }));
    expect([59, 60].map((i) => getTile(grid, { x: 16 * i, y: -1 }).solid)).toEqual([true, false]);
  });

  test("needs a name in `solid` in only one map, and warns of a map that is off the grid", async () => {
    const pond = drawMap([".."], { layers: [drawLayer("Water", [" ."])] });
    const world = drawWorld({ "a.tmj": [0, 0], "b.tmj": [3.25, 0] });
    const map = await loadTileMap(world, { files: { ...files, "b.tmj": pond }, solid: ["water"] });
    expect(drawSolid(map)[0]).toBe("....#");
    expect(map.warnings).toEqual([`"b.tmj": It is off the world's grid, and was moved by (-4, 0) px.`]);
    await expect(loadTileMap(world, { files, solid: ["water"] })).rejects.toThrow("in any of its maps");
  });

  test.each([
    ["a missing map", drawWorld({ "a.tmj": [0, 0], "c.tmj": [3, 0] }), 'map "c.tmj": that file was not supplied'],
    ["a broken map", drawWorld({ "a.tmj": [0, 0], "cut.tmj": [3, 0] }), 'map "cut.tmj": it is not valid JSON'],
    ["two sizes of tile", drawWorld({ "a.tmj": [0, 0], "big.tmj": [3, 0] }), '32 x 16 px, but "a.tmj" has'],
    ["a world in a world", drawWorld({ "inner.world": [0, 0] }), "it is a Tiled world, not a map"],
    ["no maps", drawWorld({}), "it has no maps"],
    ["a pattern with one group", toBlob({ patterns: [{ regexp: "(a)" }] }), "needs two groups"],
    ["a bad pattern", toBlob({ patterns: [{ regexp: "(" }] }), "not a regular expression"],
    ["a map too far away", drawWorld({ "a.tmj": [1e10, 0] }), "tiles from the origin"],
  ])("with %s is refused", async (_, world, message) => {
    const bad = {
      "cut.tmj": new Blob(["{"]),
      "big.tmj": drawMap(["."], { tilewidth: 32 }),
      "inner.world": drawWorld({}),
    };
    await expect(loadTileMap(world, { files: { ...files, ...bad } })).rejects.toThrow(message);
  });
});

describe("an LDtk project", () => {
  function createLevel(identifier: string, worldX: number, intGridCsv: number[], worldDepth = 0): object {
    const grid = { __cWid: 2, __cHei: 1, __gridSize: 8 };
    const layerInstances = [
      { ...grid, __type: "Entities", entityInstances: [{ __identifier: `${identifier} sign`, px: [8, 0] }] },
      { ...grid, __type: "IntGrid", __identifier: "Walls", intGridCsv },
    ];
    return { identifier, worldX, worldY: 8, worldDepth, pxWid: 16, pxHei: 8, layerInstances };
  }
  const levels = [createLevel("A", 0, [0, 1]), createLevel("B", -24, [0, 0]), createLevel("Loft", 0, [1, 0], 1)];

  test("is read one level at a time, unless all are asked for: those at the first one's depth", async () => {
    const project = toBlob({ worldLayout: "Free", levels });
    expect(drawSolid(await loadTileMap(project))).toEqual([".#"]);
    const map = await loadTileMap(project, { allLevels: true });
    expect([map.x, map.y, drawSolid(map)]).toEqual([-3, 1, ["..#.#"]]);
    expect(map.objects.map(({ tile }) => tile.x)).toEqual([1, -2]);
    expect(listTilesAt(map, { x: 1, y: 1 })).toMatchObject([{ value: 1 }]);
    expect(drawSolid(await loadTileMap(project, { allLevels: true, level: "Loft" }))).toEqual(["#."]);
  });

  test("puts the levels of a linear world end to end, from their own files", async () => {
    const outer = levels
      .slice(0, 2)
      .map((level, i) => ({ ...level, layerInstances: null, externalRelPath: `${i}.ldtkl` }));
    const worlds = [
      { identifier: "Other", levels },
      { identifier: "Tower", worldLayout: "LinearVertical", levels: outer },
    ];
    const files = { "0.ldtkl": toBlob(levels[0]), "1.ldtkl": toBlob(levels[1]) };
    for (const stream of [false, true]) {
      const map = await loadTileMap(toBlob({ worlds }), { allLevels: true, world: "Tower", files, stream });
      expect([map.name, drawSolid(map)]).toEqual(["Tower", [".#", ".."]]);
    }
  });
});
