// What the editor drew on a tile, for a game's own rules.
import type { Tile } from "../grid/maps/map.ts";
import { findTilesetTile } from "./gids.ts";
import type { TileLayer } from "./layer-types.ts";
import type { MapProperties, TileMap } from "./types.ts";

/** One layer's tile or IntGrid value. */
export interface PlacedTile {
  /** The layer that it is on. */
  layer: TileLayer;
  /** For `findTilesetTile`. 0 for an IntGrid value. */
  gid: number;
  /** The IntGrid value, or 0 for a tile. */
  value: number;
  /** The tile's class, or the value's name. */
  type: string;
  /** The tile's own. */
  properties: MapProperties;
}

/** What is drawn on one of the map's tiles, bottom first, as for knowing grass from road. Loose tiles are left out. */
export function listTilesAt(map: TileMap, tile: Tile): PlacedTile[] {
  return map.drawLayers.flatMap((layer) => {
    if (layer.kind !== "tiles") return [];
    const cell = map.format === "tiled" ? tile : findCell(map, layer, tile);
    return [...listValue(layer, cell), ...listTile(map, layer, cell)];
  });
}

/** An LDtk layer has a grid and an offset of its own. */
function findCell(map: TileMap, { offset, tileWidth, tileHeight }: TileLayer, { x, y }: Tile): Tile {
  return {
    x: Math.floor(((x + 0.5) * map.tileWidth - offset.x) / tileWidth),
    y: Math.floor(((y + 0.5) * map.tileHeight - offset.y) / tileHeight),
  };
}

function listValue(layer: TileLayer, { x, y }: Tile): PlacedTile[] {
  const { intGrid } = layer;
  const value = intGrid && x >= 0 && x < intGrid.width && intGrid.cells[y * intGrid.width + x];
  if (!value) return [];
  return [
    { layer, gid: 0, value, type: intGrid.values.find((entry) => entry.value === value)?.name ?? "", properties: {} },
  ];
}

function listTile(map: TileMap, layer: TileLayer, { x, y }: Tile): PlacedTile[] {
  const chunk = layer.chunks.findLast((at) => x >= at.x && y >= at.y && x < at.x + at.width && y < at.y + at.height);
  const gid = chunk?.gids[(y - chunk.y) * chunk.width + x - chunk.x];
  if (!gid) return [];
  const { type = "", properties = {} } = findTilesetTile(map, gid)?.data ?? {};
  return [{ layer, gid, value: 0, type, properties }];
}
