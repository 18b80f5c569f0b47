// A box against a triangle, by separating axes: the box's three, the triangle's normal, and the nine across an edge of
// each. The work is done in the box's own frame, from where it starts. Products are written out, as a
// fraction that crossed a call would be allocated.

import {
  copyPose,
  createPose,
  multiplyQuat,
  normalizeQuat,
  poseToLocal,
  type Quat,
  rotateVec3,
  toLocal,
  toWorld,
} from "../../base/pose.ts";
import { findFrameRotation } from "../../base/up.ts";
import { copyVec3, cross, readVec3, scaleVec3, subtractVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { type Capsule, type Contact, createContact, TOUCH, touchTriangle } from "../closest.ts";
import { cutBox } from "../shapes/tessellate.ts";
import { A, finishRecord, RECORD } from "../triangle-list.ts";
import {
  type BoxRules,
  type Cast,
  type Corners,
  createCast,
  findNormal,
  GRAZE,
  type Impact,
  type LeaningCapsule,
  ON_SURFACE,
} from "./path.ts";
import { sweepToTriangle } from "./sweep.ts";

const AXES = 13;
/** Under this squared sine, two edges are parallel and give no axis. */
const PARALLEL = 1e-16;
/** Metres by which an axis must beat an earlier one, so that a face wins over the edges that lie in it. */
const TIE = 1e-9;
/** Each of the box's six sides can add one corner to a triangle that it clips. */
const MAX_CORNERS = 9;

const listVectors = (length: number): Vec3[] => Array.from({ length }, () => vec3());
const pose = /* @__PURE__ */ createPose();
const half = /* @__PURE__ */ vec3();
const SIDES = /* @__PURE__ */ [0, 1, 2].map((it) => vec3(+(it === 0), +(it === 1), +(it === 2)));
const local = /* @__PURE__ */ listVectors(3);
const edges = /* @__PURE__ */ listVectors(3);
const polygons = /* @__PURE__ */ [0, 1].map(() => listVectors(MAX_CORNERS));
const axis = /* @__PURE__ */ vec3();
const best = /* @__PURE__ */ vec3();
const travel = /* @__PURE__ */ vec3();
/** The box overlaps the triangle along `axis` while its centre is between these. */
const range = { low: 0, high: 0 };

function loadTriangle({ a, b, c }: Corners): void {
  rotateVec3(local[0], a, pose.rotation, -1);
  rotateVec3(local[1], b, pose.rotation, -1);
  rotateVec3(local[2], c, pose.rotation, -1);
  for (let i = 0; i < 3; i++) subtractVec3(edges[i], local[(i + 1) % 3], local[i]);
}

/** Sets `axis` and `range`, and returns false if there is no such axis. The box's own come first: they rule most out. */
function project(number: number): boolean {
  const u = number < 3 ? SIDES[(number + 1) % 3] : number === 3 ? edges[0] : edges[((number - 4) / 3) | 0];
  const v = number === 3 ? edges[1] : SIDES[(number + 2) % 3];
  let x = u.y * v.z - u.z * v.y;
  let y = u.z * v.x - u.x * v.z;
  let z = u.x * v.y - u.y * v.x;
  const square = x * x + y * y + z * z;
  if (square <= PARALLEL * (u.x * u.x + u.y * u.y + u.z * u.z) * (v.x * v.x + v.y * v.y + v.z * v.z)) return false;
  const scale = 1 / Math.sqrt(square);
  axis.x = x *= scale;
  axis.y = y *= scale;
  axis.z = z *= scale;
  const reach = half.x * Math.abs(x) + half.y * Math.abs(y) + half.z * Math.abs(z);
  const a = x * local[0].x + y * local[0].y + z * local[0].z;
  const b = x * local[1].x + y * local[1].y + z * local[1].z;
  const c = x * local[2].x + y * local[2].y + z * local[2].z;
  range.low = Math.min(a, b, c) - reach;
  range.high = Math.max(a, b, c) + reach;
  return true;
}

/** Keeps the part of a polygon that is within one side of the box, and returns how many corners that has. */
function clip(to: Vec3[], from: Vec3[], count: number, side: number): number {
  const { x, y, z } = SIDES[side >> 1];
  const sign = side & 1 ? -1 : 1;
  const limit = x * half.x + y * half.y + z * half.z + TOUCH;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const a = from[i];
    const b = from[(i + 1) % count];
    const overA = sign * (x * a.x + y * a.y + z * a.z) - limit;
    const overB = sign * (x * b.x + y * b.y + z * b.z) - limit;
    if (overA <= 0 && kept < MAX_CORNERS) copyVec3(to[kept++], a);
    if (overA <= 0 === overB <= 0 || kept === MAX_CORNERS) continue;
    const share = overA / (overA - overB);
    const cut = to[kept++];
    cut.x = a.x + (b.x - a.x) * share;
    cut.y = a.y + (b.y - a.y) * share;
    cut.z = a.z + (b.z - a.z) * share;
  }
  return kept;
}

