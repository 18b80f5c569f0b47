// The inside of solid shapes, which are all convex. A scene learns these rules from the first solid that it is given.

import { MAX_COORDINATE } from "../../base/check.ts";
import { boxToLocal, toLocal, toWorld } from "../../base/pose.ts";
import { type Box, copyVec3, emptyBox, padBox, type Vec3, vec3 } from "../../base/vector.ts";
import { findInIndex } from "../box-index.ts";
import type { Candidates } from "../candidates.ts";
import { type Capsule, type Contact, findCrossing } from "../closest.ts";
import type { Mesh } from "../mesh.ts";
import { appendInFrame, findPoseAt } from "../posed.ts";
import { findMovingMeshes, type Scene } from "../scene.ts";
import {
  A,
  appendCorners,
  createTriangleList,
  finishRecords,
  NORMAL,
  RECORD,
  releaseTriangles,
  TRIANGLE,
} from "../triangle-list.ts";

/** Which meshes count, and where the moving ones are. */
type Filter = Pick<Candidates, "layers" | "ignoresMoving" | "progress">;
type Search = Filter & Pick<Candidates, "scene">;

export interface SolidRules {
  /** Whether a capsule's middle is in a solid. */
  holds(search: Search, capsule: Capsule): boolean;
  /** If it is, moves the capsule straight up on to the top of those that hold it, and returns true. */
  lift(search: Search, capsule: Capsule): boolean;
  /** Deepens `out` to the shortest way out through a face of each solid that holds the capsule's middle. */
  overlap(out: Contact, scene: Scene, capsule: Capsule, layers: number, only: Mesh | null): void;
}

/** Off a point, at no round bearing, so that a plumb line misses the seams of a tidy mesh. */
const PLUMB_OFFSET = { x: 7.31e-9, z: 3.17e-9 };

const list = /* @__PURE__ */ createTriangleList();
const middle = /* @__PURE__ */ vec3();
const atMiddle = { min: middle, max: middle };
const local = /* @__PURE__ */ vec3();
const plumb = /* @__PURE__ */ emptyBox();
const atEnd: Filter = { layers: 0, ignoresMoving: false, progress: 1 };
/** What `listHolders` found. Only the count of meshes that it returns is valid. */
const holders: (Mesh | null)[] = [];

/** Sets `middle`, in the world's frame. The capsule is in the scene's. */
function findMiddle({ frame }: Scene, { centre, span }: Capsule): void {
  copyVec3(middle, centre).y += span / 2;
  if (frame) toWorld(middle, middle, frame);
}

function hangPlumb(point: Vec3): Box {
  copyVec3(plumb.min, point).y = -MAX_COORDINATE;
  copyVec3(plumb.max, point).y = MAX_COORDINATE;
  list.end = 0;
  return plumb;
}

/** The plumb line hangs in the shape's own frame, where it passes few triangles however the mesh is turned. */
function holdsMiddle(mesh: Mesh, filter: Filter): boolean {
  const pose = findPoseAt(mesh, filter);
  if (pose) toLocal(local, middle, pose);
  else copyVec3(local, middle);
  local.x = local.x / mesh.scale.x + PLUMB_OFFSET.x;
  local.y /= mesh.scale.y;
  local.z = local.z / mesh.scale.z + PLUMB_OFFSET.z;
  appendCorners(list, mesh, hangPlumb(local));
  finishRecords(list, 0);
  return isBetweenCrossings(mesh);
}

function isBetweenCrossings(mesh: Mesh): boolean {
  let above = 0;
  let below = 0;
  for (let at = 0; at < list.end; at += RECORD) {
    const y = findCrossing(list.data, at, local);
    if (y > local.y) above++;
    else if (y <= local.y) below++;
  }
  // A solid is convex, so it does no harm if the line meets a seam and counts both sides of it.
  return mesh.source.solid ? above > 0 && below > 0 : above % 2 === 1 && below % 2 === 1;
}

/** Whether a capsule's middle is within a mesh that is closed, whether or not it is a solid. */
export function isEnclosed(scene: Scene, mesh: Mesh, capsule: Capsule): boolean {
  findMiddle(scene, capsule);
  return holdsMiddle(mesh, atEnd);
}

