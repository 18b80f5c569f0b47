import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type Capsule, createContact, TOUCH, touchTriangle } from "../closest.ts";
import { gatherOnly, releaseAround } from "../overlap.ts";
import type { Scene } from "../scene.ts";
import { A, B, C, MESH, NORMAL, ONE_WAY, RECORD, TRIANGLE } from "../triangle-list.ts";
import { type Cast, type Corners, GRAZE, type Impact, landsOnTop, ON_SURFACE } from "./path.ts";

// A shape may start against a surface, or sunk in it, and move along it or away. Whatever lies wholly behind such a
// surface is then passed over, or the shape would trip on each seam of the floor that it slides along.

const PLANE = 4;
const NONE = -1;
/** The surfaces being left: a normal, and the distance along it from the cast's start. */
const leaving = { planes: new Float64Array(8 * PLANE), end: 0 };
const contact = createContact();
const deepest = createContact();
const lowerSphere: Capsule = { centre: vec3(), span: 0, radius: 0 };
const corners: Corners = { a: vec3(), b: vec3(), c: vec3(), normal: vec3() };

/** Whether a triangle lies wholly behind a surface that the last cast started on and is not moving into. */
export function isLeftBehind({ a, b, c }: Corners): boolean {
  const { planes, end } = leaving;
  for (let at = 0; at < end; at += PLANE) {
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    const farthest = Math.max(x * a.x + y * a.y + z * a.z, x * b.x + y * b.y + z * b.z, x * c.x + y * c.y + z * c.z);
    if (farthest <= planes[at + 3] + TOUCH) return true;
  }
  return false;
}

function leaveDeepest({ centre }: Cast): void {
  if (leaving.end === leaving.planes.length) {
    const longer = new Float64Array(2 * leaving.end);
    longer.set(leaving.planes);
    leaving.planes = longer;
  }
  const { planes, end } = leaving;
  const { normal, point } = deepest;
  planes[end] = normal.x;
  planes[end + 1] = normal.y;
  planes[end + 2] = normal.z;
  planes[end + 3] = normal.x * (point.x - centre.x) + normal.y * (point.y - centre.y) + normal.z * (point.z - centre.z);
  leaving.end += PLANE;
}

function readCorner(out: Vec3, data: Float64Array, at: number, { centre }: Cast): void {
  out.x = data[at] - centre.x;
  out.y = data[at + 1] - centre.y;
  out.z = data[at + 2] - centre.z;
}

/** Whether a record's triangle touches the shape at its start, deeper than `deepest`, and could stop it. */
function touchesDeeper(cast: Cast, data: Float64Array, at: number): boolean {
  const isOneWay = data[at + ONE_WAY] !== 0;
  contact.depth = deepest.depth;
  if (!cast.box && !touchTriangle(contact, isOneWay ? lowerSphere : cast, data, at)) return false;
  readCorner(corners.a, data, at + A, cast);
  readCorner(corners.b, data, at + B, cast);
  readCorner(corners.c, data, at + C, cast);
  if (cast.box && !cast.box.touch(contact, corners)) return false;
  corners.normal.x = data[at + NORMAL];
  corners.normal.y = data[at + NORMAL + 1];
  corners.normal.z = data[at + NORMAL + 2];
  return !isLeftBehind(corners) && (!isOneWay || landsOnTop(cast, corners.normal, contact.normal));
}

function findDeepestRecord(cast: Cast, data: Float64Array, end: number): number {
  let winner = NONE;
  deepest.depth = -ON_SURFACE;
  for (let at = 0; at < end; at += RECORD) {
    if (!touchesDeeper(cast, data, at)) continue;
    winner = at;
    deepest.depth = contact.depth;
    deepest.mesh = data[at + MESH];
    deepest.triangle = data[at + TRIANGLE] | 0;
    copyVec3(deepest.normal, contact.normal);
    copyVec3(deepest.point, contact.point);
  }
  return winner;
}

/** Drops the records of the deepest's mesh, and returns where the rest end. */
function dropDeepestMesh(data: Float64Array, end: number): number {
  let kept = 0;
  for (let at = 0; at < end; at += RECORD) {
    if (data[at + MESH] === deepest.mesh) continue;
    data.copyWithin(kept, at, at + RECORD);
    kept += RECORD;
  }
  return kept;
}

/**
 * Whether a sphere, capsule or box starts on something and moves further into it. If so, fills `out`. With
 * `cast.onHit`, it reports each such mesh once, and returns false.
 */
export function isBlockedAtStart(out: Impact, scene: Scene, cast: Cast): boolean {
  const { frame } = scene;
  scene.frame = cast.frame;
  const { data, end } = gatherOnly(scene, cast, cast.layers, cast.only);
  scene.frame = frame;
  releaseAround();
  const { direction } = cast;
  const { normal } = deepest;
  copyVec3(lowerSphere.centre, cast.centre);
  lowerSphere.radius = cast.radius;
  leaving.end = 0;
  for (let last = end; last > 0; ) {
    const at = findDeepestRecord(cast, data, last);
    if (at === NONE) break;
    if (normal.x * direction.x + normal.y * direction.y + normal.z * direction.z < -GRAZE) {
      out.distance = 0;
      out.mesh = deepest.mesh;
      out.triangle = deepest.triangle;
      copyVec3(out.normal, normal);
      copyVec3(out.point, deepest.point);
      if (!cast.onHit) return true;
      cast.onHit(out);
      last = dropDeepestMesh(data, last);
    } else {
      leaveDeepest(cast);
      data.copyWithin(at, last - RECORD, last);
      last -= RECORD;
    }
  }
  return false;
}
