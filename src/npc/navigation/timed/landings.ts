// Finds the places on the mesh from which a platform may be boarded, or its path crossed.

import { toLocal, toWorld } from "../../../base/pose.ts";
import { cos, sin, TURN } from "../../../base/trig.ts";
import {
  type Box,
  boxesTouch,
  distance,
  emptyBox,
  flatDistance,
  lerpVec3,
  padBox,
  type Vec3,
  vec3,
} from "../../../base/vector.ts";
import { LOOK_COST, type Work } from "../bake/work.ts";
import { flood } from "../links/flood.ts";
import { findPolygons, holds, locate, placeInside } from "../locate.ts";
import { nearestOnSegment, type Polygon, type Portal } from "../mesh.ts";
import { LAST_RESORT } from "../terrain.ts";
import type { Cycle } from "./cycle.ts";
import { GANGWAY, measureToPlatform } from "./hop.ts";
import { poseAtTick, type Site, type StandIn } from "./timetable.ts";

/** A place at the edge of the ground that no platform comes over. */
export interface Shore {
  readonly polygon: Polygon;
  readonly point: Vec3;
  /** Whether the floor goes on, under a platform's path. */
  readonly isThreshold: boolean;
}

/** A shore, and the tick at which a deck lies best beside it. */
export interface Berth extends Shore {
  readonly tick: number;
  /** Lower is better. */
  readonly rank: number;
}

/** These are in radii: between shores, from a shore to the edge, and from a shore to where one stands aside. */
const SHORE_SPACING = 1;
const INSET = 0.6;
const ASIDE = 3.5;
const DIRECTIONS = 12;
/** Body heights. No link is made where the walk round is shorter, or less than that many times the platform's path. */
const MIN_DETOUR = 7;
const MIN_DETOUR_SHARE = 1.5;
/** Body heights. */
const VISIT_RANGE = 2;
/** A metre of rise to a deck counts as this many across, and a deck that does not stop as that many more. */
const RISE_WEIGHT = 3;
const PASSING_PENALTY = 2;

function leadsUnderPlatform({ to, link }: Portal): boolean {
  return !link && (to.terrain === "platform" || to.terrain === "nearPlatform");
}

