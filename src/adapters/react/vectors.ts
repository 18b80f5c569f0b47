import { Vector3 } from "three";
import { checkVec3 } from "../../base/check.ts";
import type { Vec3 } from "../../index.ts";

/** A point or direction, as a record or as React Three Fiber writes one. */
export type VectorProp = Readonly<Vec3> | readonly [x: number, y: number, z: number];

/** A checked copy. `name` is the prop's, with its component. */
export function readVectorProp(name: string, prop: VectorProp | undefined): Vector3 | undefined {
  if (prop === undefined) return undefined;
  const vector = Array.isArray(prop) ? new Vector3().fromArray(prop) : (prop as Vec3);
  checkVec3(name, vector);
  return new Vector3().copy(vector);
}
