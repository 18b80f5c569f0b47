// A box against a triangle, by separating axes: the triangle's normal, the box's three, and the nine across an edge of
// each. The work is done in the box's own frame, from where it starts.

import { createPose, normalizeQuat, type Quat, rotateVec3, toLocal, toWorld } from "../../base/pose.ts";
import {
  addScaled,
  copyVec3,
  cross,
  dot,
  lengthOf,
  lerpVec3,
  readVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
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
const heading = /* @__PURE__ */ vec3();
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

/** Sets `axis` and `range`, and returns false if there is no such axis. */
function project(number: number): boolean {
  const first = number === 0 ? edges[0] : number < 4 ? SIDES[number % 3] : edges[((number - 4) / 3) | 0];
  const second = number === 0 ? edges[1] : SIDES[(number + 1) % 3];
  const square = dot(cross(axis, first, second), axis);
  if (square <= PARALLEL * dot(first, first) * dot(second, second)) return false;
  scaleVec3(axis, axis, 1 / Math.sqrt(square));
  const reach = half.x * Math.abs(axis.x) + half.y * Math.abs(axis.y) + half.z * Math.abs(axis.z);
  const a = dot(axis, local[0]);
  const b = dot(axis, local[1]);
  const c = dot(axis, local[2]);
  range.low = Math.min(a, b, c) - reach;
  range.high = Math.max(a, b, c) + reach;
  return true;
}

/** The middle of the part of the triangle that is in the box, or all but in it, once that has gone as far as `travel`. */
function findPoint(out: Vec3): void {
  let count = 3;
  for (let i = 0; i < 3; i++) subtractVec3(polygons[0][i], local[i], travel);
  for (let side = 0; side < 6; side++) {
    const from = polygons[side & 1];
    const to = polygons[~side & 1];
    const limit = dot(half, SIDES[side >> 1]) + TOUCH;
    scaleVec3(axis, SIDES[side >> 1], side & 1 ? -1 : 1);
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const next = from[(i + 1) % count];
      const over = dot(axis, from[i]) - limit;
      const nextOver = dot(axis, next) - limit;
      if (over <= 0 && kept < MAX_CORNERS) copyVec3(to[kept++], from[i]);
      if (over <= 0 !== nextOver <= 0 && kept < MAX_CORNERS)
        lerpVec3(to[kept++], from[i], next, over / (over - nextOver));
    }
    count = kept;
  }
  copyVec3(out, travel);
  for (let i = 0; i < count; i++) addScaled(out, out, polygons[0][i], 1 / count);
  toWorld(out, out, pose);
}

function sweep(out: Impact, cast: Cast, triangle: Corners): boolean {
  loadTriangle(triangle);
  rotateVec3(heading, cast.direction, pose.rotation, -1);
  let entry = -Infinity;
  let exit = Infinity;
  for (let number = 0; number < AXES; number++) {
    if (!project(number)) continue;
    const { low, high } = range;
    const speed = dot(axis, heading);
    // What it only slides along is no obstacle.
    if (Math.abs(speed) <= GRAZE && (low > -TOUCH || high < TOUCH)) return false;
    if (speed === 0) continue;
    const enters = (speed > 0 ? low : high) / speed;
    exit = Math.min(exit, (speed > 0 ? high : low) / speed);
    if (enters <= entry + TIE) continue;
    entry = enters;
    scaleVec3(best, axis, speed > 0 ? -1 : 1);
  }
  if (entry < 0 || entry > exit || entry > out.distance) return false;
  out.distance = entry;
  rotateVec3(out.normal, best, pose.rotation);
  scaleVec3(travel, heading, entry);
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
    scaleVec3(contact.normal, subtractVec3(axis, contact.point, pose.position), 1 / (lengthOf(axis) || 1));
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
function meetCapsule(out: Impact, cast: Cast, target: Capsule): boolean {
  const { direction } = cast;
  const clearance = cast.radius + target.radius + target.span;
  if (lengthOf(cross(best, subtractVec3(axis, target.centre, cast.centre), direction)) > clearance) return false;
  if (touchesCapsule(target)) {
    if (dot(contact.normal, direction) <= GRAZE) return false;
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
  addScaled(out.point, out.point, direction, out.distance);
  scaleVec3(out.normal, out.normal, -1);
  return true;
}

const BOX_RULES: BoxRules = { sweep, touch, meetCapsule };

/** Makes a cast a box about its centre. Only one cast can be a box at a time. */
export function shapeAsBox(cast: Cast, size: Readonly<Vec3>, { x, y, z, w }: Readonly<Quat>): void {
  const { rotation } = pose;
  rotation.x = x;
  rotation.y = y;
  rotation.z = z;
  rotation.w = w;
  normalizeQuat(rotation);
  copyVec3(pose.position, cast.centre);
  cast.radius = lengthOf(scaleVec3(half, size, 0.5));
  cast.box = BOX_RULES;
}
