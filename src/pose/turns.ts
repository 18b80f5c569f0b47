// Rotations that drawing needs and the simulation does not.

import type { Quat } from "../base/pose.ts";
import type { Vec3 } from "../base/vector.ts";

export function quat(): Quat {
  return { x: 0, y: 0, z: 0, w: 1 };
}

/** The turn about a vector by as many radians as it is long. */
export function turnAbout(out: Quat, { x, y, z }: Readonly<Vec3>): Quat {
  const radians = Math.sqrt(x * x + y * y + z * z);
  const scale = radians > 0 ? Math.sin(radians / 2) / radians : 0;
  out.x = x * scale;
  out.y = y * scale;
  out.z = z * scale;
  out.w = Math.cos(radians / 2);
  return out;
}

export function invertQuat(out: Quat, { x, y, z, w }: Quat): Quat {
  out.x = -x;
  out.y = -y;
  out.z = -z;
  out.w = w;
  return out;
}

/** Gives a vector the length 1, unless it has none. */
export function normalize(vector: Vec3): Vec3 {
  const { x, y, z } = vector;
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  vector.x = x * scale;
  vector.y = y * scale;
  vector.z = z * scale;
  return vector;
}
