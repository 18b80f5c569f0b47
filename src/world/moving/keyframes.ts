import { checkRange, MAX_COORDINATE, show } from "../../base/check.ts";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { copyPose, createPose, dotQuat, normalizeQuat, type Pose, poseToWorld, type Quat } from "../../base/pose.ts";
import { atan2, sin } from "../../base/trig.ts";
import { type Box, distance, emptyBox, growBox, isSameVec3, padBox, type Vec3 } from "../../base/vector.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { findOwnBounds } from "../../collision/placement.ts";
import { spellOutTurns, UNCLEAR_TURN } from "./full-turns.ts";
import { findRadius, growByPose, IDENTITY, mergePose, POSE } from "./motion.ts";
import type { Moment } from "./timeline.ts";

/** A platform's pose at one moment. What is left out is blended between the keyframes that give it. */
export interface PlatformKeyframe {
  /** Seconds. Two keyframes at one time make a jump. */
  readonly time: number;
  /** Of the platform's origin, in metres. */
  readonly position?: Readonly<Vec3>;
  /** Each turn takes the shorter way round, except that one from 0° to 360° is a full circle. */
  readonly rotation?: Readonly<Quat>;
}

/** After the last keyframe: start again, stay there, or run backward to the start. */
export type PlatformLoop = boolean | "pingPong";

interface Key extends Pose {
  readonly time: number;
  /** Half the turn to the next rotation, in radians, or 0 if that is too small to matter. */
  angle: number;
  sine: number;
}

/** Checked keyframes. */
export interface KeyframeTrack {
  readonly moves: readonly Key[];
  readonly turns: readonly Key[];
  readonly duration: number;
  readonly loop: PlatformLoop;
}

const KEYFRAME: OptionTable<PlatformKeyframe> = { time: { aka: "t|at|seconds", hint: "It is in seconds." }, ...POSE };

/** Below this sine of the angle between two rotations, a straight blend is exact to rounding. */
const MIN_SINE = 1e-6;
/** Metres. */
const ROUNDING = 0.01;
const STAYS: readonly Key[] = [/* @__PURE__ */ createKey(0, IDENTITY)];

/** The result of `findKeys`: two places in the list of keys, and how far it is from one to the other. */
const between = { from: 0, to: 0, share: 0 };
/** The time within the track. */
const cursor: Moment = { seconds: 0 };

function createKey(time: number, { position, rotation }: Pose): Key {
  return { time, position, rotation, angle: 0, sine: 0 };
}

function measureTurn(from: Key, to: Key): void {
  const cosine = dotQuat(from.rotation, to.rotation);
  from.sine = Math.sqrt(Math.max(0, 1 - cosine * cosine));
  from.angle = from.sine > MIN_SINE ? atan2(from.sine, Math.abs(cosine)) : 0;
}

function createTurns(name: string, rotations: readonly Key[]): Key[] {
  const { keys, isUnclear } = spellOutTurns(rotations);
  if (isUnclear) console.warn(`${name}: it ${UNCLEAR_TURN}`);
  const turns = keys.map(({ time, rotation }) => createKey(time, { position: IDENTITY.position, rotation }));
  for (let i = 1; i < turns.length; i++) measureTurn(turns[i - 1], turns[i]);
  return turns;
}

export function createTrack(name: string, keyframes: readonly PlatformKeyframe[], loop: PlatformLoop): KeyframeTrack {
  if (!Array.isArray(keyframes) || keyframes.length === 0) {
    throw new TypeError(`${name}: keyframes must list at least one { time, position, rotation }.`);
  }
  const moves: Key[] = [];
  const rotations: Key[] = [];
  let time = 0;
  for (const [i, keyframe] of keyframes.entries()) {
    const label = `${name}: keyframes[${i}]`;
    checkNames(label, keyframe, KEYFRAME);
    time = checkRange(`${label}.time`, keyframe.time, time, MAX_COORDINATE, "Give seconds, in rising order.");
    const stray =
      keyframe.position || keyframe.rotation
        ? undefined
        : Object.keys(keyframe).find((it) => it !== "time" && keyframe[it]);
    if (stray)
      throw new RangeError(`${label} has ${show(stray)}, but neither \`position\` nor \`rotation\`. Use those names.`);
    const key = createKey(time, mergePose(label, createPose(), keyframe));
    if (keyframe.position) moves.push(key);
    if (keyframe.rotation) rotations.push(key);
  }
  const turns = createTurns(name, rotations);
  return { moves: moves.length > 0 ? moves : STAYS, turns: turns.length > 0 ? turns : STAYS, duration: time, loop };
}

function findKeys(keys: readonly Key[], { seconds: time }: Moment): void {
  let low = 0;
  let high = keys.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  between.from = Math.max(0, low - 1);
  between.to = Math.min(low, keys.length - 1);
  const from = keys[between.from];
  const to = keys[between.to];
  between.share = from === to ? 0 : (time - from.time) / (to.time - from.time);
}

