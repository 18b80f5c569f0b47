import { checkVec3, show } from "./check.ts";
import { addVec3, type Box, copyVec3, growBox, isSameVec3, subtractVec3, type Vec3, vec3 } from "./vector.ts";

/** A rotation. A three.js `Quaternion` is one. */
export interface Quat {
  /** The axis's x, times the sine of half the angle. */
  x: number;
  /** The axis's y, likewise. */
  y: number;
  /** The axis's z, likewise. */
  z: number;
  /** The cosine of half the angle. */
  w: number;
}

/** Where a rigid thing is: it is rotated about its own origin, then moved. */
export interface Pose {
  /** Metres. */
  position: Vec3;
  /** Of unit length. */
  rotation: Quat;
}

export function createPose(): Pose {
  return { position: vec3(), rotation: { x: 0, y: 0, z: 0, w: 1 } };
}

export function copyPose(out: Pose, { position, rotation }: Pose): Pose {
  copyVec3(out.position, position);
  out.rotation.x = rotation.x;
  out.rotation.y = rotation.y;
  out.rotation.z = rotation.z;
  out.rotation.w = rotation.w;
  return out;
}

export function isSamePose(a: Pose, b: Pose): boolean {
  const p = a.rotation;
  const q = b.rotation;
  return isSameVec3(a.position, b.position) && p.x === q.x && p.y === q.y && p.z === q.z && p.w === q.w;
}

export function dotQuat(a: Quat, b: Quat): number {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/** `out` becomes the turn `inner`, followed by `outer`. It may be either. */
export function multiplyQuat(out: Quat, outer: Quat, inner: Quat): Quat {
  const x = outer.w * inner.x + outer.x * inner.w + outer.y * inner.z - outer.z * inner.y;
  const y = outer.w * inner.y + outer.y * inner.w + outer.z * inner.x - outer.x * inner.z;
  const z = outer.w * inner.z + outer.z * inner.w + outer.x * inner.y - outer.y * inner.x;
  out.w = outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z;
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

/** The shortest turn from one direction to another. With none or many, it is no turn. */
export function turnBetween(out: Quat, from: Readonly<Vec3>, to: Readonly<Vec3>): Quat {
  const { x: ax, y: ay, z: az } = from;
  const { x: bx, y: by, z: bz } = to;
  const x = ay * bz - az * by;
  const y = az * bx - ax * bz;
  const z = ax * by - ay * bx;
  const w = Math.sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz)) + ax * bx + ay * by + az * bz;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const scale = length > 1e-12 ? 1 / length : 0;
  out.x = x * scale;
  out.y = y * scale;
  out.z = z * scale;
  out.w = scale > 0 ? w * scale : 1;
  return out;
}

/** Leaves a unit rotation's bits alone, so that a recorded pose can be fed back unchanged. */
export function normalizeQuat(q: Quat): void {
  const square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
  if (Math.abs(square - 1) < 1e-14) return;
  const length = Math.sqrt(square);
  q.x /= length;
  q.y /= length;
  q.z /= length;
  q.w /= length;
}

export function isSoundQuat({ x, y, z, w }: Quat): boolean {
  const square = x * x + y * y + z * z + w * w;
  return square > 1e-12 && square < Infinity;
}

/** As `copyPose` and `normalizeQuat`, for a game's own objects. Their many kinds would slow the step's copies. */
export function adoptPose(out: Pose, { position, rotation }: Pose): Pose {
  out.position.x = position.x;
  out.position.y = position.y;
  out.position.z = position.z;
  out.rotation.x = rotation.x;
  out.rotation.y = rotation.y;
  out.rotation.z = rotation.z;
  out.rotation.w = rotation.w;
  normalizeQuat(out.rotation);
  return out;
}

export function checkPose(name: string, { position, rotation }: Pose): void {
  checkVec3(`${name}.position`, position);
  if (isSoundQuat(rotation)) return;
  const given = [rotation.x, rotation.y, rotation.z, rotation.w].map(show).join(", ");
  throw new RangeError(`${name}.rotation must be a finite quaternion { x, y, z, w } that is not zero, got ${given}.`);
}

/** Rotates a vector. `sense` -1 applies the inverse. `out` may be `vector`. */
export function rotateVec3(out: Vec3, vector: Readonly<Vec3>, q: Quat, sense: 1 | -1 = 1): Vec3 {
  const { x, y, z } = vector;
  const w = q.w * sense;
  const tx = 2 * (q.y * z - q.z * y);
  const ty = 2 * (q.z * x - q.x * z);
  const tz = 2 * (q.x * y - q.y * x);
  out.x = x + w * tx + q.y * tz - q.z * ty;
  out.y = y + w * ty + q.z * tx - q.x * tz;
  out.z = z + w * tz + q.x * ty - q.y * tx;
  return out;
}