function isHolder(mesh: Mesh, filter: Filter): boolean {
  return (
    mesh.source.solid !== undefined && !mesh.oneWay && (mesh.layers & filter.layers) !== 0 && holdsMiddle(mesh, filter)
  );
}

function addHolders(near: readonly Mesh[], end: number, filter: Filter, count: number): number {
  let held = count;
  for (let i = 0; i < end; i++) if (isHolder(near[i], filter)) holders[held++] = near[i];
  return held;
}

function listHolders(scene: Scene, filter: Filter): number {
  const count = addHolders(scene.still.near, findInIndex(scene.still, atMiddle), filter, 0);
  return filter.ignoresMoving ? count : addHolders(scene.moving.near, findMovingMeshes(scene, atMiddle), filter, count);
}

function holds(search: Search, capsule: Capsule): boolean {
  findMiddle(search.scene, capsule);
  const count = listHolders(search.scene, search);
  holders.fill(null, 0, count);
  return count > 0;
}

function lift(search: Search, capsule: Capsule): boolean {
  findMiddle(search.scene, capsule);
  const count = listHolders(search.scene, search);
  const { scene } = search;
  copyVec3(middle, capsule.centre).y += capsule.span / 2;
  hangPlumb(middle);
  for (const mesh of holders.splice(0, count) as Mesh[]) {
    appendInFrame(list, scene, mesh, plumb, findPoseAt(mesh, search));
  }
  let top = middle.y;
  for (let at = 0; at < list.end; at += RECORD) {
    const y = findCrossing(list.data, at, middle);
    if (y > top) top = y;
  }
  releaseTriangles(list);
  if (count > 0) capsule.centre.y = top + capsule.radius;
  return count > 0;
}

/** The plane of any face bounds a convex solid, so a capsule that has passed one is clear. */
function leaveSolid(out: Contact, scene: Scene, mesh: Mesh, { centre, span, radius }: Capsule): void {
  list.end = 0;
  padBox(plumb, mesh.reach, 1);
  appendInFrame(list, scene, mesh, scene.frame ? boxToLocal(plumb, plumb, scene.frame) : plumb);
  const { data, end } = list;
  let least = Infinity;
  let nearest = 0;
  let outward = 0;
  for (let at = 0; at < end; at += RECORD) {
    const nx = data[at + NORMAL];
    const ny = data[at + NORMAL + 1];
    const nz = data[at + NORMAL + 2];
    const under =
      nx * (data[at + A] - centre.x) +
      ny * (data[at + A + 1] - (centre.y + span / 2)) +
      nz * (data[at + A + 2] - centre.z);
    const depth = Math.abs(under) + (ny * span) / 2 + radius;
    // Of two ways that are as short, it takes the one that is not down.
    if ((nx === 0 && ny === 0 && nz === 0) || depth > least || (depth === least && under < 0)) continue;
    least = depth;
    nearest = at;
    outward = under < 0 ? -1 : 1;
  }
  releaseTriangles(list);
  const { normal, point } = out;
  if (least <= out.depth && out.mesh !== mesh.id) return;
  out.depth = least;
  out.mesh = mesh.id;
  out.triangle = data[nearest + TRIANGLE] | 0;
  normal.x = outward * data[nearest + NORMAL];
  normal.y = outward * data[nearest + NORMAL + 1];
  normal.z = outward * data[nearest + NORMAL + 2];
  point.x = centre.x + normal.x * (least - radius);
  point.y = centre.y + normal.y * (least - radius) + (normal.y < 0 ? span : 0);
  point.z = centre.z + normal.z * (least - radius);
}

function overlap(out: Contact, scene: Scene, capsule: Capsule, layers: number, only: Mesh | null): void {
  atEnd.layers = layers;
  findMiddle(scene, capsule);
  if (only && isHolder(only, atEnd)) leaveSolid(out, scene, only, capsule);
  const count = only ? 0 : listHolders(scene, atEnd);
  for (let i = 0; i < count; i++) leaveSolid(out, scene, holders[i] as Mesh, capsule);
  holders.fill(null, 0, count);
}

export const SOLID_RULES: SolidRules = { holds, lift, overlap };
