// Which way is up. Each up has one frame, in which it is +y, so nothing but the up needs to be stored or sent.

import { checkVec3 } from "./check.ts";
import { normalizeQuat, type Pose, type Quat } from "./pose.ts";
import { copyVec3, lengthOf, scaleVec3, type Vec3, vec3 } from "./vector.ts";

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
