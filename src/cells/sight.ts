// Which cells can be seen from an eye, through portals.

import { between, type HalfSpace, halfSpaceAt, heightOver, middleOf, reverse, TOLERANCE } from "../base/hull.ts";
import { cross, type Vec3, vec3 } from "../base/vector.ts";
import { cellBeyond, isInDoorway, type Portal } from "./portal.ts";

/** Where `findVisibleCells` looks from. */
export interface Viewpoint {
  /** The cell that the eye is in, or null outdoors. */
  cell: string | null;
  /** Metres. */
  eye: Readonly<Vec3>;
  /** What bounds the view, such as a three.js frustum's `planes`. By default it looks all round. */
  planes?: readonly HalfSpace[];
}

type ListPortals = (cell: string | null) => readonly Portal[];
type Outline = readonly Readonly<Vec3>[];

interface Visit {
  readonly cell: string | null;
  /** The sides of the cone that the portals on the way here leave. */
  readonly cone: readonly HalfSpace[];
  readonly before: Visit | null;
}

/** Metres. A plane that leaves the eye out by more than this is a near plane. */
const NEAR_GAP = 1e-4;
/** Overlapping portals can give more routes than there is time to follow. */
const MAX_VISITS = 20_000;

function clipOutline(outline: Outline, plane: HalfSpace): Outline {
  let inside = 0;
  for (const corner of outline) if (heightOver(plane, corner) > TOLERANCE) inside++;
  if (inside === outline.length) return outline;
  const kept: Readonly<Vec3>[] = [];
  for (let i = 0; inside > 0 && i < outline.length; i++) {
    const a = outline[i];
    const b = outline[(i + 1) % outline.length];
    const first = heightOver(plane, a) - TOLERANCE;
    const last = heightOver(plane, b) - TOLERANCE;
    if (first > 0) kept.push(a);
    if (first > 0 === last > 0) continue;
    const share = first / (first - last);
    kept.push(vec3(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share));
  }
  return kept;
}

function coneThrough(eye: Readonly<Vec3>, outline: Outline): HalfSpace[] {
  const middle = middleOf(outline);
  return outline.flatMap((corner, i) => {
    const edge = between(corner, outline[(i + 1) % outline.length]);
    // The direction of so short an edge is rounding. Leaving it out only widens the cone.
    if (Math.abs(edge.x) + Math.abs(edge.y) + Math.abs(edge.z) < TOLERANCE) return [];
    const side = halfSpaceAt(eye, cross(vec3(), between(eye, corner), edge));
    return heightOver(side, middle) >= 0 ? side : reverse(side);
  });
}

/** What is left of a visit's cone beyond a portal, or null if nothing is. */
function narrow(visit: Visit, portal: Portal, eye: Readonly<Vec3>, planes: readonly HalfSpace[]): Visit["cone"] | null {
  if (isInDoorway(portal, eye)) return visit.cone;
  const outward = portal.between[0] === visit.cell ? 1 : -1;
  if (outward * heightOver(portal, eye) >= 0) return null;
  const outline = visit.cone.reduce(clipOutline, planes.reduce(clipOutline, portal.corners));
  return outline.length < 3 ? null : coneThrough(eye, outline);
}

function hasPassed(visit: Visit | null, cell: string | null): boolean {
  for (let it = visit; it; it = it.before) if (it.cell === cell) return true;
  return false;
}

/** Drawing too much is the safe way to give up. */
function addAllJoined(seen: Set<string | null>, listPortals: ListPortals): void {
  for (const cell of seen) for (const portal of listPortals(cell)) if (portal.open) seen.add(cellBeyond(portal, cell));
}

export function collectVisible({ cell, eye, planes = [] }: Viewpoint, listPortals: ListPortals): Set<string | null> {
  // A door between the eye and the near plane is not drawn, but the room behind it is.
  const bounds = planes.filter((plane) => heightOver(plane, eye) > -NEAR_GAP);
  const seen = new Set([cell]);
  const waiting: Visit[] = [{ cell, cone: [], before: null }];
  for (let visits = 0; visits < MAX_VISITS; visits++) {
    const visit = waiting.pop();
    if (!visit) return seen;
    for (const portal of listPortals(visit.cell)) {
      const cone = portal.open && narrow(visit, portal, eye, bounds);
      const next = cellBeyond(portal, visit.cell);
      if (!cone || (seen.has(next) && hasPassed(visit, next))) continue;
      seen.add(next);
      waiting.push({ cell: next, cone, before: visit });
    }
  }
  addAllJoined(seen, listPortals);
  return seen;
}
