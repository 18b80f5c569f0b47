// Samples a clip into a pose, and masks or blends one pose with another.

import { dotQuat } from "../base/pose.ts";
import {
  type Blending,
  createTrack,
  findKey,
  type Moment,
  normalizeRotations,
  sampleTracks,
  type Track,
} from "../base/tracks.ts";
import { readQuat } from "./humanoid/rotations.ts";
import type { Channel } from "./skeleton.ts";

/** A clip's tracks. Exporters key every property of every bone, so most never change, and those are sampled once. */
export interface Sampler {
  readonly base: Float32Array;
  /** Rotations with linear keys, which are nearly all of a clip, and the other tracks. */
  readonly turns: readonly Track[];
  readonly tracks: readonly Track[];
}

/** Keys up to 11° apart are blended in a straight line, which strays by under 0.002°. */
const BLENDING: Blending = { straightSine: 0.1, isSteady: true };

function isConstant({ values, width, interpolation }: Track): boolean {
  for (let i = width; i < values.length; i++) if (values[i] !== values[i - width]) return false;
  return interpolation !== "CUBICSPLINE";
}

/** Adds keys between rotations that are too far apart to blend in a straight line, so that no frame needs trigonometry. */
function splitArcs(track: Track): Track {
  const { times, values } = track;
  const dense = Float32Array.from(
    Array.from(times).flatMap((time, key) => {
      if (key === times.length - 1) return time;
      const cosine = Math.abs(dotQuat(readQuat(values, 4 * key), readQuat(values, 4 * key + 4)));
      const angle = times[key + 1] > time ? Math.acos(Math.min(cosine, 1)) : 0;
      const parts = Math.ceil(angle / (0.99 * BLENDING.straightSine)) || 1;
      return Array.from({ length: parts }, (_, part) => time + ((times[key + 1] - time) * part) / parts);
    }),
  );
  if (dense.length === times.length) return track;
  const rotations = new Float32Array(4 * dense.length);
  for (const [key, time] of dense.entries()) {
    const shifted = [createTrack(track, 4 * key, true)];
    sampleTracks(rotations, shifted, { time }, BLENDING);
    normalizeRotations(rotations, shifted);
  }
  return createTrack({ times: dense, values: rotations }, track.at, true);
}

/** What the tracks do not animate is at rest. */
export function createSampler(rest: Float32Array, tracks: readonly Track[]): Sampler {
  const base = rest.slice();
  samplePose(base, { base: rest, turns: [], tracks }, { time: 0 });
  const moving = tracks.filter((track) => !isConstant(track));
  const isTurn = ({ isRotation, interpolation }: Track): boolean => isRotation && interpolation === "LINEAR";
  return { base, turns: moving.filter(isTurn).map(splitArcs), tracks: moving.filter((track) => !isTurn(track)) };
}

/** Blends and normalises in one pass. Each track has two keys or more. */
function sampleTurns(out: Float32Array, turns: readonly Track[], { time }: Moment): void {
  let from = 0;
  let share = 0;
  for (let i = 0; i < turns.length; i++) {
    const { times, values, at } = turns[i];
    if (i === 0 || times !== turns[i - 1].times) {
      const key = Math.max(0, Math.min(findKey(times, time), times.length - 2));
      from = 4 * key;
      share = time >= times[key + 1] ? 1 : Math.max(0, (time - times[key]) / (times[key + 1] - times[key]));
    }
    const cosine =
      values[from] * values[from + 4] +
      values[from + 1] * values[from + 5] +
      values[from + 2] * values[from + 6] +
      values[from + 3] * values[from + 7];
    const keep = 1 - share;
    const take = cosine < 0 ? -share : share;
    const x = values[from] * keep + values[from + 4] * take;
    const y = values[from + 1] * keep + values[from + 5] * take;
    const z = values[from + 2] * keep + values[from + 6] * take;
    const w = values[from + 3] * keep + values[from + 7] * take;
    const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1);
    out[at] = x * scale;
    out[at + 1] = y * scale;
    out[at + 2] = z * scale;
    out[at + 3] = w * scale;
  }
}

export function samplePose(out: Float32Array, { base, turns, tracks }: Sampler, moment: Moment): void {
  out.set(base);
  sampleTurns(out, turns, moment);
  sampleTracks(out, tracks, moment, BLENDING);
  normalizeRotations(out, tracks);
}

/** Replaces the channels of `out` that a mask lists. */
export function maskPose(out: Float32Array, layer: Float32Array, mask: readonly Channel[]): void {
  for (let i = 0; i < mask.length; i++) {
    const { at, size } = mask[i];
    for (let part = at; part < at + size; part++) out[part] = layer[part];
  }
}

/** Takes the channels of `out` that a mask lists a share of the way to another pose. Rotations go the shorter way round. */
export function blendPose(
  out: Float32Array,
  other: Float32Array,
  mask: readonly Channel[],
  { share }: { readonly share: number },
): void {
  for (let i = 0; i < mask.length; i++) {
    const { path, at, size } = mask[i];
    const end = at + size;
    let cosine = 0;
    for (let part = at; path === "rotation" && part < end; part++) cosine += out[part] * other[part];
    let square = 0;
    for (let part = at; part < end; part++) {
      out[part] += ((cosine < 0 ? -other[part] : other[part]) - out[part]) * share;
      square += out[part] * out[part];
    }
    for (let part = at; path === "rotation" && part < end; part++) out[part] /= Math.sqrt(square);
  }
}
