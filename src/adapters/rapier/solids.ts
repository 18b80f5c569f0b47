// Builds the surfaces of simple solids out of triangles.

import { rotateVec3 } from "../../base/pose.ts";
import { addVec3, cross, distance, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";

export type Triangle = readonly [Vec3, Vec3, Vec3];
/** A point of a side view. */
type ProfilePoint = readonly [radius: number, y: number];

/** Metres by which a chord may fall short of its arc. A sphere is cut both ways, so it is twice this out at most. */
const TOLERANCE = 0.004;
const MIN_SIDES = 8;
/** Enough for a radius of 50 m. */
const MAX_SIDES = 256;

function countSides(radius: number): number {
  const sides = Math.PI * Math.sqrt(radius / (2 * TOLERANCE));
  return Math.min(MAX_SIDES, Math.max(MIN_SIDES, 4 * Math.ceil(sides / 4)));
}

export function quad(a: Vec3, b: Vec3, c: Vec3, d: Vec3): Triangle[] {
  return [
    [a, b, c],
    [a, c, d],
  ];
}

export function mapCorners(triangles: Triangle[], change: (corner: Vec3) => Vec3): Triangle[] {
  return triangles.map(([a, b, c]) => [change(a), change(b), change(c)]);
}

export function cuboid({ x, y, z }: Vec3): Triangle[] {
  const corner = (bits: number): Vec3 => vec3(bits & 1 ? x : -x, bits & 2 ? y : -y, bits & 4 ? z : -z);
  const faces = [
    [0, 1, 3, 2],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 3, 7, 5],
  ];
  return faces.flatMap(([a, b, c, d]) => quad(corner(a), corner(b), corner(c), corner(d)));
}

/** Moves a convex side view, drawn from the bottom up, outward by `border`, and rounds its corners. */
function roundProfile(profile: ProfilePoint[], border: number): ProfilePoint[] {
  if (border === 0) return profile;
  const sideAngles = profile.slice(1).map(([radius, y], i) => Math.atan2(profile[i][0] - radius, y - profile[i][1]));
  const angles = [-Math.PI / 2, ...sideAngles, Math.PI / 2];
  return profile.flatMap(([radius, y], i) => {
    const sweep = angles[i + 1] - angles[i];
    const pieces = Math.max(1, Math.ceil((sweep / (2 * Math.PI)) * countSides(border)));
    return Array.from({ length: sweep > 0 ? pieces + 1 : 1 }, (_, piece): ProfilePoint => {
      const angle = angles[i] + (sweep * piece) / pieces;
      return [radius + border * Math.cos(angle), y + border * Math.sin(angle)];
    });
  });
}

/** Turns a convex side view, which starts and ends on the y axis, about that axis. */
export function lathe(core: ProfilePoint[], border = 0): Triangle[] {
  const profile = roundProfile(core, border);
  const sides = countSides(Math.max(...profile.map(([radius]) => radius)));
  const corner = (point: number, side: number): Vec3 => {
    const [radius, y] = profile[point];
    if (point === 0 || point === profile.length - 1) return vec3(0, y, 0);
    const angle = (2 * Math.PI * (side % sides)) / sides;
    return vec3(radius * Math.cos(angle), y, radius * Math.sin(angle));
  };
  const triangles: Triangle[] = [];
  for (let point = 1; point < profile.length; point++) {
    for (let side = 0; side < sides; side++) {
      const [lower, upper] = quad(
        corner(point - 1, side),
        corner(point - 1, side + 1),
        corner(point, side + 1),
        corner(point, side),
      );
      if (point > 1) triangles.push(lower);
      if (point < profile.length - 1) triangles.push(upper);
    }
  }
  return triangles;
}

/** Upright, like the next two. `half` is the metres from its middle to where each end begins. */
export function capsule(half: number, radius: number): Triangle[] {
  return lathe(
    [-half, half].map((y) => [0, y]),
    radius,
  );
}

export function cylinder(half: number, radius: number, border: number): Triangle[] {
  const side: ProfilePoint[] = [-half, half].map((y) => [radius, y]);
  return lathe([[0, -half], ...side, [0, half]], border);
}

export function cone(half: number, radius: number, border: number): Triangle[] {
  const base: ProfilePoint[] = [0, radius].map((reach) => [reach, -half]);
  return lathe([...base, [0, half]], border);
}

/** Turns triangles so that their y axis lies along `direction` or against it. */
export function alignWith(triangles: Triangle[], direction: Vec3): Triangle[] {
  const { x, y, z } = direction;
  const sense = y < 0 ? -1 : 1;
  const w = Math.hypot(x, y, z) + Math.abs(y);
  const length = Math.hypot(x, z, w);
  const rotation = { x: (sense * z) / length, y: 0, z: (-sense * x) / length, w: w / length };
  return mapCorners(triangles, (corner) => rotateVec3(vec3(), corner, rotation));
}

function rod(from: Vec3, to: Vec3, radius: number): Triangle[] {
  const half = distance(from, to) / 2;
  if (half === 0) return [];
  const middle = vec3((from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2);
  const aligned = alignWith(capsule(half, radius), subtractVec3(vec3(), to, from));
  return mapCorners(aligned, (corner) => addVec3(corner, corner, middle));
}

function offsetFace(triangle: Triangle, offset: number): Triangle[] {
  const u = subtractVec3(vec3(), triangle[1], triangle[0]);
  const v = subtractVec3(vec3(), triangle[2], triangle[0]);
  const n = cross(vec3(), u, v);
  const scale = offset / Math.hypot(n.x, n.y, n.z);
  if (!Number.isFinite(scale)) return [];
  return mapCorners([triangle], ({ x, y, z }) => vec3(x + n.x * scale, y + n.y * scale, z + n.z * scale));
}

/** Thickens triangles by `border`: each face is moved out both ways, and each edge becomes a rod. */
export function inflate(triangles: Triangle[], border: number): Triangle[] {
  if (border === 0) return triangles;
  const edges = new Map<string, [Vec3, Vec3]>();
  const keyOf = ({ x, y, z }: Vec3): string => `${x},${y},${z}`;
  for (const triangle of triangles) {
    for (const [i, from] of triangle.entries()) {
      const to = triangle[(i + 1) % 3];
      edges.set([keyOf(from), keyOf(to)].sort().join(), [from, to]);
    }
  }
  return [
    ...triangles.flatMap((triangle) => [...offsetFace(triangle, border), ...offsetFace(triangle, -border)]),
    ...[...edges.values()].flatMap(([from, to]) => rod(from, to, border)),
  ];
}
