import type { Vec3 } from "surefoot";
import { rotateVec3, vec3 } from "surefoot/kit";
import type { Piece, Point } from "../level/builder.ts";

export function toUnit([x, y, z]: Point): Point {
  const length = Math.sqrt(x * x + y * y + z * z);
  return [x / length, y / length, z / length];
}

/** The point that is `metres` from `from` along a direction of length 1. */
export function along(from: Readonly<Vec3>, [x, y, z]: Point, metres: number): Vec3 {
  return { x: from.x + x * metres, y: from.y + y * metres, z: from.z + z * metres };
}

/** Takes the shapes that `add` makes upright at the origin, and stands them at `foot` along `up`. */
export function stand({ positions }: Piece, foot: Readonly<Vec3>, up: Point, add: () => void): void {
  const first = positions.length;
  add();
  const [x, y, z] = toUnit(up);
  const length = Math.sqrt(2 + 2 * y);
  const turn = length > 0 ? { x: z / length, y: 0, z: -x / length, w: length / 2 } : { x: 0, y: 0, z: 1, w: 0 };
  for (let at = first; at < positions.length; at += 3) {
    const point = rotateVec3(vec3(), vec3(...positions.slice(at, at + 3)), turn);
    positions.splice(at, 3, foot.x + point.x, foot.y + point.y, foot.z + point.z);
  }
}
