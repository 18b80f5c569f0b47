// Turns frames of any length into whole ticks, and carries over what is left.

import { show } from "./check.ts";

export interface Accumulator {
  /** Time that has passed and not yet been run. Between frames it is less than a tick. */
  owed: number;
}

/** Seconds. A browser stamps its first frame earlier than a time read just before it, so a little under 0 is 0. */
const MAX_EARLY = 1;

/** The seconds of a frame that a game gave, checked. */
export function readFrame(caller: string, seconds: number): number {
  if (seconds > -MAX_EARLY && seconds < Infinity) return Math.max(0, seconds);
  throw new RangeError(
    `${caller}: seconds must be a finite number, 0 or more, got ${show(seconds)}. Pass the time since the last frame.`,
  );
}

/**
 * Takes the whole ticks out of what is owed, and returns how many. One that lacks no more than `rounding` counts, so
 * that frames of 1/60 s each run one tick of 1/60 s. Both are in the unit of `owed`.
 */
export function takeTicks(accumulator: Accumulator, tickLength: number, rounding: number): number {
  const ticks = Math.floor((accumulator.owed + rounding) / tickLength);
  accumulator.owed -= ticks * tickLength;
  return ticks;
}
