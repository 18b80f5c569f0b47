// Keeps one mesh for each solid collider.
import type * as Rapier from "@dimforge/rapier3d-compat";
import type { Mesh, MeshOptions } from "../../collision/mesh.ts";
import { copyPose, createPose, isSamePose, type Pose } from "../../math/pose.ts";
import { distance, dot, vec3 } from "../../math/vector.ts";
import { addMesh, removeMesh } from "../../world/meshes.ts";
import { addMovingMesh, moveMesh } from "../../world/platforms.ts";
import type { World } from "../../world/world.ts";
import { poseSoup, readShape, readSizes } from "./shapes.ts";

/** What a collider's mesh is like, besides its shape. */
export type ColliderMeshOptions = Pick<MeshOptions, "name" | "surface" | "oneWay" | "layers" | "userData">;

export interface Mirror {
  readonly collider: Rapier.Collider;
  readonly mesh: Mesh;
  readonly shape: Rapier.Shape;
  readonly sizes: number[];
  readonly pose: Pose;
}

export interface Mirrors {
  readonly world: World;
  readonly physics: Rapier.World;
  readonly byCollider: Map<Rapier.Collider, Mirror>;
  readonly byMesh: Map<number, Mirror>;
  filter?(collider: Rapier.Collider): boolean;
  getMeshOptions?(collider: Rapier.Collider): ColliderMeshOptions | undefined;
}

/** A collider was teleported if it moved this many metres further than it travels in this many seconds. */
const TELEPORT_DISTANCE = 1;
const LONGEST_FRAME = 0.25;

const pose = createPose();
const scratch = vec3();
const sizes: number[] = [];

export function dropMirror({ world, byCollider, byMesh }: Mirrors, { collider, mesh }: Mirror): void {
  removeMesh(world, mesh);
  byCollider.delete(collider);
  byMesh.delete(mesh.id);
}

/** Makes a collider's mesh at `at`, in place of any that it had. */
function buildMirror(mirrors: Mirrors, collider: Rapier.Collider, at: Pose, moves: boolean): Mirror {
  const { world, byCollider, byMesh } = mirrors;
  collider.clearShapeCache();
  const { shape } = collider;
  const soup = readShape(shape);
  const options = mirrors.getMeshOptions?.(collider);
  const mesh = moves
    ? addMovingMesh(world, { ...options, ...at, ...soup })
    : addMesh(world, { ...options, ...poseSoup(soup, at) });
  const old = byCollider.get(collider);
  if (old) dropMirror(mirrors, old);
  const mirror = { collider, mesh, shape, sizes: readSizes([], collider, scratch), pose: copyPose(createPose(), at) };
  byCollider.set(collider, mirror);
  byMesh.set(mesh.id, mirror);
  return mirror;
}

function isReshaped({ collider, shape, sizes: known }: Mirror): boolean {
  return collider.shape !== shape || readSizes(sizes, collider, scratch).some((size, i) => size !== known[i]);
}

function isTeleported({ collider, pose: before }: Mirror): boolean {
  const excess = distance(before.position, pose.position) - TELEPORT_DISTANCE;
  if (excess <= 0) return false;
  const velocity = collider.parent()?.velocityAtPoint(pose.position);
  return !velocity || excess > Math.sqrt(dot(velocity, velocity)) * LONGEST_FRAME;
}

/** A soft body's mesh changes with every step, and a still copy of it would be a wall where nothing is. */
function isSolid({ filter }: Mirrors, collider: Rapier.Collider): boolean {
  if (collider.isSensor() || collider.isDeformable()) return false;
  return collider.isEnabled() && collider.parent()?.isEnabled() !== false && (!filter || filter(collider));
}

function followCollider(mirrors: Mirrors, collider: Rapier.Collider): void {
  let mirror = mirrors.byCollider.get(collider);
  if (!isSolid(mirrors, collider)) {
    if (mirror) dropMirror(mirrors, mirror);
    return;
  }
  collider.translation(pose.position);
  collider.rotation(pose.rotation);
  if (!mirror || isReshaped(mirror)) {
    mirror = buildMirror(mirrors, collider, mirror?.pose ?? pose, collider.parent()?.isFixed() === false);
  }
  if (!mirror.mesh.motion) {
    if (isSamePose(mirror.pose, pose)) return;
    mirror = buildMirror(mirrors, collider, mirror.pose, true);
  }
  moveMesh(mirrors.world, mirror.mesh, pose, { teleport: isTeleported(mirror) });
  copyPose(mirror.pose, pose);
}

/** Brings the meshes up to date with the colliders. Those that moved get there over the next tick. */
export function followColliders(mirrors: Mirrors): void {
  const { physics, byCollider } = mirrors;
  for (const mirror of byCollider.values()) {
    if (physics.getCollider(mirror.collider.handle) !== mirror.collider) dropMirror(mirrors, mirror);
  }
  physics.propagateModifiedBodyPositionsToColliders();
  physics.forEachCollider((collider) => followCollider(mirrors, collider));
}