function blendPosition(out: Vec3, keys: readonly Key[]): void {
  const { share } = between;
  const from = keys[between.from].position;
  const to = keys[between.to].position;
  out.x = from.x + (to.x - from.x) * share;
  out.y = from.y + (to.y - from.y) * share;
  out.z = from.z + (to.z - from.z) * share;
}

/** Turns at an even rate, the shorter way round. Between equal rotations it keeps their bits, so nothing stirs. */
function blendRotation(out: Quat, keys: readonly Key[]): void {
  const { share } = between;
  const from = keys[between.from].rotation;
  const to = keys[between.to].rotation;
  const { angle, sine } = keys[between.from];
  const isTurning = angle > 0 && share > 0;
  const keep = isTurning ? sin((1 - share) * angle) / sine : 1 - share;
  const take = isTurning ? sin(share * angle) / sine : share;
  const sense = dotQuat(from, to) < 0 ? -1 : 1;
  const whole = isTurning ? keep + take : 1;
  out.x = from.x * whole + (sense * to.x - from.x) * take;
  out.y = from.y * whole + (sense * to.y - from.y) * take;
  out.z = from.z * whole + (sense * to.z - from.z) * take;
  out.w = from.w * whole + (sense * to.w - from.w) * take;
  normalizeQuat(out);
}

export function sampleTrack(out: Pose, { moves, turns, duration, loop }: KeyframeTrack, { seconds }: Moment): void {
  let time = seconds;
  if (loop && duration > 0) time %= loop === true ? duration : 2 * duration;
  if (loop === "pingPong" && time > duration) time = 2 * duration - time;
  cursor.seconds = time;
  findKeys(moves, cursor);
  blendPosition(out.position, moves);
  findKeys(turns, cursor);
  blendRotation(out.rotation, turns);
}

/** The seconds, forward or backward from `cursor`, for which one list of keys gives the same pose. */
function measureRest(keys: readonly Key[], part: keyof Pose, isBackward: boolean): number {
  findKeys(keys, cursor);
  const [from, to] = [keys[between.from], keys[between.to]];
  const isHeld =
    part === "position"
      ? isSameVec3(from.position, to.position)
      : isSameVec3(from.rotation, to.rotation) && from.rotation.w === to.rotation.w;
  if (!isHeld) return 0;
  const seconds = isBackward ? cursor.seconds - from.time : to.time - cursor.seconds;
  // Before the first key and after the last, there is none to come.
  return seconds < 0 || (seconds === 0 && !isBackward) ? Infinity : seconds;
}

/** A time up to which a track keeps the pose that it has at `seconds`. It is `seconds` if the track is moving. */
export function findRestEnd(track: KeyframeTrack, seconds: number): number {
  const { moves, turns, duration, loop } = track;
  const isLooping = loop && duration > 0;
  const time = isLooping ? seconds % (loop === true ? duration : 2 * duration) : seconds;
  const isBackward = isLooping && time >= duration;
  cursor.seconds = isBackward ? 2 * duration - time : time;
  const untilTurn = isLooping ? (isBackward ? 2 * duration : duration) - time : Infinity;
  return (
    seconds +
    Math.min(untilTurn, measureRest(moves, "position", isBackward), measureRest(turns, "rotation", isBackward))
  );
}

/** A box that holds a mesh everywhere along its track. */
export function boundTrack(mesh: Mesh, { moves, turns }: KeyframeTrack): Box {
  const box = emptyBox();
  const { rotation } = turns[0];
  const { x, y, z, w } = rotation;
  if (turns.some(({ rotation: q }) => q.x !== x || q.y !== y || q.z !== z || q.w !== w)) {
    for (const { position } of moves) growBox(box, position);
    return padBox(box, box, findRadius(mesh));
  }
  for (const { position } of moves) growByPose(box, mesh, { position, rotation });
  return box;
}

/** Takes a track from a pose's own frame to the world's. */
export function placeTrack(track: KeyframeTrack, frame: Pose | null): KeyframeTrack {
  if (!frame) return track;
  const place = (key: Key): Key => ({ ...key, ...poseToWorld(copyPose(createPose(), key), frame) });
  return { ...track, moves: track.moves.map(place), turns: track.turns.map(place) };
}

/** Metres by which `sweepBox` may overreach `boundTrack`. The step must find a mesh wherever the first touches. */
export function findSweepMargin(mesh: Mesh, { turns }: KeyframeTrack): number {
  const { min, max } = findOwnBounds(mesh);
  const radius = findRadius(mesh);
  return Math.min(distance(min, max) / 2, radius) + (turns.length > 1 ? radius : 0) + ROUNDING;
}
