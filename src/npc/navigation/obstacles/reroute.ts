// Mends a path that goes through an outline. Most go through none, and cost only the look.

import { copyVec3, distance, flatDistance, vec3 } from "../../../base/vector.ts";
import { clampToPolygon } from "../locate.ts";
import type { NavMesh } from "../mesh.ts";
import { type Navigation, settleOnFloor } from "../navigation.ts";
import { beginCorner, createCorner, type Route } from "../paths/route.ts";
import { hasPath, NEAR_ENOUGH, type PathOptions, type PathSearch } from "../paths/search.ts";
import { straighten } from "../paths/shortcuts.ts";
import { explore, type Quest, type Stop } from "./explore.ts";
import { findOutlines, type Layer, meetsOutline } from "./layer.ts";

/** The part of a route from one bend to the next. */
interface Stretch extends Route {
  readonly to: number;
}

/** Points that are tried before a way is taken to be shut. */
const MAX_STOPS = 30_000;
/** How many stops that cannot be gone to directly are looked past, for one that can. */
const MAX_MISSES = 4;

const corner = /* @__PURE__ */ createCorner();

function listStops(last: Stop): Stop[] {
  const stops: Stop[] = [];
  for (let stop: Stop | null = last; stop; stop = stop.before) stops.push(stop);
  return stops.reverse();
}

function join(stops: Stop[], from: number, to: number): Stretch {
  const portals = stops.slice(from + 1, to + 1).flatMap(({ portal }) => portal?.id ?? []);
  return { to, portals: portals.reverse(), bends: [], end: clampToPolygon(vec3(), stops[to].polygon, stops[to].point) };
}

/** The way between two stops with no bend round an outline, or null if that would meet one. */
function joinDirectly(layer: Layer, mesh: NavMesh, stops: Stop[], from: number, to: number): Stretch | null {
  const { point, polygon } = stops[from];
  for (const isStraightened of [true, false]) {
    const stretch = join(stops, from, to);
    if (isStraightened) straighten(stretch, mesh, beginCorner(corner, stretch, point, polygon.id));
    if (!meetsOutline(layer, mesh, stretch, beginCorner(corner, stretch, point, polygon.id))) return stretch;
  }
  return null;
}

/** Leaves out every stop that no outline forces. */
function listStretches(layer: Layer, mesh: NavMesh, stops: Stop[]): Stretch[] {
  const isNearOutline = (stop?: Stop | null): boolean => Boolean(stop && findOutlines(layer, stop.polygon.id).length);
  const turns = [...stops.keys()].filter(
    (i) => !stops[i + 1] || isNearOutline(stops[i]) || isNearOutline(stops[i].before),
  );
  const stretches: Stretch[] = [];
  for (let from = 0; from < stops.length - 1; from = stretches[stretches.length - 1].to) {
    const later = turns.filter((to) => to > from);
    let best = join(stops, from, later[0]);
    for (let i = 0, misses = 0; i < later.length && misses <= MAX_MISSES; i++) {
      const stretch = joinDirectly(layer, mesh, stops, from, later[i]);
      misses = stretch ? 0 : misses + 1;
      best = stretch ?? best;
    }
    stretches.push(best);
  }
  return stretches;
}

function writeRoute(route: Route, stretches: Stretch[]): void {
  route.portals.length = 0;
  for (const [i, { portals, end }] of stretches.reverse().entries()) {
    if (i > 0) route.bends.push(end.x, end.y, end.z, route.portals.length);
    for (const id of portals) route.portals.push(id);
  }
}

function fallShort({ scratch, settings }: Navigation, search: PathSearch, { point }: Stop): void {
  const { goal, to, start } = search;
  const near = NEAR_ENOUGH * settings.radius;
  const isLevel = Math.abs(point.y - search.route.end.y) < settings.height / 4;
  settleOnFloor(copyVec3(goal, copyVec3(search.route.end, point)), scratch);
  if (search.status === "complete" && isLevel && flatDistance(goal, to) <= near) return;
  search.status = distance(goal, to) < distance(start, to) - near ? "partial" : "unreachable";
}

/**
 * Takes the path of a finished search round a layer's outlines, and adds to its `work`. If there is no way round, it
 * ends as near as it can. Given `maxStops`, it is then left as it was instead, and false is returned.
 */
export function reroute(
  navigation: Navigation,
  search: PathSearch,
  layer: Layer | null,
  options: PathOptions,
  maxStops?: number,
): boolean {
  const { mesh } = navigation;
  const { route, start, first } = search;
  if (!layer || !hasPath(search)) return true;
  if (!meetsOutline(layer, mesh, route, beginCorner(corner, route, start, first))) return true;
  const last = route.portals.length > 0 ? mesh.portals[route.portals[0]].to : mesh.polygons[first];
  const budget = maxStops ?? MAX_STOPS;
  const quest: Quest = {
    navigation,
    layer,
    options,
    goal: copyVec3(vec3(), route.end),
    last,
    shunsHazards: maxStops !== undefined,
    budget,
  };
  const end = explore(quest, start, mesh.polygons[first]);
  search.work += budget - quest.budget;
  if (end.point !== quest.goal && maxStops !== undefined) return false;
  if (end.point !== quest.goal) fallShort(navigation, search, end);
  route.bends.length = 0;
  writeRoute(route, listStretches(layer, mesh, listStops(end)));
  search.isDetour = true;
  return true;
}
