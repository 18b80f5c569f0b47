import { isZeroVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type Cast, type Corners, findNormal, GRAZE, type Impact } from "./path.ts";

// A capsule first meets a triangle with one of its ends on the face, with an end or its side on an edge, or at a
// corner. Each has a closed form, and the earliest is the answer. All points are measured from the cast's start.

/** The earliest meeting so far: its normal, and how far up the capsule's axis it is. */
const first = { distance: 0, x: 0, y: 0, z: 0, up: 0, isFound: false };
/** Under this squared sine, a cast runs along an edge and can only meet its ends. */
const PARALLEL = 1e-18;
const onPlane = vec3();

function isInside({ a, b, c, normal }: Corners, point: Vec3): boolean {
  const sideAB = sideOfEdge(a, b, normal, point);
  return sideAB === sideOfEdge(b, c, normal, point) && sideAB === sideOfEdge(c, a, normal, point);
}

function sideOfEdge(from: Vec3, to: Vec3, normal: Vec3, point: Vec3): boolean {
  const ex = to.x - from.x;
  const ey = to.y - from.y;
  const ez = to.z - from.z;
  const px = point.x - from.x;
  const py = point.y - from.y;
  const pz = point.z - from.z;
  return normal.x * (ey * pz - ez * py) + normal.y * (ez * px - ex * pz) + normal.z * (ex * py - ey * px) > 0;
}

/** Returns true if that settles the matter, as no edge can be met before the triangle's plane is. */
function meetFace({ direction, radius, span }: Cast, triangle: Corners): boolean {
  const { a, normal } = triangle;
  const climb = normal.x * direction.x + normal.y * direction.y + normal.z * direction.z;
  const side = climb > 0 ? -1 : 1;
  const height = -(normal.x * a.x + normal.y * a.y + normal.z * a.z);
  const up = side > 0 ? 0 : span;
  const gap = side * (height + normal.y * up) - radius;
  if (gap < 0) return gap < -2 * radius - normal.y * span;
  const distance = gap / Math.abs(climb);
  if (climb === 0 || distance > first.distance) return true;

  onPlane.x = direction.x * distance - side * normal.x * radius;
  onPlane.y = direction.y * distance - side * normal.y * radius + up;
  onPlane.z = direction.z * distance - side * normal.z * radius;
  if (!isInside(triangle, onPlane)) return false;
  first.distance = distance;
  first.x = side * normal.x;
  first.y = side * normal.y;
  first.z = side * normal.z;
  first.up = up;
  first.isFound = true;
  return true;
}

function meetEdgeWithEnd({ direction, radius, span }: Cast, from: Vec3, to: Vec3, isTop: boolean): void {
  const up = isTop ? span : 0;
  const { x: px, z: pz } = from;
  const py = from.y - up;
  const ex = to.x - from.x;
  const ey = to.y - from.y;
  const ez = to.z - from.z;
  const mx = direction.y * ez - direction.z * ey;
  const my = direction.z * ex - direction.x * ez;
  const mz = direction.x * ey - direction.y * ex;
  const square = ex * ex + ey * ey + ez * ez;
  const skew = mx * mx + my * my + mz * mz;
  const across = px * mx + py * my + pz * mz;
  const chord = radius * radius * skew - across * across;
  if (skew <= PARALLEL * square || chord <= GRAZE * GRAZE * radius * radius * skew) return;

  const nearest = (py * ez - pz * ey) * mx + (pz * ex - px * ez) * my + (px * ey - py * ex) * mz;
  const distance = (nearest - Math.sqrt(chord * square)) / skew;
  if (distance < 0 || distance > first.distance) return;
  const x = direction.x * distance - px;
  const y = direction.y * distance - py;
  const z = direction.z * distance - pz;
  const along = (x * ex + y * ey + z * ez) / square;
  if (along < 0 || along > 1) return;
  first.distance = distance;
  first.x = x - along * ex;
  first.y = y - along * ey;
  first.z = z - along * ez;
  first.up = up;
  first.isFound = true;
}

