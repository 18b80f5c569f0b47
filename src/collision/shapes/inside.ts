// The inside of solid shapes, which are all convex. A scene learns these rules from the first solid that it is given.

import { copyVec3, emptyBox, padBox, vec3 } from "../../base/vector.ts";
import { findInIndex } from "../box-index.ts";
import type { Candidates } from "../candidates.ts";
import { type Capsule, type Contact, findCrossing } from "../closest.ts";
import type { Mesh } from "../mesh.ts";
import { appendPosedTriangles, appendTriangles } from "../posed.ts";
import { findMovingMeshes, type Scene } from "../scene.ts";
import { A, createTriangleList, NORMAL, RECORD, releaseTriangles, TRIANGLE } from "../triangle-list.ts";

/** Which meshes count, and where the moving ones are. */
type Filter = Pick<Candidates, "layers" | "ignoresMoving" | "progress">;

export interface SolidRules {
  /** The height of the top of the solids that hold a capsule's middle, straight above it, or -Infinity if none does. */
  findTop(candidates: Candidates, capsule: Capsule): number;
  /** Deepens `out` to the shortest way out through a face of each solid that holds the capsule's middle. */
  overlap(out: Contact, scene: Scene, capsule: Capsule, layers: number, only: Mesh | null): void;
}

/** Metres off a capsule's axis, at no round bearing, so that a plumb line misses the seams of a tidy mesh. */
const PLUMB_OFFSET = { x: 7.31e-6, z: 3.17e-6 };

const list = /* @__PURE__ */ createTriangleList();
const middle = /* @__PURE__ */ vec3();
const atMiddle = { min: middle, max: middle };
const plumb = /* @__PURE__ */ emptyBox();
const atEnd: Filter = { layers: 0, ignoresMoving: false, progress: 1 };
/** What `listHolders` found. Only the count of meshes that it returns is valid. */
const holders = { meshes: [] as (Mesh | null)[], top: 0 };

function findMiddle({ centre, span }: Capsule): void {
  middle.x = centre.x + PLUMB_OFFSET.x;
  middle.y = centre.y + span / 2;
  middle.z = centre.z + PLUMB_OFFSET.z;
}

/** Whether a plumb line from `middle` shows it to be within a mesh. If so, it raises `holders.top`. */
function holdsMiddle(mesh: Mesh, filter: Filter): boolean {
  copyVec3(plumb.min, middle).y = mesh.reach.min.y - 1;
  copyVec3(plumb.max, middle).y = mesh.reach.max.y + 1;
  list.end = 0;
  if (mesh.motion) appendPosedTriangles(list, mesh, plumb, filter);
  else appendTriangles(list, mesh, plumb);
  let above = 0;
  let below = 0;
  let { top } = holders;
  for (let at = 0; at < list.end; at += RECORD) {
    const y = findCrossing(list.data, at, middle);
    if (y > middle.y) above++;
    else if (y <= middle.y) below++;
    if (y > top) top = y;
  }
  // A solid is convex, so it does no harm if the line meets a seam and counts both sides of it.
  if (mesh.source.solid ? above * below === 0 : above % 2 === 0 || below % 2 === 0) return false;
  holders.top = top;
  return true;
}

/** Whether a capsule's middle is within a mesh that is closed, whether or not it is a solid. */
export function isEnclosed(mesh: Mesh, capsule: Capsule): boolean {
  findMiddle(capsule);
  return holdsMiddle(mesh, atEnd);
}

function addHolders(near: readonly Mesh[], end: number, filter: Filter, count: number): number {
  let held = count;
  for (let i = 0; i < end; i++) {
    const mesh = near[i];
    const isSolid = mesh.source.solid && !mesh.oneWay && mesh.layers & filter.layers;
    if (isSolid && holdsMiddle(mesh, filter)) holders.meshes[held++] = mesh;
  }
  return held;
}

function listHolders(scene: Scene, filter: Filter): number {
  holders.top = -Infinity;
  const count = addHolders(scene.still.near, findInIndex(scene.still, atMiddle), filter, 0);
  return filter.ignoresMoving ? count : addHolders(scene.moving.near, findMovingMeshes(scene, atMiddle), filter, count);
}

function findTop(candidates: Candidates, capsule: Capsule): number {
  findMiddle(capsule);
  holders.meshes.fill(null, 0, listHolders(candidates.scene, candidates));
  return holders.top;
}

/** The plane of any face bounds a convex solid, so a capsule that has passed one is clear. */
function leaveSolid(out: Contact, mesh: Mesh, { centre, span, radius }: Capsule): void {
  list.end = 0;
  appendTriangles(list, mesh, padBox(plumb, mesh.reach, 1));
  const { data, end } = list;
  let least = Infinity;
  let nearest = 0;
  let outward = 0;
  for (let at = 0; at < end; at += RECORD) {
    const nx = data[at + NORMAL];
    const ny = data[at + NORMAL + 1];
    const nz = data[at + NORMAL + 2];
    const under =
      nx * (data[at + A] - centre.x) + ny * (data[at + A + 1] - middle.y) + nz * (data[at + A + 2] - centre.z);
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
  findMiddle(capsule);
  const count = only ? addHolders([only], 1, atEnd, 0) : listHolders(scene, atEnd);
  for (let i = 0; i < count; i++) leaveSolid(out, holders.meshes[i] as Mesh, capsule);
  holders.meshes.fill(null, 0, count);
}

export const SOLID_RULES: SolidRules = { findTop, overlap };
