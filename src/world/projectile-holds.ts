import { type Plane, projectOnPlanes } from "../math/planes.ts";
import { copyVec3, dot, type Vec3, vec3, zeroVec3 } from "../math/vector.ts";

/** A surface that a projectile lies against. */
interface Hold extends Plane {
  /** A moving mesh's normal as it will be at the end of the tick. */
  readonly finalNormal: Vec3;
  mesh: number;
}

const MAX_HOLDS = 3;
/** Metres per second at which a projectile has let go of a surface. */
const LEAVING = 1e-6;

/** What the projectile being solved lies against. It is found afresh for each stretch of its path. */
export const holds = {
  items: Array.from({ length: MAX_HOLDS }, (): Hold => ({ normal: vec3(), offset: 0, finalNormal: vec3(), mesh: 0 })),
  count: 0,
};

const allowed = vec3();

function dropHold(index: number): void {
  const { items } = holds;
  const dropped = items[index];
  items[index] = items[--holds.count];
  items[holds.count] = dropped;
}

export function addHold({ normal, finalNormal, mesh }: Omit<Hold, "offset">): void {
  if (holds.count === MAX_HOLDS) dropHold(0);
  const hold = holds.items[holds.count++];
  copyVec3(hold.normal, normal);
  copyVec3(hold.finalNormal, finalNormal);
  hold.mesh = mesh;
}

export function dropHoldsLeft(velocity: Vec3): void {
  for (let i = holds.count - 1; i >= 0; i--) if (dot(velocity, holds.items[i].normal) > LEAVING) dropHold(i);
}

/** Removes the part of a vector that goes into a surface. `out` may be `vector`. */
export function slideOnPlane(out: Vec3, vector: Vec3, normal: Vec3): Vec3 {
  const into = Math.min(0, vector.x * normal.x + vector.y * normal.y + vector.z * normal.z);
  out.x = vector.x - normal.x * into;
  out.y = vector.y - normal.y * into;
  out.z = vector.z - normal.z * into;
  return out;
}

/** Leaves of a velocity or an acceleration what the holds allow. */
export function slideOnHolds(vector: Vec3): void {
  if (projectOnPlanes(allowed, vector, holds)) copyVec3(vector, allowed);
  else zeroVec3(vector);
}
