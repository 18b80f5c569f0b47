import { clamp } from "../../../base/vector.ts";

/**
 * A long job, which yields wherever it can be put aside. No module's scratch records are in use at a yield. It yields
 * the cost of the piece just done, where that is not about 1, as a stage of baking a tile is.
 */
export type Work<Result = void> = Generator<number | undefined, Result, void>;

/** The costs of the small pieces: a pass over a tile's polygons, a look from one place, a relief, and a trial. */
export const JOIN_COST = 0.005;
export const GLANCE_COST = 0.005;
export const LOOK_COST = 0.03;
export const TRIAL_COST = 0.1;
/** One simulated crossing, of which a trial has several. */
export const CROSSING_COST = 0.03;

/** How many tiles are gone through in one piece, where each needs only a look. */
export const TILES_A_STEP = 256;

/** Does all of a job now. */
export function finishWork<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Milliseconds. */
const MIN_SLICE = 4;
const MAX_SLICE = 250;

/** Does a job a little at a time, and lets frames and messages be handled in between. */
export async function finishInSlices<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    const pausedAt = performance.now();
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    // Where frames are slow, the shortest slices would take minutes. So it takes a third of the time.
    const now = performance.now();
    const deadline = now + clamp((now - pausedAt) / 2, MIN_SLICE, MAX_SLICE);
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
  }
}
