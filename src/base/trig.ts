// Engines disagree on the last bits of Math.sin and its kin. These use arithmetic alone, so they cannot.

const { PI } = Math;
export const TURN = 2 * PI;

/** Brings an angle into -π to π, in radians. */
export function wrapAngle(radians: number): number {
  return radians - TURN * Math.round(radians / TURN);
}

/** Taylor series, exact to rounding within a quarter turn of zero. */
function sinNearZero(x: number): number {
  const square = x * x;
  let sum = 1;
  for (let n = 20; n > 0; n -= 2) sum = 1 - (sum * square) / (n * (n + 1));
  return x * sum;
}

/** The sine of an angle in radians, with the same bits in every engine. */
export function sin(radians: number): number {
  const x = wrapAngle(radians);
  return sinNearZero(x > PI / 2 ? PI - x : x < -PI / 2 ? -PI - x : x);
}

/** The cosine of an angle in radians, with the same bits in every engine. */
export function cos(radians: number): number {
  const x = Math.abs(wrapAngle(radians));
  if (x > 1) return sinNearZero(PI / 2 - x);
  const half = sinNearZero(x / 2);
  return 1 - 2 * half * half;
}

/** A horizontal direction and its yaw. Passing a record, not numbers, keeps V8 from allocating in the step. */
export interface Bearing {
  yaw: number;
  x: number;
  z: number;
}

/** Sets `yaw` from `x` and `z`. */
export function findYaw(bearing: Bearing): void {
  const { x, z } = bearing;
  const across = Math.abs(x);
  const along = Math.abs(z);

  // Halving the angle twice brings its tangent under 0.2, where the series is short.
  let t = across > along ? along / across : across > 0 ? across / along : 0;
  t /= 1 + Math.sqrt(1 + t * t);
  t /= 1 + Math.sqrt(1 + t * t);
  const s = t * t;
  const tail = 1 / 11 - s * (1 / 13 - s * (1 / 15 - s * (1 / 17 - s / 19)));
  let angle = 4 * t * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * tail)))));

  if (across > along) angle = PI / 2 - angle;
  if (z < 0) angle = PI - angle;
  bearing.yaw = x < 0 ? -angle : angle;
}

const scratch: Bearing = { yaw: 0, x: 0, z: 0 };

/** As `Math.atan2`, with the same bits in every engine. The yaw of a direction is `atan2(x, z)`. */
export function atan2(y: number, x: number): number {
  scratch.x = y;
  scratch.z = x;
  findYaw(scratch);
  return scratch.yaw;
}
