import { expect, test } from "vitest";
import { drawSolid, listProperties, loadTiled } from "../../../testing/tile-maps.ts";
import { createGrid, getTile, TileFlag } from "../../grid/index.ts";

const data = [1, 2, 0, 1];
const withTile = (tile, layer = {}) => ({
  tilesets: [{ firstgid: 1, tiles: [{ id: 1, ...tile }] }],
  layers: [{ data, ...layer }],
});
const marked = (values) => ({ properties: listProperties(values) });
const row = async (fields, options) => drawSolid(await loadTiled(fields, options))[0];
const BOX = { objectgroup: { objects: [{ width: 4, height: 4 }] } };

test.each([
  [marked({ collides: true }), ".#.."],
  [marked({ " Solid": " TRUE " }), ".#.."],
  [marked({ GE_COLLIDE: 1 }), ".#.."],
  [marked({ walkable: "false" }), ".#.."],
  [marked({ collides: false, ge_collide: true }), ".#.."],
  [{ properties: { collides: "true" } }, ".#.."],
  [{ class: "Wall" }, ".#.."],
  [BOX, ".#.."],
  [{ ...BOX, ...marked({ collides: "False" }) }, "...."],
  [{ objectgroup: { objects: [{ point: true }] } }, "...."],
])("a tile with %j gives %s", async (tile, expected) => {
  expect(await row(withTile(tile))).toBe(expected);
});

test.each(["Collision", "COLLISIONS", "collisionlayer", "TreeColliders", "Solid 2", "walls"])(
  "a layer named %s is solid",
  async (name) => {
    expect(await row({ layers: [{ name, data, visible: false }] })).toBe("##.#");
  },
);

test.each(["Ground", "Wall_shadows", "No collision", "Wallpaper"])("a layer named %s is open", async (name) => {
  expect(await loadTiled({ layers: [{ name, data }] })).toMatchObject({
    solidTiles: 0,
    warnings: [expect.stringMatching(/^Nothing/)],
  });
});

test("a layer's property overrules its tiles, which overrule its name", async () => {
  expect(await row(withTile(BOX, { name: "Solid", ...marked({ solid: false }) }))).toBe("....");
  expect(await row(withTile(marked({ solid: false }), marked({ solid: true })))).toBe("##.#");
  expect(await row(withTile(marked({ solid: false }), { name: "Solid" }))).toBe("#..#");
  expect(await row({ layers: [{ type: "group", name: "Collision", layers: [{ name: "A", data }] }] })).toBe("##.#");
});

test("options replace the guess", async () => {
  const fields = withTile({ ...BOX, ...marked({ deep: true }) }, { name: "Collision" });
  expect(await row(fields, { solid: [] })).toBe("....");
  expect(await row(fields, { solid: ["DEEP"] })).toBe(".#..");
  expect(await row(fields, { solid: [], shapes: true })).toBe(".#..");
  expect(await row(fields, { solid: [], empty: "solid" })).toBe("..#.");
  await expect(row(fields, { solid: ["Wals"] })).rejects.toThrow(/"Wals" is to be solid.*layers are "Collision"/);
});

test.each([
  [{ ge_collide_up: true, GE_COLLIDE_LEFT: "true" }, { flags: TileFlag.noEntryTop | TileFlag.noEntryLeft }],
  [{ ice: true }, { flags: TileFlag.ice }],
  [{ ledge: "Down" }, { flags: TileFlag.ledgeDown }],
  [
    { conveyor: "left", ge_cost: "3" },
    { flags: TileFlag.conveyorLeft, cost: 3 },
  ],
])("tile properties %j reach the grid", async (values, expected) => {
  expect(getTile(createGrid(await loadTiled(withTile(marked(values)))), { x: 1, y: 0 })).toMatchObject(expected);
});

test.each([
  [{ x: 16, y: 0, width: 32, height: 16 }, ".##. .... ...."],
  [{ x: 16, y: 16, width: 32, height: 2 }, ".... .##. ...."],
  [{ x: 32, y: 0, width: 32, height: 16, rotation: 90 }, ".#.. .#.. ...."],
  [{ x: 0, y: 0, width: 64, height: 48, ellipse: true }, ".##. #### .##."],
  [{ polygon: [{}, { x: 50 }, { y: 50 }] }, "###. ##.. #..."],
  [{ x: 8, y: 8, polyline: [{}, { x: 32 }, { x: 32, y: 32 }] }, "###. ..#. ..#."],
  [{ x: 16, y: 32, gid: 1 }, ".... .#.. ...."],
  [{ x: 8, y: 8, point: true }, ".... .... ...."],
  [{ x: -1e12, y: -1e12, width: 2e12, height: 2e12 }, "#### #### ####"],
])("the object %j on a collision layer covers %s", async (object, expected) => {
  const map = await loadTiled({ height: 3, layers: [{ type: "objectgroup", name: "Collision", objects: [object] }] });
  expect(drawSolid(map).join(" ")).toBe(expected);
});

test("isometric objects are measured along the grid", async () => {
  const objects = [
    { x: 40, y: 8, point: true },
    { x: 48, y: 16, gid: 1 },
  ];
  const map = await loadTiled({ orientation: "isometric", tilewidth: 32, layers: [{ type: "objectgroup", objects }] });
  expect(map.objects.map(({ tile }) => tile)).toEqual([
    { x: 2, y: 0 },
    { x: 2, y: 0 },
  ]);
});

test("a bridge is a layer of its own, with a drop beside it", async () => {
  const ramp = { x: 8, y: 8, point: true, ...marked({ fromLayer: "low", toLayer: "high" }) };
  const layers = [
    { data: [1, 1, 1, 1], ...marked({ ge_charLayer: "low" }) },
    { data: [1, 1, 0, 0], ...marked({ ge_charLayer: "high" }) },
    { type: "objectgroup", objects: [ramp] },
  ];
  const map = await loadTiled({ layers });
  expect([drawSolid(map, "low"), drawSolid(map, "high")]).toEqual([["...."], ["..##"]]);
  expect(map.transitions).toEqual([{ x: 0, y: 0, from: "low", to: "high" }]);
});
