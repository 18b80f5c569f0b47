import { emptyBox, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, type Vec3, vec3 } from "../base/vector.ts";
import { type Candidates, selectCandidates } from "./candidates.ts";
import { TOUCH } from "./closest.ts";
import { OFFSETS } from "./tree.ts";
import { A, B, C, MESH, NORMAL, ONE_WAY, TRIANGLE } from "./triangle-list.ts";

/** Asks where a sphere comes to rest when lowered along a vertical line. */
export interface Drop {
  x: number;
  z: number;
  radius: number;
  /** The centre goes no lower than this. */
  lowest: number;
  /** Triangles up to this height are looked at, to tell whether any is left in the way. */
  overhead: number;
  /** A point of the ground that the body comes from, and that ground's rise per metre along x and z. */
  readonly base: Vec3;
  riseX: number;
  riseZ: number;
  /** Metres above that ground up to which a contact counts. */
  step: number;
  /** Metres travelled from the base. A walkable triangle may rise by its own slope over them. */
  run: number;
  /** No contact above this height counts, whatever the above allow. */
  cap: number;
  /** The least normal y of a walkable triangle. */
  walkableY: number;
  walkableOnly: boolean;
  /** The number of a triangle to try first. A good guess rules most others out cheaply, and it wins ties. */
  hint: number;
}

export interface DropHit {
  /** Height of the sphere's centre. */
  y: number;
  readonly point: Vec3;
  /** The normal of the triangle, which on an edge is not the direction from `point` to the centre. */
  readonly face: Vec3;
  onEdge: boolean;
  /** Height of the triangle's highest corner. */
  top: number;
  mesh: number;
  triangle: number;
  /** Nothing was passed over, so a capsule resting here overlaps nothing. */
  isClear: boolean;
}

export function createDrop(): Drop {
  return {
    x: 0,
    z: 0,
    radius: 0,
    lowest: 0,
    overhead: 0,
    base: vec3(),
    riseX: 0,
    riseZ: 0,
    step: 0,
    run: 0,
    cap: 0,
    walkableY: 0,
    walkableOnly: false,
    hint: 0,
  };
}

export function createDropHit(): DropHit {
  return { y: 0, point: vec3(), face: vec3(), onEdge: false, top: 0, mesh: 0, triangle: 0, isClear: false };
}

/** A face nearer to vertical than this is met by its edges alone; the error is under a micrometre. */
const MIN_FACE_Y = 1e-3;
// Ties go to a face over an edge, and to a tread over the riser that shares its edge.
const EDGE_HANDICAP = 1e-9;
const STEEP_HANDICAP = 1e-6;

/** A step on a slope is measured from that slope, which is trusted to go on for only this share of a step. */
const MAX_RISE_SHARE = 1 / 6;
// The edges that the point of contact with the plane lies beyond, a bit each.
const AB = 1;
const BC = 2;
const CA = 4;

const box = emptyBox();
/** The contact being considered, and the height of the centre for it. */
const touch = { x: 0, y: 0, z: 0, height: 0 };
const search = { best: 0, winner: 0, passedOver: 0, passesOneWay: false };

