// Tiles that lead elsewhere: to another layer, or to any place.

import { optional } from "../../base/kinds.ts";
import * as check from "../checks.ts";
import { restartSearches } from "../paths/restart.ts";
import type { Destination, Grid, Place } from "../types.ts";
import { findCell, findFloor, findLayer, offMap, placeOfCell } from "./places.ts";
import { contains, floorOf } from "./terrain.ts";

/** A tile that sends walkers elsewhere. */
export interface TileWarp {
  /** Where a step has to end. */
  from: Required<Place>;
  /** Where it leads. */
  to: Destination & Required<Place>;
}

/** Puts whoever steps onto a place on another layer of its map. `null` removes the transition. */
export function setTransition(grid: Grid, from: Place, layer: string | null): void {
  const { terrain } = grid;
  const cell = findCell("setTransition: from", grid, from);
  restartSearches(grid, floorOf(terrain, cell).area);
  if (layer === null) terrain.transitions.delete(cell);
  else terrain.transitions.set(cell, findLayer("setTransition: layer", floorOf(terrain, cell).area, layer));
  terrain.pinned.add(cell);
}

/** The layer that whoever steps onto a place is put on, or null. */
export function findTransition(grid: Grid, from: Place): string | null {
  return grid.terrain.transitions.get(findCell("findTransition: from", grid, from))?.name ?? null;
}

/** Sends whoever ends a step on `from` to `to`, party and all. `null` removes the warp. */
export function setWarp(grid: Grid, from: Place, to: Destination | null): void {
  const { terrain } = grid;
  const cell = findCell("setWarp: from", grid, from, true);
  restartSearches(grid, floorOf(terrain, cell).area);
  if (to === null) {
    terrain.warps.delete(cell);
    return;
  }
  const floor = findFloor("setWarp: to", grid, to, floorOf(terrain, cell));
  if (!contains(floor.area, to.x, to.y)) throw offMap("setWarp: to", floor.area, to);
  optional(check.direction)("setWarp: to.facing", to.facing);
  terrain.warps.set(cell, { x: to.x, y: to.y, floor, facing: to.facing });
}

/** The warps of every map, oldest first. */
export function listWarps(grid: Grid): TileWarp[] {
  return Array.from(grid.terrain.warps, ([cell, { x, y, floor, facing }]) => ({
    from: placeOfCell(grid.terrain, cell),
    to: { x, y, layer: floor.name, map: floor.area.name, ...(facing && { facing }) },
  }));
}
