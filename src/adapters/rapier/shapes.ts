// Turns Rapier's shapes into triangles.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { type Pose, toWorld } from "../../math/pose.ts";
import { type Vec3, vec3 } from "../../math/vector.ts";
import { alignWith, cuboid, inflate, lathe, mapCorners, quad, type Triangle } from "./solids.ts";

// Rapier's ShapeType. The numbers are repeated here so that the game's copy of Rapier is the only one loaded.
const BALL = 0;
const CUBOID = 1;
const CAPSULE = 2;
const SEGMENT = 3;
const POLYLINE = 4;
const TRIANGLE = 5;
const TRIMESH = 6;
const HEIGHTFIELD = 7;
const COMPOUND = 8;
const CONVEX = 9;
const CYLINDER = 10;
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
type AnyShape = Omit<Rapier.RoundCuboid, "type"> &
  Omit<Rapier.Capsule, "type"> &
  Omit<Rapier.Triangle, "type"> &
  Omit<Rapier.HalfSpace, "type"> &
  Pick<Rapier.TriMesh, "vertices" | "indices">;

function readVertex(vertices: ArrayLike<number>, index: number): Vec3 {
  return vec3(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]);
}

/** With two corners an item, each line becomes a triangle of no area. */
function readIndexed({ vertices, indices }: AnyShape, corners: 2 | 3): Triangle[] {
  return Array.from({ length: indices.length / corners }, (_, item) => {
    const corner = (i: number): Vec3 => readVertex(vertices, indices[corners * item + i]);
    return [corner(0), corner(1), corner(corners - 1)];
  });
}

function readHeightfield({ nrows, ncols, heights, scale }: Rapier.Heightfield): Triangle[] {
  const corner = (row: number, column: number): Vec3 =>
    vec3(
      (column / ncols - 0.5) * scale.x,
      heights[row + column * (nrows + 1)] * scale.y,
      (row / nrows - 0.5) * scale.z,
    );
  return Array.from({ length: nrows * ncols }, (_, cell) => {
    const row = cell % nrows;
    const column = Math.floor(cell / nrows);
    return quad(corner(row + 1, column), corner(row + 1, column + 1), corner(row, column + 1), corner(row, column));
  }).flat();
}

function readVoxels({ data, voxelSize: size }: Rapier.Voxels): Triangle[] {
  const cube = cuboid(vec3(0.5, 0.5, 0.5));
  return Array.from({ length: data.length / 3 }, (_, voxel) => {
    const cell = readVertex(data, voxel);
    return mapCorners(cube, ({ x, y, z }) =>
      vec3((cell.x + x + 0.5) * size.x, (cell.y + y + 0.5) * size.y, (cell.z + z + 0.5) * size.z),
    );
  }).flat();
}

export function poseTriangles(triangles: Triangle[], pose: Pose): Triangle[] {
  return mapCorners(triangles, (corner) => toWorld(vec3(), corner, pose));
}

function readCompound({ shapes, positions, rotations }: Rapier.Compound): Triangle[] {
  return shapes.flatMap((shape, i) =>
    poseTriangles(readShape(shape), { position: positions[i], rotation: rotations[i] }),
  );
}

/** A shape's surface in its own frame. The shape must be as Rapier holds it: one from a description may lack its hull. */
export function readShape(shape: Rapier.Shape): Triangle[] {
  const any = shape as unknown as AnyShape;
  const { radius, halfHeight: half, borderRadius: border = 0 } = any;
  switch (shape.type as number) {
    case BALL:
      return lathe([[0, 0]], radius);
    case CAPSULE:
      return lathe(
        [
          [0, -half],
          [0, half],
        ],
        radius,
      );
    case CYLINDER:
    case ROUND_CYLINDER:
      return lathe(
        [
          [0, -half],
          [radius, -half],
          [radius, half],
          [0, half],
        ],
        border,
      );
    case CONE:
    case ROUND_CONE:
      return lathe(
        [
          [0, -half],
          [radius, -half],
          [0, half],
        ],
        border,
      );
    case CUBOID:
    case ROUND_CUBOID:
      return inflate(cuboid(any.halfExtents), border);
    case SEGMENT:
    case TRIANGLE:
    case ROUND_TRIANGLE:
      return inflate([[any.a, any.b, any.c ?? any.b]], border);
    case TRIMESH:
    case CONVEX:
    case ROUND_CONVEX:
      return inflate(readIndexed(any, 3), border);
    case POLYLINE:
      return readIndexed(any, 2);
    case HEIGHTFIELD:
      return readHeightfield(shape as Rapier.Heightfield);
    case COMPOUND:
      return readCompound(shape as Rapier.Compound);
    case VOXELS:
      return readVoxels(shape as Rapier.Voxels);
    case HALF_SPACE:
      return alignWith(
        quad(
          vec3(-HORIZON, 0, -HORIZON),
          vec3(HORIZON, 0, -HORIZON),
          vec3(HORIZON, 0, HORIZON),
          vec3(-HORIZON, 0, HORIZON),
        ),
        any.normal,
      );
    default:
      throw new RangeError(
        `connectRapier: shape type ${shape.type} is unknown. Leave its collider out with \`filter\`.`,
      );
  }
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
