// Hides a jump in a character's state: it is drawn where it would have been, and the difference fades.

import { wrapAngle } from "../../base/trig.ts";
import { addVec3, copyVec3, distance, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";

/** The share of the difference that fades in a second, were it not to shrink. */
export const FADE_RATE = 8;
/** Metres per second of fading, for a difference up to `SMALL` metres. Faster would look like a shove. */
const GENTLE = 0.9;
const SMALL = 0.75;
/** Metres. A greater difference is shown as the jump that it is. */
const MAX_SHIFT = 5;
const NONE = 1e-4;
const ORIGIN = vec3();

/** Where a character was drawn at the end of the last step, and where it was heading. */
export interface Drawn {
  readonly position: Vec3;
  yaw: number;
  lift: number;
  readonly expected: Vec3;
  teleports: number;
}

export function createDrawn(): Drawn {
  return { position: vec3(), yaw: 0, lift: 0, expected: vec3(), teleports: 0 };
}

export function noteDrawn(drawn: Drawn, { state, view }: Character, tickRate: number): void {
  const { position, velocity, groundVelocity } = state;
  const carried = state.support === "ground" ? 1 : 0;
  addVec3(drawn.position, position, view.shift);
  drawn.yaw = state.yaw + view.turn;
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
export function fade(drawn: Drawn, { state, view }: Character, tickRate: number): void {
  const { shift } = view;
  if (state.teleports !== drawn.teleports || distance(shift, ORIGIN) > MAX_SHIFT) {
    zeroVec3(shift);
    copyVec3(view.position, state.position);
    view.turn = 0;
    view.yaw = state.yaw;
    view.lift = 0;
    view.liftBefore = 0;
    return;
  }
  shrink(shift, tickRate);
  view.turn = Math.abs(view.turn) < NONE ? 0 : wrapAngle(view.turn) * Math.max(0, 1 - FADE_RATE / tickRate);
  copyVec3(view.position, drawn.position);
  view.yaw = drawn.yaw;
  view.liftBefore = drawn.lift;
}
