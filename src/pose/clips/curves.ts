// The shapes in time from which the built-in clips are made.
import { smoothStep } from "../../base/tracks.ts";
import { TURN } from "../../base/trig.ts";
import { clamp } from "../../base/vector.ts";

/** A cosine of so many turns. */
export function wave(turns: number): number {
  return Math.cos(TURN * turns);
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Eases from 0 to 1 as `t` goes from `start` to `end`. */
export function ease(t: number, start: number, end: number): number {
  return smoothStep(clamp((t - start) / (end - start), 0, 1));
}

/** Eases up to 1 by `rise`, and back down from `fall`. */
export function hold(t: number, rise: number, fall: number): number {
  return ease(t, 0, rise) * (1 - ease(t, fall, 1));
}

/** A Catmull-Rom spline through values at even steps of `t`, from 0 to 1. */
export function spline(t: number, values: readonly number[]): number {
  const last = values.length - 1;
  const key = Math.min(Math.floor(t * last), last - 1);
  const s = t * last - key;
  const b = values[key];
  const c = values[key + 1];
  // It leaves and arrives at full speed, as a foot does that must not scuff the floor.
  const a = key > 0 ? values[key - 1] : 2 * b - c;
  const d = key + 1 < last ? values[key + 2] : 2 * c - b;
  return b + (s * (c - a + s * (2 * a - 5 * b + 4 * c - d + s * (3 * (b - c) + d - a)))) / 2;
}