/** Two points for each side of a box, in plan. */
function listSides({ min, max }: Box): Vec3[] {
  const corners = [min, vec3(max.x, 0, min.z), max, vec3(min.x, 0, max.z)];
  return corners.flatMap((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

/** Those near the box of a platform's path. A one-way platform leaves no mark on the mesh, so that box is its edge. */
export function* listShores({ mesh, profile }: Site, box: Box, isOneWay: boolean): Work<Shore[]> {
  const { radius, height } = profile.settings;
  const near = padBox(emptyBox(), box, GANGWAY * height);
  const ring = isOneWay ? listSides(padBox(emptyBox(), box, 2 * radius)) : [];
  const shores: Shore[] = [];
  for (const polygon of findPolygons([], mesh, near)) {
    if (polygon.cost >= LAST_RESORT || polygon.terrain === "swim" || polygon.terrain === "crawl") continue;
    const brinks = polygon.portals.filter(leadsUnderPlatform).flatMap(({ left, right }) => [left, right]);
    const ends = [...brinks, ...polygon.walls, ...ring];
    const edges = brinks.length + polygon.walls.length;
    for (let at = 0; at < ends.length; at += 2) {
      const [a, b] = [ends[at], ends[at + 1]];
      const samples = Math.ceil(flatDistance(a, b) / (SHORE_SPACING * radius));
      for (let i = 0; i < samples; i++) {
        const onEdge = lerpVec3(vec3(), a, b, (i + 0.5) / samples);
        if (at >= edges && !holds(polygon, onEdge)) continue;
        const point = placeInside(polygon, onEdge, INSET * radius);
        if (boxesTouch(near, { min: point, max: point }))
          shores.push({ polygon, point, isThreshold: at < brinks.length });
      }
    }
    yield LOOK_COST;
  }
  return shores;
}

/** Whether a platform goes on coming near a shore. The inside of a solid one looks like a floor too, but never comes out. */
export function isVisited({ profile }: Site, standIn: StandIn, { moments }: Cycle, { point }: Shore): boolean {
  const { height } = profile.settings;
  const waist = vec3(point.x, point.y + height / 2, point.z);
  const measure = ({ tick }: Cycle["moments"][number]): number => measureToPlatform(standIn, waist, tick);
  return moments.some((it) => measure(it) < VISIT_RANGE * height) && moments.some((it) => measure(it) > 0);
}

/** Being square on to the middle of the deck is best, since that is where a cabin has its door. */
function rankBerth({ profile }: Site, standIn: StandIn, spots: Vec3[], point: Vec3, tick: number): number {
  const { height } = profile.settings;
  if (measureToPlatform(standIn, point, tick) > GANGWAY * height) return Infinity;
  const pose = poseAtTick(standIn, tick);
  const local = toLocal(vec3(), point, pose);
  const nearest = spots.reduce((best, spot) => (distance(spot, local) < distance(best, local) ? spot : best));
  const edge = toWorld(vec3(), nearest, pose);
  const rise = Math.abs(edge.y - point.y);
  if (rise > height / 2 || flatDistance(edge, point) > (GANGWAY + 0.5) * height) return Infinity;
  const { min, max } = standIn.motion.bounds;
  const middle = toWorld(vec3(), lerpVec3(local, min, max, 0.5), pose);
  return flatDistance(edge, point) / 2 + flatDistance(middle, point) + RISE_WEIGHT * rise;
}

/** The shores that a deck ever comes beside, best first. */
export function* listBerths(site: Site, standIn: StandIn, cycle: Cycle, spots: Vec3[], shores: Shore[]): Work<Berth[]> {
  const best = new Map<Shore, Berth>();
  for (const { tick, rests } of spots.length > 0 ? cycle.moments : []) {
    for (const shore of shores) {
      const rank = rankBerth(site, standIn, spots, shore.point, tick) + (rests ? 0 : PASSING_PENALTY);
      if (rank < (best.get(shore)?.rank ?? Infinity)) best.set(shore, { ...shore, tick, rank });
    }
    yield LOOK_COST;
  }
  return [...best.values()].sort((a, b) => a.rank - b.rank);
}

/** Sorts shores into landings, within each of which it is a short and level walk. The order is kept. */
export function groupLandings<Own extends Shore>({ mesh, profile }: Site, box: Box, shores: Own[]): Own[][] {
  const { height } = profile.settings;
  const limit = Math.max(MIN_DETOUR * height, MIN_DETOUR_SHARE * flatDistance(box.min, box.max));
  const landings: Own[][] = [];
  for (let left = shores; left.length > 0; ) {
    const [{ polygon, point }] = left;
    const reached = new Set(flood(mesh, polygon, point, limit, true));
    const belongs = (shore: Own): boolean => reached.has(shore.polygon) && Math.abs(shore.point.y - point.y) < height;
    landings.push(left.filter(belongs));
    left = left.filter((shore) => !belongs(shore));
  }
  return landings;
}

/** A safe place near a landing, and out of the way of those who come from `beyond` and walk on. */
export function findAside({ mesh, profile }: Site, landing: Vec3, beyond: Vec3): Vec3 {
  const { radius, height } = profile.settings;
  const reach = { across: radius, up: height / 4, down: height / 4 };
  const onward = lerpVec3(vec3(), beyond, landing, 2);
  let best = landing;
  let most = 0;
  for (let i = 0; i < DIRECTIONS; i++) {
    const angle = (i * TURN) / DIRECTIONS;
    const near = vec3(landing.x + ASIDE * radius * sin(angle), landing.y, landing.z + ASIDE * radius * cos(angle));
    const point = vec3();
    if ((locate(point, mesh, near, reach)?.cost ?? Infinity) >= LAST_RESORT) continue;
    const room = flatDistance(point, landing) + flatDistance(point, nearestOnSegment(near, beyond, onward, point));
    if (room > most) best = point;
    most = Math.max(most, room);
  }
  return best;
}
