// Places nodes as three.js's loader does. Instances are posed this way, so that a server that reads a file and a page
// that reads the scene made of it agree to the last bit.

import { compose, isMirrored, type Matrix } from "../../base/matrix.ts";
import type { GltfNode } from "./schema.ts";

/** The share by which rounding may have sheared a node's matrix. */
const ROUNDING = 1e-4;

/** It takes the quaternion for a unit one, which in a file it only nearly is. */
function composeAsDrawn(...[translation, rotation, scale]: Parameters<typeof compose>): Matrix {
  return compose(translation, rotation, scale, 1);
}

/** Instances' matrices are kept in single precision. */
export function drawInstance(...parts: Parameters<typeof compose>): Matrix {
  return composeAsDrawn(...parts).map(Math.fround);
}

/** From axes of length 1. It is not normalised. */
function toQuaternion([ax, ay, az, , bx, by, bz, , cx, cy, cz]: Matrix): number[] {
  const rows = [
    [1 + ax - by - cz, ay + bx, az + cx, bz - cy],
    [ay + bx, 1 + by - ax - cz, bz + cy, cx - az],
    [az + cx, bz + cy, 1 + cz - ax - by, ay - bx],
    [bz - cy, cx - az, ay - bx, ax + by + cz + 1],
  ];
  const lead = ax + by + cz > 0 ? 3 : ax > by && ax > cz ? 0 : by > cz ? 1 : 2;
  return rows[lead].map((part) => part / (2 * Math.sqrt(rows[lead][lead])));
}

/** A matrix is taken apart and put together again. If that would lose a shear or a scale of zero, it stays as it is. */
export function drawNode({ matrix: m, translation, rotation, scale }: GltfNode): Matrix {
  if (!m) return composeAsDrawn(translation, rotation, scale);
  const sizes = [0, 4, 8].map((at) => Math.sqrt(m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]));
  if (isMirrored(m)) sizes[0] = -sizes[0];
  const axes = m.slice(0, 12).map((value, at) => value * (1 / sizes[at >> 2]));
  const drawn = composeAsDrawn(m.slice(12), toQuaternion(axes), sizes);
  const isKept = axes.every((_, at) => Math.abs((drawn[at] - m[at]) / sizes[at >> 2]) < ROUNDING);
  return isKept ? drawn : m;
}
