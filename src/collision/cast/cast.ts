import { rotateVec3 } from "../../base/pose.ts";
import { emptyBox, type Vec3, vec3 } from "../../base/vector.ts";
import type { BoxIndex } from "../box-index.ts";
import { type Mesh, placeCorner } from "../mesh.ts";
import { poseMesh, type Scene } from "../scene.ts";
import type { Patches } from "../shape.ts";
import type { Soup } from "../soup.ts";
import { FIRST, NODE } from "../tree.ts";
import { A, appendCorners, B, C, createTriangleList, RECORD, TRIANGLE } from "../triangle-list.ts";
import {
  type Cast,
  type Corners,
  copyImpact,
  createImpact,
  type Impact,
  landsOnTop,
  NO_MESH,
  NO_TRIANGLE,
} from "./path.ts";
import { isInView, lookAlong, pierceTriangle } from "./ray.ts";
import { isBlockedAtStart, isLeftBehind } from "./start.ts";
import { sweepToTriangle } from "./sweep.ts";
import {
  aimWalk,
  beginIndexWalk,
  beginWalk,
  boundCrossing,
  createWalk,
  crossesBox,
  NO_LEAF,
  nextItem,
  nextLeaf,
} from "./walk.ts";

const amongMeshes = createWalk();
const amongTriangles = createWalk();
const corners: Corners = { a: vec3(), b: vec3(), c: vec3(), normal: vec3() };
const candidate = createImpact();
const crossed = emptyBox();
const made = createTriangleList();

/** Reads a corner in a shape's frame, and measures it from the cast's start. */
function readCorner(out: Vec3, numbers: Float32Array | Float64Array, at: number, mesh: Mesh, cast: Cast): void {
  const { centre, frame } = cast;
  out.x = numbers[at];
  out.y = numbers[at + 1];
  out.z = numbers[at + 2];
  placeCorner(out, mesh);
  if (frame !== null) rotateVec3(out, out, frame.rotation, -1);
  out.x -= centre.x;
  out.y -= centre.y;
  out.z -= centre.z;
}

function meetsTriangle(cast: Cast, isOneWay: boolean): boolean {
  if (cast.radius === 0) return pierceTriangle(candidate, cast, corners);
  if (isLeftBehind(corners)) return false;
  if (cast.box) return cast.box.sweep(candidate, cast, corners);
  // Only a capsule's lower end can land on something.
  const { span } = cast;
  if (isOneWay) cast.span = 0;
  const meets = sweepToTriangle(candidate, cast, corners);
  cast.span = span;
  return meets;
}

function castAtTriangle(out: Impact, cast: Cast, mesh: Mesh, triangle: number): void {
  candidate.distance = out.distance;
  if (!meetsTriangle(cast, mesh.oneWay)) return;
  if (mesh.oneWay && !landsOnTop(cast, corners.normal, candidate.normal)) return;
  candidate.mesh = mesh.id;
  candidate.triangle = triangle;
  if (cast.onHit) {
    cast.onHit(candidate);
    return;
  }

  // The order of the walk depends on a cache, so ties go to the lowest numbers.
  const isTie = out.mesh !== NO_MESH && candidate.distance === out.distance;
  if (isTie && (mesh.id === out.mesh ? triangle > out.triangle : mesh.id > out.mesh)) return;
  copyImpact(out, candidate);
}

function castAtSlot(out: Impact, cast: Cast, mesh: Mesh, soup: Soup, slot: number): void {
  readCorner(corners.a, soup.positions, soup.corners[3 * slot], mesh, cast);
  readCorner(corners.b, soup.positions, soup.corners[3 * slot + 1], mesh, cast);
  readCorner(corners.c, soup.positions, soup.corners[3 * slot + 2], mesh, cast);
  if (isInView(corners)) castAtTriangle(out, cast, mesh, soup.tree.order[slot]);
}

/** Makes only those of a patch's triangles that lie along the cast's way through it. */
function castAtPatch(out: Impact, cast: Cast, mesh: Mesh, { boxes, tree }: Patches, slot: number): void {
  if (!crossesBox(amongTriangles, boxes, 6 * tree.order[slot], out)) return;
  boundCrossing(crossed, amongTriangles, boxes, 6 * tree.order[slot]);
  made.end = 0;
  appendCorners(made, mesh, crossed);
  const { data, end } = made;
  for (let at = 0; at < end; at += RECORD) {
    readCorner(corners.a, data, at + A, mesh, cast);
    readCorner(corners.b, data, at + B, mesh, cast);
    readCorner(corners.c, data, at + C, mesh, cast);
    if (isInView(corners)) castAtTriangle(out, cast, mesh, data[at + TRIANGLE] | 0);
  }
}

/** Shortens `out` to the first of a mesh's triangles. Call `isBlockedAtStart`, if it has a radius, and `lookAlong` first. */
export function castAtMesh(out: Impact, scene: Scene, cast: Cast, mesh: Mesh): void {
  if (!(mesh.layers & cast.layers)) return;
  poseMesh(scene, mesh);
  const { source } = mesh;
  const { tree } = source;
  aimWalk(amongTriangles, cast, mesh);
  beginWalk(amongTriangles, tree, out);
  for (let leaf = nextLeaf(amongTriangles, tree, out); leaf !== NO_LEAF; leaf = nextLeaf(amongTriangles, tree, out)) {
    for (let slot = tree.links[leaf + FIRST]; slot < tree.links[leaf + NODE + FIRST]; slot++) {
      if (source.generator) castAtPatch(out, cast, mesh, source, slot);
      else castAtSlot(out, cast, mesh, source, slot);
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
