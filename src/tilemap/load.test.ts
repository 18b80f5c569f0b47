import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rootPath } from "../../testing/needs.ts";
import { drawSolid, listProperties, loadTiled } from "../../testing/tile-maps.ts";
import { advanceGrid, createGrid, getTile, spawnWalker, TileFlag, walkTo } from "../grid/index.ts";
import { findTilesetTile, loadTileMap, TileMapError } from "./index.ts";

const sample = (name) => rootPath("src/tilemap/samples", name);
const read = (name) => readFileSync(sample(name), "utf8");
const files = { "town.tsx": new Blob([read("parts/town.tsx")]), "sign.tx": new Blob([read("parts/sign.tx")]) };
const toBytes = (gids) => Buffer.from(Uint32Array.from(gids).buffer);
const loadText = (text, options = {}) => loadTileMap(new Blob([text]), { name: "test", files, ...options });
const loadTmx = (attributes, body) => loadText(`<map tilewidth="16" tileheight="16" ${attributes}>${body}</map>`);

test("a map is walked as it is, and XML and JSON give the same", async () => {
  const map = await loadTileMap(sample("town.tmx"));
  expect(await loadTileMap(sample("town.tmj"))).toEqual(map);
  expect(drawSolid(structuredClone(map))).toEqual(["###...", "......", ".....#", ".....#"]);
  const grid = createGrid(map);
  const walker = spawnWalker(grid, { tile: map.spawn });
  walkTo(grid, walker, { x: 4, y: 0 });
  for (let i = 0; i < 30; i++) advanceGrid(grid, 0.1);
  expect(walker.state.tile).toEqual({ x: 4, y: 0 });
});

test("it carries what a game draws", async () => {
  const map = await loadTileMap(sample("town.tmx"));
  expect(map).toMatchObject({ background: "#10203080", properties: { music: { volume: 0.5 }, note: "Café\nopen" } });
  expect(map.files).toEqual(["parts/town.tsx", "art/town #1.png", "parts/sign.tx"]);
  expect(map.drawLayers[1]).toMatchObject({ path: "Houses/Walls", opacity: 0.25, offset: { x: 2, y: 0 } });
  expect(findTilesetTile(map, 4)).toMatchObject({ source: { x: 19, y: 19, width: 16 } });
  expect(findTilesetTile(map, 4).image.url).toMatch(/^file:.*samples\/art\/town%20%231\.png$/);
  expect(findTilesetTile(map, 2).data.animation[1]).toEqual({ id: 0, seconds: 0.25 });
  expect(map.objects[1]).toMatchObject({ name: "Sign", gid: 4, topLeft: { x: 32, y: 48 }, tile: { x: 2, y: 3 } });
  expect(map.objects[1].properties).toEqual({ says: "Inn", lit: true });
});

test.each(["town.tmx", "town.tmj", "cave.ldtk"])("%s is the same with a BOM, CRLF or UTF-16", async (name) => {
  const clean = await loadText(read(name));
  const windows = `\ufeff${read(name).replaceAll("\n", "\r\n")}`;
  expect(await loadText(windows)).toEqual(clean);
  expect(await loadText(Buffer.from(windows, "utf16le"))).toEqual(clean);
});

test("a template's tile is renumbered for the map, which need not have its tileset", async () => {
  const layers = [{ type: "objectgroup", objects: [{ template: "sign.tx" }] }];
  for (const tilesets of [[{ firstgid: 1 }, { firstgid: 51, source: "town.tsx" }], []]) {
    const map = await loadTiled({ tilesets, layers }, { files });
    expect(findTilesetTile(map, map.objects[0].gid)).toMatchObject({ id: 3, tileset: { name: "town" } });
  }
});

describe("P28: flag bits in tile ids", () => {
  const gids = [0x80000069, 0x10000007, 0];
  const base64 = toBytes(gids).toString("base64");
  const tilesets = [
    { firstgid: 1 },
    { firstgid: 101, tiles: [{ id: 4, properties: listProperties({ collides: true }) }] },
  ];
  const json = (layer) => loadTiled({ width: 3, tilesets, layers: [layer] });
  const xml = (encoding, data) =>
    loadTmx(
      'width="3" height="1"',
      `<tileset firstgid="1"/><tileset firstgid="101"><tile id="4"><properties><property name="collides" value="true"/>
       </properties></tile></tileset><layer><data encoding="${encoding}">${data}</data></layer>`,
    );

  test.each([
    ["JSON numbers", () => json({ data: gids })],
    ["JSON base64", () => json({ data: base64, encoding: "base64" })],
    ["XML numbers", () => xml("csv", gids)],
    ["XML base64", () => xml("base64", base64)],
  ])("%s", async (_, load) => {
    const map = await load();
    expect(Array.from(map.drawLayers[0].chunks[0].gids, (gid) => findTilesetTile(map, gid))).toMatchObject([
      { tileset: { firstGid: 101 }, id: 4, flipX: true, flipY: false, flipDiagonal: false },
      { tileset: { firstGid: 1 }, id: 6, flipX: false, flipY: false, flipDiagonal: false },
      null,
    ]);
    expect(drawSolid(map)).toEqual(["#.."]);
  });
});

