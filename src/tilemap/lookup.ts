// What the editor drew on a tile, for a game's own rules.
import { memoize } from "../base/memoize.ts";
import type { Rectangle, Tile } from "../grid/maps/map.ts";
import { findTilesetTile } from "./gids.ts";
import type { TileLayer } from "./layer-types.ts";
import { cellsToScreen, isWithin, toCellUnits, transform } from "./placement/space.ts";
import { findFootprint } from "./placement/tiles.ts";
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

/** How far a layer's tiles reach from their cells, and the cells that each would stand on if it were in (0, 0). */
interface Survey {
  reach: number;
  footprintOf(gid: number): Rectangle;
}

const ORIGIN = { x: 0, y: 0 };
const surveys = new WeakMap<TileLayer, Survey>();

/** What is drawn on one of the map's tiles, bottom first, as for knowing grass from road. Loose tiles are left out. */
export function listTilesAt(map: TileMap, tile: Tile): PlacedTile[] {
  if (map.maps.length > 0) {
    const parts = map.maps.filter((part) => isWithin(part, tile.x, tile.y));
    return parts.flatMap((part) => (part.map ? listTilesAt(part.map, tile) : []));
  }
  return map.drawLayers.flatMap((layer) => {
    if (layer.kind !== "tiles") return [];
    const cell = findCell(map, layer, tile);
    const gids = map.format === "tiled" ? listStanding(map, layer, cell, tile) : [findGid(layer, cell)];
    return [...listValue(layer, cell), ...gids.filter(Boolean).map((gid) => describeTile(map, layer, gid))];
  });
}

/** The layer's cell under the middle of a tile. A layer has an offset, and in LDtk a grid, of its own. */
function findCell(map: TileMap, { offset, tileWidth, tileHeight }: TileLayer, tile: Tile): Tile {
  const pixel = transform(cellsToScreen(map), { x: tile.x + 0.5, y: tile.y + 0.5 });
  const grid = { orientation: map.orientation, tileWidth, tileHeight };
  const { x, y } = toCellUnits(grid, { x: pixel.x - offset.x, y: pixel.y - offset.y });
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** The tiles that stand on `tile`. Large and shifted ones reach it from the cells round `cell`. */
function listStanding(map: TileMap, layer: TileLayer, cell: Tile, tile: Tile): number[] {
  const { reach, footprintOf } = surveys.get(layer) ?? survey(map, layer);
  const gids: number[] = [];
  for (let y = cell.y - reach; y <= cell.y + reach; y++) {
    for (let x = cell.x - reach; x <= cell.x + reach; x++) {
      const gid = findGid(layer, { x, y });
      if (gid && isWithin(footprintOf(gid), tile.x - x, tile.y - y)) gids.push(gid);
    }
  }
  return gids;
}

function survey(map: TileMap, layer: TileLayer): Survey {
  const footprintOf = memoize((gid: number) => findFootprint(map, layer, ORIGIN, gid));
  const cell = findCell(map, layer, ORIGIN);
  const used = new Set<number>();
  for (const { gids } of layer.chunks) for (const gid of gids) if (gid) used.add(gid);
  let reach = 0;
  for (const { x, y, width, height } of Array.from(used, footprintOf)) {
    reach = Math.max(reach, -x - cell.x, -y - cell.y, x + width - 1 + cell.x, y + height - 1 + cell.y);
  }
  const result = { reach, footprintOf };
  surveys.set(layer, result);
  return result;
}

function listValue(layer: TileLayer, { x, y }: Tile): PlacedTile[] {
  const { intGrid } = layer;
  const value = intGrid && x >= 0 && x < intGrid.width && intGrid.cells[y * intGrid.width + x];
  if (!value) return [];
  return [
    { layer, gid: 0, value, type: intGrid.values.find((entry) => entry.value === value)?.name ?? "", properties: {} },
  ];
}

function findGid({ chunks }: TileLayer, { x, y }: Tile): number {
  const chunk = chunks.findLast((at) => isWithin(at, x, y));
  return chunk?.gids[(y - chunk.y) * chunk.width + x - chunk.x] ?? 0;
}

function describeTile(map: TileMap, layer: TileLayer, gid: number): PlacedTile {
  const { type = "", properties = {} } = findTilesetTile(map, gid)?.data ?? {};
  return { layer, gid, value: 0, type, properties };
}
