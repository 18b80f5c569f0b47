// Lets go of the pages of tiles that nobody is near, so that a walk across an endless map takes no more memory than a
// walk across a small one. A page can always be read again, so this changes only speed.
import { createSearch, isPageSearched } from "../paths/search.ts";
import type { Grid } from "../types.ts";
import {
  blankKey,
  CELL_SHIFT,
  contains,
  createTerrain,
  PAGE_CELLS,
  PAGE_SIDE,
  pageKey,
  type Terrain,
} from "./terrain.ts";

/** When to look for pages to unload. */
export interface Unloading {
  /** Seconds for which the grid has run since it last looked. */
  seconds: number;
  /** It also looks once there are this many pages, for a game that searches much and advances little. */
  pageLimit: number;
  /** That of the latest search before it last looked. */
  stamp: number;
}

/** Seconds. */
const INTERVAL = 30;
/** Up to this many pages, about 2 MB, are never worth unloading. */
const FEW_PAGES = 256;
const MANY_PAGES = 8192;

export function createUnloading(): Unloading {
  return { seconds: 0, pageLimit: MANY_PAGES, stamp: 0 };
}

/** Adds a page and the eight around it, on every layer of its map. */
function keepAround(kept: Set<number>, terrain: Terrain, page: number): void {
  const { area } = terrain.pageFloor[page];
  kept.add(page);
  for (let y = terrain.pageTop[page] - PAGE_SIDE; y <= terrain.pageTop[page] + PAGE_SIDE; y += PAGE_SIDE) {
    for (let x = terrain.pageLeft[page] - PAGE_SIDE; x <= terrain.pageLeft[page] + PAGE_SIDE; x += PAGE_SIDE) {
      if (!contains(area, x, y)) continue;
      for (const { pages } of area.floors) {
        const first = pages.get(pageKey(area, x, y));
        if (first !== undefined) kept.add(first >> CELL_SHIFT);
      }
    }
  }
}

/** The pages near a walker, those that hold what the map does not, and those that were searched lately. */
function findPagesInUse({ terrain, walkers, search, unloading, longSearches }: Grid): Set<number> {
  const spread = [...longSearches.values()].flatMap((work) => work?.search ?? []);
  const kept = new Set<number>();
  for (const page of new Set(walkers.map(({ cell }) => cell >> CELL_SHIFT))) keepAround(kept, terrain, page);
  for (const cells of [terrain.edits, terrain.warps, terrain.pinned]) {
    for (const cell of cells.keys()) kept.add(cell >> CELL_SHIFT);
  }
  for (let page = 0; page < terrain.pageFloor.length; page++) {
    if (kept.has(page)) continue;
    if (isPageSearched(search, page, unloading.stamp) || spread.some((own) => isPageSearched(own, page, 0)))
      kept.add(page);
  }
  return kept;
}

/** Moves pages into new, smaller arrays, and renumbers every cell that the grid holds. */
function keepOnly({ terrain, walkers, search, longSearches }: Grid, pages: Set<number>): void {
  const packed = createTerrain(2 * pages.size);
  const firsts = new Map<number, number>();
  const oldPages = new Map(terrain.pageFloor.map((floor) => [floor, floor.pages]));
  for (const floor of oldPages.keys()) floor.pages = new Map();
  for (const page of pages) {
    const [floor, left, top] = [terrain.pageFloor[page], terrain.pageLeft[page], terrain.pageTop[page]];
    const [from, to] = [page * PAGE_CELLS, firsts.size * PAGE_CELLS];
    for (const key of ["flags", "costs", "standing"] as const) {
      packed[key].set(terrain[key].subarray(from, from + PAGE_CELLS), to);
    }
    packed.pageLeft.push(left);
    packed.pageTop.push(top);
    packed.pageFloor.push(floor);
    const key = pageKey(floor.area, left, top);
    floor.pages.set(oldPages.get(floor)?.has(key) ? key : blankKey(key), to);
    firsts.set(page, to);
  }

  const renumber = (cell: number): number => (firsts.get(cell >> CELL_SHIFT) as number) + (cell % PAGE_CELLS);
  function renumberKeys<Item>(byCell: Map<number, Item>): Map<number, Item> {
    const kept = [...byCell].filter(([cell]) => pages.has(cell >> CELL_SHIFT));
    return new Map(kept.map(([cell, item]) => [renumber(cell), item]));
  }
  packed.transitions = renumberKeys(terrain.transitions);
  packed.pinned = new Set(Array.from(terrain.pinned, renumber));
  packed.warps = renumberKeys(terrain.warps);
  packed.sideCosts = renumberKeys(terrain.sideCosts);
  packed.edits = renumberKeys(terrain.edits);
  for (const walker of walkers) walker.cell = renumber(walker.cell);
  Object.assign(terrain, packed);
  Object.assign(search, createSearch());
  for (const walker of longSearches.keys()) longSearches.set(walker, null);
}

/** Call it only where no cell is in hand: it may renumber them all. */
export function unloadIfDue(grid: Grid): void {
  const { terrain, unloading } = grid;
  const count = terrain.pageFloor.length;
  if (unloading.seconds < INTERVAL && count < unloading.pageLimit) return;
  if (count > FEW_PAGES) {
    const pages = findPagesInUse(grid);
    // Copying is paid for by the reading of as many pages again.
    if (2 * pages.size <= count) keepOnly(grid, pages);
  }
  unloading.seconds = 0;
  unloading.pageLimit = Math.max(MANY_PAGES, 1.5 * terrain.pageFloor.length);
  unloading.stamp = grid.search.stamp;
}
