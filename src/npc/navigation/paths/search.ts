// The search for a path, which can be run a few polygons at a time.

import { NO_OPTIONS } from "../../../base/options.ts";
import { clamp, copyVec3, distance, flatDistance, lerpVec3, readVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import { castSphere, findFloor } from "../../../world/queries/first.ts";
import { seedFrontier } from "../links/flood.ts";
import { findWayOn, isStranded } from "../links/improvise.ts";
import { canCross } from "../links/plans.ts";
import { findStance, walkTowards } from "../links/prove.ts";
import { clampToPolygon, locate, setHeight } from "../locate.ts";
import { type NavigationLink, NONE, type Polygon, type Portal, side } from "../mesh.ts";
import { type Navigation, settleOnFloor } from "../navigation.ts";
import { liftToSurface } from "../water.ts";
import { findCost } from "./belts.ts";
import { acceptOffer, createFrontier, type Frontier, takeNext } from "./frontier.ts";
import { canEnter } from "./gaits.ts";
import { createCorner, type Route } from "./route.ts";
import { cutAcross, straighten } from "./shortcuts.ts";

/**
 * How near a path gets to its target.
 * - `complete`: the path ends at the target.
 * - `partial`: there is no way there, and the path ends as near as can be reached.
 * - `unreachable`: there is no way there, nor any nearer.
 * - `offMesh`: the start or the target is not near anywhere walkable.
 */
export type PathStatus = "complete" | "partial" | "unreachable" | "offMesh";

/** Which links a path may use. */
export interface PathOptions {
  /** Leaves out the links that this character cannot take, and prices conveyors by its speed. Default none. */
  character?: Character;
  /** Whether to use links at all. Default true. */
  links?: boolean;
}

/** One search at a time. It holds working memory, so reuse it. */
export interface PathSearch {
  status: PathStatus | "searching";
  /** Polygons looked at so far. The same search, begun again and given this budget, gets to the same state. */
  work: number;
  /** As they were asked for. */
  readonly from: Vec3;
  readonly to: Vec3;
  /** Where the path ends, once it is found. */
  readonly goal: Vec3;
  readonly route: Route;
  /** Whether that has been taken round obstacles. */
  isDetour: boolean;
  /** The move from `from` on to the mesh, if it takes one. */
  entry: NavigationLink | null;
  /** `from` and `to` on the mesh, and their polygons. */
  readonly start: Vec3;
  readonly finish: Vec3;
  first: number;
  last: number;
  /** The polygon that comes nearest to the target so far, and the metres that it leaves. */
  nearest: number;
  shortfall: number;
  options: PathOptions;
  /** That of the navigation when it began. */
  version: number;
  readonly frontier: Frontier;
}

/** Seconds of walking that a link costs beyond its own time, for the stop before it. */
const LINK_PENALTY = 1;
/** Overrating the way still to go keeps a search from trying every route of nearly the same length. */
export const HASTE = 1.05;
/** Radii from the target within which a path has got there, or has got no nearer. */
export const NEAR_ENOUGH = 1.5;
/** Metres off the mesh within which a target counts as on it. */
const ON_MESH = 0.01;

const DOWN = vec3(0, -1, 0);
const here = vec3();
const nearest = vec3();
const origin = createCorner();
const destination = createCorner();

export function createPathSearch(): PathSearch {
  return {
    status: "offMesh",
    work: 0,
    from: vec3(),
    to: vec3(),
    goal: vec3(),
    route: { portals: [], end: vec3(), bends: [] },
    isDetour: false,
    entry: null,
    start: vec3(),
    finish: vec3(),
    first: NONE,
    last: NONE,
    nearest: NONE,
    shortfall: Infinity,
    options: NO_OPTIONS,
    version: 0,
    frontier: createFrontier(),
  };
}

export function hasPath({ status }: PathSearch): boolean {
  return status === "complete" || status === "partial";
}

function canTake(link: NavigationLink, { character, links = true }: PathOptions, { settings }: Navigation): boolean {
  return links && (!character || canCross(character, link, settings));
}

export function mayPass({ link, from, to }: Portal, options: PathOptions, navigation: Navigation): boolean {
  const { character } = options;
  if (link && !canTake(link, options, navigation)) return false;
  return !character || to.terrain === from.terrain || canEnter(character, to, navigation);
}

export function priceLink({ from, to }: Portal, link: NavigationLink, { speed }: CharacterSettings): number {
  return (link.seconds + LINK_PENALTY) * speed + distance(link.start, link.end) * Math.max(from.cost, to.cost);
}

/** The share of the way from a portal's left to its right at which the walk between two points is shortest. */
export function findCrossing({ left, right }: Portal, from: Readonly<Vec3>, to: Readonly<Vec3>): number {
  const x = right.x - left.x;
  const z = right.z - left.z;
  const before = Math.abs(side(left, right, from));
  const after = Math.abs(side(left, right, to));
  const first = (from.x - left.x) * x + (from.z - left.z) * z;
  const last = (to.x - left.x) * x + (to.z - left.z) * z;
  return clamp((first + ((last - first) * before) / (before + after || 1)) / (x * x + z * z), 0, 1);
}

/** Finds the polygon that the path starts in, and the move that gets there if the start is on something too narrow. */
function locateStart(navigation: Navigation, search: PathSearch): Polygon | null {
  const { mesh, reach } = navigation;
  const { start, from } = search;
  const nearest = locate(start, mesh, liftToSurface(copyVec3(here, from), navigation.scratch), reach);
  search.entry = null;
  if (!isStranded(navigation, from, nearest && start)) return nearest;
  const entry = findWayOn(navigation, from);
  if (!entry || (entry.kind !== "walk" && !canTake(entry, search.options, navigation))) return null;
  search.entry = entry;
  return locate(start, mesh, entry.end, reach);
}

/** Fills in `offer` for going through a portal where the straight line to the target comes nearest to doing so. */
function priceCrossing(
  portal: Portal,
  { finish, frontier: { offer } }: PathSearch,
  settings: CharacterSettings,
  body: CharacterSettings,
): void {
  const { left, right, link } = portal;
  const { cost } = portal.from;
  if (link) {
    copyVec3(offer.place, link.end);
    const approach = distance(here, link.start) * findCost(portal.from, here, link.start, body);
    offer.cost = approach + priceLink(portal, link, settings);
    return;
  }
  lerpVec3(offer.place, left, right, findCrossing(portal, here, finish));
  // Without a toll for entering, dearer ground could be cut across at a corner for nothing.
  const toll = Math.max(0, portal.to.cost - cost) * settings.radius;
  offer.cost =
    distance(here, offer.place) * (portal.from.belt ? findCost(portal.from, here, offer.place, body) : cost) + toll;
}

function visit(navigation: Navigation, search: PathSearch, polygon: Polygon): void {
  const { frontier, finish } = search;
  const { offer } = frontier;
  const { portals, id, bounds } = polygon;
  const { character } = search.options;
  const body = character?.settings ?? navigation.settings;
  const x = Math.max(bounds.min.x - finish.x, 0, finish.x - bounds.max.x);
  const y = Math.max(bounds.min.y - finish.y, 0, finish.y - bounds.max.y);
  const z = Math.max(bounds.min.z - finish.z, 0, finish.z - bounds.max.z);
  if (x * x + y * y + z * z < search.shortfall * search.shortfall) {
    const shortfall = distance(setHeight(clampToPolygon(nearest, polygon, finish), polygon), finish);
    if (shortfall < search.shortfall) search.nearest = id;
    search.shortfall = Math.min(shortfall, search.shortfall);
  }
  readVec3(here, frontier.places, 3 * id);
  for (let i = 0; i < portals.length; i++) {
    const portal = portals[i];
    if (frontier.marks[portal.to.id] === -frontier.mark) continue;
    if (!mayPass(portal, search.options, navigation)) continue;
    priceCrossing(portal, search, navigation.settings, body);
    offer.id = portal.to.id;
    offer.entry = portal.id;
    offer.cost += frontier.costs[id];
    const left = distance(offer.place, finish);
    offer.rank = offer.cost + HASTE * left;
    // The search ends as soon as it takes the target's polygon, so the ways into that are compared with the last stretch.
    if (portal.to.id === search.last) {
      offer.cost += Math.max(HASTE, findCost(portal.to, offer.place, finish, body)) * left;
      offer.rank = offer.cost;
    }
    acceptOffer(frontier);
  }
}

/** Whether the target rests on something too narrow for the mesh, rather than hanging in the air over the goal. */
function isPerched({ scratch, settings }: Navigation, { to, goal }: PathSearch): boolean {
  const { radius, height } = settings;
  const maxDistance = to.y - goal.y - height / 4;
  if (maxDistance <= 0) return false;
  const centre = vec3(to.x, to.y + radius, to.z);
  const isStanding = castSphere(scratch.world, centre, DOWN, { radius: 0.9 * radius, maxDistance: radius / 2 });
  return Boolean(isStanding ?? findFloor(scratch.world, to, { maxDistance }));
}

/** The mesh stops short of walls and ledges, so the way from it to a target beside one is tried with the real step. */
function conclude(navigation: Navigation, search: PathSearch, isAtFinish: boolean): void {
  const { scratch, settings } = navigation;
  const { goal, to, route } = search;
  const near = NEAR_ENOUGH * settings.radius;
  settleOnFloor(copyVec3(goal, route.end), scratch);
  const isBeside = flatDistance(goal, to) > ON_MESH && (isAtFinish || search.shortfall < 2 * near);
  if (!isBeside) copyVec3(goal, findStance(scratch, goal) ?? goal);
  // A body put down on a slope or by a step is pushed aside, though it could walk to the very spot.
  const isPushedAside = isAtFinish && flatDistance(goal, to) > ON_MESH;
  if (isBeside || isPushedAside) walkTowards(goal, scratch, copyVec3(here, goal), to, !isBeside);
  const isLevel = isAtFinish ? !isPerched(navigation, search) : Math.abs(goal.y - to.y) < settings.height / 4;
  if (isLevel && flatDistance(goal, to) <= near) search.status = "complete";
  else search.status = distance(goal, to) < distance(search.start, to) - near ? "partial" : "unreachable";
}

function traceBack(navigation: Navigation, search: PathSearch, last: number): void {
  const { mesh } = navigation;
  const { route, frontier } = search;
  setHeight(clampToPolygon(route.end, mesh.polygons[last], search.finish), mesh.polygons[last]);
  for (let id = last; frontier.entries[id] !== NONE; id = mesh.portals[frontier.entries[id]].from.id) {
    route.portals.push(frontier.entries[id]);
  }
  copyVec3(origin.point, search.start);
  origin.polygon = search.first;
  straighten(route, mesh, origin);
  conclude(navigation, search, last === search.last);
}

/** Starts a search, and drops whatever `search` was doing. It ends at once where the straight line is clear. */
export function beginPathSearch(
  navigation: Navigation,
  search: PathSearch,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  options: PathOptions = NO_OPTIONS,
): void {
  const { mesh, reach } = navigation;
  copyVec3(search.from, from);
  search.options = options;
  const last = locate(search.finish, mesh, liftToSurface(copyVec3(search.to, to), navigation.scratch), reach);
  const first = last && locateStart(navigation, search);
  search.version = navigation.version;
  search.work = 0;
  search.shortfall = Infinity;
  search.route.portals.length = 0;
  search.route.bends.length = 0;
  search.isDetour = false;
  search.status = first && last ? "searching" : "offMesh";
  if (!first || !last) return;

  search.first = first.id;
  search.last = last.id;
  copyVec3(origin.point, search.start);
  copyVec3(destination.point, copyVec3(search.route.end, search.finish));
  origin.polygon = first.id;
  origin.left = 0;
  destination.polygon = last.id;
  if (first.cost === 1 && cutAcross(search.route, mesh, origin, destination)) conclude(navigation, search, true);
  else seedFrontier(search.frontier, mesh, first, search.start);
}

/** Looks at up to `budget` polygons, and returns how many it did. If the navigation has changed, it starts again. */
export function advancePathSearch(navigation: Navigation, search: PathSearch, budget = Infinity): number {
  if (search.version !== navigation.version && search.status === "searching") {
    beginPathSearch(navigation, search, search.from, search.to, search.options);
  }
  let used = 0;
  for (; used < budget && search.status === "searching"; used++) {
    const id = takeNext(search.frontier);
    if (id === NONE || id === search.last) traceBack(navigation, search, id === NONE ? search.nearest : id);
    else visit(navigation, search, navigation.mesh.polygons[id]);
  }
  search.work += used;
  // They may hold a character, which the game may remove.
  if (search.status !== "searching") search.options = NO_OPTIONS;
  return used;
}
