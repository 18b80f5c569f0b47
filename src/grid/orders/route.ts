// Finds the path that a route takes: to its target, to an alternative, or round somebody in its way.
import { planPath, type Query, type TilePath } from "../paths/path.ts";
import { searchOneFrame } from "../paths/spread.ts";
import type { Grid, Walker } from "../types.ts";
import type { RouteOrder } from "./types.ts";

/** Steps along a path at which a detour joins it again. */
const DETOUR = 8;

function createQuery(order: RouteOrder, nearest: boolean): Query {
  const { within, maxTiles, maxCost, zone, ignoreLayers, ifBlocked } = order;
  return { within, maxTiles, maxCost, zone, ignoreLayers, nearest, ignoreWalkers: ifBlocked === "wait" };
}

/** Tries the target, each alternative, and only then the nearest tile. Returns null while a search has further to go. */
export function findRoute(grid: Grid, walker: Walker, order: RouteOrder, maySpread: boolean): TilePath | null {
  const { alternatives } = order;
  const mayFallShort = order.ifNoPath === "nearest";
  const last = alternatives.length + (mayFallShort && alternatives.length > 0 ? 1 : 0);
  for (let attempt = order.search?.attempt ?? 0; ; attempt++) {
    const isAlternative = attempt > 0 && attempt <= alternatives.length;
    const target = isAlternative ? alternatives[attempt - 1] : order.target;
    const query = createQuery(order, mayFallShort && attempt === last);
    const path =
      maySpread && order.tilesPerFrame !== null
        ? searchOneFrame(grid, walker, order, target, query, attempt)
        : planPath(grid, walker, target, query);
    order.alternative = isAlternative ? attempt - 1 : null;
    if (!path || path.result === "found" || attempt >= last) return path;
  }
}

/** Replaces the next few steps of a path, if one frame's search finds another way. */
export function takeDetour(grid: Grid, walker: Walker, order: RouteOrder): boolean {
  const { path, next } = order;
  const join = Math.min(next + DETOUR, path.length - 1);
  const query = { ...createQuery(order, false), within: 0, maxTiles: order.tilesPerFrame as number };
  const { steps } = planPath(grid, walker, path[join], query);
  if (steps.length > 0) path.splice(next, join + 1 - next, ...steps);
  return steps.length > 0;
}