/** Raises `touch` if the sphere rests higher on the edge between two corners. */
function restOnEdge(drop: Drop, data: Float64Array, at: number, from: number, to: number): void {
  const px = drop.x - data[from];
  const pz = drop.z - data[from + 2];
  const ex = data[to] - data[from];
  const ez = data[to + 2] - data[from + 2];
  const flatSquare = ex * ex + ez * ez;
  const across = px * ez - pz * ex;
  const radiusSquare = drop.radius * drop.radius;
  const chord = radiusSquare * flatSquare - across * across;
  if (chord < 0) return;

  const ey = data[to + 1] - data[from + 1];
  let along = ey > 0 ? 1 : 0;
  if (flatSquare > 1e-18) {
    along = (px * ex + pz * ez + (ey === 0 ? 0 : ey * Math.sqrt(chord / (flatSquare + ey * ey)))) / flatSquare;
    along = Math.max(0, Math.min(along, 1));
  }
  const dx = px - along * ex;
  const dz = pz - along * ez;
  const heightSquare = radiusSquare - dx * dx - dz * dz;
  const y = data[from + 1] + along * ey;
  const needed = touch.height - y;
  if (heightSquare <= 0 || (needed > 0 && heightSquare <= needed * needed)) return;
  if (heightSquare <= 4 * TOUCH * drop.radius) {
    // An edge that is met side on holds nothing up. If it leans, the capsule may be deep in it lower down.
    if (ey !== 0 && along > 0 && along < 1 && data[at + ONE_WAY] === 0) search.passedOver = Infinity;
    return;
  }
  touch.height = y + Math.sqrt(heightSquare);
  touch.x = drop.x - dx;
  touch.y = y;
  touch.z = drop.z - dz;
}

/** Whether `touch`, on a triangle with this normal y, is low enough to be stepped on. */
function isWithinStep(drop: Drop, data: Float64Array, at: number): boolean {
  if (touch.y > drop.cap) return false;
  const { base } = drop;
  const above = touch.y - base.y;
  if (above <= drop.step) return true;
  const rise = drop.riseX * (touch.x - base.x) + drop.riseZ * (touch.z - base.z);
  if (above <= Math.max(rise, drop.step + Math.min(rise, drop.step * MAX_RISE_SHARE))) return true;
  const ny = data[at + NORMAL + 1];
  if (ny < drop.walkableY) return false;
  // A ramp is no step, however low the step limit is.
  const lean = Math.sqrt(Math.max(0, 1 - ny * ny));
  return above * ny <= (drop.run + drop.radius * lean) * lean;
}

/** Weighs `touch`, which is higher than the best so far, and makes it the best if the body may rest there. */
function consider(out: DropHit, drop: Drop, data: Float64Array, at: number, onEdge: boolean): void {
  const ny = data[at + NORMAL + 1];
  const isSteep = ny < drop.walkableY;
  const isOneWay = data[at + ONE_WAY] !== 0;
  const isUnwanted = isOneWay ? isSteep || search.passesOneWay : isSteep && drop.walkableOnly;
  if (isUnwanted || !isWithinStep(drop, data, at)) {
    if (!isOneWay && touch.height > search.passedOver) search.passedOver = touch.height;
    return;
  }
  search.best = touch.height - (isSteep ? STEEP_HANDICAP : 0);
  search.winner = at;
  out.y = touch.height;
  out.point.x = touch.x;
  out.point.y = touch.y;
  out.point.z = touch.z;
  out.onEdge = onEdge;
}

