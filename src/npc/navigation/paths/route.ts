// A route is a stack of portal ids, with the next one last. This finds the taut line through it.
import { copyVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { clampToPolygon } from "../locate.ts";
import { type NavMesh, NONE, type Portal, side } from "../mesh.ts";

/** A place on a route. */
export interface Corner {
  readonly point: Vec3;
  /** The id of the polygon that the route goes on from. The polygon itself would keep its whole mesh alive. */
  polygon: number;
  /** How many portals are still to pass after it. */
  left: number;
  kind: "turn" | "link" | "end";
}

export interface Route {
  readonly portals: number[];
  /** In the last polygon. */
  readonly end: Vec3;
}

const apex = vec3();

export function createCorner(): Corner {
  return { point: vec3(), polygon: NONE, left: 0, kind: "turn" };
}

export function copyCorner(out: Corner, from: Corner): Corner {
  copyVec3(out.point, from.point);
  out.polygon = from.polygon;
  out.left = from.left;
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
  let leftmost = NONE;
  let rightmost = NONE;
  let left = apex;
  let right = apex;
  let polygon = corner.polygon;
  for (let at = corner.left - 1; ; at--) {
    const portal = at >= 0 ? portals[route.portals[at]] : null;
    const nextLeft = portal ? portal.left : route.end;
    const nextRight = portal ? portal.right : route.end;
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
      corner.kind = portal ? "link" : "end";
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
