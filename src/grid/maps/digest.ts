// Tells one map from another, so that a save is not restored onto the wrong one. Saves hold the results: never change them.
import { createHash, hashNumbers, hashToText } from "../../base/hash.ts";
import { scramble } from "../../base/random.ts";
import type { Tile } from "./map.ts";
import { type Area, type Bounds, contains, PAGE_MASK, PAGE_SIDE, pageKey, type WriteTile } from "./terrain.ts";

/** Tiles. Reading more than this would hold up the first save. */
const MAX_WHOLE_MAP = 2048 * 2048;

/** From a map's extent and the flags of its tiles, as they were before any `setTile`. Costs and pictures do not count. */
export function digestArea(area: Area): string {
  const { left, top, right, bottom, floors } = area;
  area.digest ??= digest([left, top, right, bottom, ...floors.map((floor) => sumTiles(floor.survey))]);
  return area.digest;
}

/**
 * Sees what `digestArea` may not: the gaps between chunks, and the tiles between a function map's samples. It reads
 * every tile or, of a vast map, those round the tiles that are `used`.
 */
export function digestWalls(area: Area, used: readonly Tile[]): string {
  if (area.stream) return digestArea(area);
  const isVast = (area.right - area.left) * (area.bottom - area.top) > MAX_WHOLE_MAP;
  if (isVast) return digestPages(area, listPagesAround(area, used));
  area.wallDigest ??= digestPages(area, listAllPages(area));
  return area.wallDigest;
}

function digestPages({ floors }: Area, pages: readonly Bounds[]): string {
  const flags = new Int32Array(PAGE_SIDE * PAGE_SIDE);
  const sums = floors.map((floor) =>
    sumTiles((add) => {
      for (const page of pages) {
        const { left, top } = page;
        // A tile may be written more than once, and only the last counts.
        flags.fill(0);
        floor.read(page, (x, y, tileFlags) => {
          flags[(y - top) * PAGE_SIDE + x - left] = tileFlags;
        });
        for (let at = 0; at < flags.length; at++)
          add(left + (at & PAGE_MASK), top + Math.floor(at / PAGE_SIDE), flags[at], 1);
      }
    }),
  );
  return digest(sums);
}

function listAllPages(area: Area): Bounds[] {
  const pages: Bounds[] = [];
  for (let y = area.top; y < area.bottom; y += PAGE_SIDE) {
    for (let x = area.left; x < area.right; x += PAGE_SIDE) pages.push(findPage(area, x, y));
  }
  return pages;
}

function listPagesAround(area: Area, tiles: readonly Tile[]): Bounds[] {
  const pages = new Map<number, Bounds>();
  for (const tile of tiles) {
    for (let y = tile.y - PAGE_SIDE; y <= tile.y + PAGE_SIDE; y += PAGE_SIDE) {
      for (let x = tile.x - PAGE_SIDE; x <= tile.x + PAGE_SIDE; x += PAGE_SIDE) {
        if (contains(area, x, y)) pages.set(pageKey(area, x, y), findPage(area, x, y));
      }
    }
  }
  return [...pages.values()];
}

function findPage(area: Area, x: number, y: number): Bounds {
  const left = x - ((x - area.left) & PAGE_MASK);
  const top = y - ((y - area.top) & PAGE_MASK);
  return { left, top, right: Math.min(left + PAGE_SIDE, area.right), bottom: Math.min(top + PAGE_SIDE, area.bottom) };
}

function digest(numbers: number[]): string {
  return hashToText(hashNumbers(createHash(), numbers));
}

/** A sum, so that it does not matter how the tiles were cut into chunks. */
function sumTiles(survey: (write: WriteTile) => void): number {
  let sum = 0;
  survey((x, y, flags) => {
    if (flags !== 0) sum = (sum + scramble(scramble(scramble(x) + y) + flags)) | 0;
  });
  return sum;
}
