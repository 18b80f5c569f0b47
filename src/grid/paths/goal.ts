import { countSteps, HEADINGS, listRing } from "../directions.ts";
import type { Tile } from "../maps/map.ts";
import { cellAt, type Floor, fits } from "../maps/terrain.ts";
import { findBlocker } from "../occupancy.ts";
import { canCross, coversLedge, WALKERS } from "../rules.ts";
import type { Grid, Walker, ZoneTest } from "../types.ts";

/** What a search is asked: to bring a walker from its tile to `within` steps of (x, y). */
export interface Goal extends Tile {
  grid: Grid;
  walker: Walker;
  /** Any will do if this is undefined. */
  floor: Floor | undefined;
  within: number;
  obstacles: number;
  /** The most tiles to look at. */
  maxTiles: number;
  maxCost: number;
  /** What the estimate takes each tile ahead to cost. */
  leastCost: number;
  zone: ZoneTest | undefined;
}

/** Goals wider than this, in steps, are not tested for being sealed. */
const MAX_SEALED_RADIUS = 1024;

/**
 * Whether a goal is certainly out of reach, shown by spreading backwards from its rim over at most `budget` tiles.
 * Without this, a walled-in target would cost a search of the whole map. A step counts if any layer allows it.
 */
export function isSealed(goal: Goal, budget: number): boolean {
  if (goal.within > MAX_SEALED_RADIUS) return false;
  const { grid, walker, obstacles } = goal;
  const { area } = walker.floor;
  const start = walker.state.tile;
  // From inside the rim only the layer can be wrong, and the way to the right one need not cross the rim.
  if (countSteps(walker.settings.directions, goal.x - start.x, goal.y - start.y) <= goal.within) return false;
  const open = listRing(goal, goal.within, walker.settings.directions).filter(({ x, y }) => fits(area, walker, x, y));
  const seen = new Set(open.map(({ x, y }) => cellAt(grid.terrain, walker.floor, x, y)));
  const limit = seen.size + budget;

  for (const tile of open) {
    if (obstacles & WALKERS && area.floors.every((floor) => isTaken(goal, floor, tile))) continue;
    for (let index = 0; index < walker.settings.directions; index++) {
      const heading = HEADINGS[index];
      const x = tile.x - heading.x;
      const y = tile.y - heading.y;
      if (!fits(area, walker, x, y)) continue;
      if (!area.floors.some((floor) => canCross(grid.terrain, walker, floor, x, y, heading, obstacles))) continue;
      if (x === start.x && y === start.y) return false;
      const cell = cellAt(grid.terrain, walker.floor, x, y);
      if (seen.has(cell)) continue;
      if (seen.size >= limit) return false;
      seen.add(cell);
      open.push({ x, y });
    }
  }
  return true;
}

function isTaken({ grid, walker }: Goal, floor: Floor, { x, y }: Tile): boolean {
  return findBlocker(grid, walker, floor, x, y) !== null && !coversLedge(grid.terrain, walker, floor, x, y);
}
