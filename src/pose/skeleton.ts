// A pose is one array of numbers: each joint's transform within its parent, and then any morph weights.

import type { Matrix } from "../base/matrix.ts";
import type { Quat } from "../base/pose.ts";
import { subtractVec3, type Vec3, vec3 } from "../base/vector.ts";

/** Where each part of a transform lies among a joint's numbers. */
export const TRANSLATION = 0;
export const ROTATION = 3;
export const SCALE = 7;
export const JOINT = 10;

/** Numbers in a joint's matrix, which has four columns: its three axes and its origin. */
const MATRIX = 12;
const ORIGIN = 9;

/** One property of one joint, and its place in a pose. */
export interface Channel {
  readonly joint: number;
  readonly path: "translation" | "rotation" | "scale" | "weights";
  readonly at: number;
  readonly size: number;
}

export interface Skeleton {
  /** Each is an earlier joint, or -1. */
  readonly parents: Int32Array;
  readonly rest: Float32Array;
  /** Metres in one unit of the topmost joint's parent. */
  readonly scale: number;
}

/** A pose, and where it puts the joints in model space: metres from the soles, with y up and z ahead. */
export interface Posture {
  readonly skeleton: Skeleton;
  readonly pose: Float32Array;
  /** The first is that of the model as a whole, and the joints' follow. */
  readonly matrices: Float64Array;
}

const local = vec3();

export function createChannel(joint: number, path: "translation" | "rotation" | "scale"): Channel {
  const offset = { translation: TRANSLATION, rotation: ROTATION, scale: SCALE }[path];
  return { joint, path, at: joint * JOINT + offset, size: path === "rotation" ? 4 : 3 };
}

/** At rest, with every joint placed. */
export function createPosture(skeleton: Skeleton): Posture {
  const { parents, rest, scale } = skeleton;
  const matrices = new Float64Array((parents.length + 1) * MATRIX);
  matrices.set([scale, 0, 0, 0, scale, 0, 0, 0, scale]);
  const posture = { skeleton, pose: rest.slice(), matrices };
  placeJoints(posture, Int32Array.from(parents.keys()));
  return posture;
}

/** Some joints and all that they hang from, parents first, as `placeJoints` takes them. */
export function listWithAncestors({ parents }: Skeleton, joints: readonly number[]): Int32Array {
  const found = new Set<number>();
  for (const joint of joints) for (let at = joint; at >= 0; at = parents[at]) found.add(at);
  return Int32Array.from(found).sort();
}

/** Brings the matrices of some joints up to date with the pose. */
export function placeJoints({ skeleton, pose, matrices }: Posture, joints: Int32Array): void {
  for (let i = 0; i < joints.length; i++) {
    const at = joints[i] * JOINT;
    const out = (joints[i] + 1) * MATRIX;
    const parent = (skeleton.parents[joints[i]] + 1) * MATRIX;
    const x = pose[at + ROTATION];
    const y = pose[at + ROTATION + 1];
    const z = pose[at + ROTATION + 2];
    const w = pose[at + ROTATION + 3];
    for (let row = 0; row < 3; row++) {
      const a = matrices[parent + row];
      const b = matrices[parent + 3 + row];
      const c = matrices[parent + 6 + row];
      // A row of the product is the parent's row, turned back by the joint's rotation.
      const tx = 2 * (y * c - z * b);
      const ty = 2 * (z * a - x * c);
      const tz = 2 * (x * b - y * a);
      matrices[out + row] = (a - w * tx + y * tz - z * ty) * pose[at + SCALE];
      matrices[out + 3 + row] = (b - w * ty + z * tx - x * tz) * pose[at + SCALE + 1];
      matrices[out + 6 + row] = (c - w * tz + x * ty - y * tx) * pose[at + SCALE + 2];
      matrices[out + ORIGIN + row] =
        matrices[parent + ORIGIN + row] + a * pose[at] + b * pose[at + 1] + c * pose[at + 2];
    }
  }
}

/** What takes a joint's frame to model space. */
export function readJointMatrix({ matrices: m }: Posture, joint: number): Matrix {
  const at = (joint + 1) * MATRIX;
  // biome-ignore format: one column a line
  return [
    m[at], m[at + 1], m[at + 2], 0,
    m[at + 3], m[at + 4], m[at + 5], 0,
    m[at + 6], m[at + 7], m[at + 8], 0,
    m[at + 9], m[at + 10], m[at + 11], 1,
  ];
}

/** Where a joint is in model space. */
export function locateJoint(out: Vec3, { matrices }: Posture, joint: number): Vec3 {
  const at = (joint + 1) * MATRIX + ORIGIN;
  out.x = matrices[at];
  out.y = matrices[at + 1];
  out.z = matrices[at + 2];
  return out;
}

