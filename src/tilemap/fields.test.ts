// Fields that the editors' references describe, and that the sample maps do not use.
import { expect, test } from "vitest";
import { drawSolid, listProperties, loadTiled } from "../../testing/tile-maps.ts";
import { createGrid, getTile } from "../grid/index.ts";
import { listTilesAt, loadTileMap } from "./index.ts";

const loadXml = (body) =>
  loadTileMap(new Blob([`<map width="1" height="1" tilewidth="16" tileheight="16">${body}</map>`]));

function loadLdtk(level, options) {
  const tilesets = [{ uid: 1, relPath: "a.png", pxWid: 64, pxHei: 64, tileGridSize: 16 }];
  const layers = [{ uid: 2, intGridValues: [{ value: 1, identifier: "grass" }] }];
  const levels = [{ identifier: "A", pxWid: 32, pxHei: 32, layerInstances: [], ...level }];
  const worlds = [
    { identifier: "First", iid: "w1", levels: [{ ...levels[0], identifier: "Z" }] },
    { identifier: "Second", iid: "w2", levels },
  ];
  return loadTileMap(new Blob([JSON.stringify({ defs: { tilesets, layers }, worlds })]), { world: "w2", ...options });
}
const ldtkLayer = (fields) => ({ __cWid: 2, __cHei: 2, __gridSize: 16, __tilesetDefUid: 1, layerDefUid: 2, ...fields });

test("the tints of a layer and its groups are multiplied", async () => {
  const layers = [{ tintcolor: "#80ff8000", data: [0, 0, 0, 0] }];
  const map = await loadTiled({ layers: [{ type: "group", tintcolor: "#808080", layers }] });
  expect(map.drawLayers[0].tint).toBe("#80400080");
});

test("a layer's class can make it solid, by guess or by choice", async () => {
  const layers = [
    { name: "Trees", class: "Collision", data: [1, 0, 0, 0] },
    { name: "Pond", class: "Wet", data: [0, 1, 0, 0] },
  ];
  expect(drawSolid(await loadTiled({ layers }))).toEqual(["#..."]);
  expect(drawSolid(await loadTiled({ layers }, { solid: ["wet"] }))).toEqual([".#.."]);
});

test("a project gives classes their defaults, which a tile's own properties overrule", async () => {
  const members = [{ name: "ge_collide", type: "bool", value: true }];
  const files = {
    "game.tiled-project": new Blob([JSON.stringify({ propertyTypes: [{ name: "Rock", type: "class", members }] })]),
  };
  const tiles = [
    { id: 0, type: "Rock" },
    { id: 1, type: "Rock", properties: listProperties({ ge_collide: false }) },
  ];
  const objects = [{ type: "Rock", x: 48, y: 0, width: 16, height: 16 }];
  const fields = {
    tilesets: [{ firstgid: 1, tiles }],
    layers: [{ data: [1, 2, 0, 0] }, { type: "objectgroup", objects }],
  };
  expect(drawSolid(await loadTiled(fields, { files, project: "../game.tiled-project" }))).toEqual(["#..#"]);
  await expect(loadTiled(fields, { project: "lost.tiled-project" })).rejects.toThrow(/project "lost.tiled-project"/);
  await expect(loadTiled(fields, { projetc: "a" })).rejects.toThrow(/Did you mean project/);
});

test("costs by side reach the grid, and the dearest layer counts from each", async () => {
  const tiles = [{ ge_cost_left: 5, "ge_cost_up-right": 2 }, { cost: 3 }].map((values, id) => ({
    id,
    properties: listProperties(values),
  }));
  const layers = [{ data: [1, 1, 2, 0] }, { data: [0, 2, 1, 0] }];
  const grid = createGrid(await loadTiled({ tilesets: [{ firstgid: 1, tiles }], layers }));
  expect([0, 1, 2, 3].map((x) => getTile(grid, { x, y: 0 }))).toMatchObject([
    { cost: 1, sideCosts: { left: 5, upRight: 2 } },
    { cost: 3, sideCosts: { left: 5, upRight: 3 } },
    { cost: 3, sideCosts: { left: 5, upRight: 3 } },
    { cost: 1, sideCosts: null },
  ]);
});

