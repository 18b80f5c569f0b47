// A search that looks at some tiles in each frame. An order holds only how many frames it has had: the work itself is a
// cache, which is made again after a restore. So the search must not depend on anything that changes while it runs. It
// ignores walkers, and starts again when a tile changes.
import { placeOf } from "../maps/places.ts";
import { NOWHERE } from "../maps/terrain.ts";
import type { RouteOrder } from "../orders/types.ts";
import type { Grid, Place, Walker } from "../types.ts";
import type { Goal } from "./goal.ts";
import { createGoal, planPath, pursue, type Query, readPath, type TilePath, widen } from "./path.ts";
import { createSearch, type Outcome, resumeSearch, type Search } from "./search.ts";

/** The work of a search so far. */
export interface LongSearch {
  search: Search;
  goal: Goal;
  frames: number;
}

/** Gives a route's search one more frame, or starts it. Returns null while it has further to go. */
export function searchOneFrame(
  grid: Grid,
  walker: Walker,
  order: RouteOrder,
  target: Place,
  query: Query,
  attempt: number,
): TilePath | null {
  const { x, y, layer } = placeOf(walker);
  const { search: progress } = order;
  if (!progress || progress.from.x !== x || progress.from.y !== y || progress.from.layer !== layer) {
    // Most searches end in their first frame, and so can mind walkers and need no arrays of their own.
    const tiles = order.tilesPerFrame as number;
    grid.search.next = NOWHERE;
    const path = planPath(grid, walker, target, { ...query, maxTiles: Math.min(tiles, query.maxTiles) });
    const isDone = grid.search.next === NOWHERE || tiles >= query.maxTiles;
    order.search = isDone ? null : { from: { x, y, layer }, attempt, frames: 0, tiles };
    if (isDone) grid.longSearches.delete(walker);
    else grid.longSearches.set(walker, null);
    return isDone ? path : null;
  }

  const cached = progress.frames > 0 ? grid.longSearches.get(walker) : null;
  const goal = cached?.goal ?? createGoal(grid, walker, target, { ...query, ignoreWalkers: true });
  if (!goal) return planPath(grid, walker, target, query);
  const work = cached ?? { search: createSearch(), goal, frames: 0 };
  let outcome: Outcome | "refused" | null = null;
  // Work that is broken off to wait for a map is done again.
  grid.longSearches.set(walker, null);
  while (outcome === null && work.frames <= progress.frames) outcome = runFrame(work, query, progress.tiles);
  progress.frames++;
  if (outcome === null) {
    grid.longSearches.set(walker, work);
    return null;
  }
  order.search = null;
  grid.longSearches.delete(walker);
  return readPath(work.search, goal, query, outcome);
}

function runFrame(work: LongSearch, { nearest, maxTiles }: Query, tiles: number): Outcome | "refused" | null {
  const { search, goal } = work;
  const isFirst = work.frames++ === 0;
  goal.maxTiles = Math.min((isFirst ? 0 : search.looked) + tiles, maxTiles);
  let outcome = isFirst ? pursue(search, goal, nearest) : resumeSearch(search, goal);
  while (nearest && outcome === "sealed") {
    goal.maxTiles = Math.min(tiles, maxTiles);
    outcome = widen(search, goal);
  }
  return search.next !== NOWHERE && goal.maxTiles < maxTiles ? null : outcome;
}
