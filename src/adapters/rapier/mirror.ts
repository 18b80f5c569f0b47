// Keeps one mesh for each solid collider.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { createKeyed } from "../../base/keys.ts";
import { copyPose, createPose, isSamePose, type Pose } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";
import type { Mesh, MeshOptions } from "../../collision/mesh.ts";
import { fingerprintShape, type Shape } from "../../collision/shape.ts";
import type { IndexedTriangles } from "../../collision/soup.ts";
import { type FormerMesh, noteFormerMesh } from "../../world/level/former.ts";
import { colliderMeshes, hostChecks } from "../../world/level/hosted.ts";
import { claimKey, deriveKey } from "../../world/level/keys.ts";
import { addMesh, removeMesh } from "../../world/meshes.ts";
import { addMovingMesh, getMeshPose, moveMesh } from "../../world/moving/platforms.ts";
import type { World } from "../../world/world.ts";
import { type Changes, listChanged } from "./changes.ts";
import { isHosted, setPresent } from "./hosted.ts";
import { createMove, judgeMove, type Mover } from "./leaps.ts";
import { placeCollider, shareVertices } from "./placement.ts";
import { poseSoup, readShape, readSizes } from "./shapes.ts";
import { isAlive } from "./stepping.ts";

/** What a collider's mesh is like, besides its shape. */
export type ColliderMeshOptions = Pick<MeshOptions, "key" | "name" | "surface" | "oneWay" | "layers" | "userData">;

export interface Mirror extends Mover, FormerMesh {
  readonly mesh: Mesh;
  readonly shape: Rapier.Shape;
  readonly sizes: readonly number[];
  /** On a client: the host has removed its mesh, so its collider has been disabled. */
  isAbsent: boolean;
}

export interface Mirrors {
  readonly world: World;
  readonly physics: Rapier.World;
  readonly byCollider: Map<Rapier.Collider, Mirror>;
  readonly byMesh: Map<number, Mirror>;
  readonly changes: Changes;
  /** The colliders that are looked at in every tick, since they or their meshes may move with no call from the game. */
  readonly moving: Set<Rapier.Collider>;
  /** Those that only `filter` keeps from being solid. */
  readonly filtered: Set<Rapier.Collider>;
  /** The colliders that stand for the world's own meshes. */
  readonly copies: ReadonlySet<Rapier.Collider>;
  /** The characters' collision groups. */
  readonly collisionGroups: number;
  /** The seconds by which Rapier has been stepped since the colliders were last followed. */
  seconds: number;
  /** The world's tick at that time. */
  tick: number;
  filter?(collider: Rapier.Collider): boolean;
  getMeshOptions?(collider: Rapier.Collider): ColliderMeshOptions | undefined;
}

/** Shared by the mirrors that need none of their own, as a forest has thousands. */
const NO_MOVE = createMove();
const NO_SIZES = [0, 0, 0, 0];

const pose = createPose();
const scratch = vec3();
const sizes: number[] = [];

/** The mirror with that mesh id, if its collider is still there and belongs to a dynamic body. */
export function findDynamicMirror({ physics, byMesh }: Mirrors, id: number): Mirror | undefined {
  const mirror = byMesh.get(id);
  return mirror && isAlive(physics, mirror.collider) && mirror.collider.parent()?.isDynamic() ? mirror : undefined;
}

export function dropMirror({ world, physics, byCollider, byMesh }: Mirrors, mirror: Mirror): void {
  const { collider, mesh } = mirror;
  if (isAlive(physics, collider)) setPresent(mirror, true);
  removeMesh(world, mesh);
  byCollider.delete(collider);
  if (byMesh.get(mesh.id) === mirror) byMesh.delete(mesh.id);
}

/** It leaves out the pose, since a game that resumes has its bodies wherever they had got to. */
function findBodyKey(world: World, { name = "", shape }: { name?: string; shape: Shape }): string {
  const keyed = createKeyed();
  const derive = (): string => deriveKey(name, ["rapier", fingerprintShape(shape)]);
  claimKey("connectRapier", keyed, derive, world.meshes, world.keyRepeats);
  return keyed.key;
}

function listFormerTriangles(this: Mirror): IndexedTriangles {
  const triangles = readShape(this.shape);
  return this.mesh.motion ? triangles : poseSoup(triangles, this.pose);
}

/** Makes a collider's mesh at `at`, in place of any that it had. */
function buildMirror(mirrors: Mirrors, collider: Rapier.Collider, at: Pose, moves: boolean): Mirror {
  const { world, byCollider, byMesh } = mirrors;
  collider.clearShapeCache();
  const options = { ...mirrors.getMeshOptions?.(collider), ...placeCollider(collider.shape, at, moves) };
  const shape = shareVertices(collider, options.shape);
  const old = byCollider.get(collider);
  if (old) dropMirror(mirrors, old);
  options.key ??= old?.mesh.key ?? (moves ? findBodyKey(world, options) : undefined);
  const mesh = moves ? addMovingMesh(world, options) : addMesh(world, options);
  const mirror = {
    collider,
    mesh,
    shape,
    sizes: readSizes(sizes, collider, scratch).some(Boolean) ? [...sizes] : NO_SIZES,
    pose: copyPose(createPose(), at),
    lastMove: moves ? (old?.mesh.motion ? old.lastMove : createMove()) : NO_MOVE,
    isAbsent: false,
    listTriangles: listFormerTriangles,
  };
  colliderMeshes.add(mesh);
  noteFormerMesh(mesh, mirror);
  byCollider.set(collider, mirror);
  byMesh.set(mesh.id, mirror);
  return mirror;
}