describe("infinite maps", () => {
  const corners = Array.from({ length: 256 }, (_, i) => Number(i % 255 === 0));
  const chunk = (at, data) => ({ x: at, y: at, width: 16, height: 16, data });
  const chunks = [chunk(-16, corners), chunk(0, Array(256).fill(0))];
  const asXml = chunks.map(({ x, y, data }) => `<chunk x="${x}" y="${y}" width="16" height="16">${data}</chunk>`);

  test.each([
    ["JSON", () => loadTiled({ infinite: true, layers: [{ name: "Collision", chunks }] })],
    [
      "XML",
      () =>
        loadTmx(
          'width="4" height="4" infinite="1"',
          `<layer name="Collision"><data encoding="csv">${asXml.join("")}</data></layer>`,
        ),
    ],
  ])("P29: negative chunks in %s", async (_, load) => {
    const map = await load();
    expect(map).toMatchObject({ x: -16, y: -16, width: 32, height: 32, solidTiles: 2 });
    expect([-16, -1, 0].map((at) => getTile(createGrid(map), { x: at, y: at }).solid)).toEqual([true, true, false]);
  });

  test("far-apart chunks take no more room than near ones", async () => {
    const far = [chunk(-4e8, corners), chunk(4e8, corners)];
    const map = await loadTiled({ infinite: true, layers: [{ name: "Collision", chunks: far }] });
    expect(map.layers[0].chunks.map(({ flags }) => flags.length)).toEqual([256, 256]);
    expect([-4e8, 0, 4e8].map((at) => getTile(createGrid(map), { x: at, y: at }).solid)).toEqual([true, false, true]);
  });
});

test.each([
  [32, 32],
  [48, 16],
])("P30: an entity %i px tall stands on its pivot", async (height, top) => {
  const [player] = (await loadText(read("cave.ldtk").replace('"height": 32', `"height": ${height}`))).objects;
  expect(player).toMatchObject({ anchor: { x: 40, y: 64 }, tile: { x: 2, y: 3 }, topLeft: { x: 32, y: top } });
});

test("LDtk gives values, tags, stacked tiles and fields", async () => {
  const map = await loadTileMap(sample("cave.ldtk"));
  expect(drawSolid(map)).toEqual(["####", "....", "....", "#..."]);
  expect(getTile(createGrid(map), { x: 2, y: 1 }).flags).toBe(TileFlag.ice);
  const { chunks, looseTiles } = map.drawLayers[1];
  expect(findTilesetTile(map, chunks[0].gids[12])).toMatchObject({
    id: 1,
    flipX: true,
    image: { path: "art/cave.png" },
  });
  expect(findTilesetTile(map, looseTiles[0].gid)).toMatchObject({ id: 3, flipY: true });
  expect(map).toMatchObject({ spawn: { x: 2, y: 3 }, objects: [{ properties: { life: 3 } }] });
  expect(drawSolid(await loadTileMap(sample("cave.ldtk"), { solid: ["LADDER", 3] }))[1]).toBe(".##.");
});

