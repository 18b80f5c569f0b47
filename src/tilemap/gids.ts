import type { Rectangle } from "../grid/maps/map.ts";
import type { MapImage, TileData, TileMap, Tileset } from "./types.ts";

export const FLIP_X = 0x8000_0000;
export const FLIP_Y = 0x4000_0000;
export const FLIP_DIAGONAL = 0x2000_0000;
/** Also clears a fourth bit, which only hexagonal maps use but any map may carry. */
export const ID_MASK = 0x0fff_ffff;

/** What a global tile id stands for. */
export interface TilesetTile {
  /** The tileset that it is from. */
  tileset: Tileset;
  /** Within the tileset. */
  id: number;
  /** Whether to swap x and y, before any mirroring. */
  flipDiagonal: boolean;
  /** Whether to mirror left and right. */
  flipX: boolean;
  /** Whether to mirror top and bottom. */
  flipY: boolean;
  /** Its own, or else its tileset's. */
  image: MapImage | null;
  /** The pixels to cut from the image. `placeTile` says where they go. */
  source: Rectangle;
  /** Null if the tileset says nothing of it. */
  data: TileData | null;
}

/** Reads a global id from a chunk or an object. Null for an empty cell. Keep the results if you draw every frame. */
export function findTilesetTile(map: Pick<TileMap, "tilesets">, gid: number): TilesetTile | null {
  const cleared = gid & ID_MASK;
  const tileset = map.tilesets.findLast(({ firstGid }) => firstGid <= cleared);
  if (!tileset) return null;
  const { firstGid, tileWidth: width, tileHeight: height, columns, margin, spacing } = tileset;
  const id = cleared - firstGid;
  const data = tileset.tiles[id] ?? null;
  const x = margin + (id % columns) * (width + spacing);
  const y = margin + Math.floor(id / columns) * (height + spacing);
  return {
    tileset,
    id,
    flipDiagonal: (gid & FLIP_DIAGONAL) !== 0,
    flipX: (gid & FLIP_X) !== 0,
    flipY: (gid & FLIP_Y) !== 0,
    image: data?.image ?? tileset.image,
    source: data?.source ?? { x, y, width, height },
    data,
  };
}