/** Takes a point from a pose's own frame to the world's. `out` may be `point`. */
export function toWorld(out: Vec3, point: Readonly<Vec3>, pose: Pose): Vec3 {
  return addVec3(out, rotateVec3(out, point, pose.rotation), pose.position);
}

/** Takes a point from the world's frame to a pose's own. `out` may be `point`. */
export function toLocal(out: Vec3, point: Readonly<Vec3>, pose: Pose): Vec3 {
  return rotateVec3(out, subtractVec3(out, point, pose.position), pose.rotation, -1);
}

const centre = vec3();
const probe = /* @__PURE__ */ vec3();

/** Grows `out` to hold a box that is given in a pose's own frame. */
export function growByPosedBox(out: Box, { min, max }: Box, pose: Pose): void {
  for (let corner = 0; corner < 8; corner++) {
    probe.x = corner & 1 ? max.x : min.x;
    probe.y = corner & 2 ? max.y : min.y;
    probe.z = corner & 4 ? max.z : min.z;
    growBox(out, toWorld(probe, probe, pose));
  }
}

/** The smallest box in the pose's own frame that holds a world box. With a `sense` of -1, it goes the other way. */
export function boxToLocal(out: Box, { min, max }: Box, pose: Pose, sense = 1): Box {
  const halfX = (max.x - min.x) / 2;
  const halfY = (max.y - min.y) / 2;
  const halfZ = (max.z - min.z) / 2;
  centre.x = min.x + halfX;
  centre.y = min.y + halfY;
  centre.z = min.z + halfZ;
  if (sense > 0) toLocal(centre, centre, pose);
  else toWorld(centre, centre, pose);

  const { x, y, z } = pose.rotation;
  const w = pose.rotation.w * sense;
  const { abs } = Math;
  const reachX = 2 * (abs(0.5 - y * y - z * z) * halfX + abs(x * y + w * z) * halfY + abs(x * z - w * y) * halfZ);
  const reachY = 2 * (abs(x * y - w * z) * halfX + abs(0.5 - x * x - z * z) * halfY + abs(y * z + w * x) * halfZ);
  const reachZ = 2 * (abs(x * z + w * y) * halfX + abs(y * z - w * x) * halfY + abs(0.5 - x * x - y * y) * halfZ);
  out.min.x = centre.x - reachX;
  out.min.y = centre.y - reachY;
  out.min.z = centre.z - reachZ;
  out.max.x = centre.x + reachX;
  out.max.y = centre.y + reachY;
  out.max.z = centre.z + reachZ;
  return out;
}

/** Blends the shorter way round. The turn is even enough for the small angle of one tick. */
export function mixPoses(out: Pose, from: Pose, to: Pose, share: number): Pose {
  const { position, rotation } = out;
  const keep = 1 - share;
  position.x = from.position.x + (to.position.x - from.position.x) * share;
  position.y = from.position.y + (to.position.y - from.position.y) * share;
  position.z = from.position.z + (to.position.z - from.position.z) * share;
  const take = dotQuat(from.rotation, to.rotation) < 0 ? -share : share;
  rotation.x = from.rotation.x * keep + to.rotation.x * take;
  rotation.y = from.rotation.y * keep + to.rotation.y * take;
  rotation.z = from.rotation.z * keep + to.rotation.z * take;
  rotation.w = from.rotation.w * keep + to.rotation.w * take;
  normalizeQuat(rotation);
  return out;
}

/** Takes a pose from the frame of `outer` to the world's, in place. */
export function poseToWorld(pose: Pose, outer: Pose): Pose {
  toWorld(pose.position, pose.position, outer);
  multiplyQuat(pose.rotation, outer.rotation, pose.rotation);
  return pose;
}

/** Takes a pose from the world's frame to that of `outer`. `out` must be neither. */
export function poseToLocal(out: Pose, pose: Pose, outer: Pose): Pose {
  // The inverse of a turn is the same turn with w the other way.
  copyPose(out, outer).rotation.w *= -1;
  multiplyQuat(out.rotation, out.rotation, pose.rotation);
  toLocal(out.position, pose.position, outer);
  return out;
}
