// Half-spaces and convex hulls, for cells' volumes and solid shapes.
import { type Box, cross, dot, emptyBox, growBox, lengthOf, subtractVec3, type Vec3, vec3 } from "./vector.ts";

/** The points where `normal · point + constant` is 0 or more. A three.js `Plane` is one. */
export interface HalfSpace {
  /** Of length 1, pointing into it. */
  readonly normal: Readonly<Vec3>;
  /** Metres. */
  readonly constant: number;
}

export interface Hull {
  readonly faces: readonly HalfSpace[];
  readonly bounds: Box;
}

/** Metres. A point this near a face is on it. */
export const TOLERANCE = 1e-6;

export function heightOver({ normal, constant }: HalfSpace, point: Readonly<Vec3>): number {
  return normal.x * point.x + normal.y * point.y + normal.z * point.z + constant;
}

export function between(from: Readonly<Vec3>, to: Readonly<Vec3>): Vec3 {
  return subtractVec3(vec3(), to, from);
}

/** The half-space that `direction` points into from `point`. With a zero direction it holds everything. */
export function halfSpaceAt(point: Readonly<Vec3>, direction: Readonly<Vec3>): HalfSpace {
  const length = lengthOf(direction) || 1;
  const normal = vec3(direction.x / length, direction.y / length, direction.z / length);
  return { normal, constant: -dot(normal, point) };
}

export function reverse({ normal, constant }: HalfSpace): HalfSpace {
  return { normal: vec3(-normal.x, -normal.y, -normal.z), constant: -constant };
}

/** Metres from a point to the nearest face: positive inside them all. */
export function depthIn(faces: readonly HalfSpace[], point: Readonly<Vec3>): number {
  let depth = Infinity;
  for (let i = 0; i < faces.length; i++) depth = Math.min(depth, heightOver(faces[i], point));
  return depth;
}

export function middleOf(points: readonly Readonly<Vec3>[]): Vec3 {
  const mean = (axis: keyof Vec3): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return vec3(mean("x"), mean("y"), mean("z"));
}

export function boundsOf(points: readonly Readonly<Vec3>[]): Box {
  const bounds = emptyBox();
  for (const point of points) growBox(bounds, point);
  return bounds;
}

/** The first item with the highest score. */
export function findBest<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  const scores = items.map(score);
  return items[scores.reduce((best, value, i) => (value > scores[best] ? i : best), 0)];
}

/** Three of the points that lie far apart, and so give their plane well. */
export function findWideTriangle(points: readonly Vec3[]): [Vec3, Vec3, Vec3] {
  const square = (vector: Vec3): number => dot(vector, vector);
  const a = findBest(points, (point) => square(between(points[0], point)));
  const b = findBest(points, (point) => square(between(a, point)));
  return [a, b, findBest(points, (point) => square(cross(vec3(), between(a, b), between(a, point))))];
}

export function planeThrough(a: Readonly<Vec3>, b: Readonly<Vec3>, c: Readonly<Vec3>): HalfSpace {
  return halfSpaceAt(a, cross(vec3(), between(a, b), between(a, c)));
}

export function hullOfBox({ min, max }: Box): Hull {
  const axes = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];
  const faces = axes.flatMap((axis) => [halfSpaceAt(min, axis), reverse(halfSpaceAt(max, axis))]);
  return { faces, bounds: boundsOf([min, max]) };
}

export interface Facet {
  /** Three places in the list of points, anticlockwise as seen from outside. */
  readonly corners: readonly number[];
  readonly face: HalfSpace;
  /** The places of points that are still outside the hull, and beyond this facet. */
  readonly beyond: number[];
}

/** The places of four points far apart, the first three clockwise as seen from the last. Null if they are flat. */
function findTetrahedron(points: readonly Vec3[], thickness: number): number[] | null {
  if (points.length < 4) return null;
  const base = findWideTriangle(points);
  const plane = planeThrough(...base);
  const apex = findBest(points, (point) => Math.abs(heightOver(plane, point)));
  const height = heightOver(plane, apex);
  if (Math.abs(height) <= thickness) return null;
  return [...(height > 0 ? base.reverse() : base), apex].map((point) => points.indexOf(point));
}

function listEdges({ corners }: Facet): [from: number, to: number][] {
  return corners.map((from, i) => [from, corners[(i + 1) % 3]]);
}

/** Wraps points in their convex hull, by Quickhull. Returns null if they all lie within `thickness` of a plane. */
export function wrapPoints(points: readonly Vec3[], thickness = TOLERANCE): Facet[] | null {
  const first = findTetrahedron(points, thickness);
  if (!first) return null;
  const facets = new Set<Facet>();
  const byEdge = new Map<number, Facet>();
  const isBeyond = ({ face }: Facet, at: number): boolean => heightOver(face, points[at]) < -TOLERANCE;
  const addFacets = (triangles: number[][], outside: Iterable<number>): void => {
    const added = triangles.map(([a, b, c]): Facet => {
      return { corners: [a, b, c], face: reverse(planeThrough(points[a], points[b], points[c])), beyond: [] };
    });
    for (const facet of added) {
      facets.add(facet);
      for (const [from, to] of listEdges(facet)) byEdge.set(from * points.length + to, facet);
    }
    for (const at of outside) added.find((facet) => isBeyond(facet, at))?.beyond.push(at);
  };

  const [a, b, c, d] = first;
  addFacets(
    [
      [a, b, c],
      [b, a, d],
      [c, b, d],
      [a, c, d],
    ],
    points.keys(),
  );
  // Both loops also visit what is added to their set as they go.
  for (const facet of facets) {
    if (facet.beyond.length === 0) continue;
    const apex = findBest(facet.beyond, (at) => -heightOver(facet.face, points[at]));
    const lost = new Set([facet]);
    const cone: number[][] = [];
    for (const seen of lost) {
      facets.delete(seen);
      for (const [from, to] of listEdges(seen)) {
        const neighbour = byEdge.get(to * points.length + from) as Facet;
        if (isBeyond(neighbour, apex)) lost.add(neighbour);
        else cone.push([from, to, apex]);
      }
    }
    addFacets(
      cone,
      [...lost].flatMap(({ beyond }) => beyond),
    );
  }
  return [...facets];
}

export function hullOfPoints(points: readonly Vec3[]): Hull | null {
  const facets = wrapPoints(points);
  return facets && { faces: facets.map(({ face }) => face), bounds: boundsOf(points) };
}

/** A stretch of the line through two points, which are at 0 and 1. */
export interface Span {
  start: number;
  end: number;
}

/** Shortens a span to its part inside all the faces. Returns whether any is left. */
export function clipSpan(span: Span, faces: readonly HalfSpace[], from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  for (let i = 0; i < faces.length; i++) {
    const { normal, constant } = faces[i];
    const first = normal.x * from.x + normal.y * from.y + normal.z * from.z + constant + TOLERANCE;
    const last = normal.x * to.x + normal.y * to.y + normal.z * to.z + constant + TOLERANCE;
    if (last > first) span.start = Math.max(span.start, first / (first - last));
    else if (last < first) span.end = Math.min(span.end, first / (first - last));
    else if (first < 0) return false;
  }
  return span.start <= span.end;
}
