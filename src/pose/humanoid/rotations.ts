// Rotations as values, for work that is done once, at load. They use exact arithmetic, since clips are measured after.

import { multiplyQuat, normalizeQuat, type Quat, rotateVec3 } from "../../base/pose.ts";
import { cos, sin } from "../../base/trig.ts";
import { UP } from "../../base/up.ts";
import { cross, dot, flatten, lengthOf, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";

export const NO_TURN: Readonly<Quat> = { x: 0, y: 0, z: 0, w: 1 };
/** A humanoid's own axes. */
export const LEFT: Readonly<Vec3> = /* @__PURE__ */ vec3(1, 0, 0);
export const AHEAD: Readonly<Vec3> = /* @__PURE__ */ vec3(0, 0, 1);

/** A vector of no length stays so. */
export function unit(vector: Readonly<Vec3>): Vec3 {
  return scaleVec3(vec3(), vector, 1 / (lengthOf(vector) || 1));
}

export function readQuat(numbers: ArrayLike<number>, at = 0): Quat {
  return { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2], w: numbers[at + 3] };
}

/** The product, in which the last turn is made first. */
export function compose(a: Readonly<Quat>, b: Readonly<Quat>, c?: Readonly<Quat>, d?: Readonly<Quat>): Quat {
  const out = multiplyQuat({ x: 0, y: 0, z: 0, w: 1 }, a, b);
  if (c) multiplyQuat(out, out, c);
  return d ? multiplyQuat(out, out, d) : out;
}

export function invert({ x, y, z, w }: Readonly<Quat>): Quat {
  return { x: -x, y: -y, z: -z, w };
}

export function rotate(turn: Readonly<Quat>, vector: Readonly<Vec3>): Vec3 {
  return rotateVec3(vec3(), vector, turn);
}

export function turnAbout({ x, y, z }: Readonly<Vec3>, radians: number): Quat {
  const sine = sin(radians / 2);
  return { x: x * sine, y: y * sine, z: z * sine, w: cos(radians / 2) };
}

/** The least turn from one unit vector to another. Between opposites it is half a turn about `axis`. */
export function turnBetween(from: Readonly<Vec3>, to: Readonly<Vec3>, axis: Readonly<Vec3> = AHEAD): Quat {
  const w = 1 + dot(from, to);
  const { x, y, z } = w < 1e-9 ? axis : cross(vec3(), from, to);
  const turn = { x, y, z, w };
  normalizeQuat(turn);
  return turn;
}

/** The turn that takes `up` to +y, and `left` as near as it can to +x. */
export function turnUpright(up: Readonly<Vec3>, left: Readonly<Vec3>): Quat {
  const raise = turnBetween(up, UP, LEFT);
  return compose(turnBetween(unit(flatten(vec3(), rotate(raise, left), UP)), LEFT, UP), raise);
}
