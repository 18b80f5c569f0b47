// Starts again the searches that are spread over frames, once what they have seen is out of date.
import type { Area } from "../maps/terrain.ts";
import type { Grid, Walker } from "../types.ts";

/** Each new start goes twice as fast, so that a search ends however often the map changes. */
export function restartSearch({ state: { order } }: Walker): void {
  if (order?.kind !== "route" || !order.search || order.search.frames === 0) return;
  order.search.frames = 0;
  order.search.tiles = Math.min(2 * order.search.tiles, order.maxTiles);
}

export function restartSearches({ longSearches }: Grid, area: Area): void {
  for (const walker of longSearches.keys()) if (walker.floor.area === area) restartSearch(walker);
}
