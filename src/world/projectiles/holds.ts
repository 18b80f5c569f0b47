import { type Plane, projectOnPlanes } from "../../base/planes.ts";
import { copyVec3, distance, dot, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";

/** A surface that a projectile lies against. */
interface Hold extends Plane {
  /** A moving mesh's normal as it will be at the end of the tick. */
  readonly finalNormal: Vec3;
  /** Ids, of which one is 0. */
  mesh: number;
  character: number;
  /** Metres per second at which the surface moves along its normal. */
  speed: number;
}

const MAX_HOLDS = 3;
/** Metres per second at which a projectile has let go of a surface. */
const LEAVING = 1e-6;
/** Metres per second under which meeting a surface is only leaning on it. */
export const LEANING = 1e-3;
/** A wedge that would shoot a projectile out this many times faster than it closes grips it instead. */
const MAX_SQUIRT = 8;

function createHold(): Hold {
  return { normal: vec3(), offset: 0, finalNormal: vec3(), mesh: 0, character: 0, speed: 0 };
}

/** What the projectile being solved lies against. It is found afresh for each stretch of its path. */
export const holds = {
  items: Array.from({ length: MAX_HOLDS }, createHold),
  count: 0,
};

const allowed = vec3();

function dropHold(index: number): void {
  const { items } = holds;
  const dropped = items[index];
  items[index] = items[--holds.count];
  items[holds.count] = dropped;
}

export function addHold(surface: Omit<Hold, "offset" | "speed"> & { velocity: Vec3 }): void {
  const { normal, finalNormal, mesh, character, velocity } = surface;
  if (holds.count === MAX_HOLDS) dropHold(0);
  const hold = holds.items[holds.count++];
  copyVec3(hold.normal, normal);
  copyVec3(hold.finalNormal, finalNormal);
  hold.mesh = mesh;
  hold.character = character;
  hold.speed = dot(velocity, normal);
}

export function isHeldBy(character: number): boolean {
  for (let i = 0; i < holds.count; i++) if (holds.items[i].character === character) return true;
  return false;
}

/** Returns whether there were any. */
export function dropCharacterHolds(): boolean {
  const { count } = holds;
  for (let i = count - 1; i >= 0; i--) if (holds.items[i].character !== 0) dropHold(i);
  return holds.count < count;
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

/**
 * Changes a velocity by as little as keeps it ahead of every hold, where several bodies close on the projectile.
 * Returns false if they leave no way out.
 */
export function outrunHolds(velocity: Vec3): boolean {
  const { items, count } = holds;
  let closing = 0;
  let isOneBody = true;
  for (let i = 0; i < count; i++) {
    closing = Math.max(closing, items[i].speed - dot(velocity, items[i].normal));
    isOneBody &&= items[i].mesh === items[0].mesh && items[i].character === items[0].character;
  }
  if (isOneBody || closing <= LEANING) return true;

  for (let i = 0; i < count; i++) items[i].offset = items[i].speed;
  const hasWayOut = projectOnPlanes(allowed, velocity, holds) && distance(allowed, velocity) <= MAX_SQUIRT * closing;
  for (let i = 0; i < count; i++) items[i].offset = 0;
  if (hasWayOut) copyVec3(velocity, allowed);
  return hasWayOut;
}
