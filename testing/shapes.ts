// Test geometry. A shape is a list of triangles: spread shapes together, `place` them, then `toMesh` them.
// Whatever has a direction (profiles, stairs, ramps) runs along +x and is centred on z = 0.

export type Point = readonly [x: number, y: number, z: number];
export type Triangle = readonly [Point, Point, Point];
export type Shape = Triangle[];
/** A point of a side view (x, y) or of a plan (x, z). */
export type Point2 = readonly [number, number];
export type Range = readonly [from: number, to: number];

export interface TriangleMesh {
  positions: Float32Array;
  indices: Uint32Array;
}

/** Applied in this order: roll about x, tilt about z (raising +x), yaw about y, then the move to `at`. */
export interface Placement {
  rollDegrees?: number;
  tiltDegrees?: number;
  yawDegrees?: number;
  at?: Point;
}

export interface Flight {
  steps?: number;
  rise?: number;
  run?: number;
  width?: number;
  /** Length of the level part after the last riser. */
  landing?: number;
}

const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** Rise over run of a slope. */
export function grade(degrees: number): number {
  return Math.tan(radians(degrees));
}

/** The quad a-b-c-d, cut into cells of about `cell` metres. */
export function quad(a: Point, b: Point, c: Point, d: Point, cell = Infinity): Shape {
  const columns = countCuts(a, b, cell);
  const rows = countCuts(a, d, cell);
  const at = (u: number, v: number): Point => mix(mix(a, b, u / columns), mix(d, c, u / columns), v / rows);
  const shape: Shape = [];
  for (let u = 0; u < columns; u++) {
    for (let v = 0; v < rows; v++) {
      shape.push([at(u, v), at(u + 1, v), at(u + 1, v + 1)], [at(u, v), at(u + 1, v + 1), at(u, v + 1)]);
    }
  }
  return shape;
}

/** A level sheet that faces up; 40 m square at y = 0 unless told otherwise. */
export function floor(options: { x?: Range; z?: Range; y?: number; cell?: number } = {}): Shape {
  const { x = [-20, 20], z = [-20, 20], y = 0, cell } = options;
  return quad([x[0], y, z[0]], [x[0], y, z[1]], [x[1], y, z[1]], [x[1], y, z[0]], cell);
}

/** An upright sheet with no thickness, along a line of (x, z) points. */
export function wall(plan: Point2[], options: { y?: Range; cell?: number } = {}): Shape {
  const { y: [low, high] = [0, 4], cell } = options;
  return pairs(plan).flatMap(([[x0, z0], [x1, z1]]) =>
    quad([x0, low, z0], [x1, low, z1], [x1, high, z1], [x0, high, z0], cell),
  );
}

/** A closed box that faces outwards. */
export function box(min: Point, max: Point, cell = Infinity): Shape {
  const corner = (i: number): Point => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]];
  return BOX_FACES.flatMap(([a, b, c, d]) => quad(corner(a), corner(b), corner(c), corner(d), cell));
}

/** A side view of (x, y) points, stretched along z. Its sides are open. Drawn towards +x, it faces up. */
export function profile(points: Point2[], options: { width?: number; cell?: number } = {}): Shape {
  const { width = 8, cell } = options;
  const z = width / 2;
  return pairs(points).flatMap(([[x0, y0], [x1, y1]]) =>
    quad([x0, y0, -z], [x0, y0, z], [x1, y1, z], [x1, y1, -z], cell),
  );
}

/** A closed solid from a convex side view of (x, y) points, given clockwise. */
export function prism(points: Point2[], options: { width?: number; cell?: number } = {}): Shape {
  const half = (options.width ?? 8) / 2;
  const side = (z: number): Shape => fan(points.map(([x, y]) => [x, y, z]));
  return [...profile([...points, points[0]], options), ...side(-half), ...flip(side(half))];
}

/** Solid stairs with closed sides. The first riser is at x = 0. */
export function stairs({ steps = 8, rise = 0.18, run = 0.28, width = 8, landing = 6 }: Flight = {}): Shape {
  return repeat(steps, (step) => {
    const end = (step + 1) * run + (step === steps - 1 ? landing : 0);
    return box([step * run, 0, -width / 2], [end, (step + 1) * rise, width / 2]);
  });
}

