// Engines disagree on the last bits of Math.sin and its kin. These use arithmetic alone, so they cannot.

const { PI } = Math;
const TURN = 2 * PI;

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

/** As `Math.atan2`, with the same bits in every engine. The yaw of a direction is `atan2(x, z)`. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(y);
  const along = Math.abs(x);
  if (across === 0) return x < 0 ? PI : 0;

  // Halving the angle twice brings its tangent under 0.2, where the series is short.
  let t = across > along ? along / across : across / along;
  t /= 1 + Math.sqrt(1 + t * t);
  t /= 1 + Math.sqrt(1 + t * t);
  const s = t * t;
  const tail = 1 / 11 - s * (1 / 13 - s * (1 / 15 - s * (1 / 17 - s / 19)));
  let angle = 4 * t * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * tail)))));

  if (across > along) angle = PI / 2 - angle;
  if (x < 0) angle = PI - angle;
  return y < 0 ? -angle : angle;
}
