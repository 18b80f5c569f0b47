// Samples keyframed tracks as glTF defines them, into an array that the caller owns.

import { createArc, weighArc } from "./slerp.ts";

export type Interpolation = "LINEAR" | "STEP" | "CUBICSPLINE";

export interface Keys {
  /** Seconds, never falling. There is at least one. */
  readonly times: ArrayLike<number>;
  /** A value for each time or, when cubic, an in-tangent, a value and an out-tangent. */
  readonly values: ArrayLike<number>;
  readonly interpolation?: Interpolation;
}

/** Keys, and where their value goes in a pose. */
export interface Track extends Required<Keys> {
  readonly at: number;
  /** Numbers in a value. */
  readonly width: number;
  /** Its values are quaternions. */
  readonly isRotation: boolean;
}

/** How to blend linear keys. Saves name levels and motions by hashes of what was sampled, so callers keep to their own. */
export interface Blending {
  /** As in `Arc`. With 1, no rotation follows its arc. */
  readonly straightSine: number;
  /** Between equal keys a value keeps its bits, where a weighted sum would stir in the last. */
  readonly isSteady: boolean;
}

/** It is a record because V8 allocates for a fractional number that crosses a call. */
export interface Moment {
  readonly time: number;
}

type Floats = Float32Array | Float64Array;

/** Makes every track, so that all share one hidden class. */
export function createTrack({ times, values, interpolation = "LINEAR" }: Keys, at: number, isRotation: boolean): Track {
  const width = values.length / times.length / (interpolation === "CUBICSPLINE" ? 3 : 1);
  return { times, values, interpolation, at, width, isRotation };
}

/** The last key at or before `time`, or -1. */
export function findKey(times: ArrayLike<number>, time: number): number {
  let low = 0;
  for (let high = times.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Eases a share from 0 to 1 in and out. */
export function smoothStep(share: number): number {
  return share * share * (3 - 2 * share);
}

/** The key that the time has passed, and the way to the next. With no seconds to that, the key is held. */
const span = { key: 0, seconds: 0.5, share: 0.5 };
const arc = /* @__PURE__ */ createArc();

function holdKey(out: Floats, { values, interpolation, at, width }: Track): void {
  const from = width * (interpolation === "CUBICSPLINE" ? 3 * span.key + 1 : span.key);
  for (let i = 0; i < width; i++) out[at + i] = values[from + i];
}

function blendSteadily(out: Floats, { values, at, width }: Track): void {
  const { key, share } = span;
  for (let i = 0, from = width * key; i < width; i++, from++) {
    out[at + i] = values[from] + (values[from + width] - values[from]) * share;
  }
}

function blendWeighted(out: Floats, { values, at, width, isRotation }: Track): void {
  const a = width * span.key;
  const b = a + width;
  arc.share = span.share;
  arc.cosine = isRotation
    ? values[a] * values[b] +
      values[a + 1] * values[b + 1] +
      values[a + 2] * values[b + 2] +
      values[a + 3] * values[b + 3]
    : 1;
  weighArc(arc);
  for (let i = 0; i < width; i++) out[at + i] = values[a + i] * arc.keep + values[b + i] * arc.take;
}

function blendCubic(out: Floats, { values, at, width }: Track): void {
  const { key, seconds, share } = span;
  const left = 1 - share;
  const ease = smoothStep(share);
  for (let i = 0, from = width * (3 * key + 1); i < width; i++, from++) {
    const leaving = values[from + width];
    const arriving = values[from + 2 * width];
    const change = values[from + 3 * width] - values[from];
    out[at + i] = values[from] + change * ease + seconds * share * left * (left * leaving - share * arriving);
  }
}

/**
 * Writes the value that each track has at a time. Before its first key and after its last, it holds that key.
 * Rotations are left for the caller to normalise.
 */
export function sampleTracks(out: Floats, tracks: readonly Track[], { time }: Moment, blending: Blending): void {
  arc.straightSine = blending.straightSine;
  for (let i = 0; i < tracks.length; i++) {
    const track = tracks[i];
    const { times, interpolation } = track;
    // Most of a clip's tracks share one array of times.
    if (i === 0 || times !== tracks[i - 1].times) {
      const key = findKey(times, time);
      const isBetween = key >= 0 && key < times.length - 1;
      span.key = Math.max(0, key);
      span.seconds = isBetween ? times[key + 1] - times[key] : 0;
      span.share = isBetween ? (time - times[key]) / span.seconds : 0;
    }
    if (span.seconds === 0 || interpolation === "STEP") holdKey(out, track);
    else if (interpolation === "CUBICSPLINE") blendCubic(out, track);
    else if (blending.isSteady && !track.isRotation) blendSteadily(out, track);
    else blendWeighted(out, track);
  }
}

/** Brings the rotations that tracks have written to unit length. */
export function normalizeRotations(pose: Floats, tracks: readonly Track[]): void {
  for (let i = 0; i < tracks.length; i++) {
    const { at, isRotation } = tracks[i];
    if (!isRotation) continue;
    let square = 0;
    for (let part = at; part < at + 4; part++) square += pose[part] * pose[part];
    const scale = square > 0 ? 1 / Math.sqrt(square) : 1;
    for (let part = at; part < at + 4; part++) pose[part] *= scale;
  }
}
