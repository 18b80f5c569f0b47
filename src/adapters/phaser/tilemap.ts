import type * as Phaser from "phaser";
import { checkFunction } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { type GridMap, type Tile, TileFlag } from "../../grid/index.ts";

/** What `extractGridMap` takes. */
export interface GridMapOptions {
  /** More `TileFlag` bits for a tile, such as ice or a ledge. It is asked about every tile that is not empty. Default: none. */
  flags?: (tile: Phaser.Tilemaps.Tile) => number;
}

/** By the values of `Phaser.Tilemaps.Orientation`. */
const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;
/** Tiles. The layers of an infinite map start at multiples of this. */
const CHUNK_SIDE = 16;

const MAP_OPTIONS: OptionTable<GridMapOptions> = {
  flags: {
    check: checkFunction,
    aka: "solid|collides|collisionTilePropertyName",
    hint: "It is a function from a tile to TileFlag bits.",
  },
};

/** Copies a tilemap's collision, as `setCollision` and its kin left it, for `createGrid`. All layers count as one. */
export function extractGridMap(tilemap: Phaser.Tilemaps.Tilemap, options: GridMapOptions = {}): GridMap {
  const { flags: findFlags } = readOptions("extractGridMap", options, MAP_OPTIONS);
  const { layers, tileWidth, tileHeight } = tilemap;
  if (!layers?.length)
    throw new TypeError("extractGridMap: expected a Tilemap with a tile layer. See this.make.tilemap.");
  const orientation = orientationOf(layers[0]);
  const corners = layers.map((layer) => cornerOf(tilemap, layer));
  const x = Math.min(...corners.map((corner) => corner.x));
  const y = Math.min(...corners.map((corner) => corner.y));
  const width = Math.max(...layers.map((layer, i) => corners[i].x + layer.width)) - x;
  const height = Math.max(...layers.map((layer, i) => corners[i].y + layer.height)) - y;

  const flags = new Uint16Array(width * height);
  for (const [i, layer] of layers.entries()) {
    for (const tile of layer.data.flat()) {
      if (!tile || tile.index < 0) continue;
      const at = (corners[i].y + tile.y - y) * width + corners[i].x + tile.x - x;
      flags[at] |= readSides(tile) | (findFlags?.(tile) ?? 0);
    }
  }
  const ground = { name: "ground", chunks: [{ x, y, width, height, flags }] };
  return { x, y, width, height, orientation, tileWidth, tileHeight, layers: [ground] };
}

export function orientationOf(layer: Phaser.Tilemaps.LayerData): "orthogonal" | "isometric" {
  const name = ORIENTATIONS[layer.orientation];
  if (name === "orthogonal" || name === "isometric") return name;
  throw new RangeError(`Layer "${layer.name}" is ${name}, but a grid is orthogonal or isometric. Use one of those.`);
}

/**
 * The map's tile under a layer's first. Phaser counts from 0 in each layer of an infinite map, and moves the layer.
 * In any other map a layer is moved only by its offset in Tiled, which is for looks and leaves its walls where they are.
 */
export function cornerOf(tilemap: Phaser.Tilemaps.Tilemap, layer: Phaser.Tilemaps.LayerData): Tile {
  const x = Math.round(layer.x / layer.baseTileWidth) || 0;
  const y = Math.round(layer.y / layer.baseTileHeight) || 0;
  // A Tilemap does not keep the `infinite` flag.
  const isOnlyOffset =
    layer.width === tilemap.width && layer.height === tilemap.height && Math.max(Math.abs(x), Math.abs(y)) < CHUNK_SIDE;
  return isOnlyOffset || orientationOf(layer) === "isometric" ? { x: 0, y: 0 } : { x, y };
}

function readSides({ collideLeft, collideRight, collideUp, collideDown }: Phaser.Tilemaps.Tile): number {
  if (collideLeft && collideRight && collideUp && collideDown) return TileFlag.solid;
  return (
    (collideLeft ? TileFlag.noEntryLeft : 0) |
    (collideRight ? TileFlag.noEntryRight : 0) |
    (collideUp ? TileFlag.noEntryTop : 0) |
    (collideDown ? TileFlag.noEntryBottom : 0)
  );
}
