// A staggered map is an isometric grid, numbered in zigzag rows and cut to a rectangle on screen.
import type { Point, Rectangle, Tile } from "../../grid/maps/map.ts";
import type { TileChunk } from "../layer-types.ts";
import type { Stagger, TileMap } from "../types.ts";
import { findBounds, isWithin, listCorners } from "./space.ts";

/** Which rows or columns are shifted. */
type Zigzag = Pick<Stagger, "axis" | "index">;

const CHUNK_SIDE = 16;

/** 1 if a row, or a column, is pushed along by half a tile. */
function shiftOf({ index }: Zigzag, line: number): number {
  return (line & 1) ^ (index === "even" ? 1 : 0);
}

/** The top corner of the editor's cell, in half tiles on its screen. */
export function findTopCorner(zigzag: Zigzag, { x, y }: Tile): Point {
  return zigzag.axis === "y" ? { x: 2 * x + shiftOf(zigzag, y) + 1, y } : { x: x + 1, y: 2 * y + shiftOf(zigzag, x) };
}

/** The grid's tile for a column and row as Tiled shows them. They differ only on a staggered map. */
export function toGridTile({ stagger }: { stagger: Zigzag | null }, cell: Tile): Tile {
  if (!stagger) return { x: cell.x, y: cell.y };
  const [corner, origin] = [findTopCorner(stagger, cell), findTopCorner(stagger, { x: 0, y: 0 })];
  const [across, down] = [corner.x - origin.x, corner.y - origin.y];
  return { x: (down + across) / 2, y: (down - across) / 2 };
}

/** The inverse of `toGridTile`. */
export function toEditorCell({ stagger }: { stagger: Zigzag | null }, { x, y }: Tile): Tile {
  if (!stagger) return { x, y };
  const first = shiftOf(stagger, 0);
  return stagger.axis === "y" ? { x: (x - y + first) >> 1, y: x + y } : { x: x - y, y: (x + y + first) >> 1 };
}

/** Whether a tile is one of the map's. The rectangle round a staggered map has corners that are not. */
export function isOnMap(map: Rectangle & Pick<TileMap, "stagger">, x: number, y: number): boolean {
  if (!map.stagger) return isWithin(map, x, y);
  const cell = toEditorCell(map, { x, y });
  return isWithin(map.stagger, cell.x, cell.y);
}

/** The grid's rectangle round a staggered one. */
export function findGridExtent(stagger: Stagger): Rectangle {
  // The outermost tile is in a corner, or next to one where the corner's line is shifted inwards.
  const corners = listCorners({ ...stagger, width: stagger.width - 1, height: stagger.height - 1 });
  const cells = corners.flatMap(({ x, y }) =>
    [-1, 0, 1].flatMap((by) => [
      { x: x + by, y },
      { x, y: y + by },
    ]),
  );
  const tiles = cells.filter(({ x, y }) => isWithin(stagger, x, y)).map((cell) => toGridTile({ stagger }, cell));
  const { x, y, width, height } = findBounds(tiles);
  return { x, y, width: width + 1, height: height + 1 };
}

/** Sorts a layer's tiles into the grid's rows and columns. `spend` is told of the cells in each new chunk. */
export function unstagger(stagger: Stagger, chunks: TileChunk[], spend: (cells: number) => void): TileChunk[] {
  const sorted = new Map<string, TileChunk>();
  function chunkAt(x: number, y: number): TileChunk {
    const key = `${x},${y}`;
    let chunk = sorted.get(key);
    if (!chunk) {
      spend(CHUNK_SIDE * CHUNK_SIDE);
      chunk = { x, y, width: CHUNK_SIDE, height: CHUNK_SIDE, gids: new Uint32Array(CHUNK_SIDE * CHUNK_SIDE) };
      sorted.set(key, chunk);
    }
    return chunk;
  }
  let last: TileChunk | undefined;
  for (const { x: left, y: top, width, gids } of chunks) {
    for (let i = 0; i < gids.length; i++) {
      if (gids[i] === 0) continue;
      const { x, y } = toGridTile({ stagger }, { x: left + (i % width), y: top + Math.floor(i / width) });
      if (!last || !isWithin(last, x, y)) last = chunkAt(x & -CHUNK_SIDE, y & -CHUNK_SIDE);
      last.gids[(y - last.y) * CHUNK_SIDE + x - last.x] = gids[i];
    }
  }
  return [...sorted.values()];
}
