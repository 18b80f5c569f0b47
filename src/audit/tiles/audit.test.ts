import { auditTileMap, formatReport, formatTileReport } from "surefoot/audit";
import { addMap, setTile, setWarp } from "surefoot/grid";
import { loadTileMap } from "surefoot/tilemap";
import { describe, expect, test } from "vitest";
import { drawMap, drawTmx } from "../../../testing/drawn-maps.ts";
import { has, sharedPath } from "../../../testing/needs.ts";

const audit = async (rows, options = {}, properties = {}) => auditTileMap(await drawMap(rows, properties), options);
const list = ({ findings }) =>
  findings.map(({ severity, kind, reason, tile }) => `${severity} ${kind} ${reason} ${tile.x},${tile.y}`);

test.each([
  ["a ledge with a way round", ["P..", "__.", "..."], []],
  ["a ledge with none", ["P..", "___", "..."], ["error trap ledge 0,2"]],
  ["a ledge above an exit", ["P..", "___", "..E"], []],
  ["a ledge above a door in the wall", ["P..", "___", "..e"], []],
  ["a ledge above a spawn", ["P..", "___", "..S"], []],
  ["a conveyor into a dead end", ["P>>.."], ["error trap conveyor 1,0"]],
  ["a conveyor into a wall, which can be stepped off", ["P>>#", "...#"], []],
  ["a spawn on a conveyor's far side", ["P.<<C"], ["error unreachable conveyor 4,0"]],
  ["conveyors in a ring", ["P>v", ".^<"], ["error trap loop 1,0"]],
  ["conveyors that face each other over ice", ["P>~~<"], ["error trap loop 1,0"]],
  ["ice that slides past the way back", ["#P##", "~~~~", "~~~~"], ["error trap ice 0,2"]],
  ["ice with a rock to stop at", ["#P##", "~~~~", "#~##"], []],
  ["ice that slides past a chest", ["P~~~.", "##C##"], ["error unreachable ice 2,1"]],
  ["a tile that is entered from one side", ["P|.."], ["error trap fence 2,0"]],
  ["a chest above a ledge", ["C.", "__", "P."], ["error unreachable ledge 0,0"]],
  ["a chest behind a closed side", ["C|.P"], ["error unreachable fence 0,0"]],
  [
    "a sealed chest, spawn and exit",
    ["P.#C#S#E"],
    ["error unreachable wall 7,0", "error unreachable wall 5,0", "error unreachable wall 3,0"],
  ],
  ["a sign in a wall's face, and a lamp deep in it", ["P.c#l"], []],
  ["a sign that faces a sealed room", ["P.#c."], ["error unreachable wall 3,0"]],
  ["a sign deep in a wall", ["P.#c#"], ["warning unreachable inWall 3,0"]],
  ["a spawn in a wall", ["p.."], ["warning buriedSpawn undefined 0,0"]],
  ["a spawn in a closet", ["P#.....", ...Array(3).fill("##.....")], ["error unreachable wall 0,0"]],
  [
    "no spawn, and a closet in the middle",
    [".....", ".###.", ".#C#.", ".###.", "....."],
    ["error unreachable wall 2,2"],
  ],
  ["no spawn, and a ledge across", ["...", "___", "...", "..."], ["error trap ledge 1,2"]],
  ["no spawn, and more space outside than in", ["####      ", "#.C#      ", "####      "], []],
])("%s", async (_, rows, expected) => {
  const result = await audit(rows);
  expect(list(result).sort()).toEqual(expected.sort());
  expect(result.passed).toBe(!expected.some((line) => line.startsWith("error")));
  expect(formatTileReport(result)).not.toMatch(/NaN|undefined|Infinity/);
});

test("a finding gives its cause, size and remedy, and objects that are alike are one", async () => {
  const { findings } = await audit(["P.##CC", "__####", "..####"]);
  expect(findings).toMatchObject([
    {
      size: { of: "area", value: 2, unit: "tiles" },
      cause: expect.stringContaining("ledge at (0, 1)"),
      place: "2 tiles south of the spawn",
    },
    {
      message: '2 objects called "Chest" cannot be reached.',
      node: "Chest",
      cause: expect.stringContaining("by 2 tiles"),
      size: { value: 3 },
    },
  ]);
});

test("the walker's settings count", async () => {
  const corner = ["P#", "#C"];
  expect((await audit(corner, { settings: { directions: 8 } })).passed).toBe(false);
  expect((await audit(corner, { settings: { directions: 8, cutCorners: "always" } })).passed).toBe(true);
  const wide = { settings: { footprint: { width: 2, height: 2 } } };
  expect(list(await audit(["P.#..", "....C"], wide))).toEqual(["error unreachable tight 4,1"]);
  expect(list(await audit(["P....", "....C"], wide))).toEqual([]);
});

test.each([{ target: "Chest" }, { toX: 3, toY: 0 }])("a warp with %o leads there, and needs a way back", async (W) => {
  expect(list(await audit(["PW#C."], {}, { W }))).toEqual(["error trap warp 1,0"]);
  expect(list(await audit(["PW#CE"], {}, { W }))).toEqual([]);
});

