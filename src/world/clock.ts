import { show } from "../base/check.ts";

/** Turns frames of any length into whole ticks. */
export interface Clock {
  /** Ticks of time that have passed and not yet been run: under 1 between frames. */
  owed: number;
  /** How far from the last tick but one to the last a frame should be drawn, from 0 to 1. */
  blend: number;
  /** A frame is being run, so its ticks add to one batch of events. */
  isRunning: boolean;
  longFrames: number;
}

/** Seconds. The rest of a longer frame is dropped, so that a pause is not followed by a rush. */
export const MAX_FRAME = 0.25;
/** Frames of 1/60 s must each run one tick of 1/60 s, whichever way they round. */
const ROUNDING = 1e-6;
/** Seconds. A browser stamps its first frame earlier than a time read just before it, so a little under 0 is 0. */
const MAX_EARLY = 1;
const SUSPECT_FRAME = 1;
const SUSPECT_FRAMES = 10;

export function createClock(): Clock {
  return { owed: 0, blend: 1, isRunning: false, longFrames: 0 };
}

function watchUnits(caller: string, clock: Clock, seconds: number): void {
  if (clock.longFrames >= SUSPECT_FRAMES) return;
  clock.longFrames = seconds > SUSPECT_FRAME ? clock.longFrames + 1 : 0;
  if (clock.longFrames < SUSPECT_FRAMES) return;
  console.warn(
    `${caller}: ${SUSPECT_FRAMES} frames in a row lasted over a second. If ${seconds} is in milliseconds, divide it by 1000.`,
  );
}

/** Adds a frame, and returns how many ticks are due. */
export function countTicks(caller: string, clock: Clock, seconds: number, tickRate: number): number {
  if (!(seconds > -MAX_EARLY && seconds < Infinity)) {
    throw new RangeError(
      `${caller}: seconds must be a finite number, 0 or more, got ${show(seconds)}. Pass the time since the last frame.`,
    );
  }
  watchUnits(caller, clock, seconds);
  clock.owed += Math.min(Math.max(0, seconds) * tickRate, Math.max(1, Math.floor(MAX_FRAME * tickRate)));
  const ticks = Math.floor(clock.owed + ROUNDING);
  clock.owed -= ticks;
  return ticks;
}
