// Inertialization: at a change of clip, the gap from the new pose to the one on screen is kept, and dies away.
// Unlike a cross-fade it samples one clip, keeps each joint's speed, and can be interrupted at any moment.

import { multiplyQuat, type Quat } from "../base/pose.ts";
import type { Channel } from "./skeleton.ts";
import { invertQuat, quat } from "./turns.ts";

export interface Inertia {
  readonly channels: readonly Channel[];
  /** The poses of the last frame and the one before it, and the seconds between them. */
  last: Float32Array;
  beforeLast: Float32Array;
  interval: number;
  /** Laid out as a pose. A rotation's gap is its axis times the tangent of a quarter of its angle. */
  readonly gaps: Float32Array;
  readonly speeds: Float32Array;
  /** Seconds since the change, and for which its gaps last. */
  elapsed: number;
  duration: number;
}

/** About 20 radians a second. Anything faster was a jump between keys, which must not be carried on. */
const MAX_TURN_SPEED = 5;

const turn = quat();
const other = quat();

export function createInertia(pose: Float32Array, channels: readonly Channel[]): Inertia {
  const [gaps, speeds] = [new Float32Array(pose.length), new Float32Array(pose.length)];
  return { channels, last: pose.slice(), beforeLast: pose.slice(), interval: 0, gaps, speeds, elapsed: 0, duration: 0 };
}

function readQuat(out: Quat, pose: Float32Array, at: number): Quat {
  out.x = pose[at];
  out.y = pose[at + 1];
  out.z = pose[at + 2];
  out.w = pose[at + 3];
  return out;
}

function measureGaps(out: Float32Array, shown: Float32Array, wanted: Float32Array, channels: readonly Channel[]): void {
  for (let i = 0; i < channels.length; i++) {
    const { path, at, size } = channels[i];
    if (path !== "rotation") {
      for (let part = at; part < at + size; part++) out[part] = shown[part] - wanted[part];
      continue;
    }
    multiplyQuat(turn, readQuat(turn, shown, at), invertQuat(other, readQuat(other, wanted, at)));
    const scale = 1 / (turn.w < 0 ? turn.w - 1 : turn.w + 1);
    out[at] = turn.x * scale;
    out[at + 1] = turn.y * scale;
    out[at + 2] = turn.z * scale;
  }
}

/** Begins a change. The two poses are those that the new clip would have had in the last two frames. */
export function beginTransition(inertia: Inertia, last: Float32Array, beforeLast: Float32Array): void {
  const { channels, gaps, speeds, interval } = inertia;
  measureGaps(gaps, inertia.last, last, channels);
  measureGaps(speeds, inertia.beforeLast, beforeLast, channels);
  for (let i = 0; i < channels.length; i++) {
    const { path, at, size } = channels[i];
    const hasMomentum = interval > 0 && (path === "rotation" || path === "translation");
    for (let part = at; part < at + size; part++) {
      const speed = hasMomentum ? (gaps[part] - speeds[part]) / interval : 0;
      speeds[part] = path === "rotation" && Math.abs(speed) > MAX_TURN_SPEED ? 0 : speed;
    }
  }
  inertia.elapsed = 0;
}

function addGaps(pose: Float32Array, { channels, gaps, speeds, elapsed, duration }: Inertia): void {
  // The cubic that starts with a gap and its speed, and ends with neither.
  const left = 1 - elapsed / duration;
  const ofGap = left * left * (3 - 2 * left);
  const ofSpeed = left * left * elapsed;
  for (let i = 0; i < channels.length; i++) {
    const { path, at, size } = channels[i];
    if (path !== "rotation") {
      for (let part = at; part < at + size; part++) pose[part] += gaps[part] * ofGap + speeds[part] * ofSpeed;
      continue;
    }
    const x = gaps[at] * ofGap + speeds[at] * ofSpeed;
    const y = gaps[at + 1] * ofGap + speeds[at + 1] * ofSpeed;
    const z = gaps[at + 2] * ofGap + speeds[at + 2] * ofSpeed;
    const scale = 2 / (1 + x * x + y * y + z * z);
    turn.x = x * scale;
    turn.y = y * scale;
    turn.z = z * scale;
    turn.w = scale - 1;
    multiplyQuat(turn, turn, readQuat(other, pose, at));
    pose[at] = turn.x;
    pose[at + 1] = turn.y;
    pose[at + 2] = turn.z;
    pose[at + 3] = turn.w;
  }
}

/** Adds what is left of the gaps to this frame's pose, and remembers the result. */
export function applyInertia(pose: Float32Array, inertia: Inertia, { seconds }: { readonly seconds: number }): void {
  inertia.elapsed += seconds;
  if (inertia.elapsed < inertia.duration) addGaps(pose, inertia);
  if (seconds > 0) {
    const spare = inertia.beforeLast;
    inertia.beforeLast = inertia.last;
    inertia.last = spare;
    inertia.interval = seconds;
  }
  inertia.last.set(pose);
}
