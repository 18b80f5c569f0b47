// A route is a stack of portal ids, with the next one last. This finds the taut line through it.
import { copyVec3, readVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { clampToPolygon } from "../locate.ts";
import { type NavMesh, NONE, type Portal, side } from "../mesh.ts";

/** A place on a route. */
export interface Corner {
  readonly point: Vec3;
  /** The id of the polygon that the route goes on from. The polygon itself would keep its whole mesh alive. */
  polygon: number;
  /** How many portals are still to pass after it. */
  left: number;
  /** How many numbers of the route's `bends` are still to pass after it. */
  bends: number;
  kind: "turn" | "link" | "end";
}

export interface Route {
  readonly portals: number[];
  /** In the last polygon. */
  readonly end: Vec3;
  /** Turns that obstacles force, with the next one last: x, y, z, and how many portals are still to pass after it. */
  readonly bends: number[];
}

/** Numbers a bend. */
export const BEND = 4;

const apex = vec3();
const bend = vec3();

export function createCorner(): Corner {
  return { point: vec3(), polygon: NONE, left: 0, bends: 0, kind: "turn" };
}

/** Puts a corner at the start of a route. */
export function beginCorner(out: Corner, { portals, bends }: Route, point: Readonly<Vec3>, polygon: number): Corner {
  copyVec3(out.point, point);
  out.polygon = polygon;
  out.left = portals.length;
  out.bends = bends.length;
  out.kind = "turn";
  return out;
}

export function copyCorner(out: Corner, from: Corner): Corner {
  copyVec3(out.point, from.point);
  out.polygon = from.polygon;
  out.left = from.left;
  out.bends = from.bends;
  out.kind = from.kind;
  return out;
}

function turnAt(corner: Corner, portal: Portal, point: Vec3, left: number): void {
  copyVec3(corner.point, point);
  corner.polygon = portal.to.id;
  corner.left = left;
  corner.kind = "turn";
}

/** Moves a corner on to the next place where the taut line bends, meets a link or ends. */
export function advanceCorner(corner: Corner, { polygons, portals }: NavMesh, route: Route): void {
  clampToPolygon(apex, polygons[corner.polygon], corner.point);
  // A body that was pushed on may have passed a bend without coming to it.
  while (corner.bends > 0 && route.bends[corner.bends - 1] > corner.left) corner.bends -= BEND;
  const isBent = corner.bends > 0;
  const end = isBent ? readVec3(bend, route.bends, corner.bends - BEND) : route.end;
  const last = isBent ? route.bends[corner.bends - 1] : 0;
  let leftmost = NONE;
  let rightmost = NONE;
  let left = apex;
  let right = apex;
  let polygon = corner.polygon;
  for (let at = corner.left - 1; ; at--) {
    const portal = at >= last ? portals[route.portals[at]] : null;
    const nextLeft = portal ? portal.left : end;
    const nextRight = portal ? portal.right : end;
    const turnsLeft = side(apex, left, nextRight) > 0;
    if (turnsLeft || side(apex, right, nextLeft) < 0) {
      const turn = turnsLeft ? leftmost : rightmost;
      turnAt(corner, portals[route.portals[turn]], turnsLeft ? left : right, turn);
      return;
    }
    if (!portal || portal.link) {
      copyVec3(corner.point, nextLeft);
      corner.polygon = polygon;
      corner.left = at + 1;
      corner.kind = portal ? "link" : isBent ? "turn" : "end";
      if (isBent && !portal) corner.bends -= BEND;
      return;
    }
    if (side(apex, left, nextLeft) <= 0) {
      left = nextLeft;
      leftmost = at;
    }
    if (side(apex, right, nextRight) >= 0) {
      right = nextRight;
      rightmost = at;
    }
    polygon = portal.to.id;
  }
}

/** Moves a corner from the start of a link to its end. */
export function passLink(corner: Corner, { portals }: NavMesh, route: Route): void {
  const portal = portals[route.portals[corner.left - 1]];
  turnAt(corner, portal, portal.link?.end ?? portal.left, corner.left - 1);
}
