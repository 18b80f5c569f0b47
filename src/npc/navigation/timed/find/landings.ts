// Finds the places on the mesh from which a platform may be boarded, or its path crossed.

import { toLocal, toWorld } from "../../../../base/pose.ts";
import { cos, sin, TURN } from "../../../../base/trig.ts";
import {
  type Box,
  boxesTouch,
  distance,
  emptyBox,
  flatDistance,
  lerpVec3,
  padBox,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../../../base/vector.ts";
import { castSphere } from "../../../../world/queries/first.ts";
import { LOOK_COST, type Work } from "../../bake/work.ts";
import { flood } from "../../links/flood.ts";
import { findStance } from "../../links/prove.ts";
import { findPolygons, holds, locate, placeInside } from "../../locate.ts";
import { nearestOnSegment, type Polygon, type Portal } from "../../mesh.ts";
import { settleOnFloor } from "../../navigation.ts";
import { LAST_RESORT } from "../../terrain.ts";
import { GANGWAY, measureToPlatform } from "../hop.ts";
import { poseAtTick, type Site, type StandIn } from "../timetable.ts";
import type { Cycle } from "./cycle.ts";

/** A place at the edge of the ground that no platform comes over. */
export interface Shore {
  readonly polygon: Polygon;
  readonly point: Vec3;
  /** Whether the floor goes on, under a platform's path. */
  readonly isThreshold: boolean;
}

/** A shore, and the tick at which a deck lies best beside it. */
export interface Berth {
  readonly shore: Shore;
  readonly point: Vec3;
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
const SPOTS_A_PIECE = 4000;
/** The places that are tried at each landing, and the radii between them. */
export const MAX_PLACES = 4;
export const PLACE_SPACING = 2.5;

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
  let work = 0;
  for (const { tick, rests } of cycle.moments) {
    for (const shore of shores) {
      const { point } = shore;
      const isNear = measureToPlatform(standIn, point, tick) <= GANGWAY * site.profile.settings.height;
      const rank = isNear ? rankBerth(site, standIn, spots, point, tick) + (rests ? 0 : PASSING_PENALTY) : Infinity;
      if (rank < (best.get(shore)?.rank ?? Infinity)) best.set(shore, { shore, point, tick, rank });
      work += isNear ? spots.length : 1;
      if (work < SPOTS_A_PIECE) continue;
      work = 0;
      yield LOOK_COST;
    }
  }
  return [...best.values()].sort((a, b) => a.rank - b.rank);
}

/** Metres of walking within which two places beside a platform's path are one landing. */
export function findDetourLimit({ profile }: Site, box: Box): number {
  return Math.max(MIN_DETOUR * profile.settings.height, MIN_DETOUR_SHARE * flatDistance(box.min, box.max));
}

/** Sorts shores into landings, within each of which it is a short and level walk. The order is kept. */
export function* groupLandings(site: Site, box: Box, shores: Shore[]): Work<Shore[][]> {
  const { height } = site.profile.settings;
  const landings: Shore[][] = [];
  for (let left = shores; left.length > 0; ) {
    const [{ polygon, point }] = left;
    const reached = new Set(flood(site.mesh, polygon, point, findDetourLimit(site, box), true));
    const belongs = (shore: Shore): boolean => reached.has(shore.polygon) && Math.abs(shore.point.y - point.y) < height;
    landings.push(left.filter(belongs));
    left = left.filter((shore) => !belongs(shore));
    yield LOOK_COST;
  }
  return landings;
}

/** Where the body comes to stand at a shore's point. */
export function standOn({ scratch }: Site, { x, y, z }: Vec3): Vec3 | null {
  return findStance(scratch, settleOnFloor(vec3(x, y, z), scratch));
}

/** Whether the still level has no wall in the straight way between two points. */
export function isClear({ scratch, profile }: Site, from: Vec3, to: Vec3): boolean {
  const { radius, height } = profile.settings;
  const waist = vec3(from.x, from.y + height / 2, from.z);
  const probe = { radius: radius / 2, maxDistance: distance(from, to) };
  return probe.maxDistance > 0 && !castSphere(scratch.world, waist, subtractVec3(vec3(), to, from), probe);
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
