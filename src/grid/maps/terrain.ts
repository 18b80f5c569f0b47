import type { Direction } from "../directions.ts";
import type { Walker } from "../types.ts";
import { type SideCosts, type Tile, TileFlag } from "./map.ts";
import type { Streaming } from "./streaming/stream.ts";

/** Tiles are read into square pages as they are first needed, so a map costs only what is walked on. */
export const PAGE_SHIFT = 4;
export const PAGE_SIDE = 1 << PAGE_SHIFT;
export const PAGE_MASK = PAGE_SIDE - 1;
export const CELL_SHIFT = 2 * PAGE_SHIFT;
export const PAGE_CELLS = 1 << CELL_SHIFT;
/** A cell's flags are its `TileFlag`s, with its groups above them. */
export const GROUP_SHIFT = 16;
export const NOWHERE = -1;

const FIRST_PAGES = 4;

/** Tiles from `left` and `top` up to but not including `right` and `bottom`. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** One map. */
export interface Area extends Bounds {
  name: string;
  floors: Floor[];
  groups: readonly string[];
  isometric: boolean;
  tileWidth: number;
  tileHeight: number;
  /** No tile costs less, which keeps a search's estimate from ever being too high. */
  leastCost: number;
  /** The same, before any tile was changed. */
  leastMapCost: number;
  /** What `digestArea` gave, once it has been asked. */
  digest: string | null;
  /** What `digestWalls` gave for the whole map, once it has been asked. */
  wallDigest: string | null;
  /** The same file as the first release read it, if that differs. */
  former: Area | null;
  /** The map's `legend`. */
  legend: unknown;
  /** Null unless its tiles come from maps that are loaded as they are needed. */
  stream: Streaming | null;
}

/** Receives one tile of a map. */
export type WriteTile = (x: number, y: number, flags: number, cost: number, sideCosts?: SideCosts) => void;

/** One layer of one map. */
export interface Floor {
  name: string;
  area: Area;
  /** The first cell of each page that is loaded, by `pageKey`, and of each blank one, by `blankKey`. */
  pages: Map<number, number>;
  /** Calls `write` for the tiles of a part of one page. Later calls for a tile win. */
  read(part: Bounds, write: WriteTile): void;
  /** Calls `write` for the tiles that tell this layer from another. */
  survey(write: WriteTile): void;
}

export interface Warp extends Tile {
  floor: Floor;
  facing: Direction | undefined;
}

/** All that a cell says about itself. */
export interface Ground {
  flags: number;
  cost: number;
  sideCosts: SideCosts | null;
}

/**
 * The pages of all maps, end to end. A cell is an index into these arrays, which are replaced as they grow.
 * Unloading renumbers cells, so `unload.ts` must know of any that is kept between calls.
 */
export interface Terrain {
  flags: Int32Array;
  costs: Float64Array;
  /** The id of the first walker on each cell, or 0. */
  standing: Int32Array;
  /** For each page. */
  pageLeft: number[];
  pageTop: number[];
  pageFloor: Floor[];
  transitions: Map<number, Floor>;
  /** Cells whose transition, or lack of one, would be lost if their page were read again. */
  pinned: Set<number>;
  warps: Map<number, Warp>;
  sideCosts: Map<number, SideCosts>;
  /** What the map said of each cell that the game has changed. */
  edits: Map<number, Ground>;
}

/** With room for `pages` pages. */
export function createTerrain(pages = 0): Terrain {
  const capacity = Math.max(pages, FIRST_PAGES) << CELL_SHIFT;
  return {
    flags: new Int32Array(capacity),
    costs: new Float64Array(capacity),
    standing: new Int32Array(capacity),
    pageLeft: [],
    pageTop: [],
    pageFloor: [],
    transitions: new Map(),
    pinned: new Set(),
    warps: new Map(),
    sideCosts: new Map(),
    edits: new Map(),
  };
}

export function contains(bounds: Bounds, x: number, y: number): boolean {
  return x >= bounds.left && x < bounds.right && y >= bounds.top && y < bounds.bottom;
}

export function fits(bounds: Bounds, { settings }: Pick<Walker, "settings">, x: number, y: number): boolean {
  const { width, height } = settings.footprint;
  return x >= bounds.left && x + width <= bounds.right && y >= bounds.top && y + height <= bounds.bottom;
}

