// The referee's measurements of one triangle. They share no code with src/, so that one mistake cannot hide another.

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export type Corners = readonly [Vector, Vector, Vector];

/** Triangles with less than this doubled area (m²) count as lines. */
const NO_AREA = 1e-12;

/** The distance from the segment p-q to a triangle. */
export function segmentDistance(p: Vector, q: Vector, corners: Corners): number {
  const share = findCrossing(p, q, corners);
  if (share >= 0 && share <= 1) return 0;
  const [a, b, c] = corners;
  const toEdges = Math.min(betweenSegments(p, q, a, b), betweenSegments(p, q, b, c), betweenSegments(p, q, c, a));
  return Math.min(toEdges, heightOverFace(p, corners), heightOverFace(q, corners));
}

/** The distance from the segment p-q to a triangle's plane, which is quick and never more than to the triangle. */
export function planeDistance(p: Vector, q: Vector, corners: Corners): number {
  const normal = faceNormal(corners);
  const size = length(normal);
  const overP = dot(minus(p, corners[0]), normal);
  const overQ = dot(minus(q, corners[0]), normal);
  return size < NO_AREA || overP * overQ <= 0 ? 0 : Math.min(Math.abs(overP), Math.abs(overQ)) / size;
}

/** Where the line through p (0) and q (1) passes through a triangle, or NaN if it does not. */
export function findCrossing(p: Vector, q: Vector, corners: Corners): number {
  const along = minus(q, p);
  const a = minus(corners[0], p);
  const b = minus(corners[1], p);
  const c = minus(corners[2], p);
  // Neighbours get exactly opposite values for the edge they share, so no line slips between them.
  const u = dot(along, cross(b, c));
  const v = dot(along, cross(c, a));
  const w = dot(along, cross(a, b));
  if (Math.min(u, v, w) < 0 && Math.max(u, v, w) > 0) return Number.NaN;
  const normal = faceNormal(corners);
  const approach = dot(along, normal);
  return Math.abs(approach) < NO_AREA ? Number.NaN : dot(a, normal) / approach;
}

/** Points out of the anticlockwise side; its length is twice the area. */
export function faceNormal(corners: Corners): Vector {
  return cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
}

export function length(a: Vector): number {
  return Math.sqrt(dot(a, a));
}

/** The distance to the triangle's plane if the point is over its face, and otherwise Infinity. */
function heightOverFace(p: Vector, corners: Corners): number {
  const normal = faceNormal(corners);
  const size = length(normal);
  if (size < NO_AREA) return Infinity;
  for (let i = 0; i < 3; i++) {
    const edge = minus(corners[(i + 1) % 3], corners[i]);
    if (dot(cross(edge, minus(p, corners[i])), normal) < 0) return Infinity;
  }
  return Math.abs(dot(minus(p, corners[0]), normal)) / size;
}

function betweenSegments(p: Vector, q: Vector, a: Vector, b: Vector): number {
  const first = minus(q, p);
  const second = minus(b, a);
  const square = cross(first, second);
  // From where the two lines pass closest, project each on the other in turn to stay within the ends.
  const guess = within(dot(cross(minus(a, p), second), square) / dot(square, square));
  const onSecond = nearestOn(a, second, advance(p, first, guess));
  return length(minus(onSecond, nearestOn(p, first, onSecond)));
}

function nearestOn(start: Vector, along: Vector, p: Vector): Vector {
  return advance(start, along, within(dot(minus(p, start), along) / dot(along, along)));
}

/** Clamps to 0..1, with 0 for the NaN that a segment of no length gives. */
function within(share: number): number {
  return share > 0 ? Math.min(share, 1) : 0;
}

export function advance(p: Vector, along: Vector, share: number): Vector {
  return { x: p.x + along.x * share, y: p.y + along.y * share, z: p.z + along.z * share };
}

function minus(a: Vector, b: Vector): Vector {
  return { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z };
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

function cross(a: Vector, b: Vector): Vector {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

/** `way`, laid on the ground whose normal is `up`, and made `size` long. */
export function layFlat(way: Vector, up: Vector, size: number): Vector {
  const flat = advance(way, up, -dot(way, up));
  return advance({ x: 0, y: 0, z: 0 }, flat, size / (length(flat) || 1));
}

/** A direction along the ground whose normal is `up`. Where that is +y, it runs from +x at 0 towards +z. */
export function findHeading(up: Vector, radians: number): Vector {
  const first = layFlat(Math.abs(up.x) < 0.9 ? { x: 1, y: 0, z: 0 } : { x: 0, y: 1, z: 0 }, up, 1);
  return advance(layFlat(first, up, Math.cos(radians)), cross(first, up), Math.sin(radians));
}
