// Which way is up. Each up has one frame, in which it is +y, so nothing but the up needs to be stored or sent.

import { checkVec3 } from "./check.ts";
import { createPose, normalizeQuat, type Pose, type Quat, rotateVec3 } from "./pose.ts";
import { copyVec3, isSameVec3, lengthOf, scaleVec3, type Vec3, vec3 } from "./vector.ts";

export const UP: Readonly<Vec3> = vec3(0, 1, 0);

/** From the frame of an up to the world's. The two share their origin. */
export interface UpFrame extends Pose {
  readonly up: Vec3;
}

/** Turning a vector leaves about this much where it should leave nothing. */
const ROUNDING = 1e-12;

/** Makes zero what is only rounding, which the step would take for a movement or a slope. */
export function dropRounding(out: Vec3): Vec3 {
  if (Math.abs(out.x) < ROUNDING) out.x = 0;
  if (Math.abs(out.y) < ROUNDING) out.y = 0;
  if (Math.abs(out.z) < ROUNDING) out.z = 0;
  return out;
}

/** As `isSameVec3` and `copyVec3`, but an upright body's x and z are never read. Each is a trip to memory. */
export function isSameUp(a: Readonly<Vec3>, b: Readonly<Vec3>): boolean {
  return a.y === b.y && (a.y === 1 || (a.x === b.x && a.z === b.z));
}

export function copyUp(out: Vec3, up: Readonly<Vec3>): void {
  if (!isSameUp(out, up)) copyVec3(out, up);
}

export function checkUp(name: string, up: unknown): void {
  checkVec3(name, up);
  if (!(lengthOf(up as Vec3) > 0)) throw new RangeError(`${name} must not be zero.`);
}

/** Makes a direction of length 1, in place. */
export function normalizeUp(up: Vec3): Vec3 {
  dropRounding(scaleVec3(up, up, 1 / lengthOf(up)));
  // The step tells an upright body by its y alone.
  if (up.y === 1) up.x = up.z = 0;
  return up;
}

/** A copy of length 1 of a direction that `checkUp` has passed. */
export function readUp({ x, y, z }: Readonly<Vec3>): Vec3 {
  return normalizeUp(vec3(x, y, z));
}

/** `out` becomes the shortest turn that takes +y to `up`. To -y, that is half a turn about z. */
export function findFrameRotation(out: Quat, { x, y, z }: Readonly<Vec3>): Quat {
  // Near -y, 1 + y would be mostly rounding.
  out.w = y < 0 ? (x * x + z * z) / (1 - y) : 1 + y;
  out.x = z;
  out.y = 0;
  out.z = out.w > 0 ? -x : 1;
  normalizeQuat(out);
  return out;
}

/** It has no up until `aimFrame` gives it one. */
export function createUpFrame(): UpFrame {
  return { ...createPose(), up: vec3() };
}

/** Makes it the frame of an up. That costs little if it is so already. */
export function aimFrame(frame: UpFrame, up: Readonly<Vec3>): UpFrame {
  if (!isSameVec3(frame.up, up)) findFrameRotation(frame.rotation, copyVec3(frame.up, up));
  return frame;
}

/** Takes a vector into a frame, in place, and notes what it was on each side for `turnOutOfFrame`. */
export function turnIntoFrame(vector: Vec3, outside: Vec3, inside: Vec3, { rotation }: Pose): void {
  copyVec3(outside, vector);
  copyVec3(inside, dropRounding(rotateVec3(vector, vector, rotation, -1)));
}

/** What has not changed gets its old bits back, so that a body at rest does not creep. */
export function turnOutOfFrame(vector: Vec3, outside: Vec3, inside: Vec3, { rotation }: Pose): void {
  if (isSameVec3(vector, inside)) copyVec3(vector, outside);
  else dropRounding(rotateVec3(vector, vector, rotation));
}
