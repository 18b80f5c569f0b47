// Picks a wanderer's next step.
import { nextRandom } from "../../base/random.ts";
import { countSteps, HEADINGS, type Heading } from "../directions.ts";
import { cellAt } from "../maps/terrain.ts";
import { findZone } from "../maps/zones.ts";
import { forcedHeading, resolveStep, TILES } from "../rules.ts";
import { probe, takeStep } from "../step.ts";
import type { Grid, Walker } from "../types.ts";
import type { WanderOrder } from "./types.ts";

/** Tiles of a slide that a wanderer looks along. Conveyors may run in a ring. */
const FORESIGHT = 256;

/** Returns false if there is no step to take. */
export function stepAtRandom(grid: Grid, walker: Walker, order: WanderOrder): boolean {
  // Drawing without replacement gives every open direction the same chance.
  for (let left: number = walker.settings.directions, tried = 0; left > 0; left--) {
    let index = -1;
    for (let skip = Math.floor(nextRandom(order) * left); skip >= 0; skip--) {
      do index++;
      while (tried & (1 << index));
    }
    tried |= 1 << index;
    if (!probe(grid, walker, HEADINGS[index]) || !staysInRange(grid, walker, order, HEADINGS[index])) continue;
    takeStep(grid, walker, HEADINGS[index]);
    return true;
  }
  return false;
}

/** Whether the step that `probe` has just allowed suits a wanderer, and so does any slide that it starts. */
function staysInRange(grid: Grid, walker: Walker, order: WanderOrder, first: Heading): boolean {
  const { terrain, landing } = grid;
  const zone = findZone(grid, order.zone);
  let heading: Heading | undefined = first;
  for (let tiles = 0; tiles < FORESIGHT; tiles++) {
    const { floor, x, y } = landing;
    if (!isInRange(grid, walker, order) || (zone && !zone(x, y, floor.name, floor.area.name))) return false;
    const cell = cellAt(terrain, floor, x, y);
    heading = walker.settings.ignoresTiles ? undefined : forcedHeading(terrain.flags[cell], heading);
    if (!heading && tiles === 0 && !zone) return true;
    if (!heading || !resolveStep(grid, walker, floor, x, y, heading, TILES)) break;
  }
  // Looking ahead has moved `landing`, and so may a zone's function.
  return probe(grid, walker, first);
}

/** Whether `landing` suits a wanderer: no warp, and near home or, if it has been carried off, on the way back. */
function isInRange({ terrain, landing }: Grid, { state, settings }: Walker, { home, radius }: WanderOrder): boolean {
  if (terrain.warps.size > 0 && terrain.warps.has(cellAt(terrain, landing.floor, landing.x, landing.y))) return false;
  const steps = countSteps(settings.directions, landing.x - home.x, landing.y - home.y);
  return steps <= radius || steps < countSteps(settings.directions, state.tile.x - home.x, state.tile.y - home.y);
}
