// One walkable layer, held in small pages so that the space between far-apart chunks costs nothing.

import { CONVEYOR, type Direction, LEDGE } from "../../grid/directions.ts";
import { type GridChunk, type GridLayer, type SideCosts, TileFlag } from "../../grid/maps/map.ts";
import type { Ground } from "../../grid/maps/terrain.ts";
import { checkLimit, MAX_CELLS } from "../errors.ts";
import { isOnMap, toGridTile } from "../placement/stagger.ts";
import type { Drawing } from "../reading.ts";
import { hasEffect, type Mark } from "./rules.ts";

interface Page extends GridChunk {
  flags: Uint16Array;
  costs?: Float64Array;
  sideCosts?: (SideCosts | undefined)[];
  /** 1 where some layer has a tile. */
  filled: Uint8Array;
}

export interface Floor {
  name: string;
  /** Whether a cell with no tile is a drop, as beside a bridge. */
  needsTiles: boolean;
  pages: Map<number, Page>;
}

const SHIFT = 4;
const SIDE = 1 << SHIFT;
const CELLS = SIDE * SIDE;
/** Enough for the largest map, and a stop to a thin wall that runs for millions of tiles. */
const MAX_PAGES = (2 * MAX_CELLS) / CELLS;
/** More than the pages in a row of the widest map. */
const KEY_STRIDE = 1 << 26;
/** Ledges and conveyors share their direction bits, so a cell can be only one of them. */
const DIRECTED = TileFlag.ledgeUp | TileFlag.conveyorDown | TileFlag.ledgeLeft | TileFlag.ledgeRight;

function keyOf(x: number, y: number): number {
  return (y >> SHIFT) * KEY_STRIDE + (x >> SHIFT);
}

function indexOf(x: number, y: number): number {
  return (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
}

function pageAt({ pages }: Floor, x: number, y: number): Page {
  let page = pages.get(keyOf(x, y));
  if (!page) {
    checkLimit(pages.size, MAX_PAGES, "patches of 16 x 16 cells with collision");
    page = {
      x: x & -SIDE,
      y: y & -SIDE,
      width: SIDE,
      height: SIDE,
      flags: new Uint16Array(CELLS),
      filled: new Uint8Array(CELLS),
    };
    pages.set(keyOf(x, y), page);
  }
  return page;
}

export function markCell(floor: Floor, x: number, y: number, mark: Mark): void {
  const { solid, flags, cost, sideCosts } = mark;
  if (!(hasEffect(mark) || floor.needsTiles)) return;
  const page = pageAt(floor, x, y);
  const at = indexOf(x, y);
  if (!mark.isFence) page.filled[at] = 1;
  if (flags & DIRECTED) page.flags[at] &= ~DIRECTED;
  page.flags[at] |= flags | (solid ? TileFlag.solid : 0);
  if (mark.corners && !(page.flags[at] & (LEDGE | CONVEYOR))) page.flags[at] |= mark.corners;
  if (sideCosts || page.sideCosts?.[at]) markSideCosts(page, at, mark);
  if (!cost) return;
  page.costs ??= new Float64Array(CELLS);
  page.costs[at] = Math.max(page.costs[at], cost);
}

/** From each side, the dearest of a cell's tiles counts, whether by its cost for that side or by its plain one. */
function markSideCosts(page: Page, at: number, { cost, sideCosts = {} }: Mark): void {
  page.sideCosts ??= Array.from({ length: CELLS });
  const before = page.sideCosts[at] ?? {};
  const costBefore = page.costs?.[at] ?? 0;
  const sides = Object.keys({ ...before, ...sideCosts }) as Direction[];
  page.sideCosts[at] = Object.fromEntries(
    sides.map((side) => [side, Math.max(before[side] ?? costBefore, sideCosts[side] ?? cost)]),
  );
}

/** What a cell would be with some more marks on it. The floor is left as it is. */
export function previewCell(floor: Floor, x: number, y: number, marks: Mark[]): Ground {
  const copy: Floor = { ...floor, pages: new Map() };
  const page = floor.pages.get(keyOf(x, y));
  if (page) copy.pages.set(keyOf(x, y), structuredClone(page));
  for (const mark of marks) markCell(copy, x, y, mark);
  const { flags, costs, sideCosts } = pageAt(copy, x, y);
  const at = indexOf(x, y);
  return {
    flags: flags[at] | (isOpen(copy, x, y) ? 0 : TileFlag.solid),
    cost: costs?.[at] || 1,
    sideCosts: sideCosts?.[at] ?? null,
  };
}

export function isOpen({ pages, needsTiles }: Floor, x: number, y: number): boolean {
  const page = pages.get(keyOf(x, y));
  const at = indexOf(x, y);
  return page ? (page.flags[at] & TileFlag.solid) === 0 && (!needsTiles || page.filled[at] === 1) : !needsTiles;
}

/** Cells that are solid on any floor. Call it before `finishFloor` closes the empty ones. */
export function countSolid(floors: Floor[]): number {
  let solid = 0;
  const merged = new Uint16Array(CELLS);
  for (const key of new Set(floors.flatMap(({ pages }) => [...pages.keys()]))) {
    merged.fill(0);
    for (const { flags } of floors.flatMap(({ pages }) => pages.get(key) ?? [])) {
      for (let at = 0; at < CELLS; at++) merged[at] |= flags[at];
    }
    for (let at = 0; at < CELLS; at++) if (merged[at] & TileFlag.solid) solid++;
  }
  return solid;
}

export function finishFloor(map: Drawing, floor: Floor): GridLayer {
  closeCorners(map, floor);
  if (floor.needsTiles) fenceIn(floor);
  const chunks = Array.from(floor.pages.values(), ({ filled, costs, ...chunk }): GridChunk => {
    if (floor.needsTiles) for (let at = 0; at < CELLS; at++) if (!filled[at]) chunk.flags[at] |= TileFlag.solid;
    return costs ? { ...chunk, costs: costs.map((cost) => cost || 1) } : chunk;
  });
  return { name: floor.name, chunks };
}

/** A staggered map's gaps are solid, so all its own tiles need pages, on which whatever lies beyond it is solid too. */
function closeCorners(map: Drawing, floor: Floor): void {
  const { stagger } = map;
  if (!stagger) return;
  checkLimit(stagger.width * stagger.height, MAX_CELLS, "cells in a staggered map");
  for (let row = stagger.y; row < stagger.y + stagger.height; row++) {
    for (let column = stagger.x; column < stagger.x + stagger.width; column++) {
      const { x, y } = toGridTile(map, { x: column, y: row });
      pageAt(floor, x, y);
    }
  }
  for (const { x, y, flags } of floor.pages.values()) {
    for (let at = 0; at < CELLS; at++)
      if (!isOnMap(map, x + (at % SIDE), y + (at >> SHIFT))) flags[at] |= TileFlag.solid;
  }
}

/** Gaps may be open for the map as a whole, so a bridge that ends at a page's edge needs empty pages round it. */
function fenceIn(floor: Floor): void {
  for (const { x, y } of [...floor.pages.values()]) {
    for (const across of [-SIDE, 0, SIDE]) for (const down of [-SIDE, 0, SIDE]) pageAt(floor, x + across, y + down);
  }
}
