// Keeps one tick of a point's flight within a sphere about the origin. The path is projected on to the sphere, and the
// speed is then worked out from the work done on the way, so that no tick rate gains energy or bleeds it away.

import {
  addScaled,
  dot,
  flatten,
  lengthOf,
  lerpVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";

/** One tick of a pendulum, seen from its pivot. */
export interface Swing {
  /** Where it starts and ends. */
  readonly from: Vec3;
  readonly to: Vec3;
  /** Its velocity at each of those. */
  readonly before: Vec3;
  readonly after: Vec3;
  /** Metres. */
  length: number;
  seconds: number;
  /** A winch does the work of drawing it in. Otherwise its own speed pays for any stretch that is taken up. */
  isWound: boolean;
}

/** Square metres. A rope that is this near to its length is taut, but for rounding. */
const TAUT = 1e-6;

const move = /* @__PURE__ */ vec3();
const outward = /* @__PURE__ */ vec3();
const contact = /* @__PURE__ */ vec3();
const sideways = /* @__PURE__ */ vec3();
const change = /* @__PURE__ */ vec3();

export function createSwing(): Swing {
  return { from: vec3(), to: vec3(), before: vec3(), after: vec3(), length: 0, seconds: 0, isWound: false };
}

/** Zero stays zero. */
function resize(out: Vec3, vector: Readonly<Vec3>, length: number): Vec3 {
  return scaleVec3(out, vector, length / (lengthOf(vector) || 1));
}

/** The share of the tick after which the rope is taut. */
function findTautShare({ from, to, length }: Swing): number {
  const slack = length * length - dot(from, from);
  if (slack < TAUT) return 0;
  subtractVec3(move, to, from);
  const along = dot(from, move);
  const square = dot(move, move);
  return (Math.sqrt(along * along + square * slack) - along) / square;
}

/** Amends `to` and `after`, and says whether it had to. A rope does not bounce: speed away from the pivot is lost. */
export function constrainSwing(swing: Swing): boolean {
  const { from, to, before, after, length, seconds } = swing;
  if (dot(to, to) <= length * length) return false;
  const share = findTautShare(swing);
  resize(outward, lerpVec3(contact, from, to, share), 1);
  scaleVec3(contact, outward, length);
  flatten(sideways, lerpVec3(sideways, before, after, share), outward);

  scaleVec3(to, resize(outward, to, 1), length);
  // A move changes the square of the speed by twice the acceleration along it.
  scaleVec3(change, subtractVec3(change, after, before), 2 / seconds);
  const toll = share > 0 || swing.isWound ? 0 : Math.max(0, dot(change, subtractVec3(move, from, contact)));
  const square = Math.max(0, dot(sideways, sideways) - toll);
  const gain = dot(change, subtractVec3(move, to, contact));
  // At the top of a swing, it goes only as far as its speed pays for.
  if (square + gain < 0) addScaled(to, contact, move, square / -gain);
  resize(after, flatten(after, after, outward), Math.sqrt(Math.max(0, square + gain)));
  return true;
}

/** Makes `out` the same swing as seen on the plane through `from` that has this `normal`. */
export function flattenSwing(out: Swing, swing: Swing, normal: Readonly<Vec3>): Swing {
  const height = dot(swing.from, normal);
  flatten(out.from, swing.from, normal);
  flatten(out.to, swing.to, normal);
  flatten(out.before, swing.before, normal);
  flatten(out.after, swing.after, normal);
  out.length = Math.sqrt(Math.max(0, swing.length * swing.length - height * height));
  out.seconds = swing.seconds;
  out.isWound = swing.isWound;
  return out;
}
