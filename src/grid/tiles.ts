import * as check from "./checks.ts";
import { type Direction, HEADINGS } from "./directions.ts";
import { TileFlag } from "./map.ts";
import { findCell, findFloor, findLayer, offMap } from "./places.ts";
import { FLAG_MASK, tileCost } from "./read-map.ts";
import { type Area, cellAt, contains, floorOf, GROUP_SHIFT, type Terrain } from "./terrain.ts";
import type { Grid, Place } from "./types.ts";

export interface TileInfo {
  solid: boolean;
  /** `TileFlag` bits, `solid` among them. */
  flags: number;
  cost: number;
  /** The collision groups that it blocks for. */
  groups: string[];
}

export type TileChange = Partial<Omit<TileInfo, "groups">>;

const CHANGE_CHECKS = { solid: check.yesOrNo, flags: check.whole(0, FLAG_MASK), cost: tileCost };

/** What a tile is now. Those off the map are solid. */
export function getTile(grid: Grid, place: Place): TileInfo {
  const floor = findFloor("getTile: tile", grid, place);
  if (!contains(floor.area, place.x, place.y)) return { solid: true, flags: TileFlag.solid, cost: 1, groups: [] };
  const cell = cellAt(grid.terrain, floor, place.x, place.y);
  const flags = grid.terrain.flags[cell];
  return {
    solid: (flags & TileFlag.solid) !== 0,
    flags: flags & FLAG_MASK,
    cost: grid.terrain.costs[cell],
    groups: floor.area.groups.filter((_, bit) => (flags >> (GROUP_SHIFT + bit)) & 1),
  };
}

/** Changes a tile, as for a door. Saves keep the change; the map that was passed in is left alone. */
export function setTile(grid: Grid, place: Place, change: TileChange): void {
  const cell = findCell("setTile: tile", grid, place);
  const { terrain } = grid;
  const {
    solid,
    flags = terrain.flags[cell],
    cost = terrain.costs[cell],
  } = check.fillOptions<TileChange>("setTile", {}, change, CHANGE_CHECKS);
  editCell(terrain, cell, solid === undefined ? flags : (flags & ~TileFlag.solid) | (solid ? TileFlag.solid : 0), cost);
}

/** Makes a tile impassable with exit flags on its four neighbours. Unlike `solid`, tall walkers may overlap it. */
export function wallOffTile(grid: Grid, place: Place): void {
  const { terrain } = grid;
  const floor = floorOf(terrain, findCell("wallOffTile: tile", grid, place));
  for (const { x, y, exit } of HEADINGS.slice(0, 4)) {
    if (!contains(floor.area, place.x - x, place.y - y)) continue;
    const cell = cellAt(terrain, floor, place.x - x, place.y - y);
    editCell(terrain, cell, terrain.flags[cell] | exit, terrain.costs[cell]);
  }
}

export function editCell(terrain: Terrain, cell: number, flags: number, cost: number): void {
  if (!terrain.edits.has(cell)) terrain.edits.set(cell, { flags: terrain.flags[cell], cost: terrain.costs[cell] });
  terrain.flags[cell] = (terrain.flags[cell] & ~FLAG_MASK) | (flags & FLAG_MASK);
  const { area } = floorOf(terrain, cell);
  const wasLeast = terrain.costs[cell] === area.leastCost && area.leastCost < area.leastMapCost;
  terrain.costs[cell] = cost;
  if (cost < area.leastCost) area.leastCost = cost;
  // It must follow from what a save holds, because it decides between paths of equal cost.
  else if (wasLeast && cost > area.leastCost) area.leastCost = findLeastCost(terrain, area);
}

function findLeastCost(terrain: Terrain, area: Area): number {
  let least = area.leastMapCost;
  for (const cell of terrain.edits.keys()) {
    if (floorOf(terrain, cell).area === area) least = Math.min(least, terrain.costs[cell]);
  }
  return least;
}

export function undoEdits({ terrain, areas }: Grid): void {
  for (const [cell, { flags, cost }] of terrain.edits) {
    terrain.flags[cell] = flags;
    terrain.costs[cell] = cost;
  }
  terrain.edits.clear();
  for (const area of areas.values()) area.leastCost = area.leastMapCost;
}

/** Puts whoever steps onto a place on another layer of its map. `null` removes the transition. */
export function setTransition(grid: Grid, from: Place, layer: string | null): void {
  const { terrain } = grid;
  const cell = findCell("setTransition: from", grid, from);
  if (layer === null) terrain.transitions.delete(cell);
  else terrain.transitions.set(cell, findLayer("setTransition: layer", floorOf(terrain, cell).area, layer));
}

/** Sends whoever ends a step on `from` to `to`, party and all. `null` removes the warp. */
export function setWarp(grid: Grid, from: Place, to: (Place & { facing?: Direction }) | null): void {
  const { terrain } = grid;
  const cell = findCell("setWarp: from", grid, from);
  if (to === null) {
    terrain.warps.delete(cell);
    return;
  }
  const floor = findFloor("setWarp: to", grid, to, floorOf(terrain, cell));
  if (!contains(floor.area, to.x, to.y)) throw offMap("setWarp: to", floor.area, to);
  check.optional(check.direction)("setWarp: to.facing", to.facing);
  terrain.warps.set(cell, { x: to.x, y: to.y, floor, facing: to.facing });
}
