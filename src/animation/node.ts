import { checkRange, checkVec3, show } from "../base/check.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { copyVec3, isZeroVec3, type Vec3, vec3 } from "../base/vector.ts";
import { type Clip, type ClipMarker, checkClip, checkFinite, HUGE } from "./clip.ts";

/** How to play a clip. */
export interface PlayOptions {
  /** Clip seconds per second. A negative rate plays from `to` back to `from`. Default 1. */
  rate?: number;
  /** The clip seconds at which the part to play starts. Default 0. */
  from?: number;
  /** The clip seconds at which it ends. Default: the clip's duration. */
  to?: number;
  /** The part to play as first and last frame, in place of `from` and `to`. */
  frames?: readonly [low: number, high: number];
  /** Frames a second. Default 30. */
  fps?: number;
  /** Comes back with its `done` or `cancelled` event. Default: none. */
  tag?: string | number;
  /** Metres per clip second, added to its root motion. Default: none. */
  velocity?: Readonly<Vec3>;
  /** Radians per clip second, added to its root motion. Default 0. */
  turnRate?: number;
}

/** A checked part of a clip, ready to play. */
export interface Node {
  readonly clip: Clip;
  readonly from: number;
  readonly to: number;
  rate: number;
  readonly fps: number;
  readonly tag: string | number | null;
  readonly velocity: Vec3;
  readonly turnRate: number;
  readonly hasRootMotion: boolean;
  /** The markers that fire in each direction, in the order that they are met. */
  readonly forward: readonly Required<ClipMarker>[];
  readonly backward: readonly Required<ClipMarker>[];
}

const PLAY_OPTIONS = {
  rate: { default: 1, check: checkFinite, aka: "(playback)?Speed|(time|speed)Scale|play(back)?Rate" },
  from: { aka: "start(Time|At)?", hint: "It is in seconds of the clip." },
  to: { aka: "end(Time|At)?", hint: "It is in seconds of the clip." },
  frames: { aka: "(start|end)Frame|frameRange", hint: "It is [first, last]." },
  fps: { default: 30, range: [1 / HUGE, HUGE], aka: "frameRate|framesPerSecond" },
  tag: {},
  velocity: { default: vec3(), check: checkVec3 },
  turnRate: { default: 0, check: checkFinite, aka: "turnSpeed|angularVelocity" },
  loop: { aka: "repeat|looping|isLooping|(loop|wrap)Mode|repetitions", hint: "It is true or false." },
} satisfies OptionTable<PlayOptions & { loop?: boolean }>;

/** A frame's start, divided by the frame rate and multiplied again, may round to just under a whole number. */
const FRAME_ROUNDING = 1e-9;
/** Seconds by which a sum of inexact steps, as ten of 0.1, may fall short of the time that it means. */
export const TIME_ROUNDING = 1e-10;

function listMarkers({ markers = [] }: Clip, direction: number): Required<ClipMarker>[] {
  return markers
    .filter((marker) => (marker.direction ?? 0) * direction >= 0)
    .map(({ name, time }) => ({ name, time, direction }))
    .sort((a, b) => (a.time - b.time) * direction);
}

export function createNode(caller: string, clip: Clip, options: PlayOptions, usesRoot = true): Node {
  checkClip(caller, clip);
  const of = `${caller}: clip ${show(clip.name)}`;
  const { rate, frames, fps, tag = null, velocity, turnRate } = readOptions(of, options, PLAY_OPTIONS);
  const from = frames ? frames[0] / fps : (options.from ?? 0);
  const to = frames ? (frames[1] + 1) / fps : (options.to ?? clip.duration);
  // The last frame is shown for a frame's time after the last key.
  const latest = frames ? clip.duration + (1 + FRAME_ROUNDING) / fps : clip.duration;
  return {
    clip,
    from: checkRange(`${of}: from`, from, 0, clip.duration, "It is in seconds of the clip."),
    to: checkRange(`${of}: to`, to, from, latest, "To play in reverse, give a negative rate."),
    rate,
    fps,
    tag,
    velocity: copyVec3(vec3(), velocity),
    turnRate,
    hasRootMotion: usesRoot && (clip.root !== undefined || turnRate !== 0 || !isZeroVec3(velocity)),
    forward: listMarkers(clip, 1),
    backward: listMarkers(clip, -1),
  };
}

/** The frame shown at a clip time, which is never outside the node's own. Between two, it is the one being entered. */
export function findFrame({ from, to, fps, rate }: Node, time: number): number {
  const first = Math.floor(from * fps + FRAME_ROUNDING);
  const last = Math.ceil(to * fps - FRAME_ROUNDING) - 1;
  return Math.max(first, Math.min(Math.floor((time + (rate < 0 ? -TIME_ROUNDING : TIME_ROUNDING)) * fps), last));
}
