import { type Pose, toWorld } from "../../base/pose.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { BoxIndex } from "../box-index.ts";
import type { Mesh } from "../mesh.ts";
import { poseMesh, type Scene } from "../scene.ts";
import { FIRST, NODE } from "../tree.ts";
import { type Cast, type Corners, createImpact, type Impact, landsOnTop, NO_MESH, NO_TRIANGLE } from "./path.ts";
import { isInView, lookAlong, pierceTriangle } from "./ray.ts";
import { isBlockedAtStart, isLeftBehind } from "./start.ts";
import { sweepToTriangle } from "./sweep.ts";
import { aimWalk, beginIndexWalk, beginWalk, createWalk, NO_LEAF, nextItem, nextLeaf } from "./walk.ts";

const amongMeshes = createWalk();
const amongTriangles = createWalk();
const corners: Corners = { a: vec3(), b: vec3(), c: vec3(), normal: vec3() };
const candidate = createImpact();

function readCorner(out: Vec3, { shape }: Mesh, corner: number, pose: Pose | null, { centre }: Cast): void {
  const at = shape.corners[corner];
  out.x = shape.positions[at];
  out.y = shape.positions[at + 1];
  out.z = shape.positions[at + 2];
  if (pose) toWorld(out, out, pose);
  out.x -= centre.x;
  out.y -= centre.y;
  out.z -= centre.z;
}

function meetsTriangle(cast: Cast, isOneWay: boolean): boolean {
  if (cast.radius === 0) return pierceTriangle(candidate, cast, corners);
  if (isLeftBehind(corners)) return false;
  // Only a capsule's lower end can land on something.
  const { span } = cast;
  if (isOneWay) cast.span = 0;
  const meets = sweepToTriangle(candidate, cast, corners);
  cast.span = span;
  return meets;
}

function castAtTriangle(out: Impact, cast: Cast, mesh: Mesh, slot: number): void {
  candidate.distance = out.distance;
  if (!meetsTriangle(cast, mesh.oneWay)) return;
  if (mesh.oneWay && !landsOnTop(cast, corners.normal, candidate.normal)) return;

  // The order of the walk depends on a cache, so ties go to the lowest numbers.
  const triangle = mesh.shape.tree.order[slot];
  const isTie = out.mesh !== NO_MESH && candidate.distance === out.distance;
  if (isTie && (mesh.id === out.mesh ? triangle > out.triangle : mesh.id > out.mesh)) return;
  out.distance = candidate.distance;
  out.mesh = mesh.id;
  out.triangle = triangle;
  copyVec3(out.point, candidate.point);
  copyVec3(out.normal, candidate.normal);
}

function castAtMesh(out: Impact, scene: Scene, cast: Cast, mesh: Mesh): void {
  if (!(mesh.layers & cast.layers)) return;
  poseMesh(scene, mesh);
  const pose = mesh.motion ? mesh.motion.to : null;
  const { tree } = mesh.shape;
  aimWalk(amongTriangles, cast, pose);
  beginWalk(amongTriangles, tree, out);
  for (let leaf = nextLeaf(amongTriangles, tree, out); leaf !== NO_LEAF; leaf = nextLeaf(amongTriangles, tree, out)) {
    for (let slot = tree.links[leaf + FIRST]; slot < tree.links[leaf + NODE + FIRST]; slot++) {
      readCorner(corners.a, mesh, 3 * slot, pose, cast);
      readCorner(corners.b, mesh, 3 * slot + 1, pose, cast);
      readCorner(corners.c, mesh, 3 * slot + 2, pose, cast);
      if (isInView(corners)) castAtTriangle(out, cast, mesh, slot);
    }
  }
}

function castAtIndex(out: Impact, scene: Scene, cast: Cast, index: BoxIndex<Mesh>): void {
  beginIndexWalk(amongMeshes, index, out);
  for (let mesh = nextItem(amongMeshes, index, out); mesh; mesh = nextItem(amongMeshes, index, out)) {
    castAtMesh(out, scene, cast, mesh);
  }
}

/**
 * Finds the first triangle in a cast's way. With none, returns false and leaves `out.distance` at the cast's limit.
 * It checks no input, allocates nothing, and may be called in the middle of a step.
 */
export function castAtScene(out: Impact, scene: Scene, cast: Cast): boolean {
  out.distance = cast.maxDistance;
  out.mesh = NO_MESH;
  out.triangle = NO_TRIANGLE;
  if (cast.radius > 0 && isBlockedAtStart(out, scene, cast)) return true;
  lookAlong(cast);
  aimWalk(amongMeshes, cast, null);
  const { only } = cast;
  if (only && only !== "still") castAtMesh(out, scene, cast, only);
  else castAtIndex(out, scene, cast, scene.still);
  if (!only) castAtIndex(out, scene, cast, scene.moving);
  return out.mesh !== NO_MESH;
}
