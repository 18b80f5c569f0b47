import { type Accumulator, readFrame, takeTicks } from "../base/accumulator.ts";

/** A world's frames. What it owes is counted in ticks. */
export interface Clock extends Accumulator {
  /** How far from the last tick but one to the last a frame should be drawn, from 0 to 1. */
  blend: number;
  /** A frame is being run, so its ticks add to one batch of events. */
  isRunning: boolean;
}

/** Seconds. The rest of a longer frame is dropped, so that a pause is not followed by a rush. */
export const MAX_FRAME = 0.25;
/** Ticks. */
const ROUNDING = 1e-6;

export function createClock(): Clock {
  return { owed: 0, blend: 1, isRunning: false, longFrames: 0 };
}

/** Adds a frame, and returns how many ticks are due. */
export function countTicks(caller: string, clock: Clock, seconds: number, tickRate: number): number {
  clock.owed += Math.min(readFrame(caller, clock, seconds) * tickRate, Math.max(1, Math.floor(MAX_FRAME * tickRate)));
  return takeTicks(clock, 1, ROUNDING);
}
