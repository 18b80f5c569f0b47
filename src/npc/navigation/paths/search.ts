// The search for a path, which can be run a few polygons at a time.

import { NO_OPTIONS } from "../../../base/options.ts";
import { copyVec3, distance, flatDistance, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { castSphere, findFloor } from "../../../world/queries/first.ts";
import { seedFrontier } from "../links/flood.ts";
import { findWayOn, isStranded } from "../links/improvise.ts";
import { findStance, walkTowards } from "../links/prove.ts";
import { clampToPolygon, locate, setHeight } from "../locate.ts";
import { type NavigationLink, type NavMesh, NONE, type Polygon } from "../mesh.ts";
import { type Navigation, settleOnFloor } from "../navigation.ts";
import { liftToSurface } from "../water.ts";
import { findExits } from "./exits.ts";
import { createFrontier, type Frontier, takeNext } from "./frontier.ts";
import { createCorner, type Route } from "./route.ts";
import { cutAcross, straighten } from "./shortcuts.ts";
import { canTake, visit } from "./visit.ts";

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
  /** If there is no way there, the metres from the target at which the mesh that can be reached ends. */
  shortfall: number;
  options: PathOptions;
  /** That of the navigation when it began. */
  version: number;
  readonly frontier: Frontier;
}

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
    shortfall: Infinity,
    options: NO_OPTIONS,
    version: 0,
    frontier: createFrontier(),
  };
}

export function hasPath({ status }: PathSearch): boolean {
  return status === "complete" || status === "partial";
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

/** For a search that has failed: the polygon that came nearest to the target. It notes the `shortfall`. */
function findNearest({ byTile }: NavMesh, search: PathSearch): number {
  const { finish, frontier } = search;
  let best = search.first;
  for (const polygons of byTile.values())
    for (const polygon of polygons) {
      if (frontier.marks[polygon.id] !== -frontier.mark) continue;
      const { min, max } = polygon.bounds;
      const x = Math.max(min.x - finish.x, 0, finish.x - max.x);
      const y = Math.max(min.y - finish.y, 0, finish.y - max.y);
      const z = Math.max(min.z - finish.z, 0, finish.z - max.z);
      if (x * x + y * y + z * z >= search.shortfall * search.shortfall) continue;
      const shortfall = distance(setHeight(clampToPolygon(nearest, polygon, finish), polygon), finish);
      if (shortfall < search.shortfall) best = polygon.id;
      search.shortfall = Math.min(shortfall, search.shortfall);
    }
  return best;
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
  search.version = navigation.edition;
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
  if (search.version !== navigation.edition && search.status === "searching") {
    beginPathSearch(navigation, search, search.from, search.to, search.options);
  }
  const exits = findExits(navigation);
  let used = 0;
  for (; used < budget && search.status === "searching"; used++) {
    const id = takeNext(search.frontier);
    if (id === NONE || id === search.last)
      traceBack(navigation, search, id === NONE ? findNearest(navigation.mesh, search) : id);
    else visit(navigation, search, exits, id);
  }
  search.work += used;
  // They may hold a character, which the game may remove.
  if (search.status !== "searching") search.options = NO_OPTIONS;
  return used;
}
