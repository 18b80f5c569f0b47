// Keeps loaded what each walker may see, so that a game can draw and ask about it whenever the grid is not waiting.
import type { Grid, GridEvent } from "../../types.ts";
import type { Rectangle } from "../map.ts";
import type { Area } from "../terrain.ts";
import { needParts, sweepParts } from "./parts.ts";
import type { Streaming } from "./stream.ts";
import { NotLoadedError } from "./waiting.ts";

/** Seconds. */
const SWEEP_INTERVAL = 0.25;
/** Tiles beyond the view within which maps are loaded ahead of a walker. */
const LEAD = 16;

/** Looks now and then, and after any jump. It sets `grid.waiting` if a map that is in view has not arrived. */
export function loadViews(grid: Grid, seconds: number): void {
  const hasJumped = grid.pending.some(isJump);
  for (const area of grid.streamed) {
    const stream = area.stream as Streaming;
    stream.untilSweep -= seconds;
    const isDue = stream.untilSweep <= 0;
    if (!isDue && !hasJumped && !stream.isBehind) continue;
    if (isDue) stream.untilSweep = SWEEP_INTERVAL;
    sweepParts(stream.parts, listViews(grid, area, LEAD), isDue && !grid.waiting);
    stream.isBehind = true;
    try {
      for (const view of listViews(grid, area, 0)) needParts(stream.parts, view);
      stream.isBehind = false;
    } catch (error) {
      if (!(error instanceof NotLoadedError)) throw error;
      grid.waiting ??= error.arrival;
    }
  }
}

/** For when walkers have been moved with no event. */
export function forgetViews({ streamed }: Grid): void {
  for (const { stream } of streamed) (stream as Streaming).isBehind = true;
}

function isJump({ type }: GridEvent): boolean {
  return type === "warped" || type === "added";
}

/** A walker may be at any edge of the view. */
function listViews({ walkers, settings: { view } }: Grid, area: Area, margin: number): Rectangle[] {
  const [across, down] = [view.width + margin, view.height + margin];
  return walkers
    .filter(({ floor }) => floor.area === area)
    .map(({ state: { tile } }) => ({ x: tile.x - across, y: tile.y - down, width: 2 * across, height: 2 * down }));
}
