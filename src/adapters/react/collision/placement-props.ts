// A mesh's place, in the forms that React Three Fiber takes.
import { Euler, Quaternion } from "three";
import { vec3 } from "../../../base/vector.ts";
import type { Placement } from "../../../collision/placement.ts";
import type { Quat, Vec3 } from "../../../index.ts";

/** As React Three Fiber takes a vector. */
type Triple = readonly [x: number, y: number, z: number];

/** Where a mesh is, and how large. */
export interface PlacementProps {
  /** Metres. Default the origin. */
  position?: Readonly<Vec3> | Triple;
  /** A quaternion, or Euler angles in radians. Default unturned. */
  rotation?: Readonly<Quat> | readonly [x: number, y: number, z: number, w: number] | Euler | Triple;
  /** Default 1. */
  scale?: number | Readonly<Vec3> | Triple;
}

function toVec3<Other>(value: Other | Triple): Other | Vec3 {
  return Array.isArray(value) ? vec3(...value) : (value as Other);
}

/** A fourth number makes it a quaternion. Euler angles have their order there, as text. */
function readList(list: number[]): Euler | Quaternion {
  return typeof list[3] === "number" ? new Quaternion(...list) : new Euler(...list);
}

/** A plain one, since three.js's has accessors. */
function toQuat(rotation: NonNullable<PlacementProps["rotation"]>): Quat {
  const turn = Array.isArray(rotation) ? readList(rotation) : rotation;
  const { x, y, z, w } = (turn as Euler).isEuler ? new Quaternion().setFromEuler(turn as Euler) : (turn as Quat);
  return { x, y, z, w };
}

export function readPlacementProps({
  position,
  rotation,
  scale,
}: PlacementProps): Pick<Placement, keyof PlacementProps> {
  return { position: toVec3(position), rotation: rotation && toQuat(rotation), scale: toVec3(scale) };
}
