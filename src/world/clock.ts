import { type Accumulator, readFrame, takeTicks } from "../base/accumulator.ts";

/** A world's frames. What it owes is counted in ticks. */
export interface Clock extends Accumulator {
  /** How far from the last tick but one to the last a frame should be drawn, from 0 to 1. */
  blend: number;
  /** A frame is being run, so its ticks add to one batch of events. */
  isRunning: boolean;
  longFrames: number;
}

/** Seconds. The rest of a longer frame is dropped, so that a pause is not followed by a rush. */
export const MAX_FRAME = 0.25;
/** Ticks. */
const ROUNDING = 1e-6;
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
  clock.owed += Math.min(readFrame(caller, seconds) * tickRate, Math.max(1, Math.floor(MAX_FRAME * tickRate)));
  watchUnits(caller, clock, seconds);
  return takeTicks(clock, 1, ROUNDING);
}
