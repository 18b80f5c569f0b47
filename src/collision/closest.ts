import { copyVec3, emptyBox, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, type Vec3, vec3 } from "../base/vector.ts";
import { type Candidates, selectCandidates } from "./candidates.ts";
import { OFFSETS } from "./tree.ts";
import { A, B, C, MESH, NORMAL, ONE_WAY, TRIANGLE } from "./triangle-list.ts";

/** An upright capsule, whose axis rises `span` metres from the centre of its lower sphere. */
export interface Capsule {
  readonly centre: Vec3;
  span: number;
  radius: number;
}

export interface Contact {
  /** Metres that the capsule must move along the normal to be clear. */
  depth: number;
  readonly normal: Vec3;
  readonly point: Vec3;
  mesh: number;
  triangle: number;
}

export function createContact(): Contact {
  return { depth: 0, normal: vec3(), point: vec3(), mesh: 0, triangle: 0 };
}

/** Overlap that is rounding, not contact, in metres. */
export const TOUCH = 1e-5;
const MIN_FACE_Y = 1e-9;
const ON_AXIS = 1e-9;
/** Metres by which a triangle must be deeper to count. The others of a flat wall are then passed over at once. */
const TIE = 1e-9;

const box = emptyBox();
const onPlane = vec3();
const any = createContact();

/** Whether a point on a record's plane is inside its triangle. */
export function isOnTriangle(data: Float64Array, at: number, point: Vec3): boolean {
  const nx = data[at + NORMAL];
  const ny = data[at + NORMAL + 1];
  const nz = data[at + NORMAL + 2];
  for (let from = at + C, to = at + A; to <= at + C; from = to, to += 3) {
    const ex = data[to] - data[from];
    const ey = data[to + 1] - data[from + 1];
    const ez = data[to + 2] - data[from + 2];
    const px = point.x - data[from];
    const py = point.y - data[from + 1];
    const pz = point.z - data[from + 2];
    if (nx * (ey * pz - ez * py) + ny * (ez * px - ex * pz) + nz * (ex * py - ey * px) < 0) return false;
  }
  return nx !== 0 || ny !== 0 || nz !== 0;
}

/** The height at which the upright line through a point crosses a record's triangle, or NaN if it misses. */
export function findCrossing(data: Float64Array, at: number, { x, z }: Vec3): number {
  const side = data[at + NORMAL] * (x - data[at + A]) + data[at + NORMAL + 2] * (z - data[at + A + 2]);
  onPlane.x = x;
  onPlane.y = data[at + A + 1] - side / data[at + NORMAL + 1];
  onPlane.z = z;
  return data[at + NORMAL + 1] >= MIN_FACE_Y && isOnTriangle(data, at, onPlane) ? onPlane.y : Number.NaN;
}

/** Deepens `out` if the edge between two corners comes nearer to the axis than what it holds. */
function touchEdge(out: Contact, capsule: Capsule, data: Float64Array, from: number, to: number): void {
  const { centre, span, radius } = capsule;
  const px = centre.x - data[from];
  const py = centre.y - data[from + 1];
  const pz = centre.z - data[from + 2];
  const ex = data[to] - data[from];
  const ey = data[to + 1] - data[from + 1];
  const ez = data[to + 2] - data[from + 2];
  const flatSquare = ex * ex + ez * ez;
  const flatAlong = px * ex + pz * ez;
  const across = px * ez - pz * ex;
  const reach = radius - out.depth;
  if (reach <= 0 || across * across > reach * reach * flatSquare) return;

  // Nearest in plan first. If that is above or below the axis, the axis's end is what comes nearest.
  let along = flatSquare > 0 ? flatAlong / flatSquare : 0;
  along = Math.max(0, Math.min(along, 1));
  let up = along * ey - py;
  if (up < 0 || up > span) {
    const square = flatSquare + ey * ey;
    along = square > 0 ? (flatAlong + (up < 0 ? py : py + span) * ey) / square : 0;
    along = Math.max(0, Math.min(along, 1));
    up = along * ey - py;
  }
  const dx = px - along * ex;
  const dy = up < 0 ? -up : up > span ? span - up : 0;
  const dz = pz - along * ez;
  const square = dx * dx + dy * dy + dz * dz;
  if (square >= reach * reach) return;

  const distance = Math.sqrt(square);
  const isOnAxis = distance < ON_AXIS;
  out.depth = radius - distance;
  out.normal.x = isOnAxis ? 0 : dx / distance;
  out.normal.y = isOnAxis ? 1 : dy / distance;
  out.normal.z = isOnAxis ? 0 : dz / distance;
  out.point.x = data[from] + along * ex;
  out.point.y = data[from + 1] + along * ey;
  out.point.z = data[from + 2] + along * ez;
}

