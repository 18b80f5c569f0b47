// A move from one pose to another that is known in advance, so that its pose follows from the tick.

import { checkPose, copyPose, type Pose } from "../../base/pose.ts";
import { slerp } from "../../base/slerp.ts";
import { lerpVec3, vec3 } from "../../base/vector.ts";
import { packPose } from "../level/keys.ts";

/** How a move speeds up and slows down. */
export type Easing = "smooth" | "linear" | "easeIn" | "easeOut";

/** Saves and messages know one by its place here. */
export const EASINGS: readonly Easing[] = ["smooth", "linear", "easeIn", "easeOut"];

export interface Tween {
  /** The last tick at `from`, and the first at `to`. */
  readonly start: number;
  readonly end: number;
  readonly easing: Easing;
  readonly from: Pose;
  readonly to: Pose;
}

/** How many numbers `packPose` and `packTween` give. */
export const POSE_LENGTH = 7;
export const TWEEN_LENGTH = 3 + 2 * POSE_LENGTH;

export function unpackPose(name: string, [px, py, pz, x, y, z, w]: readonly number[]): Pose {
  const pose = { position: vec3(px, py, pz), rotation: { x, y, z, w } };
  checkPose(name, pose);
  return pose;
}

export function packTween({ start, end, easing, from, to }: Tween): number[] {
  return [start, end, EASINGS.indexOf(easing), ...packPose(from), ...packPose(to)];
}

/** Throws unless they are numbers that `packTween` could give. */
export function unpackTween(name: string, [start, end, place, ...poses]: readonly number[]): Tween {
  const easing = EASINGS[place];
  if (!easing || !Number.isSafeInteger(start) || !Number.isSafeInteger(end) || end <= start) {
    throw new RangeError(`${name} cannot run from tick ${start} to ${end} with easing number ${place}.`);
  }
  const from = unpackPose(`${name}'s start`, poses);
  return { start, end, easing, from, to: unpackPose(`${name}'s end`, poses.slice(POSE_LENGTH)) };
}

/** The one that decides the pose at a tick, of a list in order of `start`. Undefined before the first. */
export function findTween(tweens: readonly Tween[], tick: number): Tween | undefined {
  let at = tweens.length - 1;
  while (at >= 0 && tweens[at].start >= tick) at--;
  return at < 0 ? undefined : tweens[at];
}

/** Those that decide the pose at a tick or after it. */
export function listTweensFrom(tweens: readonly Tween[], tick: number): Tween[] {
  return tweens.filter((_, i) => !(tweens[i + 1]?.start < tick));
}

/** `tick` is after its start. */
export function sampleTween(out: Pose, { start, end, easing, from, to }: Tween, tick: number): Pose {
  if (tick >= end) return copyPose(out, to);
  const time = (tick - start) / (end - start);
  let share = time;
  if (easing === "smooth") share = time * time * (3 - 2 * time);
  else if (easing === "easeIn") share = time * time;
  else if (easing === "easeOut") share = time * (2 - time);
  copyPose(out, from);
  lerpVec3(out.position, from.position, to.position, share);
  const a = from.rotation;
  const b = to.rotation;
  // Rounding would make a mesh that only slides tremble.
  if (a.x !== b.x || a.y !== b.y || a.z !== b.z || a.w !== b.w) slerp(out.rotation, a, b, share);
  return out;
}
