// Takes walkers out of the walls that a map has gained since they were saved.
import { HEADINGS, listRing } from "../directions.ts";
import type { Tile } from "../maps/map.ts";
import { isFollower, placeOf } from "../maps/places.ts";
import { ifLoaded, NotLoadedError } from "../maps/streaming/waiting.ts";
import { type Area, cellAt, contains, createTerrain, type Floor, fits, flagsAt } from "../maps/terrain.ts";
import { findBlocker } from "../occupancy.ts";
import { canCross, coversLedge, coversWall, TILES } from "../rules.ts";
import { floorOfEntry, settle, standAt, trailEntry } from "../step.ts";
import type { Grid, Walker } from "../types.ts";
import type { GridSave } from "./format.ts";

/** Steps from a walker within which open ground is looked for. */
const MAX_RESCUE = 256;

/** What of a restored walker's may be in a new wall. */
export interface Rescue {
  self: boolean;
  /** Its party's. */
  trail: boolean;
}

function isInWall({ terrain }: Grid, walker: Walker, floor = walker.floor, { x, y } = walker.state.tile): boolean {
  return !walker.settings.ignoresTiles && fits(floor.area, walker, x, y) && coversWall(terrain, walker, floor, x, y);
}

/** Whether a save leaves a walker where it is. So it does if the walker has been put on a map that is still to arrive. */
export function belongsInWall(grid: Grid, walker: Walker): boolean {
  return !grid.rescues.get(walker)?.self && (ifLoaded(() => isInWall(grid, walker)) ?? true);
}

/**
 * Whoever was saved in a wall, such as a sign or a lever, stays there. A streamed world's walls cannot be compared with
 * the save's, so all its walkers are looked at.
 */
export function rescueWalkers(grid: Grid, save: GridSave, changed: Set<Area>): void {
  const walled = save.walled && new Set(save.walled);
  grid.rescues.clear();
  for (const walker of grid.walkers) {
    const { area } = walker.floor;
    if (!(changed.has(area) || area.stream) || isFollower(walker)) continue;
    const self = !(walled ? walled.has(walker.id) : isSignOfFirstRelease(walker));
    grid.rescues.set(walker, { self, trail: changed.has(area) });
  }
  finishRescues(grid);
}

/** Leaves in `grid.rescues` those that need a map which has not arrived, and has the grid wait for it. */
export function finishRescues(grid: Grid): void {
  for (const [walker, checks] of grid.rescues) {
    try {
      if (grid.byId.get(walker.id) === walker && !isFollower(walker)) rescue(grid, walker, checks);
      grid.rescues.delete(walker);
    } catch (error) {
      if (!(error instanceof NotLoadedError)) throw error;
      grid.waiting ??= error.arrival;
      // The rest keep their turns, so that who gets a tile does not depend on which map comes first.
      return;
    }
  }
}

function rescue(grid: Grid, walker: Walker, { self, trail }: Rescue): void {
  const isBuried = self && isInWall(grid, walker);
  const isTrailBuried =
    trail && walker.party?.trail.some((entry) => isInWall(grid, walker, floorOfEntry(walker, entry), entry));
  const tile = isBuried ? findOpenTile(grid, walker) : undefined;
  if (tile || isTrailBuried) gatherAt(grid, walker, tile ?? walker.state.tile);
}

/** The first release did not note who stood in a wall, but its reading of the map does. */
function isSignOfFirstRelease({ floor, state, solidMask, party }: Walker): boolean {
  const { x, y } = state.tile;
  const former = floor.area.former?.floors.find(({ name }) => name === floor.name);
  let flags = 0;
  if (former && !party && contains(former.area, x, y))
    flags = flagsAt(createTerrain(), { ...former, pages: new Map() }, x, y);
  return (flags & solidMask) !== 0;
}

/** The nearest tile that the walker can stand on and step off, ring by ring. */
function findOpenTile(grid: Grid, walker: Walker): Tile | undefined {
  const { tile } = walker.state;
  for (let steps = 1; steps <= MAX_RESCUE; steps++) {
    const found = listRing(tile, steps, 4).find(({ x, y }) => isOpen(grid, walker, walker.floor, x, y));
    if (found) return found;
  }
  return undefined;
}

function isOpen(grid: Grid, walker: Walker, floor: Floor, x: number, y: number): boolean {
  const { terrain } = grid;
  return (
    fits(floor.area, walker, x, y) &&
    !coversWall(terrain, walker, floor, x, y) &&
    !coversLedge(terrain, walker, floor, x, y) &&
    !terrain.warps.has(cellAt(terrain, floor, x, y)) &&
    !findBlocker(grid, walker, floor, x, y) &&
    HEADINGS.slice(0, walker.settings.directions).some((heading) =>
      canCross(terrain, walker, floor, x, y, heading, TILES),
    )
  );
}

/** Unlike a warp, this keeps a route, which is planned again from there. */
function gatherAt(grid: Grid, leader: Walker, { x, y }: Tile): void {
  const from = placeOf(leader);
  for (const member of leader.party?.members ?? [leader]) {
    standAt(grid, member, leader.floor, x, y);
    member.state.remaining = 0;
  }
  leader.party?.trail.fill(trailEntry(leader, leader.state.facing));
  grid.pending.push({ type: "warped", walker: leader, from, to: placeOf(leader) });
  settle(grid, leader);
}