/** Takes a vector from a joint's frame to model space. `out` may be `vector`. */
export function vectorToModel(out: Vec3, { matrices }: Posture, joint: number, vector: Readonly<Vec3>): Vec3 {
  const at = (joint + 1) * MATRIX;
  const { x, y, z } = vector;
  out.x = matrices[at] * x + matrices[at + 3] * y + matrices[at + 6] * z;
  out.y = matrices[at + 1] * x + matrices[at + 4] * y + matrices[at + 7] * z;
  out.z = matrices[at + 2] * x + matrices[at + 5] * y + matrices[at + 8] * z;
  return out;
}

/** Takes a point from a joint's frame to model space. `out` may be `point`. */
export function pointToModel(out: Vec3, posture: Posture, joint: number, point: Readonly<Vec3>): Vec3 {
  const at = (joint + 1) * MATRIX + ORIGIN;
  vectorToModel(out, posture, joint, point);
  out.x += posture.matrices[at];
  out.y += posture.matrices[at + 1];
  out.z += posture.matrices[at + 2];
  return out;
}

/** Lowers `out.y` to the lowest in model space of some points, which are packed in a joint's frame. */
export function lowerToPoints(out: Vec3, { matrices: m }: Posture, joint: number, points: Float64Array): void {
  const at = (joint + 1) * MATRIX + 1;
  for (let i = 0; i < points.length; i += 3) {
    const y = m[at] * points[i] + m[at + 3] * points[i + 1] + m[at + 6] * points[i + 2] + m[at + ORIGIN];
    if (y < out.y) out.y = y;
  }
}

/** Takes a vector from model space to the frame of a joint whose axes are square. `out` may be `vector`. */
export function vectorToJoint(out: Vec3, { matrices: m }: Posture, joint: number, vector: Readonly<Vec3>): Vec3 {
  const a = (joint + 1) * MATRIX;
  const b = a + 3;
  const c = a + 6;
  const { x, y, z } = vector;
  out.x = (m[a] * x + m[a + 1] * y + m[a + 2] * z) / (m[a] * m[a] + m[a + 1] * m[a + 1] + m[a + 2] * m[a + 2] || 1);
  out.y = (m[b] * x + m[b + 1] * y + m[b + 2] * z) / (m[b] * m[b] + m[b + 1] * m[b + 1] + m[b + 2] * m[b + 2] || 1);
  out.z = (m[c] * x + m[c + 1] * y + m[c + 2] * z) / (m[c] * m[c] + m[c + 1] * m[c + 1] + m[c + 2] * m[c + 2] || 1);
  return out;
}

/** A point of model space, in the frame of a joint whose axes are square. */
export function pointToJoint(posture: Posture, joint: number, point: Readonly<Vec3>): Vec3 {
  const offset = subtractVec3(vec3(), point, locateJoint(local, posture, joint));
  return vectorToJoint(offset, posture, joint, offset);
}

/** Moves a joint by a vector of model space. It changes the pose, and not the matrices. */
export function moveJoint(posture: Posture, joint: number, move: Readonly<Vec3>): void {
  const at = joint * JOINT + TRANSLATION;
  vectorToJoint(local, posture, posture.skeleton.parents[joint], move);
  posture.pose[at] += local.x;
  posture.pose[at + 1] += local.y;
  posture.pose[at + 2] += local.z;
}

/** Turns a joint about itself by a rotation of model space. It changes the pose, and not the matrices. */
export function turnJoint({ skeleton, pose, matrices: m }: Posture, joint: number, turn: Quat): void {
  const a = (skeleton.parents[joint] + 1) * MATRIX;
  const b = a + 3;
  const c = a + 6;
  const { x, y, z, w } = turn;
  const alongX = m[a] * x + m[a + 1] * y + m[a + 2] * z;
  const alongY = m[b] * x + m[b + 1] * y + m[b + 2] * z;
  const alongZ = m[c] * x + m[c + 1] * y + m[c + 2] * z;
  const square = alongX * alongX + alongY * alongY + alongZ * alongZ;
  if (!(square > 0)) return;
  // Under a mirrored parent, a turn goes the other way round.
  const volume =
    m[a] * (m[b + 1] * m[c + 2] - m[b + 2] * m[c + 1]) +
    m[a + 1] * (m[b + 2] * m[c] - m[b] * m[c + 2]) +
    m[a + 2] * (m[b] * m[c + 1] - m[b + 1] * m[c]);
  const scale = (volume < 0 ? -1 : 1) * Math.sqrt((x * x + y * y + z * z) / square);
  const tx = alongX * scale;
  const ty = alongY * scale;
  const tz = alongZ * scale;
  const at = joint * JOINT + ROTATION;
  const qx = pose[at];
  const qy = pose[at + 1];
  const qz = pose[at + 2];
  const qw = pose[at + 3];
  pose[at] = w * qx + tx * qw + ty * qz - tz * qy;
  pose[at + 1] = w * qy + ty * qw + tz * qx - tx * qz;
  pose[at + 2] = w * qz + tz * qw + tx * qy - ty * qx;
  pose[at + 3] = w * qw - tx * qx - ty * qy - tz * qz;
}
