// Whether the game has given Rapier a surface of its own where a mesh has one.

import type * as Rapier from "@dimforge/rapier3d-compat";
import { distance, MAX_X, MIN_X, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { A, B, C } from "../../../collision/triangle-list.ts";
import { measureSwing } from "../leaps.ts";
import { isAlive } from "../stepping.ts";

export interface CoverSource {
  readonly physics: Rapier.World;
  /** The colliders that are copies, and so not the game's. */
  readonly colliders: ReadonlySet<Rapier.Collider>;
}

/** The game's colliders that may stand for a part of one mesh. */
export interface Cover {
  readonly colliders: readonly Rapier.Collider[];
  /** Metres within which two surfaces are the same. */
  readonly tolerance: number;
}

const TOLERANCE = 0.05;
/** Where a triangle is tried, as shares of its first two corners: its middle, its corners, and half way between. */
const SAMPLES = [
  [1 / 3, 1 / 3],
  [1, 0],
  [0, 1],
  [0, 0],
  [2 / 3, 1 / 6],
  [1 / 6, 2 / 3],
  [1 / 6, 1 / 6],
];

const middle = vec3();
const half = vec3();
const sample = vec3();

/** The most metres that any corner of a mesh moved in its last tick. */
export function measureTravel({ motion }: Mesh): number {
  if (!motion) return 0;
  return distance(motion.from.position, motion.to.position) + measureSwing(motion.from, motion.to, motion.radius);
}

/** Looks in a box. A fixed collider may stand for a still mesh, and a kinematic one for a moving mesh. */
export function findCover({ physics, colliders: copies }: CoverSource, mesh: Mesh, centre: Vec3, extent: Vec3): Cover {
  // The game may move its own a tick earlier or later.
  const tolerance = TOLERANCE + measureTravel(mesh);
  const colliders: Rapier.Collider[] = [];
  const padded = vec3(extent.x + tolerance, extent.y + tolerance, extent.z + tolerance);
  physics.collidersWithAabbIntersectingAabb(centre, padded, (collider) => {
    // Rapier's index is as of its last step.
    if (collider && !copies.has(collider) && isAlive(physics, collider)) colliders.push(collider);
    return true;
  });
  return { colliders: colliders.filter((collider) => mayStandFor(collider, mesh)), tolerance };
}

function mayStandFor(collider: Rapier.Collider, { motion }: Mesh): boolean {
  const body = collider.parent();
  if (motion ? !body?.isKinematic() : body && !body.isFixed()) return false;
  return !collider.isSensor() && collider.isEnabled() && body?.isEnabled() !== false;
}

export function isPointCovered({ colliders, tolerance }: Cover, point: Vec3): boolean {
  return colliders.some((collider) => {
    const nearest = collider.projectPoint(point, true);
    return nearest !== null && distance(nearest.point, point) <= tolerance;
  });
}

/** Whether all of the triangle at an offset in a triangle list is covered, going by a few points of it. */
export function isTriangleCovered(source: CoverSource, mesh: Mesh, data: Float64Array, at: number): boolean {
  const mix = (out: Vec3, read: (axis: number) => number): Vec3 =>
    Object.assign(out, { x: read(at), y: read(at + 1), z: read(at + 2) });
  mix(middle, (axis) => (data[axis + MAX_X] + data[axis + MIN_X]) / 2);
  mix(half, (axis) => (data[axis + MAX_X] - data[axis + MIN_X]) / 2);
  const cover = findCover(source, mesh, middle, half);
  return SAMPLES.every(([a, b]) =>
    isPointCovered(
      cover,
      mix(sample, (axis) => a * data[axis + A] + b * data[axis + B] + (1 - a - b) * data[axis + C]),
    ),
  );
}