/** A solid ramp from x = 0 to `length`, with closed sides and a level `landing` after it. */
export function ramp(options: {
  degrees: number;
  length?: number;
  landing?: number;
  width?: number;
  cell?: number;
}): Shape {
  const { degrees, length = 8, landing = 0 } = options;
  const top = length * grade(degrees);
  const level: Point2[] = landing > 0 ? [[length + landing, top]] : [];
  return prism([[0, 0], [length, top], ...level, [length + landing, 0]], options);
}

/** A side view of (radius, y) points, turned about the y axis. Drawn from the bottom up, it faces outwards. */
export function lathe(points: Point2[], sides = 16): Shape {
  const at = ([radius, y]: Point2, side: number): Point => {
    const angle = (2 * Math.PI * (side % sides)) / sides;
    return [radius * Math.sin(angle), y, radius * Math.cos(angle)];
  };
  return pairs(points).flatMap(([a, b]) => repeat(sides, (i) => quad(at(a, i), at(a, i + 1), at(b, i + 1), at(b, i))));
}

/** A closed upright cylinder that stands on the origin. A `topRadius` of 0 makes it a cone. */
export function cylinder(options: { radius: number; height: number; topRadius?: number; sides?: number }): Shape {
  const { radius, height, topRadius = radius, sides } = options;
  return lathe(
    [
      [0, 0],
      [radius, 0],
      [topRadius, height],
      [0, height],
    ],
    sides,
  );
}

/** Points on a circle, anticlockwise from +x, for `profile`, `prism`, `wall` or `lathe`. */
export function arc(centre: Point2, radius: number, [from, to]: Range = [0, 360], pieces = 16): Point2[] {
  return Array.from({ length: pieces + 1 }, (_, i) => {
    const angle = radians(from + ((to - from) * i) / pieces);
    return [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)];
  });
}

/** Ground whose height is a function of x and z, which is asked once for each vertex. */
export function terrain(heightAt: (x: number, z: number) => number, area: { x: Range; z: Range; cell: number }): Shape {
  const heights = new Map<string, number>();
  return transform(floor(area), ([x, , z]) => {
    const key = `${x},${z}`;
    const y = heights.get(key) ?? heightAt(x, z);
    heights.set(key, y);
    return [x, y, z];
  });
}

export function repeat(count: number, make: (index: number) => Shape): Shape {
  return Array.from({ length: count }, (_, index) => make(index)).flat();
}

/** The same triangles, facing the other way. */
export function flip(shape: Shape): Shape {
  return shape.map(([a, b, c]) => [c, b, a]);
}

export function transform(shape: Shape, move: (point: Point) => Point): Shape {
  return shape.map(([a, b, c]) => [move(a), move(b), move(c)]);
}

export function place(shape: Shape, placement: Placement): Shape {
  return transform(shape, (point) => placePoint(point, placement));
}

export function placePoint(point: Point, placement: Placement): Point {
  const { rollDegrees = 0, tiltDegrees = 0, yawDegrees = 0, at = [0, 0, 0] } = placement;
  let [x, y, z] = point;
  [y, z] = rotate(y, z, rollDegrees);
  [x, y] = rotate(x, y, tiltDegrees);
  [z, x] = rotate(z, x, yawDegrees);
  return [x + at[0], y + at[1], z + at[2]];
}

/** What `addMesh` takes. Corners at the same spot share a vertex. */
export function toMesh(...shapes: Shape[]): TriangleMesh {
  const known = new Map<string, number>();
  const positions: number[] = [];
  const indices = shapes.flat(2).map((point) => {
    const key = point.map((value) => Math.round(value * 1e6)).join();
    const index = known.get(key) ?? positions.push(...point) / 3 - 1;
    known.set(key, index);
    return index;
  });
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

function fan(corners: Point[]): Shape {
  return pairs(corners.slice(1)).map(([a, b]) => [corners[0], a, b]);
}

function pairs<T>(items: T[]): [T, T][] {
  return items.slice(1).map((item, i) => [items[i], item]);
}

function countCuts(a: Point, b: Point, cell: number): number {
  return Math.max(1, Math.round(Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) / cell));
}

function mix(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

function rotate(u: number, v: number, degrees: number): Point2 {
  const cos = Math.cos(radians(degrees));
  const sin = Math.sin(radians(degrees));
  return [u * cos - v * sin, u * sin + v * cos];
}
