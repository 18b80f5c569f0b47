import type * as Phaser from "phaser";
import { checkFunction } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { type GridLayer, type GridMap, type Tile, TileFlag } from "../../grid/index.ts";
import { findBounds, listCorners } from "../../tilemap/placement/space.ts";
import { findGridExtent, isOnMap } from "../../tilemap/placement/stagger.ts";
import {
  type Frame,
  type LayerData,
  listLayers,
  listMapTiles,
  locateLayer,
  ONE_TILE,
  orientationOf,
  staggerOf,
  type Tilemap,
} from "./layers.ts";

/** What `extractGridMap` takes. */
export interface GridMapOptions {
  /** More `TileFlag` bits for a tile, such as ice or a ledge. It is asked about every tile that is not empty. Default: none. */
  flags?: (tile: Phaser.Tilemaps.Tile) => number;
}

/** Tiles. The layers of an infinite map start at multiples of this. */
const CHUNK_SIDE = 16;

const MAP_OPTIONS: OptionTable<GridMapOptions> = {
  flags: {
    check: checkFunction,
    aka: "solid|collides|collisionTilePropertyName",
    hint: "It is a function from a tile to TileFlag bits.",
  },
};

/** The options with which each tilemap was last copied, for tiles that change afterwards. */
export const extracted = new WeakMap<Tilemap, GridMapOptions>();

/** Copies a tilemap's collision, as `setCollision` and its kin left it, for `createGrid`. All layers count as one. */
export function extractGridMap(tilemap: Phaser.Tilemaps.Tilemap, options: GridMapOptions = {}): GridMap {
  const given = readOptions("extractGridMap", options, MAP_OPTIONS);
  if (!tilemap?.layers?.length)
    throw new TypeError("extractGridMap: expected a Tilemap with a tile layer. See this.make.tilemap.");
  const { tileWidth, tileHeight } = tilemap;
  const layers = listLayers(tilemap);
  const orientation = orientationOf(layers[0]);
  const frames = layers.map((layer) => locateLayer(tilemap, layer));
  const origins = layers.map((layer) => ({ ...findOrigin(tilemap, layer), ...ONE_TILE }));
  const ends = layers.flatMap((layer, i) => listCorners({ ...origins[i], width: layer.width, height: layer.height }));
  const cells = findBounds(ends);
  const zigzag = staggerOf(layers[0]);
  const stagger = zigzag && { ...zigzag, ...cells };
  const extent = { ...(stagger ? findGridExtent(stagger) : cells), stagger };
  const { x, y, width, height } = extent;

  function copyLayers(within: Frame[]): GridLayer[] {
    const flags = new Uint16Array(width * height).map((_, at) =>
      isOnMap(extent, x + (at % width), y + Math.floor(at / width)) ? 0 : TileFlag.solid,
    );
    for (const [i, layer] of layers.entries()) {
      for (const tile of layer.data.flat()) {
        if (!tile || tile.index < 0) continue;
        const own = readSides(tile) | (given.flags?.(tile) ?? 0);
        for (const place of own ? listMapTiles(layer, within[i], tile) : [])
          if (isOnMap(extent, place.x, place.y)) flags[(place.y - y) * width + place.x - x] |= own;
      }
    }
    return [{ name: "ground", chunks: [{ x, y, width, height, flags }] }];
  }
  extracted.set(tilemap, given);
  const map: GridMap = { x, y, width, height, orientation, tileWidth, tileHeight, layers: copyLayers(frames) };
  const isMoved = (frame: Frame, i: number): boolean =>
    frame.x !== origins[i].x || frame.y !== origins[i].y || frame.width !== 1 || frame.height !== 1;
  if (frames.some(isMoved)) map.formerLayers = copyLayers(origins);
  return map;
}

/**
 * Where a layer would start with no offset, which decides the map's extent. Phaser counts from 0 in each layer of an
 * infinite map, and moves the layer.
 */
function findOrigin(tilemap: Tilemap, layer: LayerData): Tile {
  const x = Math.round(layer.x / layer.baseTileWidth) || 0;
  const y = Math.round(layer.y / layer.baseTileHeight) || 0;
  // A Tilemap does not keep the `infinite` flag.
  const isOnlyOffset =
    layer.width === tilemap.width && layer.height === tilemap.height && Math.max(Math.abs(x), Math.abs(y)) < CHUNK_SIDE;
  return isOnlyOffset || orientationOf(layer) === "isometric" ? { x: 0, y: 0 } : { x, y };
}

export function readSides({ collideLeft, collideRight, collideUp, collideDown }: Phaser.Tilemaps.Tile): number {
  if (collideLeft && collideRight && collideUp && collideDown) return TileFlag.solid;
  return (
    (collideLeft ? TileFlag.noEntryLeft : 0) |
    (collideRight ? TileFlag.noEntryRight : 0) |
    (collideUp ? TileFlag.noEntryTop : 0) |
    (collideDown ? TileFlag.noEntryBottom : 0)
  );
}
