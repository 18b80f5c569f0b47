// Finds where a foot can be set down: flat on a slope, and on one tread of a stair.

import { toLocal, toWorld } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { copyVec3, dot, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { castAtScene } from "../../collision/cast/cast.ts";
import { createCast, createImpact } from "../../collision/cast/path.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import { type Frame, pointToWorld, vectorToBody, vectorToWorld } from "../frame.ts";
import { normalize } from "../turns.ts";
import type { Leg } from "./leg.ts";

/** A plane of ground, in the character's frame. */
export interface Foothold {
  readonly point: Vec3;
  readonly normal: Vec3;
  /** Null where there is no ground within reach. */
  mesh: Mesh | null;
}

/** Where a foot would like to be. */
export interface FootSearch {
  /** The middle of its footprint, at the height where ground is expected. */
  readonly centre: Vec3;
  yaw: number;
  /** Metres above and below that within which ground counts. */
  range: number;
}

/** Two heights whose difference no slope explains, by this share of a foot's length, have an edge between them. */
const EDGE = 0.1;
/** The share of a foot that may hang over an edge, and that which is kept clear of a riser. */
const OVERHANG = 0.05;
const CLEARANCE = 0.04;
/** The share by which a heel may go into a riser, where the toes would otherwise roll off the end of a short tread. */
const SQUEEZE = 0.05;
const HALVINGS = 4;
/** The cosine of the steepest face that a sole is laid on. */
const MIN_NORMAL_Y = 0.6;
const DOWN = /* @__PURE__ */ vec3(0, -1, 0);

const cast = createCast();
const impact = createImpact();
const moved = vec3();
const near = createFoothold();
const far = createFoothold();
const between = createFoothold();
const below = createFoothold();
/** A line across the footprint: its direction, and how far it runs back and on from the middle. */
const line = { x: 0.5, z: 0.5, back: 0.5, on: 0.5, tolerance: 0.5, share: 0.5, reach: 0.5, squeeze: 0.5 };

export function createFoothold(): Foothold {
  return { point: vec3(), normal: vec3(0, 1, 0), mesh: null };
}

function copyFoothold(out: Foothold, { point, normal, mesh }: Foothold): void {
  copyVec3(out.point, point);
  copyVec3(out.normal, normal);
  out.mesh = mesh;
}

/** Moves `out.point` up or down to the ground. With none in range, it is left where it is. */
export function probeGround(out: Foothold, frame: Frame, { range }: { range: number }): void {
  const { world, character } = frame;
  const { point, normal } = out;
  copyVec3(cast.centre, point).y += range;
  pointToWorld(cast.centre, cast.centre, frame);
  vectorToWorld(cast.direction, DOWN, frame);
  cast.maxDistance = 2 * range;
  cast.layers = character.settings.collidesWith | 0;
  const isHit = castAtScene(impact, world.scene, cast);
  // Looking up an id allocates, since it is too large for a small integer.
  const isKnown = frame.probed !== null && frame.probed.id === impact.mesh;
  if (isHit && !isKnown) frame.probed = world.scene.byId.get(impact.mesh) ?? null;
  out.mesh = isHit ? frame.probed : null;
  if (out.mesh) {
    point.y += range - impact.distance;
    vectorToBody(normal, impact.normal, frame);
    // Casts meet a platform where it is at the end of the tick, and it is drawn part of the way there.
    if (out.mesh.motion) undoUndrawnRise(point, out.mesh.motion, world.clock);
  }
  if (!out.mesh || normal.y < MIN_NORMAL_Y) copyVec3(normal, UP);
}

function undoUndrawnRise(point: Vec3, { from, to }: MeshMotion, { blend }: { blend: number }): void {
  toWorld(moved, toLocal(moved, impact.point, to), from);
  subtractVec3(moved, impact.point, moved);
  point.y -= (dot(moved, impact.normal) / -dot(cast.direction, impact.normal) || 0) * (1 - blend);
}

/** Whether a step lies between two places, and not a slope or a crease. */
function isEdgeBetween(a: Foothold, b: Foothold): boolean {
  if (!a.mesh || !b.mesh) return a.mesh !== b.mesh;
  const x = b.point.x - a.point.x;
  const z = b.point.z - a.point.z;
  const rise = b.point.y - a.point.y;
  const byA = -(a.normal.x * x + a.normal.z * z) / a.normal.y;
  const byB = -(b.normal.x * x + b.normal.z * z) / b.normal.y;
  return rise > Math.max(byA, byB) + line.tolerance || rise < Math.min(byA, byB) - line.tolerance;
}

/** Probes the ground at a share of the way from `high` to `low`, into `between`. */
function probeAt(high: Foothold, low: Foothold, frame: Frame, search: FootSearch): void {
  between.point.x = high.point.x + (low.point.x - high.point.x) * line.share;
  between.point.y = search.centre.y;
  between.point.z = high.point.z + (low.point.z - high.point.z) * line.share;
  probeGround(between, frame, search);
}

/** Leaves `line.share` at the first edge past `from` within `line.reach` of it, and `below` on the ground beyond that. */
function findEdge(from: Foothold, high: Foothold, low: Foothold, frame: Frame, search: FootSearch): void {
  line.share += line.reach / 2;
  for (let i = 0, half = line.reach / 4; i < HALVINGS; i++, half /= 2) {
    probeAt(high, low, frame, search);
    const isPast = isEdgeBetween(from, between);
    if (isPast && from === high) copyFoothold(below, between);
    line.share += isPast ? -half : half;
  }
}

/** Turns `line.share` from the place of an edge into the move that brings the foot back from it, as far as a riser allows. */
function stayHigh(high: Foothold, low: Foothold, frame: Frame, search: FootSearch): void {
  const wanted = Math.min(0, line.share + OVERHANG - 1);
  line.share = wanted;
  if (wanted === 0) return;
  probeAt(high, low, frame, search);
  if (!isEdgeBetween(high, between) || between.point.y < high.point.y) return;
  line.share = 0;
  line.reach = wanted;
  findEdge(high, high, low, frame, search);
  line.share = Math.max(wanted, Math.min(line.share - line.squeeze, 0));
}

/** Turns it into the move that takes the foot past the edge, and no farther than keeps it on the tread below. */
function stepDown(high: Foothold, low: Foothold, frame: Frame, search: FootSearch): void {
  const edge = line.share;
  line.share = edge + CLEARANCE + 1 - OVERHANG;
  probeAt(high, low, frame, search);
  if (!isEdgeBetween(below, between) || between.point.y > below.point.y) {
    line.share = edge + CLEARANCE;
    return;
  }
  line.reach = CLEARANCE + line.squeeze;
  line.share -= line.reach;
  findEdge(below, high, low, frame, search);
  line.share += OVERHANG - 1;
}

/** Slides a foothold along `line` to the side of an edge that has most of the foot. It is never left under a step. */
function avoidEdge(out: Foothold, frame: Frame, search: FootSearch): void {
  const isNearHigh = !far.mesh || (near.mesh !== null && near.point.y > far.point.y);
  const high = isNearHigh ? near : far;
  const low = isNearHigh ? far : near;
  // A long foot may span several treads. The edge that counts is that of the highest, and the one to go down to is the next.
  copyFoothold(below, low);
  if (!isNearHigh) line.squeeze = -CLEARANCE;
  line.share = 0;
  line.reach = 1;
  findEdge(high, high, low, frame, search);
  const kept = !below.mesh || line.share > 0.5 ? high : below;
  if (kept === high) stayHigh(high, low, frame, search);
  else stepDown(high, low, frame, search);
  const x = out.point.x + (low.point.x - high.point.x) * line.share;
  const z = out.point.z + (low.point.z - high.point.z) * line.share;
  copyFoothold(out, kept);
  out.point.x = x;
  out.point.y -= (kept.normal.x * (x - kept.point.x) + kept.normal.z * (z - kept.point.z)) / kept.normal.y;
  out.point.z = z;
}

/** Rests a foothold on the ground at both ends of `line`. */
function fitAlongLine(out: Foothold, frame: Frame, search: FootSearch): void {
  const { point, normal } = out;
  near.point.x = point.x - line.x * line.back;
  near.point.z = point.z - line.z * line.back;
  far.point.x = point.x + line.x * line.on;
  far.point.z = point.z + line.z * line.on;
  near.point.y = far.point.y = search.centre.y;
  probeGround(near, frame, search);
  probeGround(far, frame, search);
  if (isEdgeBetween(near, far)) {
    avoidEdge(out, frame, search);
    return;
  }
  const slope = (far.point.y - near.point.y) / (line.back + line.on || 1);
  const across =
    ((near.normal.x + far.normal.x) * line.z - (near.normal.z + far.normal.z) * line.x) /
    (near.normal.y + far.normal.y);
  point.y = near.point.y + slope * line.back;
  normal.x = across * line.z - slope * line.x;
  normal.y = 1;
  normal.z = -across * line.x - slope * line.z;
  normalize(normal);
  out.mesh = near.mesh;
}

export function findFoothold(out: Foothold, frame: Frame, leg: Leg, search: FootSearch): void {
  const sine = Math.sin(search.yaw);
  const cosine = Math.cos(search.yaw);
  copyVec3(out.point, search.centre);
  line.tolerance = EDGE * (leg.behind + leg.ahead);
  // Across first: an edge that runs nearly along the foot is cleared by a far smaller move that way.
  line.x = cosine;
  line.z = -sine;
  line.back = line.on = leg.halfWidth;
  line.squeeze = -CLEARANCE;
  fitAlongLine(out, frame, search);
  line.x = sine;
  line.z = cosine;
  line.back = leg.behind;
  line.on = leg.ahead;
  line.squeeze = SQUEEZE;
  fitAlongLine(out, frame, search);
}
