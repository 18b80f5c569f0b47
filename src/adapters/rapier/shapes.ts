// Turns Rapier's shapes into triangles.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { type Pose, toWorld } from "../../base/pose.ts";
import { AXES, addVec3, dot, type Vec3, vec3 } from "../../base/vector.ts";
import {
  alignWith,
  capsule,
  cone,
  cuboid,
  cylinder,
  inflate,
  lathe,
  mapCorners,
  quad,
  type Triangle,
} from "./solids.ts";

// Rapier's ShapeType. The numbers are repeated here so that the game's copy of Rapier is the only one loaded.
export const BALL = 0;
export const CUBOID = 1;
export const CAPSULE = 2;
const SEGMENT = 3;
const POLYLINE = 4;
const TRIANGLE = 5;
export const TRIMESH = 6;
export const HEIGHTFIELD = 7;
const COMPOUND = 8;
export const CONVEX = 9;
export const CYLINDER = 10;
const CONE = 11;
const ROUND_CUBOID = 12;
const ROUND_TRIANGLE = 13;
const ROUND_CYLINDER = 14;
const ROUND_CONE = 15;
const ROUND_CONVEX = 16;
const HALF_SPACE = 17;
const VOXELS = 18;

/** Metres that a half-space reaches from its origin. */
const HORIZON = 10_000;

/** The members of every shape, of which each type has some. */
export type AnyShape = Omit<Rapier.RoundCuboid, "type"> &
  Omit<Rapier.Capsule, "type"> &
  Omit<Rapier.Triangle, "type"> &
  Omit<Rapier.HalfSpace, "type"> &
  Pick<Rapier.TriMesh, "vertices" | "indices">;

interface Soup {
  positions: Float64Array;
  indices: Uint32Array;
}

function copySoup({ vertices, indices }: Pick<AnyShape, "vertices" | "indices">): Soup {
  return { positions: new Float64Array(vertices), indices };
}

export function readVertex(vertices: ArrayLike<number>, index: number): Vec3 {
  return vec3(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]);
}

/** With two corners an item, each line becomes a triangle of no area. */
function readIndexed({ positions, indices }: Soup, corners: 2 | 3): Triangle[] {
  return Array.from({ length: indices.length / corners }, (_, item) => {
    const corner = (i: number): Vec3 => readVertex(positions, indices[corners * item + i]);
    return [corner(0), corner(1), corner(corners - 1)];
  });
}

/** Heights run down each column. Rows lie along z and columns along x. */
function readHeightfield({ nrows, ncols, heights, scale }: Rapier.Heightfield): Soup {
  const positions = new Float64Array(3 * heights.length);
  const indices = new Uint32Array(6 * nrows * ncols);
  for (let column = 0, vertex = 0; column <= ncols; column++) {
    for (let row = 0; row <= nrows; row++, vertex++) {
      const point = [(column / ncols - 0.5) * scale.x, heights[vertex] * scale.y, (row / nrows - 0.5) * scale.z];
      positions.set(point, 3 * vertex);
      if (row === nrows || column === ncols) continue;
      const beside = vertex + nrows + 1;
      indices.set([vertex + 1, beside + 1, beside, vertex + 1, beside, vertex], 6 * (row + column * nrows));
    }
  }
  return { positions, indices };
}

/** Only the faces that no other voxel covers. */
function readVoxels({ data, voxelSize: size }: Rapier.Voxels): Triangle[] {
  const cube = cuboid(vec3(0.5, 0.5, 0.5));
  const cells = Array.from({ length: data.length / 3 }, (_, voxel) => readVertex(data, voxel));
  const keyOf = ({ x, y, z }: Vec3): string => `${x},${y},${z}`;
  const filled = new Set(cells.map(keyOf));
  // A face's three corners agree on one axis alone, which is the way that it faces.
  const ways = cube.map(([a, b, c]) => vec3(...AXES.map((axis) => Math.trunc((a[axis] + b[axis] + c[axis]) / 1.5))));
  return cells.flatMap((cell) => {
    const open = cube.filter((_, face) => !filled.has(keyOf(addVec3(vec3(), cell, ways[face]))));
    return mapCorners(open, ({ x, y, z }) =>
      vec3((cell.x + x + 0.5) * size.x, (cell.y + y + 0.5) * size.y, (cell.z + z + 0.5) * size.z),
    );
  });
}

function readHalfSpace({ normal }: AnyShape): Triangle[] {
  const corner = (x: number, z: number): Vec3 => vec3(x * HORIZON, 0, z * HORIZON);
  return alignWith(quad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)), normal);
}

