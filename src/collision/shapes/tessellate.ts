// Cuts simple solids into triangles, which are wound to face outward.

import { atan2, cos, sin } from "../../base/trig.ts";
import { clamp, type Vec3 } from "../../base/vector.ts";
import type { IndexedTriangles } from "../soup.ts";

/** A point of a side view. */
type ProfilePoint = readonly [radius: number, y: number];

/** Metres by which a chord may fall short of its arc. A sphere is cut both ways, so it is twice this out at most. */
const TOLERANCE = 0.0024;
const MIN_SIDES = 8;
/** Enough for a radius of 500 m. A sphere then has a million triangles. */
const MAX_SIDES = 1024;

/** Two triangles a face. The bits of a corner's number say whether its x, y and z are the greater. */
const BOX_FACES = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

/** A multiple of four, so that there is a corner on each axis. */
function countSides(radius: number): number {
  const sides = Math.PI * Math.sqrt(radius / (2 * TOLERANCE));
  return clamp(4 * Math.ceil(sides / 4), MIN_SIDES, MAX_SIDES);
}

/** `half` is half the length of each side. */
export function cutBox({ x, y, z }: Readonly<Vec3>): IndexedTriangles {
  const corners = Array.from({ length: 8 }, (_, bits) => [bits & 1 ? x : -x, bits & 2 ? y : -y, bits & 4 ? z : -z]);
  return {
    positions: Float64Array.from(corners.flat()),
    indices: Uint32Array.from(BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
  };
}

/** Moves a convex side view, drawn from the bottom up, outward by `border`, and rounds its corners. */
function roundProfile(profile: ProfilePoint[], border: number, scale: number): ProfilePoint[] {
  if (border === 0) return profile;
  const sideAngles = profile.slice(1).map(([radius, y], i) => atan2(profile[i][0] - radius, y - profile[i][1]));
  const angles = [-Math.PI / 2, ...sideAngles, Math.PI / 2];
  return profile.flatMap(([radius, y], i) => {
    const sweep = angles[i + 1] - angles[i];
    const pieces = Math.max(1, Math.ceil((sweep / (2 * Math.PI)) * countSides(border * scale)));
    return Array.from({ length: sweep > 0 ? pieces + 1 : 1 }, (_, piece): ProfilePoint => {
      const angle = angles[i] + (sweep * piece) / pieces;
      return [radius + border * cos(angle), y + border * sin(angle)];
    });
  });
}

/** Turns a convex side view, which starts and ends on the y axis, about that axis. It will be enlarged by `scale`. */
function lathe(core: ProfilePoint[], border: number, scale: number): IndexedTriangles {
  const profile = roundProfile(core, border, scale);
  const sides = countSides(scale * Math.max(...profile.map(([radius]) => radius)));
  const top = profile.length - 1;
  // Each end is one vertex, and each point between them a ring.
  const vertexAt = (point: number, side: number): number =>
    point === 0 ? 0 : 1 + (point - 1) * sides + (point === top ? 0 : side % sides);
  const positions = new Float64Array(3 * (vertexAt(top, 0) + 1));
  const indices: number[] = [];
  for (const [point, [reach, y]] of profile.entries()) {
    const radius = point === 0 || point === top ? 0 : reach;
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      const vertex = vertexAt(point, side);
      positions.set([radius * cos(angle), y, radius * sin(angle)], 3 * vertex);
      if (point > 1) indices.push(vertexAt(point - 1, side), vertexAt(point, side + 1), vertexAt(point - 1, side + 1));
      if (point > 0 && point < top) indices.push(vertexAt(point - 1, side), vertex, vertexAt(point, side + 1));
    }
  }
  return { positions, indices: Uint32Array.from(indices) };
}

/** Upright, like the next two. `half` is the metres from its middle to where each end begins, and 0 for a sphere. */
export function cutCapsule(half: number, radius: number, scale = 1): IndexedTriangles {
  const axis = (half > 0 ? [-half, half] : [0]).map((y): ProfilePoint => [0, y]);
  return lathe(axis, radius, scale);
}

/** `border` is the metres by which it is thickened, with rounded edges. */
export function cutCylinder(half: number, radius: number, border: number, scale = 1): IndexedTriangles {
  const side: ProfilePoint[] = [-half, half].map((y) => [radius, y]);
  return lathe([[0, -half], ...side, [0, half]], border, scale);
}

export function cutCone(half: number, radius: number, border: number): IndexedTriangles {
  const base: ProfilePoint[] = [0, radius].map((reach) => [reach, -half]);
  return lathe([...base, [0, half]], border, 1);
}
