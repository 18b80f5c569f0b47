// A route is a stack of portal ids, with the next one last. This finds the taut line through it.
import { copyVec3, type Vec3, vec3 } from "../../math/vector.ts";
import { clampToPolygon, holds } from "./locate.ts";
import { flatDistance, type NavMesh, NONE, nearestOnSegment, type Polygon, type Portal, side } from "./mesh.ts";

/** A place on a route. */
export interface Corner {
  readonly point: Vec3;
  /** The polygon that the route goes on from. */
  polygon: Polygon;
  /** How many portals are still to pass after it. */
  left: number;
  kind: "turn" | "link" | "end";
}

export interface Route {
  readonly portals: number[];
  /** In the last polygon. */
  readonly end: Vec3;
}

/** How many corners ahead a short cut is looked for. */
const MAX_SKIPPED_CORNERS = 4;
/** Metres by which a line may miss a portal's end and still pass through it. */
const GRAZE = 1e-3;

const apex = vec3();
const onPortal = vec3();
const crossed: number[] = [];
const ahead = createCorner();
const behind = createCorner();

export function createCorner(): Corner {
  return { point: vec3(), polygon: null as unknown as Polygon, left: 0, kind: "turn" };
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
  corner.polygon = portal.to;
  corner.left = left;
  corner.kind = "turn";
}

/** Moves a corner on to the next place where the taut line bends, meets a link or ends. */
export function advanceCorner(corner: Corner, { portals }: NavMesh, route: Route): void {
  clampToPolygon(apex, corner.polygon, corner.point);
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
    polygon = portal.to;
  }
}

/** Moves a corner from the start of a link to its end. */
export function passLink(corner: Corner, { portals }: NavMesh, route: Route): void {
  const portal = portals[route.portals[corner.left - 1]];
  turnAt(corner, portal, portal.link?.end ?? portal.left, corner.left - 1);
}

/** The portal by which the line from `from` to `to` leaves a polygon, or null if it meets a wall. */
function findExit({ portals }: Polygon, from: Readonly<Vec3>, to: Readonly<Vec3>): Portal | null {
  const slack = GRAZE * flatDistance(from, to);
  for (let i = 0; i < portals.length; i++) {
    const { left, right, link } = portals[i];
    if (link || side(right, left, to) >= 0) continue;
    if (side(from, to, left) >= -slack && side(from, to, right) <= slack) return portals[i];
  }
  return null;
}

/** Walks a straight line over the mesh. Returns the polygon where it ends, or null if it leaves the mesh. */
export function walkLine(start: Polygon, from: Readonly<Vec3>, to: Readonly<Vec3>, goal?: Polygon): Polygon | null {
  let polygon = start;
  crossed.length = 0;
  while (polygon !== goal && !holds(polygon, to)) {
    const exit = findExit(polygon, from, to);
    if (!exit || crossed.includes(exit.id)) {
      // A corner lies on a portal, and rounding may leave it on either side.
      const last = polygon.portals.find((portal) => portal.to === goal && !portal.link);
      if (!last || flatDistance(nearestOnSegment(onPortal, last.left, last.right, to), to) > GRAZE) return null;
      crossed.push(last.id);
      return last.to;
    }
    crossed.push(exit.id);
    polygon = exit.to;
  }
  const last = goal && polygon !== goal && polygon.portals.find((portal) => portal.to === goal && !portal.link);
  if (!last) return polygon;
  crossed.push(last.id);
  return last.to;
}

/** If the line between two places on a route is clear, makes the route follow it. */
export function cutAcross(route: Route, from: Corner, to: Corner): boolean {
  clampToPolygon(apex, from.polygon, from.point);
  if (walkLine(from.polygon, apex, to.point, to.polygon) !== to.polygon) return false;
  route.portals.splice(to.left, from.left - to.left, ...crossed.reverse());
  from.left = to.left + crossed.length;
  return true;
}

/** Cuts from a place on a route to the furthest of the next few corners that can be seen from it. */
export function cutCorners(route: Route, mesh: NavMesh, from: Corner): void {
  advanceCorner(copyCorner(ahead, from), mesh, route);
  for (let skipped = 0; skipped < MAX_SKIPPED_CORNERS && ahead.kind === "turn"; skipped++) {
    advanceCorner(ahead, mesh, route);
    cutAcross(route, from, ahead);
  }
}

/** A search picks polygons by rough costs, so its route may bend where nothing is in the way. This mends that. */
export function straighten(route: Route, mesh: NavMesh, start: Corner): void {
  copyCorner(behind, start).left = route.portals.length;
  while (behind.kind !== "end") {
    if (behind.kind === "link") passLink(behind, mesh, route);
    cutCorners(route, mesh, behind);
    advanceCorner(behind, mesh, route);
  }
}