/** Pages are counted from the map's corner, so that keys stay small whole numbers on all but vast maps. */
export function pageKey(area: Bounds, x: number, y: number): number {
  const pagesWide = ((area.right - area.left) >> PAGE_SHIFT) + 1;
  return ((y - area.top) >> PAGE_SHIFT) * pagesWide + ((x - area.left) >> PAGE_SHIFT);
}

/** The key of a streamed world's page whose cells are in use, but whose tiles have not been read. */
export function blankKey(key: number): number {
  return -1 - key;
}

/**
 * The tile must be on the map. This may replace the terrain's arrays, so call it before reading them.
 * A caller that will not read the tile passes `mayBeBlank`, and so need not wait for a streamed world's map.
 */
export function cellAt(terrain: Terrain, floor: Floor, x: number, y: number, mayBeBlank = false): number {
  const { area } = floor;
  const column = (x - area.left) & PAGE_MASK;
  const row = (y - area.top) & PAGE_MASK;
  const first = floor.pages.get(pageKey(area, x, y)) ?? readPage(terrain, floor, x - column, y - row, mayBeBlank);
  return first + (row << PAGE_SHIFT) + column;
}

export function flagsAt(terrain: Terrain, floor: Floor, x: number, y: number): number {
  const cell = cellAt(terrain, floor, x, y);
  return terrain.flags[cell];
}

export function columnOf(terrain: Terrain, cell: number): number {
  return terrain.pageLeft[cell >> CELL_SHIFT] + (cell & PAGE_MASK);
}

export function rowOf(terrain: Terrain, cell: number): number {
  return terrain.pageTop[cell >> CELL_SHIFT] + ((cell >> PAGE_SHIFT) & PAGE_MASK);
}

export function floorOf(terrain: Terrain, cell: number): Floor {
  return terrain.pageFloor[cell >> CELL_SHIFT];
}

export function getGround({ flags, costs, sideCosts }: Terrain, cell: number): Ground {
  return { flags: flags[cell], cost: costs[cell], sideCosts: sideCosts.get(cell) ?? null };
}

export function setGround(terrain: Terrain, cell: number, { flags, cost, sideCosts }: Ground): void {
  terrain.flags[cell] = flags;
  terrain.costs[cell] = cost;
  if (sideCosts) terrain.sideCosts.set(cell, sideCosts);
  else terrain.sideCosts.delete(cell);
}

function readPage(terrain: Terrain, floor: Floor, left: number, top: number, mayBeBlank: boolean): number {
  const { area } = floor;
  if (area.stream) return area.stream.readPage(terrain, floor, left, top, mayBeBlank);
  // A map's function may throw, so the page is not listed until it is full.
  fillPage(terrain, floor, left, top, makeRoom(terrain));
  return addPage(terrain, floor, left, top, pageKey(area, left, top));
}

/** Returns the first cell of the next page. */
function makeRoom(terrain: Terrain): number {
  const first = terrain.pageFloor.length << CELL_SHIFT;
  if (first === terrain.flags.length) {
    terrain.flags = enlarge(terrain.flags, new Int32Array(2 * first));
    terrain.costs = enlarge(terrain.costs, new Float64Array(2 * first));
    terrain.standing = enlarge(terrain.standing, new Int32Array(2 * first));
  }
  return first;
}

export function addPage(terrain: Terrain, floor: Floor, left: number, top: number, key: number): number {
  const first = makeRoom(terrain);
  terrain.pageLeft.push(left);
  terrain.pageTop.push(top);
  terrain.pageFloor.push(floor);
  floor.pages.set(key, first);
  return first;
}

export function fillPage(terrain: Terrain, floor: Floor, left: number, top: number, first: number): void {
  const { flags, costs } = terrain;
  const right = Math.min(left + PAGE_SIDE, floor.area.right);
  const bottom = Math.min(top + PAGE_SIDE, floor.area.bottom);
  flags.fill(TileFlag.solid, first, first + PAGE_CELLS);
  floor.read({ left, top, right, bottom }, (x, y, tileFlags, cost, sideCosts) => {
    const cell = first + ((y - top) << PAGE_SHIFT) + x - left;
    flags[cell] = tileFlags;
    costs[cell] = cost;
    if (sideCosts) terrain.sideCosts.set(cell, sideCosts);
    else if (terrain.sideCosts.size > 0) terrain.sideCosts.delete(cell);
  });
}

export function enlarge<T extends Int32Array | Float64Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