/** The middle of the part of the triangle that is in the box, or all but in it, once that has gone as far as `travel`. */
function findPoint(out: Vec3): void {
  let count = 3;
  for (let i = 0; i < 3; i++) subtractVec3(polygons[0][i], local[i], travel);
  for (let side = 0; side < 6; side++) count = clip(polygons[~side & 1], polygons[side & 1], count, side);
  copyVec3(out, travel);
  for (let i = 0; i < count; i++) {
    out.x += polygons[0][i].x / count;
    out.y += polygons[0][i].y / count;
    out.z += polygons[0][i].z / count;
  }
  toWorld(out, out, pose);
}

function sweep(out: Impact, cast: Cast, triangle: Corners): boolean {
  loadTriangle(triangle);
  const { x, y, z } = rotateVec3(travel, cast.direction, pose.rotation, -1);
  let entry = -Infinity;
  let exit = Infinity;
  for (let number = 0; number < AXES; number++) {
    if (!project(number)) continue;
    const { low, high } = range;
    const speed = axis.x * x + axis.y * y + axis.z * z;
    // What it only slides along is no obstacle.
    if (Math.abs(speed) <= GRAZE && (low > -TOUCH || high < TOUCH)) return false;
    if (speed === 0) continue;
    const enters = (speed > 0 ? low : high) / speed;
    exit = Math.min(exit, (speed > 0 ? high : low) / speed);
    if (enters > entry + TIE) {
      entry = enters;
      scaleVec3(best, axis, speed > 0 ? -1 : 1);
    }
    if (entry > exit || entry > out.distance || exit < 0) return false;
  }
  if (entry < 0) return false;
  out.distance = entry;
  rotateVec3(out.normal, best, pose.rotation);
  travel.x *= entry;
  travel.y *= entry;
  travel.z *= entry;
  findPoint(out.point);
  findNormal(triangle);
  return true;
}

function touch(out: Contact, triangle: Corners): boolean {
  loadTriangle(triangle);
  let least = Infinity;
  for (let number = 0; number < AXES; number++) {
    if (!project(number)) continue;
    const depth = Math.min(range.high, -range.low);
    if (depth <= out.depth + TIE) return false;
    if (depth >= least - TIE) continue;
    least = depth;
    scaleVec3(best, axis, depth === range.high ? 1 : -1);
  }
  out.depth = least;
  rotateVec3(out.normal, best, pose.rotation);
  zeroVec3(travel);
  findPoint(out.point);
  return true;
}

const CUBE = /* @__PURE__ */ cutBox(/* @__PURE__ */ vec3(1, 1, 1));
const record = /* @__PURE__ */ new Float64Array(RECORD);
const face: Corners = { a: local[0], b: local[1], c: local[2], normal: /* @__PURE__ */ vec3() };
const reversed = /* @__PURE__ */ createCast();
const contact = /* @__PURE__ */ createContact();

/** Puts one of the box's twelve triangles in `record`, and in `face` as measured from the reversed cast's start. */
function loadFace(triangle: number): void {
  for (let i = 0; i < 3; i++) {
    const corner = readVec3(local[i], CUBE.positions, 3 * CUBE.indices[3 * triangle + i]);
    corner.x *= half.x;
    corner.y *= half.y;
    corner.z *= half.z;
    toWorld(corner, corner, pose);
    record[A + 3 * i] = corner.x;
    record[A + 3 * i + 1] = corner.y;
    record[A + 3 * i + 2] = corner.z;
    subtractVec3(corner, corner, reversed.centre);
  }
  finishRecord(record, 0);
}

