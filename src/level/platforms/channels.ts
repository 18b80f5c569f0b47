// Where a node's animation puts it at any time.

import { compose, type Matrix } from "../../base/matrix.ts";
import { normalizeQuat } from "../../base/pose.ts";
import { MIN_SINE } from "../../base/slerp.ts";
import { type Blending, createTrack, findKey, sampleTracks, smoothStep } from "../../base/tracks.ts";
import { spellOutTurns } from "../../world/moving/full-turns.ts";
import type { Channel, NodeAnimation } from "../scene/nodes.ts";

const BLENDING: Blending = { straightSine: MIN_SINE, isSteady: true };

/** The time that a channel has reached if it slows to a halt at each of the stops. */
function easeTime(stops: Float32Array, time: number): number {
  const key = findKey(stops, time);
  if (key < 0 || key === stops.length - 1) return time;
  const span = stops[key + 1] - stops[key];
  return stops[key] + span * smoothStep((time - stops[key]) / span);
}

function sampleChannel(channel: Channel, isRotation: boolean, seconds: number): Float64Array {
  const track = createTrack(channel, 0, isRotation);
  const value = new Float64Array(track.width);
  sampleTracks(value, [track], { time: channel.stops ? easeTime(channel.stops, seconds) : seconds }, BLENDING);
  return value;
}

/** A node's transform within its parent, `seconds` after its looping clip began. */
export function sampleAnimation({ duration, channels, rest }: NodeAnimation, seconds: number): Matrix {
  const time = duration > 0 ? seconds % duration : 0;
  const [translation, rotation, scale] = (["translation", "rotation", "scale"] as const).map((property) => {
    const channel = channels[property];
    return channel ? sampleChannel(channel, property === "rotation", time) : rest[property];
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
