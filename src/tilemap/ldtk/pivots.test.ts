import { expect, test } from "vitest";
import { drawSolid } from "../../../testing/tile-maps.ts";
import { loadTileMap, placeTile, placeTileObject } from "../index.ts";

/** A level of 3 x 3 cells of 16 px, with one layer called "Walls" and a tileset of 32 px. */
function loadLevel(definition, instance) {
  const layer = { __identifier: "Walls", __cWid: 3, __cHei: 3, __gridSize: 16, layerDefUid: 1, __tilesetDefUid: 2 };
  const project = {
    defs: { layers: [{ uid: 1, ...definition }], tilesets: [{ uid: 2, pxWid: 32, pxHei: 32, tileGridSize: 32 }] },
    levels: [{ identifier: "Room", pxWid: 48, pxHei: 48, layerInstances: [{ ...layer, ...instance }] }],
  };
  return loadTileMap(new Blob([JSON.stringify(project)]));
}

test.each([
  [0, 0, 0, "... .## .##", [16, 16]],
  [1, 1, 0, "##. ##. ...", [0, 0]],
  [0, 1, 0, ".## .## ...", [16, 0]],
  [0, 0, 1, "... ##. ##.", [32, 16]],
  [0, 0, 3, "##. ##. ...", [32, 32]],
])("a large tile with the pivot (%d, %d) and flips %d blocks %s", async (tilePivotX, tilePivotY, f, solid, corner) => {
  const map = await loadLevel({ tilePivotX, tilePivotY }, { __type: "Tiles", gridTiles: [{ px: [16, 16], t: 0, f }] });
  const [layer] = map.drawLayers;
  const [{ x, y, gid }] = layer.looseTiles;
  expect(drawSolid(map).join(" ")).toBe(solid);
  expect(placeTile(map, layer, { x: x / 16, y: y / 16 }, gid).matrix.slice(4)).toEqual(corner);
});

test.each([
  [[0, 0], [16, 16], { x: 1, y: 1 }],
  [[0.5, 1], [32, 48], { x: 2, y: 2 }],
  [[1, 1], [48, 48], { x: 2, y: 2 }],
  [[1, 0], [48, 16], { x: 2, y: 1 }],
])("an entity with the pivot %j at %j covers its box", async (__pivot, px, tile) => {
  const entity = { __identifier: "Rock", __pivot, px, width: 32, height: 32 };
  const map = await loadLevel({}, { __type: "Entities", entityInstances: [entity] });
  expect(drawSolid(map).join(" ")).toBe("... .## .##");
  expect(map.objects[0]).toMatchObject({ topLeft: { x: 16, y: 16 }, tile });
  expect(placeTileObject(map, map.objects[0]).matrix).toEqual([1, 0, 0, 1, 16, 16]);
});