test("the game's own doors, maps and warps count", async () => {
  function setup(grid) {
    setTile(grid, { x: 2, y: 0 }, { solid: false });
    addMap(grid, "cave", { width: 3, height: 1 });
    setWarp(grid, { x: 4, y: 0 }, { x: 0, y: 0, map: "cave" });
    setWarp(grid, { x: 6, y: 0 }, { x: 0, y: 0 });
  }
  expect(list(await audit(["P.#C.#."], { setup }))).toEqual(["error trap warp 4,0", "error unreachable wall 6,0"]);
});

test("a bridge that is climbed and never left is a trap on its own layer", async () => {
  const layer = (name, data) =>
    `<layer name="${name}"><properties><property name="walkLayer" value="${name}"/></properties><data encoding="csv">${data}</data></layer>`;
  const map = await loadTileMap(
    new Blob([
      `<map width="4" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" columns="1"/>
        ${layer("ground", "1,1,1,1")}${layer("bridge", "0,1,1,1")}
        <objectgroup><object name="Player" x="8" y="8"/><object x="16" y="0" width="16" height="16">
          <properties><property name="fromLayer" value="ground"/><property name="toLayer" value="bridge"/></properties>
        </object></objectgroup>
      </map>`,
    ]),
  );
  expect((await auditTileMap(map)).findings).toMatchObject([
    { reason: "layer", position: { x: 1, y: 0, z: 1 }, tile: { layer: "bridge" }, size: { value: 3 } },
  ]);
});

test("a world is checked across its seams and its warps", async () => {
  const files = {
    "a.tmx": drawTmx(["PW", ".."], { W: { map: "c.tmx", target: "Chest" } }),
    "b.tmx": drawTmx(["C#", "#C"]),
    "c.tmx": drawTmx(["CW", ".."], { W: { map: "a" } }),
  };
  const maps = [0, 32, 160].map((x, i) => ({ fileName: Object.keys(files)[i], x, y: 32, width: 32, height: 32 }));
  const load = (stream) =>
    loadTileMap(new Blob([JSON.stringify({ type: "world", maps })]), {
      stream,
      files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, new Blob([text])])),
    });
  expect(list(await auditTileMap(await load(false)))).toEqual([
    "error unreachable warp 2,2",
    "error unreachable wall 3,3",
  ]);
  await expect(auditTileMap(await load(true))).rejects.toThrow("stream: false");
});

test("a baseline accepts what was there, but not what has grown or is new", async () => {
  const { findings: baseline } = await audit(["P.#C#.", "__####", "..####"]);
  const accepted = async (rows) => (await audit(rows, { baseline })).findings.map((it) => it.accepted);
  expect(await accepted(["P.#C#.", "__####", "..####"])).toEqual([true, true]);
  expect(await accepted(["P.#C#E", "__####", "...###"])).toEqual([false, true, false]);
  expect(await accepted(["P.#CC.", "__####", ".#####"])).toEqual([true, false]);
});

test("a baseline follows a trap whose way in moves, and notices one that grows within its box", async () => {
  const { findings: baseline } = await audit(["P..", "___", "...", ".#."]);
  expect((await audit(["..P", "___", "...", ".#."], { baseline })).passed).toBe(true);
  expect((await audit(["P..", "___", "...", "..."], { baseline })).passed).toBe(false);
});

test("steps grow as the map does, however long its slides, and the budget stops them", async () => {
  const belts = (side) => Array.from({ length: side }, (_, y) => `.${".>~"[y % 3].repeat(side - 2)}.`);
  const [small, large] = [await audit(belts(30)), await audit(belts(120))];
  expect(large.coverage.steps / small.coverage.steps).toBeLessThan(17);
  expect(await audit(belts(30), { budget: 100 })).toMatchObject({ passed: false, coverage: { complete: false } });
});

test("the space between an infinite map's chunks costs nothing, and can be crossed", async () => {
  const chunk = (x) => `<chunk x="${x}" y="${x}" width="1" height="1">1</chunk>`;
  const map = await loadTileMap(
    new Blob([
      `<map infinite="1" width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" columns="1"/>
        <layer name="Walls"><data encoding="csv">${chunk(0)}${chunk(1e6)}</data></layer>
        <objectgroup><object name="Player" x="3" y="3"/><object name="Chest" x="999990" y="999990"/></objectgroup>
      </map>`,
    ]),
  );
  const result = await auditTileMap(map, { budget: 50_000 });
  expect(result).toMatchObject({ passed: true, findings: [] });
  expect(formatTileReport(result).length).toBeLessThan(20_000);
});

test("bad input is refused with a remedy", async () => {
  await expect(auditTileMap({ width: 3, height: 3 })).rejects.toThrow("loadTileMap");
  await expect(audit(["P"], { directions: 8 })).rejects.toThrow("settings");
  await expect(audit(["P"], { settings: { stepHeight: 1 } })).rejects.toThrow("stepHeight");
  await expect(audit(["##"])).rejects.toThrow("no tile has room");
  const result = structuredClone(await audit(["P"]));
  expect(() => formatReport(result)).toThrow("formatTileReport");
});

describe.skipIf(!has("shared"))("a sound real map passes", () => {
  test.each([
    ["ldtk/Typical_TopDown_example.ldtk", {}],
    ["ldtk/Typical_TopDown_example.ldtk", { allLevels: true }],
    ["tiled/excalibur/formats/example-city-gzip.tmx", {}],
  ])("%s %o", async (path, options) => {
    const result = await auditTileMap(await loadTileMap(sharedPath(`assets/${path}`), options));
    expect(list(result).filter((line) => !line.startsWith("note"))).toEqual([]);
  });
});