/** Tries one triangle: its face, or else the edges that the sphere meets its plane beyond. */
function dropOnTriangle(out: DropHit, drop: Drop, data: Float64Array, offset: number): void {
  const at = offset & OFFSETS;
  const { x, z, radius } = drop;
  const ax = data[at + A];
  const az = data[at + A + 2];
  const nx = data[at + NORMAL];
  const ny = data[at + NORMAL + 1];
  const nz = data[at + NORMAL + 2];
  const side = nx * (x - ax) + nz * (z - az);
  const isSteep = ny < drop.walkableY;
  const isPlumb = ny < MIN_FACE_Y;
  const toBeat = search.best + (isSteep ? STEEP_HANDICAP : 0);
  // No part of a triangle holds the sphere higher than its plane does.
  const planeHeight = data[at + A + 1] + (radius - side) / ny;
  const isMissed = isPlumb
    ? Math.abs(side) > radius - TOUCH + ny * (data[at + MAX_Y] - data[at + MIN_Y] + radius)
    : planeHeight <= toBeat + EDGE_HANDICAP;
  if (isMissed) return;
  if (isSteep && data[at + MIN_Y] > drop.base.y + drop.step * (1 + MAX_RISE_SHARE)) {
    search.passedOver = Infinity;
    return;
  }

  const px = x - nx * radius;
  const pz = z - nz * radius;
  const bx = data[at + B];
  const bz = data[at + B + 2];
  const cx = data[at + C];
  const cz = data[at + C + 2];
  let edges =
    (AB * +((bz - az) * (px - ax) < (bx - ax) * (pz - az))) |
    (BC * +((cz - bz) * (px - bx) < (cx - bx) * (pz - bz))) |
    (CA * +((az - cz) * (px - cx) < (ax - cx) * (pz - cz)));
  if (edges === 0 && !isPlumb) {
    touch.height = planeHeight;
    touch.x = px;
    touch.y = planeHeight - ny * radius;
    touch.z = pz;
    consider(out, drop, data, at, false);
    return;
  }
  // A plumb triangle has picked its upper edges. One with no area has picked none.
  edges ||= AB | BC | CA;
  touch.height = toBeat + EDGE_HANDICAP;
  if (edges & AB) restOnEdge(drop, data, at, at + A, at + B);
  if (edges & BC) restOnEdge(drop, data, at, at + B, at + C);
  if (edges & CA) restOnEdge(drop, data, at, at + C, at + A);
  if (touch.height > toBeat + EDGE_HANDICAP) consider(out, drop, data, at, true);
}

function dropOnCandidates(candidates: Candidates, out: DropHit, drop: Drop, data: Float64Array): void {
  const { x, z, radius, overhead, hint } = drop;
  const { records, count } = candidates;
  let first = 0;
  while (first < count && data[records[first] + TRIANGLE] !== hint) first++;
  if (first < count) dropOnTriangle(out, drop, data, records[first]);

  // The rest are sifted without branches, on to the end of the selection.
  const { best, winner } = search;
  let end = count;
  for (let i = 0; i < count; i++) {
    const at = records[i] & OFFSETS;
    // Twice the distance from the sphere, at the best height so far, to the triangle's box.
    const dx = Math.abs(x - data[at + MIN_X]) + Math.abs(x - data[at + MAX_X]) + data[at + MIN_X] - data[at + MAX_X];
    const dz = Math.abs(z - data[at + MIN_Z]) + Math.abs(z - data[at + MAX_Z]) + data[at + MIN_Z] - data[at + MAX_Z];
    const below = best + EDGE_HANDICAP - data[at + MAX_Y];
    const dy = below + Math.abs(below);
    records[end] = at;
    end += +(dx * dx + dy * dy + dz * dz < 4 * radius * radius) & +(data[at + MIN_Y] <= overhead) & +(at !== winner);
  }
  for (let i = count; i < end; i++) dropOnTriangle(out, drop, data, records[i]);
}

/** Finds the highest rest whose contact point is within the step limit. Returns false if there is none. */
export function dropSphere(candidates: Candidates, out: DropHit, drop: Drop): boolean {
  const { x, z, radius } = drop;
  box.min.x = x - radius;
  box.min.y = drop.lowest - radius;
  box.min.z = z - radius;
  box.max.x = x + radius;
  box.max.y = drop.overhead;
  box.max.z = z + radius;
  selectCandidates(candidates, box);
  const { data } = candidates.cache.list;
  search.best = drop.lowest;
  search.passedOver = -Infinity;
  search.winner = -1;
  search.passesOneWay = candidates.passesOneWay;
  dropOnCandidates(candidates, out, drop, data);
  const { winner } = search;
  if (winner < 0) return false;

  out.face.x = data[winner + NORMAL];
  out.face.y = data[winner + NORMAL + 1];
  out.face.z = data[winner + NORMAL + 2];
  out.top = data[winner + MAX_Y];
  out.mesh = data[winner + MESH];
  out.triangle = data[winner + TRIANGLE] | 0;
  out.isClear = search.passedOver <= out.y + STEEP_HANDICAP;
  return true;
}
