/** A 4 x 4 affine transform in column order, as glTF stores it. */
export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The transform that applies `inner`, then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const out: number[] = [];
  for (let at = 0; at < 16; at += 4) {
    for (let row = 0; row < 4; row++) {
      let sum = 0;
      for (let term = 0; term < 4; term++) sum += outer[term * 4 + row] * inner[at + term];
      out.push(sum);
    }
  }
  return out;
}

/** Scales, rotates by a quaternion, then translates. `squaredLength` is the quaternion's, and by default is measured. */
export function compose(
  translation: ArrayLike<number> = [0, 0, 0],
  rotation: ArrayLike<number> = [0, 0, 0, 1],
  scale: ArrayLike<number> = [1, 1, 1],
  squaredLength?: number,
): Matrix {
  const [x, y, z, w] = [rotation[0], rotation[1], rotation[2], rotation[3]];
  // Dividing by the squared length keeps a rounded quaternion from also scaling.
  const k = 2 / (squaredLength ?? (x * x + y * y + z * z + w * w || 1));
  const [sx, sy, sz] = [scale[0], scale[1], scale[2]];
  // biome-ignore format: one column a line
  return [
    sx * (1 - k * (y * y + z * z)), sx * k * (x * y + z * w), sx * k * (x * z - y * w), 0,
    sy * k * (x * y - z * w), sy * (1 - k * (x * x + z * z)), sy * k * (y * z + x * w), 0,
    sz * k * (x * z + y * w), sz * k * (y * z - x * w), sz * (1 - k * (x * x + y * y)), 0,
    translation[0], translation[1], translation[2], 1,
  ];
}

/** Whether the transform turns a mesh inside out. */
export function isMirrored(m: Matrix): boolean {
  const determinant =
    m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
  return determinant < 0;
}

/** Whether its y axis is nearer to the vertical than its z axis. */
export function isUpright(m: Matrix): boolean {
  return Math.abs(m[9]) <= Math.abs(m[5]);
}

/** Writes the transformed points into `out`, from index `start`. */
export function transformPoints(
  out: Float32Array | Float64Array,
  start: number,
  m: Matrix,
  points: ArrayLike<number>,
): void {
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    out[start + at] = m[0] * x + m[4] * y + m[8] * z + m[12];
    out[start + at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    out[start + at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
}
