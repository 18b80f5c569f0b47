// Reads animation channels at any time, as glTF defines them.

import { compose, type Matrix } from "../../base/matrix.ts";
import { normalizeQuat } from "../../base/pose.ts";
import { atan2, sin } from "../../base/trig.ts";
import { spellOutTurns } from "../../world/moving/full-turns.ts";
import type { Channel, NodeAnimation } from "../scene/nodes.ts";

/** Below this sine of the angle between two rotations, a straight blend is as good. */
const MIN_SINE = 1e-6;

/** Turns at an even rate, the shorter way round. Rotations are x, y, z and w. */
export function slerp(from: readonly number[], to: readonly number[], share: number): number[] {
  const cosine = from.reduce((sum, value, at) => sum + value * to[at], 0);
  const sine = Math.sqrt(Math.max(0, 1 - cosine * cosine));
  const angle = atan2(sine, Math.abs(cosine));
  const keep = sine > MIN_SINE ? sin((1 - share) * angle) / sine : 1 - share;
  const take = (sine > MIN_SINE ? sin(share * angle) / sine : share) * (cosine < 0 ? -1 : 1);
  return from.map((value, at) => value * keep + to[at] * take);
}

/** The last key at or before `time`, or -1. */
function findKey(times: Float32Array, time: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function smoothStep(share: number): number {
  return share * share * (3 - 2 * share);
}

/** The time that a channel has reached if it slows to a halt at each of the stops. */
function easeTime(stops: Float32Array, time: number): number {
  const key = findKey(stops, time);
  if (key < 0 || key === stops.length - 1) return time;
  const span = stops[key + 1] - stops[key];
  return stops[key] + span * smoothStep((time - stops[key]) / span);
}

function sampleChannel({ times, values, interpolation, stops }: Channel, seconds: number): number[] {
  const time = stops ? easeTime(stops, seconds) : seconds;
  const isCubic = interpolation === "CUBICSPLINE";
  const width = values.length / times.length / (isCubic ? 3 : 1);
  const element = (at: number): number[] => [...values.subarray(at * width, (at + 1) * width)];
  const valueAt = (key: number): number[] => element(isCubic ? 3 * key + 1 : key);
  const key = findKey(times, time);
  const from = valueAt(Math.max(0, key));
  if (key < 0 || key === times.length - 1 || interpolation === "STEP") return from;

  const to = valueAt(key + 1);
  const span = times[key + 1] - times[key];
  const share = (time - times[key]) / span;
  if (!isCubic) return width === 4 ? slerp(from, to, share) : from.map((value, at) => value + (to[at] - value) * share);
  const leaving = element(3 * key + 2);
  const arriving = element(3 * key + 3);
  const left = 1 - share;
  const ease = smoothStep(share);
  return from.map(
    (value, at) => value + (to[at] - value) * ease + span * share * left * (left * leaving[at] - share * arriving[at]),
  );
}

/** A node's transform within its parent, `seconds` after its looping clip began. */
export function sampleAnimation({ duration, channels, rest }: NodeAnimation, seconds: number): Matrix {
  const time = duration > 0 ? seconds % duration : 0;
  const [translation, rotation, scale] = (["translation", "rotation", "scale"] as const).map((property) => {
    const channel = channels[property];
    return channel ? sampleChannel(channel, time) : rest[property];
  });
  return compose(translation, rotation, scale);
}

/** A rotation channel that makes the full turns that its keys stand for. `isUnclear` is as for `spellOutTurns`. */
export function withFullTurns(channel: Channel): { channel: Channel; isUnclear: boolean } {
  const { times, values, interpolation } = channel;
  const isCubic = interpolation === "CUBICSPLINE";
  // Tangents say for themselves which way a curve goes.
  const hasTangents = isCubic && values.some((value, at) => Math.floor(at / 4) % 3 !== 1 && Math.abs(value) > MIN_SINE);
  if (interpolation === "STEP" || hasTangents) return { channel, isUnclear: false };

  const given = Array.from(times, (time, key) => {
    const [x, y, z, w] = values.subarray(4 * (isCubic ? 3 * key + 1 : key));
    const rotation = { x, y, z, w };
    normalizeQuat(rotation);
    return { time, rotation };
  });
  const { keys, isUnclear } = spellOutTurns(given);
  if (keys.length === given.length) return { channel, isUnclear };
  const turning: Channel = {
    times: Float32Array.from(keys, ({ time }) => time),
    values: Float32Array.from(keys.flatMap(({ rotation: { x, y, z, w } }) => [x, y, z, w])),
    interpolation: "LINEAR",
    stops: isCubic ? times : undefined,
  };
  return { channel: turning, isUnclear };
}