/** Moves triangles from a shape's frame to a pose, in place. */
export function poseSoup(soup: Soup, pose: Pose): Soup {
  const { positions } = soup;
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const { x, y, z } = toWorld(vec3(), readVertex(positions, vertex), pose);
    positions.set([x, y, z], 3 * vertex);
  }
  return soup;
}

function readCompound({ shapes, positions, rotations }: Rapier.Compound): Triangle[] {
  return shapes.flatMap((shape, i) => {
    const pose = { position: positions[i], rotation: rotations[i] };
    return readIndexed(poseSoup(readShape(shape), pose), 3);
  });
}

function toSoup(triangles: Triangle[]): Soup {
  const positions = new Float64Array(9 * triangles.length);
  for (const [i, [a, b, c]] of triangles.entries()) positions.set([a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z], 9 * i);
  return { positions, indices: new Uint32Array(3 * triangles.length).map((_, corner) => corner) };
}

function buildSolid(shape: Rapier.Shape): Triangle[] {
  const any = shape as unknown as AnyShape;
  const { radius, halfHeight: half, borderRadius: border = 0 } = any;
  switch (shape.type as number) {
    case BALL:
      return lathe([[0, 0]], radius);
    case CAPSULE:
      return capsule(half, radius);
    case CYLINDER:
    case ROUND_CYLINDER:
      return cylinder(half, radius, border);
    case CONE:
    case ROUND_CONE:
      return cone(half, radius, border);
    case CUBOID:
    case ROUND_CUBOID:
      return inflate(cuboid(any.halfExtents), border);
    case SEGMENT:
    case TRIANGLE:
    case ROUND_TRIANGLE:
      return inflate([[any.a, any.b, any.c ?? any.b]], border);
    case CONVEX:
    case ROUND_CONVEX:
      return inflate(readIndexed(copySoup(any), 3), border);
    case POLYLINE:
      return readIndexed(copySoup(any), 2);
    case COMPOUND:
      return readCompound(shape as Rapier.Compound);
    case VOXELS:
      return readVoxels(shape as Rapier.Voxels);
    case HALF_SPACE:
      return readHalfSpace(any);
    default:
      throw new RangeError(
        `connectRapier: shape type ${shape.type} is unknown. Leave its collider out with \`filter\`.`,
      );
  }
}

/** A shape's surface in its own frame. The shape must be as Rapier holds it: one from a description may lack its hull. */
export function readShape(shape: Rapier.Shape): Soup {
  // These two may be a whole level, too large to make an object of each corner.
  if ((shape.type as number) === TRIMESH) return copySoup(shape as Rapier.TriMesh);
  if ((shape.type as number) === HEIGHTFIELD) return readHeightfield(shape as Rapier.Heightfield);
  return toSoup(buildSolid(shape));
}

/** The sizes that Rapier's setters change without replacing the shape. */
export function readSizes(out: number[], collider: Rapier.Collider, scratch: Vec3): number[] {
  const { shape } = collider;
  const extents = "halfExtents" in shape ? collider.halfExtents(scratch) : null;
  out[0] = extents ? extents.x : "radius" in shape ? collider.radius() : 0;
  out[1] = extents ? extents.y : "halfHeight" in shape ? collider.halfHeight() : 0;
  out[2] = extents ? extents.z : 0;
  out[3] = "borderRadius" in shape ? collider.roundRadius() : 0;
  return out;
}

const radii: WeakMap<Rapier.Shape, number> = /* @__PURE__ */ new WeakMap();

/** Metres from a collider's origin that hold all of it. */
export function findRadius(collider: Rapier.Collider, scratch: Vec3): number {
  const { shape } = collider;
  const [a, b, c, border] = readSizes([], collider, scratch);
  if (a > 0) return border + ("halfExtents" in shape ? Math.hypot(a, b, c) : a + b);
  const radius = radii.get(shape) ?? measureShape(shape);
  radii.set(shape, radius);
  return radius + border;
}

function measureShape(shape: Rapier.Shape): number {
  if ((shape.type as number) === COMPOUND) {
    const { shapes, positions } = shape as Rapier.Compound;
    return shapes.reduce(
      (most, part, i) => Math.max(most, measureShape(part) + Math.sqrt(dot(positions[i], positions[i]))),
      0,
    );
  }
  const points = (shape as unknown as AnyShape).vertices ?? readShape(shape).positions;
  let most = 0;
  for (let at = 0; at < points.length; at += 3)
    most = Math.max(most, Math.hypot(points[at], points[at + 1], points[at + 2]));
  return most;
}