test("a capsule has round ends", async () => {
  const objects = [{ capsule: true, x: 0, y: 0, width: 112, height: 64 }];
  const map = await loadTiled({ width: 7, height: 4, layers: [{ name: "Walls", type: "objectgroup", objects }] });
  expect(drawSolid(map)).toEqual([".#####.", "#######", "#######", ".#####."]);
});

test("what Tiled says about drawing is passed on", async () => {
  const map = await loadXml(`
    <tileset firstgid="1" class="Town" tilerendersize="grid" fillmode="preserve-aspect-fit">
      <properties><property name="wet" type="bool"/></properties>
      <image format="png"><data encoding="base64"> AAAA </data></image>
    </tileset>
    <imagelayer x="3" y="4" mode="multiply"/>
    <objectgroup draworder="index"><object opacity="0.5"/></objectgroup>`);
  expect(map).toMatchObject({ renderOrder: "right-down", files: [], objects: [{ opacity: 0.5 }] });
  expect(map.tilesets).toMatchObject([
    { type: "Town", renderSize: "grid", fillMode: "preserve-aspect-fit", properties: { wet: false } },
  ]);
  expect(map.tilesets[0].image.url).toBe("data:image/png;base64,AAAA");
  expect(map.drawLayers).toMatchObject([{ offset: { x: 3, y: 4 }, blendMode: "multiply" }, { drawOrder: "index" }]);
});

test("a list inside a class is a plain list in JSON, as it is in XML", async () => {
  const value = { loot: [{ type: "int", value: 7 }] };
  const map = await loadTiled({ properties: [{ name: "chest", type: "class", value }], layers: [] });
  expect(map.properties).toEqual({ chest: { loot: [7] } });
});

test.each([
  ["today's", { x: 16, y: 16, w: 32, h: 48 }],
  ["0.9's", { srcRect: [16, 16, 32, 48] }],
])("an entity's picture may span tiles, in %s form", async (_, rectangle) => {
  const entityInstances = [{ px: [0, 0], __tile: { tilesetUid: 1, ...rectangle } }];
  const map = await loadLdtk({ layerInstances: [ldtkLayer({ __type: "Entities", entityInstances })] });
  expect(map.objects).toMatchObject([{ gid: 6, source: { x: 16, y: 16, width: 32, height: 48 } }]);
});

test("an LDtk world is found by iid, its background is placed, and tiles larger than their cells hang from the top", async () => {
  const map = await loadLdtk({
    bgRelPath: "sky.png",
    bgPos: "Repeat",
    __bgPos: { topLeftPx: [1, 2], scale: [2, 3], cropRect: [4, 5, 6, 7] },
    layerInstances: [ldtkLayer({ __type: "Tiles", __gridSize: 8, gridTiles: [{ px: [8, 8], t: 0 }] })],
  });
  expect(map.name).toBe("A");
  expect(map.drawLayers).toMatchObject([
    { repeatX: true, offset: { x: 1, y: 2 }, scale: { x: 2, y: 3 }, source: { x: 4, y: 5, width: 6, height: 7 } },
    { looseTiles: [{ x: 8, y: 8, gid: 1 }] },
  ]);
});

test("LDtk's super simple export is refused by name", async () => {
  const file = new Blob([JSON.stringify({ uniqueIdentifer: "a", layers: ["Walls.png"] })]);
  await expect(loadTileMap(file)).rejects.toThrow(/super simple export/);
});

test("a game can ask what is drawn on a tile", async () => {
  const tiles = [{ id: 0, type: "grass", properties: listProperties({ rate: 0.1 }) }];
  const town = await loadTiled({ tilesets: [{ firstgid: 1, tiles }], layers: [{ data: [0, 1, 0, 0] }] });
  expect([0, 1, 4].map((x) => listTilesAt(town, { x, y: 0 }))).toMatchObject([
    [],
    [{ type: "grass", properties: { rate: 0.1 } }],
    [],
  ]);
  const cave = await loadLdtk({ layerInstances: [ldtkLayer({ __type: "IntGrid", intGridCsv: [0, 0, 1, 0] })] });
  expect(listTilesAt(cave, { x: 0, y: 1 })).toMatchObject([{ value: 1, type: "grass" }]);
  expect(listTilesAt(cave, { x: 2, y: 0 })).toEqual([]);
});
