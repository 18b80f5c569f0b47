// Keeps a corridor in step with a body that collides, slides and is pushed about.

import { flatDistance, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { clampToPolygon, holds, measureGap, setHeight } from "../locate.ts";
import { findPortal, isBrink, type NavMesh, NONE, nearestOnSegment, type Polygon } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import type { Corridor } from "./corridor.ts";

/** Radii outside its polygon within which a body still counts as in it. Without this it would dither at corners. */
const STICKINESS = 0.35;
const MAX_LOOKED_AT = 48;

const spot = vec3();
/** The ids of the polygons looked at, and for each the place in this list of the one that it was reached from. */
const seen: number[] = [];
const cameFrom: number[] = [];

/** Lists polygons outward from one, and returns the place in `seen` of the nearest to the position. */
function findNearby({ polygons }: NavMesh, start: Polygon, position: Readonly<Vec3>, range: number): number {
  let best = 0;
  let least = Infinity;
  let count = 1;
  seen[0] = start.id;
  cameFrom[0] = NONE;
  for (let at = 0; at < count && least > 0; at++) {
    const polygon = polygons[seen[at]];
    const { portals } = polygon;
    const gap = measureGap(polygon, position);
    if (gap < least) best = at;
    least = Math.min(gap, least);
    for (let i = 0; i < portals.length && count < MAX_LOOKED_AT; i++) {
      const { to, left, right, link } = portals[i];
      if (link || seen.lastIndexOf(to.id, count - 1) >= 0) continue;
      if (flatDistance(nearestOnSegment(spot, left, right, position), position) > range) continue;
      seen[count] = to.id;
      cameFrom[count++] = at;
    }
  }
  return best;
}

/** Moves the corridor's start on to the nearest polygon that its route comes to, and returns the metres from that. */
function catchUp({ polygons, portals: all }: NavMesh, corridor: Corridor, { state, settings }: Character): number {
  const { position } = state;
  const { portals } = corridor;
  let least = measureGap(polygons[corridor.polygon], position);
  const range = least + 2 * settings.radius;
  for (let at = portals.length - 1; at >= 0 && least > 0; at--) {
    const { to, left, right, link } = all[portals[at]];
    if (link || flatDistance(nearestOnSegment(spot, left, right, position), position) > range) break;
    const gap = measureGap(to, position);
    if (gap >= least) continue;
    least = gap;
    corridor.polygon = to.id;
    portals.length = at;
  }
  return least;
}

/** Moves the corridor's start to `seen[at]`. Returns whether that left it with portals that it did not have. */
function moveStart(mesh: NavMesh, corridor: Corridor, at: number): boolean {
  if (cameFrom[at] === NONE) return false;
  const { portals } = corridor;
  const { polygons, portals: all } = mesh;
  const polygon = polygons[seen[at]];
  const wasAside = moveStart(mesh, corridor, cameFrom[at]);
  corridor.polygon = polygon.id;
  for (let i = portals.length - 1; i >= 0 && i >= portals.length - MAX_LOOKED_AT && !all[portals[i]].link; i--) {
    if (all[portals[i]].to !== polygon) continue;
    portals.length = i;
    return false;
  }
  const back = findPortal(polygon, polygons[seen[cameFrom[at]]]);
  if (back) portals.push(back.id);
  return wasAside || back !== null;
}

/** Finds the body on its route, in a polygon beside it, which then joins the route, or nowhere near. */
export function trackBody(
  { mesh, reach }: Navigation,
  corridor: Corridor,
  character: Character,
): "on" | "aside" | "lost" {
  const { state, settings } = character;
  const { position } = state;
  let isAside = false;
  if (!holds(mesh.polygons[corridor.polygon], position)) {
    // The route comes first. It may run along the edge of other terrain, from where the way on would be the way back.
    const gap = catchUp(mesh, corridor, character);
    if (gap > STICKINESS * settings.radius) {
      const start = mesh.polygons[corridor.polygon];
      isAside = moveStart(mesh, corridor, findNearby(mesh, start, position, gap + 2 * settings.radius));
      if (measureGap(mesh.polygons[corridor.polygon], position) > reach.across + settings.radius) return "lost";
    }
  }
  const polygon = mesh.polygons[corridor.polygon];
  const rise = position.y - setHeight(clampToPolygon(spot, polygon, position), polygon).y;
  if (state.support === "ground" && (rise < -reach.up || rise > reach.down)) return "lost";
  return isAside ? "aside" : "on";
}

function listNearWalls(polygon: Polygon, withBrinks: boolean): number[] {
  const polygons = [polygon, ...polygon.portals.flatMap(({ to, link }) => (link ? [] : to))];
  const brinks = withBrinks ? polygons.flatMap(({ portals }) => portals.filter(isBrink)) : [];
  const ends = [...polygons.flatMap(({ walls }) => walls), ...brinks.flatMap(({ right, left }) => [right, left])];
  return ends.flatMap(({ x, z }) => [x, z]);
}

/** What a body in a polygon must not be steered across. Brinks count, unless its own path goes over one. */
function findFences({ portals }: NavMesh, corridor: Corridor, polygon: Polygon): number[] {
  polygon.nearWalls ??= listNearWalls(polygon, false);
  polygon.nearBrinks ??= listNearWalls(polygon, true);
  if (polygon.nearBrinks.length === polygon.nearWalls.length || corridor.status !== "walking")
    return polygon.nearBrinks;
  for (let i = 0; i < corridor.portals.length; i++) if (isBrink(portals[corridor.portals[i]])) return polygon.nearWalls;
  return polygon.nearBrinks;
}

/**
 * Takes from `input.move` whatever would carry a walking body off the mesh, as over a ledge, or into deep water.
 * Call it after bending the input of `followCorridor`, which needs no such care itself.
 */
export function keepOnMesh({ mesh, edition }: Navigation, corridor: Corridor, character: Character): void {
  if (corridor.version !== edition || corridor.polygon === NONE) return;
  const { position } = character.state;
  const { move } = character.input;
  const range = character.settings.radius / 2;
  const start = mesh.polygons[corridor.polygon];
  const own = holds(start, position)
    ? start
    : mesh.polygons[seen[findNearby(mesh, start, position, measureGap(start, position) + range)]];
  const walls = findFences(mesh, corridor, own);
  for (let at = 0; at < walls.length; at += 4) {
    const x = walls[at + 3] - walls[at + 1];
    const z = walls[at] - walls[at + 2];
    const outward = (move.x * x + move.z * z) / (x * x + z * z);
    if (outward <= 0) continue;
    const fromX = position.x - walls[at];
    const fromZ = position.z - walls[at + 1];
    const share = Math.max(0, Math.min(1, (fromZ * x - fromX * z) / (x * x + z * z)));
    const gapX = fromX + share * z;
    const gapZ = fromZ - share * x;
    const isPast = fromX * x + fromZ * z > 0;
    if (Math.sqrt(gapX * gapX + gapZ * gapZ) > (isPast ? 3 * range : range)) continue;
    move.x -= x * outward;
    move.z -= z * outward;
  }
}
