// Hides a jump in a character's state: it is drawn where it would have been, and the difference fades.

import { createPose, type Quat, rotateVec3, turnBetween } from "../../base/pose.ts";
import { atan2, cos, sin, wrapAngle } from "../../base/trig.ts";
import { findFrameRotation, normalizeUp } from "../../base/up.ts";
import {
  addScaled,
  addVec3,
  copyVec3,
  distance,
  isSameVec3,
  lengthOf,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { carryYaw } from "../yaw.ts";

/** The share of the difference that fades in a second, were it not to shrink. */
export const FADE_RATE = 8;
/** Metres per second of fading, for a difference up to `SMALL` metres. Faster would look like a shove. */
const GENTLE = 0.9;
const SMALL = 0.75;
/** Metres. A greater difference is shown as the jump that it is. */
export const MAX_SHIFT = 5;
const NONE = 1e-4;
const ORIGIN = vec3();
const aside = vec3();

/** Which way up a character is drawn, and its yaw in the frame of that up. */
export interface Attitude {
  readonly up: Vec3;
  yaw: number;
}

/** Where a character was drawn at the end of the last step, and where it was heading. */
export interface Drawn extends Attitude {
  readonly position: Vec3;
  lift: number;
  readonly expected: Vec3;
  teleports: number;
}

export function createDrawn(): Drawn {
  return { position: vec3(), up: vec3(0, 1, 0), yaw: 0, lift: 0, expected: vec3(), teleports: 0 };
}

export function noteAttitude(out: Attitude, { state, view }: Character): void {
  copyVec3(out.up, state.up);
  if (view.lean) normalizeUp(rotateVec3(out.up, out.up, view.lean));
  out.yaw = carryYaw(state.yaw + view.turn, state.up, out.up);
}

export function noteDrawn(drawn: Drawn, character: Character, tickRate: number): void {
  const { state, view } = character;
  const { position, velocity, groundVelocity } = state;
  const carried = state.support === "ground" ? 1 : 0;
  addVec3(drawn.position, position, view.shift);
  noteAttitude(drawn, character);
  drawn.lift = view.lift;
  drawn.expected.x = position.x + (velocity.x + groundVelocity.x * carried) / tickRate;
  drawn.expected.y = position.y + (velocity.y + groundVelocity.y * carried) / tickRate;
  drawn.expected.z = position.z + (velocity.z + groundVelocity.z * carried) / tickRate;
  drawn.teleports = state.teleports;
}

/** Keeps a character drawn at `position`, where its state has just been moved from. */
export function hideJump({ state, view: { shift } }: Character, position: Readonly<Vec3>): void {
  shift.x += position.x - state.position.x;
  shift.y += position.y - state.position.y;
  shift.z += position.z - state.position.z;
}

/** From one up to its opposite no way is the shortest, so the drawn one is started off to one side. */
function avoidOpposite(attitude: Attitude, up: Readonly<Vec3>): void {
  if (lengthOf(addVec3(aside, attitude.up, up)) > NONE) return;
  rotateVec3(
    aside,
    vec3(cos(attitude.yaw), 0, -sin(attitude.yaw)),
    findFrameRotation(createPose().rotation, attitude.up),
  );
  normalizeUp(addScaled(aside, attitude.up, aside, 10 * NONE));
  attitude.yaw = carryYaw(attitude.yaw, attitude.up, aside);
  copyVec3(attitude.up, aside);
}

/** Keeps a character drawn at an attitude that its state has just been turned from. */
export function hideTurn({ state, view }: Character, attitude: Attitude): void {
  avoidOpposite(attitude, state.up);
  view.turn = carryYaw(attitude.yaw, attitude.up, state.up) - state.yaw;
  if (!isSameVec3(attitude.up, state.up)) view.lean = turnBetween(createPose().rotation, state.up, attitude.up);
  else if (view.lean) view.lean = null;
}

/** Keeps a share of a turn's angle. Returns null once it is too small to see. */
function shrinkLean(lean: Quat, kept: number): Quat | null {
  const sine = lengthOf(lean);
  if (sine < NONE) return null;
  const half = atan2(sine, lean.w) * kept;
  const scale = sin(half) / sine;
  return { x: lean.x * scale, y: lean.y * scale, z: lean.z * scale, w: cos(half) };
}

/** Takes one tick's fading from a difference. */
export function shrink(shift: Vec3, tickRate: number): void {
  const size = distance(shift, ORIGIN);
  const speed = Math.min(size * FADE_RATE, GENTLE + Math.max(0, size - SMALL) * FADE_RATE);
  const kept = size < NONE ? 0 : Math.max(0, 1 - speed / tickRate / size);
  shift.x *= kept;
  shift.y *= kept;
  shift.z *= kept;
}

/** Ends a step: the next frames run on from what was drawn before it, unless it teleported. */
export function fade(drawn: Drawn, { state, view, cache }: Character, tickRate: number): void {
  const { shift } = view;
  cache.onMove?.();
  if (state.teleports !== drawn.teleports || distance(shift, ORIGIN) > MAX_SHIFT) {
    zeroVec3(shift);
    copyVec3(view.position, state.position);
    copyVec3(view.up, state.up);
    view.lean &&= null;
    view.turn = 0;
    view.yaw = state.yaw;
    view.lift = 0;
    view.liftBefore = 0;
    return;
  }
  shrink(shift, tickRate);
  const kept = Math.max(0, 1 - FADE_RATE / tickRate);
  view.turn = Math.abs(view.turn) < NONE ? 0 : wrapAngle(view.turn) * kept;
  view.lean &&= shrinkLean(view.lean, kept);
  copyVec3(view.position, drawn.position);
  avoidOpposite(drawn, state.up);
  copyVec3(view.up, drawn.up);
  view.yaw = carryYaw(drawn.yaw, drawn.up, state.up);
  view.liftBefore = drawn.lift;
}