function meetEdgeWithSide({ direction, radius, span }: Cast, from: Vec3, to: Vec3): void {
  const ex = to.x - from.x;
  const ez = to.z - from.z;
  const square = ex * ex + ez * ez;
  const closing = direction.x * ez - direction.z * ex;
  if (closing === 0 || square === 0) return;
  const side = closing > 0 ? -1 : 1;
  const distance = (from.x * ez - from.z * ex + side * radius * Math.sqrt(square)) / closing;
  if (distance < 0 || distance > first.distance) return;
  const along = ((direction.x * distance - from.x) * ex + (direction.z * distance - from.z) * ez) / square;
  const up = from.y + along * (to.y - from.y) - direction.y * distance;
  if (along < 0 || along > 1 || up < 0 || up > span) return;
  first.distance = distance;
  first.x = side * ez;
  first.y = 0;
  first.z = -side * ex;
  first.up = up;
  first.isFound = true;
}

function meetCornerWithEnd({ direction, radius, span }: Cast, corner: Vec3, isTop: boolean): void {
  const up = isTop ? span : 0;
  const nearest = corner.x * direction.x + (corner.y - up) * direction.y + corner.z * direction.z;
  const x = direction.x * nearest - corner.x;
  const y = direction.y * nearest - corner.y + up;
  const z = direction.z * nearest - corner.z;
  const chord = radius * radius - x * x - y * y - z * z;
  if (chord <= GRAZE * GRAZE * radius * radius) return;
  const back = Math.sqrt(chord);
  if (nearest < back || nearest - back > first.distance) return;
  first.distance = nearest - back;
  first.x = x - direction.x * back;
  first.y = y - direction.y * back;
  first.z = z - direction.z * back;
  first.up = up;
  first.isFound = true;
}

function meetCorner(cast: Cast, corner: Vec3): void {
  const { direction, radius, span } = cast;
  const flat = direction.x * direction.x + direction.z * direction.z;
  const across = corner.x * direction.z - corner.z * direction.x;
  const chord = radius * radius * flat - across * across;
  if (flat > 0 && chord <= GRAZE * GRAZE * radius * radius * flat) return;

  // Where the corner enters the endless tube around the axis tells which part of the capsule it can meet.
  const distance = flat > 0 ? (corner.x * direction.x + corner.z * direction.z - Math.sqrt(chord)) / flat : -1;
  const up = corner.y - direction.y * Math.max(distance, 0);
  if (up < 0 || up > span) meetCornerWithEnd(cast, corner, up > span);
  else if (distance >= 0 && distance <= first.distance) {
    first.distance = distance;
    first.x = direction.x * distance - corner.x;
    first.y = 0;
    first.z = direction.z * distance - corner.z;
    first.up = up;
    first.isFound = true;
  }
}

function meetEdge(cast: Cast, from: Vec3, to: Vec3): void {
  meetCorner(cast, from);
  meetEdgeWithEnd(cast, from, to, false);
  if (cast.span === 0) return;
  meetEdgeWithEnd(cast, from, to, true);
  meetEdgeWithSide(cast, from, to);
}

function reportFirst(out: Impact, { centre, direction, radius }: Cast): boolean {
  if (!first.isFound) return false;
  const { distance, x, y, z, up } = first;
  const { point, normal } = out;
  const length = Math.sqrt(x * x + y * y + z * z);
  out.distance = distance;
  normal.x = x / length;
  normal.y = y / length;
  normal.z = z / length;
  point.x = centre.x + direction.x * distance - normal.x * radius;
  point.y = centre.y + direction.y * distance - normal.y * radius + up;
  point.z = centre.z + direction.z * distance - normal.z * radius;
  return true;
}

/** Shortens `out` if a capsule that starts clear of a triangle meets it no later, and says whether it does. */
export function sweepToTriangle(out: Impact, cast: Cast, triangle: Corners): boolean {
  const { a, b, c, normal } = triangle;
  first.distance = out.distance;
  first.isFound = false;
  findNormal(triangle);
  if (isZeroVec3(normal) || !meetFace(cast, triangle)) {
    meetEdge(cast, a, b);
    meetEdge(cast, b, c);
    meetEdge(cast, c, a);
  }
  return reportFirst(out, cast);
}

/** The same for a line between two points. */
export function sweepToSegment(out: Impact, cast: Cast, from: Vec3, to: Vec3): boolean {
  first.distance = out.distance;
  first.isFound = false;
  meetEdge(cast, from, to);
  meetCorner(cast, to);
  return reportFirst(out, cast);
}

/** The same for a single point. */
export function sweepToPoint(out: Impact, cast: Cast, point: Vec3): boolean {
  first.distance = out.distance;
  first.isFound = false;
  meetCorner(cast, point);
  return reportFirst(out, cast);
}