/** Deepens `out` if the record's triangle is deeper in the capsule than `out.depth`, and says whether it was. */
export function touchTriangle(out: Contact, capsule: Capsule, data: Float64Array, at: number): boolean {
  const { centre, span, radius } = capsule;
  const nx = data[at + NORMAL];
  const ny = data[at + NORMAL + 1];
  const nz = data[at + NORMAL + 2];
  const low = nx * (centre.x - data[at + A]) + ny * (centre.y - data[at + A + 1]) + nz * (centre.z - data[at + A + 2]);
  const high = low + ny * span;
  const before = out.depth;
  if (low >= radius - before - TIE || high <= before - radius + TIE) return false;

  // The axis's nearer end meets the face, unless the axis passes through the plane.
  const side = low + high >= 0 ? 1 : -1;
  const gap = side > 0 ? low : -high;
  const offset = gap > 0 ? side * gap : 0;
  const up = gap >= 0 ? (side > 0 ? 0 : span) : -low / ny;
  onPlane.x = centre.x - nx * offset;
  onPlane.y = centre.y + up - ny * offset;
  onPlane.z = centre.z - nz * offset;
  if (isOnTriangle(data, at, onPlane)) {
    out.depth = radius - gap;
    out.normal.x = nx * side;
    out.normal.y = ny * side;
    out.normal.z = nz * side;
    copyVec3(out.point, onPlane);
  } else {
    touchEdge(out, capsule, data, at + A, at + B);
    touchEdge(out, capsule, data, at + B, at + C);
    touchEdge(out, capsule, data, at + C, at + A);
    if (out.depth <= before) return false;
  }
  out.mesh = data[at + MESH];
  out.triangle = data[at + TRIANGLE] | 0;
  return true;
}

/** Whether a record is solid and its box is deeper in the capsule than `out`. Distances are doubled, which saves branches. */
function mayTouch(out: Contact, { centre, span, radius }: Capsule, data: Float64Array, at: number): boolean {
  const x =
    Math.abs(centre.x - data[at + MIN_X]) + Math.abs(centre.x - data[at + MAX_X]) + data[at + MIN_X] - data[at + MAX_X];
  const z =
    Math.abs(centre.z - data[at + MIN_Z]) + Math.abs(centre.z - data[at + MAX_Z]) + data[at + MIN_Z] - data[at + MAX_Z];
  const below = centre.y - data[at + MAX_Y];
  const above = data[at + MIN_Y] - centre.y - span;
  const y = below + Math.abs(below) + above + Math.abs(above);
  const reach = 2 * (radius - out.depth - TIE);
  return x * x + y * y + z * z < reach * reach && data[at + ONE_WAY] === 0;
}

function selectAround(candidates: Candidates, { centre, span, radius }: Capsule): void {
  box.min.x = centre.x - radius;
  box.min.y = centre.y - radius;
  box.min.z = centre.z - radius;
  box.max.x = centre.x + radius;
  box.max.y = centre.y + span + radius;
  box.max.z = centre.z + radius;
  selectCandidates(candidates, box);
}

/** Finds the candidate that is deepest in the capsule. One-way triangles block nothing here. */
export function findDeepest(candidates: Candidates, out: Contact, capsule: Capsule): boolean {
  selectAround(candidates, capsule);
  const { records, count } = candidates;
  const { data } = candidates.cache.list;
  out.depth = TOUCH;
  for (let i = 0; i < count; i++) {
    const at = records[i] & OFFSETS;
    if (mayTouch(out, capsule, data, at)) touchTriangle(out, capsule, data, at);
  }
  return out.depth > TOUCH;
}

/** Whether a one-way triangle was among those that the last query looked at. */
export function hasOneWayCandidate(candidates: Candidates): boolean {
  const { data } = candidates.cache.list;
  for (let i = 0; i < candidates.count; i++) if (data[candidates.records[i] + ONE_WAY] !== 0) return true;
  return false;
}

/** Whether any candidate that reaches above a height is in the capsule. */
export function isBlockedAbove(candidates: Candidates, capsule: Capsule, above: { readonly y: number }): boolean {
  selectAround(candidates, capsule);
  const { records, count } = candidates;
  const { data } = candidates.cache.list;
  const { y } = above;
  any.depth = TOUCH;
  for (let i = 0; i < count; i++) {
    const at = records[i] & OFFSETS;
    if (data[at + MAX_Y] > y && mayTouch(any, capsule, data, at) && touchTriangle(any, capsule, data, at)) return true;
  }
  return false;
}
