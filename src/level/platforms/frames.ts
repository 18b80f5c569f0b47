// Rigid frames: what is left of a node's matrix without its scale, and the box that fits a mesh.

import { compose, isMirrored, type Matrix } from "../../base/matrix.ts";
import { normalizeQuat, type Pose, type Quat, rotateVec3 } from "../../base/pose.ts";
import {
  cross,
  dot,
  emptyBox,
  growBox,
  lengthOf,
  readVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";

/** At right angles, of length 1, and right-handed. */
type Axes = [x: Vec3, y: Vec3, z: Vec3];

export interface TurnedBox extends Pose {
  /** Metres from `position` to the faces. */
  half: Vec3;
}

const LEVEL_AXES: Axes = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];
/** Metres added to each side when boxes are compared, so that flat ones have a size. */
const PADDING = 0.01;
/** A box that ignores the node's own axes must be at most this share of the size of one that follows them. */
const CLEAR_GAIN = 0.8;

/** Axes with x along `first` and y towards `second`, or null if those lie on one line. */
function toAxes(first: Vec3, second: Vec3): Axes | null {
  const third = cross(vec3(), first, second);
  if (!(dot(third, third) > 0)) return null;
  const [x, z] = [first, third].map((axis) => scaleVec3(vec3(), axis, 1 / lengthOf(axis)));
  return [x, cross(vec3(), z, x), z];
}

/** A mirror is counted as a negative scale in x, as three.js counts it. */
function axesOfMatrix(m: Matrix): Axes {
  const [x, y, z] = [0, 4, 8].map((at) => vec3(m[at], m[at + 1], m[at + 2]));
  // A node that is squashed flat has lost one axis, which the other two give back.
  return (
    toAxes(scaleVec3(vec3(), x, isMirrored(m) ? -1 : 1), y) ??
    toAxes(x, cross(vec3(), z, x)) ??
    toAxes(cross(vec3(), y, z), y) ??
    LEVEL_AXES
  );
}

function toRotation([a, b, c]: Axes): Quat {
  // Each row is the rotation times one of its own parts. The row for its largest part loses no precision.
  const rows = [
    [1 + a.x - b.y - c.z, a.y + b.x, a.z + c.x, b.z - c.y],
    [a.y + b.x, 1 - a.x + b.y - c.z, b.z + c.y, c.x - a.z],
    [a.z + c.x, b.z + c.y, 1 - a.x - b.y + c.z, a.y - b.x],
    [b.z - c.y, c.x - a.z, a.y - b.x, 1 + a.x + b.y + c.z],
  ];
  const diagonal = rows.map((row, at) => row[at]);
  const [x, y, z, w] = rows[Math.max(0, diagonal.indexOf(Math.max(...diagonal)))];
  const rotation = { x, y, z, w };
  normalizeQuat(rotation);
  return rotation;
}

/** Where a matrix puts a node, and how it turns it. */
export function toPose(matrix: Matrix): Pose {
  return { position: vec3(matrix[12], matrix[13], matrix[14]), rotation: toRotation(axesOfMatrix(matrix)) };
}

/** The transform into a pose's own frame. */
export function invertPose({ position, rotation }: Pose): Matrix {
  const { x, y, z } = rotateVec3(vec3(), position, rotation, -1);
  return compose([-x, -y, -z], [rotation.x, rotation.y, rotation.z, -rotation.w]);
}

function pointAt(positions: Soup["positions"], vertex: number): Vec3 {
  return readVec3(vec3(), positions, 3 * vertex);
}

/** A box's largest triangle is half of a face, so its shortest edge is an edge of the box. */
function axesOfLargestTriangle({ positions, indices }: Soup): Axes | null {
  let largest = { size: 0, edges: LEVEL_AXES as Vec3[] };
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [0, 1, 2].map((corner) => pointAt(positions, indices[at + corner]));
    const edges = corners.map((corner, i) => subtractVec3(vec3(), corners[(i + 1) % 3], corner));
    const normal = cross(vec3(), edges[0], edges[1]);
    if (dot(normal, normal) > largest.size) largest = { size: dot(normal, normal), edges };
  }
  const [shortest, next] = largest.edges.toSorted((a, b) => dot(a, a) - dot(b, b));
  return toAxes(shortest, next);
}

/** Renames the axes so that each is as near as can be to the level's own. */
function alignAxes(axes: Axes): Axes {
  const [y, ...level] = axes.toSorted((a, b) => Math.abs(b.y) - Math.abs(a.y));
  const [x] = level.toSorted((a, b) => Math.abs(b.x) - Math.abs(a.x));
  return toAxes(scaleVec3(vec3(), x, x.x < 0 ? -1 : 1), scaleVec3(vec3(), y, y.y < 0 ? -1 : 1)) ?? axes;
}

function fitAlong(axes: Axes, { positions }: Soup): TurnedBox {
  const rotation = toRotation(alignAxes(axes));
  const box = emptyBox();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const point = pointAt(positions, vertex);
    growBox(box, rotateVec3(point, point, rotation, -1));
  }
  const half = scaleVec3(vec3(), subtractVec3(vec3(), box.max, box.min), 0.5);
  return { position: rotateVec3(vec3(), subtractVec3(vec3(), box.max, half), rotation), rotation, half };
}

/** The box round a mesh, with y nearest to up. It is turned as the node is or, if that was baked in, as the mesh is. */
export function fitBox(soup: Soup, matrix: Matrix): TurnedBox {
  const size = ({ half }: TurnedBox): number => (half.x + PADDING) * (half.y + PADDING) * (half.z + PADDING);
  const own = fitAlong(axesOfMatrix(matrix), soup);
  const baked = fitAlong(axesOfLargestTriangle(soup) ?? LEVEL_AXES, soup);
  return size(baked) < CLEAR_GAIN * size(own) ? baked : own;
}