function isReshaped({ collider, shape, sizes: known }: Mirror): boolean {
  return collider.shape !== shape || readSizes(sizes, collider, scratch).some((size, i) => size !== known[i]);
}

/** As in Rapier, each must be a member, by its high 16 bits, of a group that the other's low 16 bits accept. */
function groupsMeet(a: number, b: number): boolean {
  return ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;
}

function isSolid(
  { filter, filtered, copies, collisionGroups }: Mirrors,
  collider: Rapier.Collider,
  isNew: boolean,
): boolean {
  // A soft body's mesh changes with every step, and a still copy of it would be a wall where nothing is.
  if (isNew && (copies.has(collider) || collider.isDeformable())) return false;
  if (collider.isSensor() || !groupsMeet(collider.collisionGroups(), collisionGroups)) return false;
  if (!collider.isEnabled() || collider.parent()?.isEnabled() === false) return false;
  if (filter && !filter(collider)) filtered.add(collider);
  return !filtered.has(collider);
}

function followCollider(mirrors: Mirrors, collider: Rapier.Collider): void {
  const { world } = mirrors;
  let mirror = mirrors.byCollider.get(collider);
  if (mirror?.isAbsent && !world.meshes.has(mirror.mesh.id) && isHosted(world, mirror)) return;
  if (mirror) setPresent(mirror, true);
  if (!isSolid(mirrors, collider, !mirror)) {
    if (mirror) dropMirror(mirrors, mirror);
    return;
  }
  collider.translation(pose.position);
  collider.rotation(pose.rotation);
  if (!mirror || isReshaped(mirror)) {
    mirror = buildMirror(mirrors, collider, mirror?.pose ?? pose, collider.parent()?.isFixed() === false);
  }
  if (isHosted(world, mirror)) return;
  if (!mirror.mesh.motion) {
    if (isSamePose(mirror.pose, pose)) return;
    mirror = buildMirror(mirrors, collider, mirror.pose, true);
  }
  moveMirror(mirrors, mirror);
}

function moveMirror({ world, seconds }: Mirrors, mirror: Mirror): void {
  // A tick that falls between two of Rapier's steps says nothing of how the collider moves.
  const isIdle = seconds === 0 && isSamePose(mirror.pose, pose);
  const radius = mirror.mesh.motion?.radius ?? 0;
  const teleport = !isIdle && judgeMove(mirror, pose, radius, Math.max(seconds, 1 / world.tickRate)) === "leap";
  moveMesh(world, mirror.mesh, pose, { teleport });
  copyPose(mirror.pose, pose);
}

/** A filter's answer may change at any time, so it is asked of every collider that is otherwise left alone. */
function noteRefiltered({ changes: { changed }, byCollider, filtered, filter }: Mirrors): void {
  if (!filter) return;
  const isLeftAlone = (collider: Rapier.Collider): boolean => changed.size === 0 || !changed.has(collider);
  for (const collider of byCollider.keys()) if (isLeftAlone(collider) && !filter(collider)) changed.add(collider);
  for (const collider of filtered) if (isLeftAlone(collider) && filter(collider)) changed.add(collider);
}

/** Those that may differ from their meshes, in Rapier's order. */
function listDue(mirrors: Mirrors): Rapier.Collider[] {
  const { world, byCollider, changes, moving } = mirrors;
  // A host may remove or replace any mesh.
  for (const collider of hostChecks.has(world) ? byCollider.keys() : moving) changes.changed.add(collider);
  noteRefiltered(mirrors);
  return listChanged(changes);
}

/** Brings the meshes up to date with the colliders. Those that moved get there over the next tick. */
export function followColliders(mirrors: Mirrors): void {
  const { world, physics, byCollider, changes, moving, filtered } = mirrors;
  // Restoring a world moves its meshes, and leaves Rapier's colliders where they are.
  const wasRestored = world.tick !== mirrors.tick + 1;
  physics.propagateModifiedBodyPositionsToColliders();
  const due = listDue(mirrors);
  for (const collider of due) {
    const mirror = byCollider.get(collider);
    if (mirror && !isAlive(physics, collider)) dropMirror(mirrors, mirror);
    else if (wasRestored && mirror?.mesh.motion) getMeshPose(world, mirror.mesh, mirror.pose);
  }
  for (const collider of due) {
    filtered.delete(collider);
    if (isAlive(physics, collider)) followCollider(mirrors, collider);
    const mirror = byCollider.get(collider);
    if (mirror && (mirror.mesh.motion || collider.parent()?.isFixed() === false)) moving.add(collider);
    else moving.delete(collider);
    changes.changed.delete(collider);
  }
  mirrors.seconds = 0;
  mirrors.tick = world.tick;
}
