// Reads and changes what single tiles are like.

import { checkFlag } from "../../base/check.ts";
import { nullable, whole } from "../../base/kinds.ts";
import type { OptionTable } from "../../base/options.ts";
import * as check from "../checks.ts";
import { HEADINGS } from "../directions.ts";
import { restartSearches } from "../paths/restart.ts";
import type { Grid, Place } from "../types.ts";
import { type SideCosts, TileFlag } from "./map.ts";
import { findCell, findFloor } from "./places.ts";
import { FLAG_MASK, sideCosts, tileCost } from "./read.ts";
import {
  type Area,
  cellAt,
  contains,
  floorOf,
  GROUP_SHIFT,
  type Ground,
  getGround,
  setGround,
  type Terrain,
} from "./terrain.ts";

/** What a tile is like. */
export interface TileInfo {
  /** Whether nobody can enter it. */
  solid: boolean;
  /** `TileFlag` bits, `solid` among them. */
  flags: number;
  /** What a path pays to enter it, above 0. Plain ground is 1. */
  cost: number;
  /** Null if it costs the same from every side. */
  sideCosts: SideCosts | null;
  /** The collision groups that it blocks for. */
  groups: string[];
}

/** What `setTile` takes. Whatever is left out stays as it is. */
export type TileChanges = Partial<Omit<TileInfo, "groups">>;

export const GROUND: OptionTable<Ground> = {
  flags: { check: whole(0, FLAG_MASK) },
  cost: { check: tileCost, aka: "weight(Scale)?|(tile|ge)Cost" },
  sideCosts: { check: nullable(sideCosts) },
};
const TILE_CHANGES: OptionTable<TileChanges> = {
  solid: {
    check: checkFlag,
    aka: "isSolid|blocked|collides?|geCollide|walkable|passable",
    hint: "It is true for a wall.",
  },
  ...GROUND,
};
const OFF_MAP: Ground = { flags: TileFlag.solid, cost: 1, sideCosts: null };

/** What a tile is now. Those off the map are solid. */
export function getTile(grid: Grid, place: Place): TileInfo {
  const { terrain } = grid;
  const floor = findFloor("getTile: place", grid, place);
  const { flags, cost, sideCosts } = contains(floor.area, place.x, place.y)
    ? getGround(terrain, cellAt(terrain, floor, place.x, place.y))
    : OFF_MAP;
  return {
    solid: (flags & TileFlag.solid) !== 0,
    flags: flags & FLAG_MASK,
    cost,
    sideCosts,
    groups: floor.area.groups.filter((_, bit) => (flags >> (GROUP_SHIFT + bit)) & 1),
  };
}

/** Changes a tile, as for a door. Saves keep the change; the map that was passed in is left alone. */
export function setTile(grid: Grid, place: Place, changes: TileChanges): void {
  const cell = findCell("setTile: place", grid, place);
  const before = getGround(grid.terrain, cell);
  const { solid, ...ground } = check.copyOptions("setTile", changes, TILE_CHANGES, { ...before });
  if (solid !== undefined) ground.flags = (ground.flags & ~TileFlag.solid) | (solid ? TileFlag.solid : 0);
  editCell(grid.terrain, cell, ground);
  // A game may set a door's state in every frame, which must not hurry a search that is spread.
  const isSame = JSON.stringify(getGround(grid.terrain, cell)) === JSON.stringify(before);
  if (!isSame) restartSearches(grid, floorOf(grid.terrain, cell).area);
}

/** Makes a tile impassable with exit flags on its four neighbours. Unlike `solid`, tall walkers may overlap it. */
export function wallOffTile(grid: Grid, place: Place): void {
  const { terrain } = grid;
  const floor = floorOf(terrain, findCell("wallOffTile: place", grid, place));
  for (const { x, y, exit } of HEADINGS.slice(0, 4)) {
    if (!contains(floor.area, place.x - x, place.y - y)) continue;
    const cell = cellAt(terrain, floor, place.x - x, place.y - y);
    editCell(terrain, cell, { ...getGround(terrain, cell), flags: terrain.flags[cell] | exit });
  }
  restartSearches(grid, floor.area);
}

export function editCell(terrain: Terrain, cell: number, { flags, cost, sideCosts }: Ground): void {
  const before = getGround(terrain, cell);
  const after = { flags: (before.flags & ~FLAG_MASK) | (flags & FLAG_MASK), cost, sideCosts };
  if (!terrain.edits.has(cell)) terrain.edits.set(cell, before);
  setGround(terrain, cell, after);
  const { area } = floorOf(terrain, cell);
  const wasLeast = leastCostOf(before) === area.leastCost && area.leastCost < area.leastMapCost;
  if (leastCostOf(after) <= area.leastCost) area.leastCost = leastCostOf(after);
  // It must follow from what a save holds, because it decides between paths of equal cost.
  else if (wasLeast) area.leastCost = findLeastCost(terrain, area);
}

function leastCostOf({ cost, sideCosts }: Ground): number {
  return Math.min(cost, ...Object.values(sideCosts ?? {}));
}

function findLeastCost(terrain: Terrain, area: Area): number {
  let least = area.leastMapCost;
  for (const cell of terrain.edits.keys()) {
    if (floorOf(terrain, cell).area === area) least = Math.min(least, leastCostOf(getGround(terrain, cell)));
  }
  return least;
}

export function undoEdits({ terrain, areas }: Grid): void {
  for (const [cell, ground] of terrain.edits) setGround(terrain, cell, ground);
  terrain.edits.clear();
  for (const area of areas.values()) area.leastCost = area.leastMapCost;
}
