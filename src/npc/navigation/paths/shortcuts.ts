// A search picks polygons by rough costs, so its route may bend where nothing is in the way. This mends that.
import { flatDistance, type Vec3, vec3 } from "../../../base/vector.ts";
import { clampToPolygon, holds } from "../locate.ts";
import { findPortal, isSameFloor, type NavMesh, nearestOnSegment, type Polygon, type Portal, side } from "../mesh.ts";
import { advanceCorner, type Corner, copyCorner, createCorner, passLink, type Route } from "./route.ts";

/** How many corners ahead a short cut is looked for. */
const MAX_SKIPPED_CORNERS = 3;
/** How many needless bends in a row are mended, and how many polygons may meet at one. */
const MAX_BENDS = 16;
/** Metres within which two points are the same, or a line passes through a portal's end. */
const GRAZE = 1e-3;

const apex = vec3();
const onPortal = vec3();
/** The ids of the portals on a new stretch of route, in the order that they are passed. */
const crossed: number[] = [];
const ahead = createCorner();
const behind = createCorner();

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

/** Whether a straight line gets to a point without leaving the mesh, or the terrain that it starts on. It fills `crossed`. */
function walkLine(start: Polygon, from: Readonly<Vec3>, goal: Polygon, point: Readonly<Vec3>): boolean {
  crossed.length = 0;
  for (let polygon = start; polygon !== goal; ) {
    // A corner lies on a portal, and rounding may leave it on either side.
    const last = findPortal(polygon, goal);
    const isLast = last && flatDistance(nearestOnSegment(onPortal, last.left, last.right, point), point) < GRAZE;
    const exit = isLast ? last : holds(polygon, point) ? null : findExit(polygon, from, point);
    // A line that goes round in circles soon meets the portal that it passed half as long ago.
    const isLoop = exit && crossed.length > 0 && crossed[crossed.length >> 1] === exit.id;
    if (!exit || isLoop || !isSameFloor(exit.to, start)) return false;
    crossed.push(exit.id);
    polygon = exit.to;
  }
  return true;
}

/** Puts `crossed` in place of `count` portals of a route, from `start`. */
function replacePortals({ portals }: Route, start: number, count: number): void {
  const { length } = portals;
  for (let i = count; i < crossed.length; i++) portals.push(0);
  portals.copyWithin(start + crossed.length, start + count, length).length = length + crossed.length - count;
  for (let i = 0; i < crossed.length; i++) portals[start + i] = crossed[crossed.length - 1 - i];
}

/** If the line between two places on a route is clear, makes the route follow it. */
export function cutAcross(route: Route, { polygons }: NavMesh, from: Corner, to: Corner): boolean {
  const start = polygons[from.polygon];
  if (!walkLine(start, clampToPolygon(apex, start, from.point), polygons[to.polygon], to.point)) return false;
  replacePortals(route, to.left, from.left - to.left);
  from.left = to.left + crossed.length;
  return true;
}

/** Whether a portal, which is no link, has a vertex on the given hand. */
function hingesOn(portal: Portal, vertex: Vec3, isLeft: boolean): boolean {
  return !portal.link && flatDistance(isLeft ? portal.left : portal.right, vertex) < GRAZE;
}

function findHinged({ portals }: Polygon, vertex: Vec3, isLeft: boolean): Portal | null {
  for (let i = 0; i < portals.length; i++) if (hingesOn(portals[i], vertex, isLeft)) return portals[i];
  return null;
}

/** Fills `crossed` with the way round a vertex that has it on the given hand. False if a wall or other terrain is in the way. */
function walkRound(from: Polygon, to: Polygon, vertex: Vec3, isLeft: boolean): boolean {
  crossed.length = 0;
  for (let polygon = from; polygon !== to; ) {
    const exit = findHinged(polygon, vertex, isLeft);
    if (!exit || !isSameFloor(exit.to, from) || crossed.push(exit.id) > MAX_BENDS) return false;
    polygon = exit.to;
  }
  return true;
}

/** Takes out each portal that is followed at once by its way back. */
function dropReturns({ portals }: NavMesh, route: Route, from: Corner): void {
  for (let at = 1; at < from.left; at++) {
    const first = portals[route.portals[at]];
    const second = portals[route.portals[at - 1]];
    if (first.link || second.link || second.to !== first.from) continue;
    route.portals.splice(at - 1, 2);
    from.left -= 2;
    at = Math.max(0, at - 2);
  }
}

/** Which of two belts is the cheaper depends on the way that they are crossed. */
function mayBeCheaper(polygon: Polygon, than: Polygon): boolean {
  return polygon.cost <= than.cost && !isSameFloor(polygon, than);
}

/** If a turn is at a vertex with floor all round it, passes that vertex on the other side. */
function swapSide(route: Route, mesh: NavMesh, from: Corner, turn: Corner): boolean {
  const { portals } = mesh;
  const ids = route.portals;
  const { point } = turn;
  const isLeft = flatDistance(portals[ids[turn.left]].left, point) === 0;
  let first = turn.left;
  let last = turn.left;
  while (first + 1 < from.left && hingesOn(portals[ids[first + 1]], point, isLeft)) first++;
  while (last > 0 && hingesOn(portals[ids[last - 1]], point, isLeft)) last--;
  for (let at = last; at <= first; at++) if (mayBeCheaper(portals[ids[at]].to, portals[ids[first]].from)) return false;
  if (!walkRound(portals[ids[first]].from, portals[ids[last]].to, point, !isLeft)) return false;
  replacePortals(route, last, first - last + 1);
  from.left += crossed.length - (first - last + 1);
  dropReturns(mesh, route, from);
  return true;
}

/** Whether a stretch of route leaves its terrain for a cheaper one, which a straight line would not. */
function findsCheaper({ polygons, portals }: NavMesh, route: Route, from: Corner, to: Corner): boolean {
  const start = polygons[from.polygon];
  if (start.cost === 1) return false;
  for (let at = to.left; at < from.left; at++) if (mayBeCheaper(portals[route.portals[at]].to, start)) return true;
  return false;
}

/** Makes a route run straight from a place on it to the next corner that something really forces. */
export function cutCorners(route: Route, mesh: NavMesh, from: Corner): void {
  advanceCorner(copyCorner(ahead, from), mesh, route);
  for (let skipped = 0; skipped < MAX_SKIPPED_CORNERS && ahead.kind === "turn"; skipped++) {
    advanceCorner(ahead, mesh, route);
    if (!findsCheaper(mesh, route, from, ahead)) cutAcross(route, mesh, from, ahead);
  }
  for (let bends = 0; bends < MAX_BENDS; bends++) {
    advanceCorner(copyCorner(ahead, from), mesh, route);
    if (ahead.kind !== "turn" || !swapSide(route, mesh, from, ahead)) return;
  }
}

/** Cuts corners all along a route. Moving a later corner can slacken the line before it, so it goes over it twice. */
export function straighten(route: Route, mesh: NavMesh, start: Corner): void {
  for (let pass = 0; pass < 2; pass++) {
    copyCorner(behind, start).left = route.portals.length;
    while (behind.kind !== "end") {
      if (behind.kind === "link") passLink(behind, mesh, route);
      cutCorners(route, mesh, behind);
      advanceCorner(behind, mesh, route);
    }
  }
}
