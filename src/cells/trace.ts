// Carries a cell along a path. Only portals change it, and volumes are never asked.

import { clipSpan, heightOver, type Span, TOLERANCE } from "../base/hull.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import { cellBeyond, isInDoorway, type Portal } from "./portal.ts";

export interface Trace {
  /** Where the path has got to. */
  cell: string | null;
  /** The body's, in metres. No handover face is farther than this from its portal, so no body can slip round one. */
  radius: number;
  /** Holds every portal out of `cell` that the path may touch, in id order, in its first `portalCount` entries. */
  readonly portals: Portal[];
  portalCount: number;
  /** Brings those up to date with `cell`. */
  findPortals(): void;
  /** Each portal passed is appended. */
  readonly crossed: Portal[];
}

const span: Span = { start: 0, end: 1 };
const sideExit = vec3();
const handover = vec3();
const onPlane = vec3();
/** Shares of the line: where it leaves by the portal last tried, and by the first one that it meets. */
const exit = { tried: 0, first: 0 };
let line = 0;

function moveAlong(out: Vec3, from: Vec3, to: Vec3, share: number): void {
  out.x = from.x + (to.x - from.x) * share;
  out.y = from.y + (to.y - from.y) * share;
  out.z = from.z + (to.z - from.z) * share;
}

/** An opening made of several portals is one doorway, and the seams between them are not its sides. */
function isInOtherDoorway({ portals, portalCount }: Trace, left: Portal): boolean {
  for (let i = 0; i < portalCount; i++) {
    const portal = portals[i];
    if (portal === left || !isInDoorway(portal, sideExit)) continue;
    if (Math.abs(heightOver(portal, sideExit)) - Math.abs(heightOver(left, sideExit)) < TOLERANCE) return true;
  }
  return false;
}

/** Whether the line leaves the current cell by this portal. If so, `exit.tried` says where. */
function leavesBy(trace: Trace, portal: Portal, from: Vec3, to: Vec3): boolean {
  const { normal, constant, depth } = portal;
  const outward = portal.between[0] === trace.cell ? 1 : -1;
  const first = outward * (normal.x * from.x + normal.y * from.y + normal.z * from.z + constant);
  const last = outward * (normal.x * to.x + normal.y * to.y + normal.z * to.z + constant);
  if (first <= 0 && last <= 0) return false;
  span.start = 0;
  span.end = 1;
  if (!clipSpan(span, portal.sides, from, to)) return false;

  const entering = first + (last - first) * span.start;
  const leaving = span.end === 1 ? last : first + (last - first) * span.end;
  if (entering > depth / 2 + TOLERANCE || leaving <= 0) return false;
  const face = Math.min(depth / 2, trace.radius);
  if (leaving > face) {
    exit.tried = entering >= face ? span.start : (face - first) / (last - first);
    return true;
  }
  if (span.end === 1) return false;
  // Where no jamb stops it, a body can leave the far half of a doorway sideways, and would never meet the face.
  exit.tried = span.end;
  moveAlong(sideExit, from, to, span.end);
  return !isInOtherDoorway(trace, portal);
}

/** Takes the first portal by which the line leaves the current cell, if there is one. */
function crossFirst(trace: Trace, from: Vec3, to: Vec3): Portal | null {
  let found: Portal | null = null;
  exit.first = Infinity;
  for (let i = 0; i < trace.portalCount; i++) {
    const portal = trace.portals[i];
    if (portal.crossedBy === line || !leavesBy(trace, portal, from, to)) continue;
    if (exit.tried >= exit.first) continue;
    exit.first = exit.tried;
    found = portal;
  }
  if (!found) return null;
  // A straight line passes a portal once, so even portals that contradict each other cannot loop.
  found.crossedBy = line;
  trace.cell = cellBeyond(found, trace.cell);
  trace.findPortals();
  trace.crossed.push(found);
  return found;
}

/** A cell thinner than the doorway into it may be behind the body by the time that it is handed over. */
function catchUp(trace: Trace, portal: Portal): void {
  const height = heightOver(portal, handover);
  onPlane.x = handover.x - portal.normal.x * height;
  onPlane.y = handover.y - portal.normal.y * height;
  onPlane.z = handover.z - portal.normal.z * height;
  while (crossFirst(trace, onPlane, handover));
}

/** Follows one straight part of a path, through any number of portals. */
export function traceLine(trace: Trace, from: Readonly<Vec3>, to: Readonly<Vec3>): void {
  line++;
  copyVec3(handover, from);
  for (let portal = crossFirst(trace, handover, to); portal; portal = crossFirst(trace, handover, to)) {
    moveAlong(handover, handover, to, exit.first);
    catchUp(trace, portal);
  }
}
