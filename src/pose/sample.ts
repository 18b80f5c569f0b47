// Samples a clip into a pose, and lays part of one pose over another.

import { type Blending, normalizeRotations, sampleTracks, type Track } from "../base/tracks.ts";
import type { Channel } from "./skeleton.ts";

/** A clip's tracks. Exporters key every property of every bone, so most never change, and those are sampled once. */
export interface Sampler {
  readonly base: Float32Array;
  readonly tracks: readonly Track[];
}

/** Keys up to 11° apart are blended in a straight line, which strays by under 0.002°. */
const BLENDING: Blending = { straightSine: 0.1, isSteady: true };

function isConstant({ values, width, interpolation }: Track): boolean {
  for (let i = width; i < values.length; i++) if (values[i] !== values[i - width]) return false;
  return interpolation !== "CUBICSPLINE";
}

/** What the tracks do not animate is at rest. */
export function createSampler(rest: Float32Array, tracks: readonly Track[]): Sampler {
  const base = rest.slice();
  samplePose(base, { base: rest, tracks }, { time: 0 });
  return { base, tracks: tracks.filter((track) => !isConstant(track)) };
}

export function samplePose(out: Float32Array, { base, tracks }: Sampler, { time }: { readonly time: number }): void {
  out.set(base);
  sampleTracks(out, tracks, time, BLENDING);
  normalizeRotations(out, tracks);
}

/** Replaces the channels of `out` that a mask lists. */
export function maskPose(out: Float32Array, layer: Float32Array, mask: readonly Channel[]): void {
  for (let i = 0; i < mask.length; i++) {
    const { at, size } = mask[i];
    for (let part = at; part < at + size; part++) out[part] = layer[part];
  }
}