describe("bad input", () => {
  const packed = (compression, bytes) => [
    { name: "A", encoding: "base64", compression, data: bytes.toString("base64") },
  ];
  const deep = Array.from({ length: 200 }).reduce((layers) => [{ type: "group", layers }], []);
  const hugeWindow = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, 1, 0, 0]);

  test.each([
    [{ tilesets: [{ firstgid: 1, source: "lost.tsx" }] }, /^test\.tmj: tileset "lost\.tsx": .*not supplied/],
    [{ layers: [{ name: "A", data: [1, 1, 1] }] }, /^test\.tmj: layer "A": it holds 3 cells, but 4 x 1 needs 4/],
    [{ layers: [{ name: "A", data: [1, 1, "x", 1] }] }, /layer "A": column 2 of row 0 holds "x"/],
    [{ layers: [{ name: "A", chunks: [{ x: -2, y: 0, width: 2, height: 2, data: [] }] }] }, /"A": chunk at \(-2, 0\)/],
    [{ layers: [{ type: "objectgroup", objects: [{ id: 7, template: "a.tx" }] }] }, /object 7: template "a\.tx"/],
    [{ orientation: "hexagonal" }, /^test\.tmj: the map's orientation "hexagonal" is not supported/],
    [{ tilewidth: "wide" }, /tilewidth is "wide", but should be number/],
    [{ width: 1e5, height: 1e5 }, /100000 x 100000\) is over the limit of 67,108,864/],
    [{ layers: [{ ...packed("zlib", Buffer.of(0))[0], width: 1e5, height: 1e5 }] }, /"A": .*over the limit/],
    [{ layers: packed("zlib", deflateSync(Buffer.alloc(3e7))) }, /"A": it holds more than 4 cells/],
    [{ layers: packed("gzip", gzipSync(toBytes([1]))) }, /"A": it holds 1 cells/],
    [{ layers: packed("zstd", hugeWindow) }, /"A": its zstd data claims far more/],
    [{ layers: packed("zlib", Buffer.from("not zlib at all")) }, /"A": its zlib data cannot be read/],
    [{ layers: packed("lzma", Buffer.of(0)) }, /compression "lzma" is unknown/],
    [{ layers: deep }, /nesting is over the limit/],
  ])("map %# is refused with its place and cause", async (fields, message) => {
    await expect(loadTiled(fields)).rejects.toThrow(message);
  });

  test.each([
    ["", /it is empty/],
    ["<!doctype html>", /web page/],
    ["<map>\n<layer></map>", /not valid XML.*line 2/],
    ["<a>".repeat(1e5), /nested too deeply/],
    ['{"layers": [', /not valid JSON/],
    ['{"name": "x"}', /neither Tiled's/],
    [read("parts/town.tsx"), /a Tiled tileset, not a map/],
    [
      read("cave.ldtk").replace('"intGridCsv": [', '"intGridCsv": [0,'),
      /level "Mouth": layer "Collisions": it holds 17/,
    ],
  ])("text %# is called what it is", async (text, message) => {
    await expect(loadText(text)).rejects.toThrow(message);
  });

  test("an unknown level is answered with the known ones", async () => {
    await expect(loadText(read("cave.ldtk"), { level: "Deep" })).rejects.toThrow(
      /no level "Deep". Choose from "Mouth"/,
    );
  });

  test.each(["town.tmj", "cave.ldtk"])("%s with any one value replaced is walkable or a TileMapError", async (name) => {
    const junk = fc.constantFrom(null, -1, 0, 0.5, 1e12, "", "x", true, [], [null], {}, undefined);
    const property = fc.asyncProperty(fc.nat(200), junk, async (target, replacement) => {
      let seen = 0;
      const text = JSON.stringify(JSON.parse(read(name)), (key, value) =>
        key && seen++ === target ? replacement : value,
      );
      await loadText(text).then(createGrid, (error) => expect(error).toBeInstanceOf(TileMapError));
    });
    await fc.assert(property, { seed: 1, numRuns: 250 });
  });
});

test("it bundles for browsers with no module of Node's", async () => {
  const entryPoints = [rootPath("src/tilemap/index.ts")];
  const { warnings, metafile } = await build({
    entryPoints,
    bundle: true,
    format: "esm",
    write: false,
    metafile: true,
  });
  expect(warnings).toEqual([]);
  expect(Object.values(metafile.outputs)).toMatchObject([
    {
      imports: [],
      exports: [
        "TileMapError",
        "findTilesetTile",
        "listTilesAt",
        "loadTileMap",
        "placeTile",
        "placeTileObject",
        "toGridTile",
      ],
    },
  ]);
});

test("a map or tileset saved as ANSI loads, and a warning says why its accents are lost", async () => {
  const toAnsi = (name) => Buffer.from(read(name).replace(/<(map|tileset) /, '<$1 class="café" '), "latin1");
  const map = await loadText(toAnsi("town.tmx"), { files: { ...files, "town.tsx": toAnsi("parts/town.tsx") } });
  expect(map.solidTiles).toBe(5);
  expect(map.warnings).toEqual([
    expect.stringMatching(/^The map .* Save it as UTF-8/),
    expect.stringMatching(/town\.tsx.* Save it as UTF-8/),
  ]);
});

const declare = (encoding, name: Uint8Array, start = "") =>
  Buffer.concat([
    Buffer.from(`${start}<?xml version='1.0' encoding = '${encoding}'?>`),
    Buffer.from('<map width="1" height="1" tilewidth="16" tileheight="16"><layer name="'),
    name,
    Buffer.from('"><data encoding="csv">0</data></layer></map>'),
  ]);

test.each([
  ["ISO-8859-1", "Forêt", Buffer.from("Forêt", "latin1"), ""],
  ["windows-1252", "€ œ", Buffer.from([0x80, 0x20, 0x9c]), ""],
  ["Windows-1251", "Лес", Buffer.from([0xcb, 0xe5, 0xf1]), ""],
  ["Shift_JIS", "森", Buffer.from([0x90, 0x58]), ""],
  ["UTF-16", "Forêt", Buffer.from("Forêt"), ""],
  ["ISO-8859-1", "Forêt", Buffer.from("Forêt"), "\ufeff"],
])("XML that declares %s keeps the name %s", async (encoding, name, bytes, start) => {
  const map = await loadTileMap(declare(encoding, bytes, start), { solid: [name] });
  expect(map).toMatchObject({ drawLayers: [{ name }], warnings: [] });
});

test("an encoding that cannot be read is named", async () => {
  const loading = loadTileMap(declare("EBCDIC", Buffer.from("a")));
  await expect(loading).rejects.toThrow(TileMapError);
  await expect(loading).rejects.toThrow(/declares the encoding "EBCDIC".*Save it as UTF-8/);
});
