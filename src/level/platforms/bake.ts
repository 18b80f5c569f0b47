// Turns the animation of a node and its ancestors into keyframes that blend evenly.

import { IDENTITY, type Matrix, multiply } from "../../base/matrix.ts";
import { createPose, dotQuat, type Pose } from "../../base/pose.ts";
import { slerp } from "../../base/slerp.ts";
import { distance, lerpVec3 } from "../../base/vector.ts";
import { quote } from "../errors.ts";
import { listAncestry, type NodeAnimation, type PlacedNode } from "../scene/nodes.ts";
import { sampleAnimation } from "./channels.ts";
import { toPose } from "./frames.ts";

export interface Keyframe extends Pose {
  time: number;
}

/** Shared by all of a level's platforms. */
export interface Baking {
  /** How many more nodes may be posed. */
  posesLeft: number;
  warnings: string[];
}

/** Metres by which any point of a platform may stray from its animation. */
const TOLERANCE = 0.002;
/** Seconds. Looking this far to each side of a key finds a jump there. */
const INSTANT = 1e-6;
const MAX_HALVINGS = 10;
/** The middle alone would pass an even S curve as straight. */
const CHECKED_SHARES = [0.25, 0.5, 0.75];
/** How many times the longest clip may repeat before all of a node's clips start together again. */
const MAX_REPEATS = 60;
/** Seconds by which clips may miss starting together, from the rounding of their lengths. */
const CLIP_SLACK = 0.002;
/** The share by which a node's size may change before that is worth a warning. */
const SCALE_SLACK = 0.01;

export function animationOf({ animation }: PlacedNode): NodeAnimation | undefined {
  return animation === "posed" ? undefined : animation;
}

function findPeriod(name: string, clips: NodeAnimation[], warnings: string[]): number {
  const longest = Math.max(...clips.map(({ duration }) => duration));
  for (let repeats = 1; repeats <= MAX_REPEATS; repeats++) {
    const period = repeats * longest;
    const fits = ({ duration }: NodeAnimation): boolean =>
      Math.abs(period - Math.round(period / duration) * duration) < CLIP_SLACK;
    if (clips.every(fits)) return period;
  }
  warnings.push(`The clips that move ${quote(name)} never end together, so all restart with the longest.`);
  return longest;
}

function countKeys({ duration, channels }: NodeAnimation, period: number): number {
  return Math.ceil(period / duration) * Object.values(channels).reduce((sum, { times }) => sum + times.length, 0);
}

/** Every time within the period at which some channel has a key or starts again, rising. */
function listKeyTimes(clips: NodeAnimation[], period: number): number[] {
  const found: number[] = [];
  for (const { duration, channels } of clips) {
    for (let start = 0; start < period - CLIP_SLACK; start += duration) {
      found.push(start);
      for (const { times } of Object.values(channels)) for (const time of times) found.push(start + time);
    }
  }
  return found
    .sort((a, b) => a - b)
    .filter((time, at, all) => time > 4 * INSTANT + Math.max(0, all[at - 1] ?? 0) && time < period - CLIP_SLACK);
}

/** The most that a point within `radius` of the origin differs between two poses, in metres. */
function measureGap(a: Pose, b: Pose, radius: number): number {
  const cosine = dotQuat(a.rotation, b.rotation);
  return distance(a.position, b.position) + 2 * radius * Math.sqrt(Math.max(0, 1 - cosine * cosine));
}

function blend(from: Pose, to: Pose, share: number): Pose {
  const pose = createPose();
  lerpVec3(pose.position, from.position, to.position, share);
  slerp(pose.rotation, from.rotation, to.rotation, share);
  return pose;
}

function isResized(matrix: Matrix, rest: Matrix): boolean {
  const square = (m: Matrix, at: number): number => m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2];
  return [0, 4, 8].some((at) => Math.abs(square(matrix, at) - square(rest, at)) > 2 * SCALE_SLACK * square(rest, at));
}

/** Keyframes at the given times and the period's ends, with more between them wherever the path curves. */
function trace(
  poseAt: (time: number) => Keyframe,
  times: number[],
  period: number,
  radius: number,
  baking: Baking,
): Keyframe[] {
  const keyframes = [poseAt(0)];

  function extend(to: Keyframe, halvings: number): void {
    const from = keyframes[keyframes.length - 1];
    const timeAt = (share: number): number => from.time + (to.time - from.time) * share;
    const strays = (share: number): boolean =>
      measureGap(poseAt(timeAt(share)), blend(from, to, share), radius) > TOLERANCE;
    if (halvings < MAX_HALVINGS && baking.posesLeft > 0 && CHECKED_SHARES.some(strays)) {
      extend(poseAt(timeAt(0.5)), halvings + 1);
      extend(to, halvings + 1);
    } else keyframes.push(to);
  }

  for (const time of times) {
    const [before, after] = [time - INSTANT, time + INSTANT].map((near) => ({ ...poseAt(near), time }));
    const jumps = measureGap(before, after, radius) > TOLERANCE;
    extend(jumps ? before : poseAt(time), 0);
    if (jumps) keyframes.push(after);
  }
  extend({ ...poseAt(period - Math.min(INSTANT, period / 2)), time: period }, 0);
  return alignSigns(keyframes);
}

/** Gives each rotation the sign nearer to the one before, since opposite signs would read as a full turn. */
function alignSigns(keyframes: Keyframe[]): Keyframe[] {
  for (let at = 1; at < keyframes.length; at++) {
    const { x, y, z, w } = keyframes[at].rotation;
    if (dotQuat(keyframes[at - 1].rotation, keyframes[at].rotation) >= 0) continue;
    keyframes[at] = { ...keyframes[at], rotation: { x: -x, y: -y, z: -z, w: -w } };
  }
  return keyframes;
}

/** One loop of a node's pose in the level, or null if it never moves. Its meshes reach `radius` metres from it. */
export function bakeKeyframes(node: PlacedNode, radius: number, baking: Baking): Keyframe[] | null {
  const line = listAncestry(node);
  const clips = line.flatMap((it) => animationOf(it) ?? []).filter(({ duration }) => duration > 0);
  if (clips.length === 0) return null;
  const period = findPeriod(node.label, clips, baking.warnings);
  let changesSize = false;

  function poseAt(time: number): Keyframe {
    baking.posesLeft -= line.length;
    const matrix = line.reduce((outer, it) => {
      const animation = animationOf(it);
      return multiply(outer, animation ? sampleAnimation(animation, time) : (it.link?.local ?? IDENTITY));
    }, node.link?.frame ?? IDENTITY);
    changesSize ||= isResized(matrix, node.matrix);
    return { time, ...toPose(matrix) };
  }

  const isAffordable = clips.reduce((sum, clip) => sum + countKeys(clip, period), 0) * line.length < baking.posesLeft;
  const keyframes = isAffordable ? trace(poseAt, listKeyTimes(clips, period), period, radius, baking) : null;
  if (!keyframes || baking.posesLeft <= 0) {
    baking.warnings.push(`${quote(node.label)} stays still, as the level has too much animation. Export fewer keys.`);
    return null;
  }
  if (changesSize)
    baking.warnings.push(`${quote(node.label)} changes size as it plays, and collides at its size at rest.`);
  return keyframes.some((keyframe) => measureGap(keyframe, keyframes[0], radius) > TOLERANCE) ? keyframes : null;
}
