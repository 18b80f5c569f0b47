// Turns frames of any length into whole ticks, and carries over what is left.

import { show } from "./check.ts";

export interface Accumulator {
  /** Time that has passed and not yet been run. Between frames it is less than a tick. */
  owed: number;
  /** How many frames in a row have been so long that they may be in milliseconds. */
  longFrames: number;
}

/** Seconds. A browser stamps its first frame earlier than a time read just before it, so a little under 0 is 0. */
const MAX_EARLY = 1;
const SUSPECT_FRAMES = 10;

/** The seconds of a frame that a game gave, checked. It warns once if many in a row are over `longest`. */
export function readFrame(caller: string, accumulator: Accumulator, seconds: number, longest = 1): number {
  if (!(seconds > -MAX_EARLY && seconds < Infinity)) {
    throw new RangeError(
      `${caller}: seconds must be a finite number, 0 or more, got ${show(seconds)}. Pass the time since the last frame.`,
    );
  }
  if (accumulator.longFrames < SUSPECT_FRAMES) {
    accumulator.longFrames = seconds > longest ? accumulator.longFrames + 1 : 0;
    if (accumulator.longFrames === SUSPECT_FRAMES) {
      console.warn(
        `${caller}: ${SUSPECT_FRAMES} frames in a row lasted over a second. If ${seconds} is in milliseconds, divide it by 1000.`,
      );
    }
  }
  return Math.max(0, seconds);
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