/** Whether the box starts on or round a capsule. If so, `contact.normal` points from the box to it. */
function touchesCapsule(target: Capsule): boolean {
  copyVec3(contact.point, target.centre).y += target.span / 2;
  const { x, y, z } = toLocal(axis, contact.point, pose);
  if (Math.abs(x) < half.x && Math.abs(y) < half.y && Math.abs(z) < half.z) {
    const away = subtractVec3(contact.normal, contact.point, pose.position);
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    away.x /= length;
    away.y /= length;
    away.z /= length;
    return true;
  }
  contact.depth = -ON_SURFACE;
  for (let triangle = 0; 3 * triangle < CUBE.indices.length; triangle++) {
    loadFace(triangle);
    touchTriangle(contact, target, record, 0);
  }
  return contact.depth > -ON_SURFACE;
}

/** The box meets a capsule when that, cast the opposite way, meets the box. */
function meetUpright(out: Impact, cast: Cast, target: Capsule): boolean {
  const { direction } = cast;
  const clearance = cast.radius + target.radius + target.span;
  const { x, y, z } = cross(best, subtractVec3(axis, target.centre, cast.centre), direction);
  if (x * x + y * y + z * z > clearance * clearance) return false;
  if (touchesCapsule(target)) {
    const { normal } = contact;
    if (normal.x * direction.x + normal.y * direction.y + normal.z * direction.z <= GRAZE) return false;
    out.distance = 0;
    copyVec3(out.point, contact.point);
    scaleVec3(out.normal, contact.normal, -1);
    return true;
  }
  copyVec3(reversed.centre, target.centre);
  scaleVec3(reversed.direction, direction, -1);
  reversed.radius = target.radius;
  reversed.span = target.span;
  let meets = false;
  for (let triangle = 0; 3 * triangle < CUBE.indices.length; triangle++) {
    loadFace(triangle);
    if (sweepToTriangle(out, reversed, face)) meets = true;
  }
  if (!meets) return false;
  out.point.x += direction.x * out.distance;
  out.point.y += direction.y * out.distance;
  out.point.z += direction.z * out.distance;
  scaleVec3(out.normal, out.normal, -1);
  return true;
}

const lean = /* @__PURE__ */ createPose();
const unturned = /* @__PURE__ */ createPose();
const turned = /* @__PURE__ */ createCast();
const upright: Capsule = { centre: /* @__PURE__ */ vec3(), span: 0, radius: 0 };

/** A leaning capsule is met in its own frame. */
function meetCapsule(out: Impact, cast: Cast, target: LeaningCapsule): boolean {
  if (target.up.y === 1) return meetUpright(out, cast, target);
  const rotation = findFrameRotation(lean.rotation, target.up);
  poseToLocal(pose, copyPose(unturned, pose), lean);
  copyVec3(turned.centre, pose.position);
  rotateVec3(turned.direction, cast.direction, rotation, -1);
  turned.radius = cast.radius;
  rotateVec3(upright.centre, target.centre, rotation, -1);
  upright.radius = target.radius;
  upright.span = target.span;
  const meets = meetUpright(out, turned, upright);
  copyPose(pose, unturned);
  rotateVec3(out.point, out.point, rotation);
  rotateVec3(out.normal, out.normal, rotation);
  return meets;
}

export const BOX_RULES: BoxRules = { sweep, touch, meetCapsule };

/** Makes a cast a box about its centre, turned as in the world. Only one cast can be a box at a time. */
export function shapeAsBox(cast: Cast, size: Readonly<Vec3>, { x, y, z, w }: Readonly<Quat>): void {
  const { rotation } = pose;
  rotation.x = x;
  rotation.y = y;
  rotation.z = z;
  rotation.w = w;
  normalizeQuat(rotation);
  if (cast.frame) {
    // The inverse of a turn is the same turn with w the other way.
    copyPose(lean, cast.frame).rotation.w *= -1;
    multiplyQuat(rotation, lean.rotation, rotation);
  }
  copyVec3(pose.position, cast.centre);
  scaleVec3(half, size, 0.5);
  cast.radius = Math.sqrt(half.x * half.x + half.y * half.y + half.z * half.z);
  cast.box = BOX_RULES;
}
