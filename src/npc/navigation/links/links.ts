// Looks along the mesh's outline for places that a jump or a drop would join, and keeps the moves that work.
import {
  type Box,
  boxesTouch,
  distance,
  emptyBox,
  flatDistance,
  growBox,
  lerpVec3,
  padBox,
  readVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../../base/vector.ts";
import { castRay } from "../../../world/queries/first.ts";
import type { Profile } from "../bake/profile.ts";
import type { Scratch } from "../bake/scratch.ts";
import { LOOK_COST, TRIAL_COST, type Work } from "../bake/work.ts";
import { findPolygons, locate, placeInside } from "../locate.ts";
import { type NavigationLink, type NavMesh, type Polygon, side, type Tile, tileKey } from "../mesh.ts";
import { settleOnFloor } from "../navigation.ts";
import { readCost } from "../paths/frontier.ts";
import { flood } from "./flood.ts";
import { findLadderLinks } from "./ladders.ts";
import { findFlightTime, findLinkRange, findMaxRise, findMove } from "./plans.ts";
import { findStance } from "./prove.ts";

export interface LinkSite {
  readonly mesh: NavMesh;
  readonly scratch: Scratch;
  readonly profile: Profile;
  /** For a rebuild: the mesh as it was, and the boxes of what has changed since. */
  readonly rebuild?: { readonly before: NavMesh; readonly changes: readonly Box[] };
}

/** A place on the mesh. */
interface Spot {
  readonly polygon: Polygon;
  readonly point: Vec3;
}

interface Candidate {
  readonly from: Spot;
  readonly to: Spot;
  /** Short, level and straight out from the edge is tried first. */
  readonly rank: number;
}

/** A proved link, with the metres on foot from each end to the polygons round it. */
interface Found {
  readonly link: NavigationLink;
  readonly nearStart: Map<Polygon, number>;
  readonly nearEnd: Map<Polygon, number>;
}

/** These are in body heights. Links are looked for this far apart along an edge. */
const SAMPLE_SPACING = 0.7;
/** A walk of up to this much more than a link's length is taken instead of the link. */
const MAX_DETOUR = 7;

/** Radii inside the mesh at which links start and end. */
const INSET = 0.45;
/** How often one pair of polygons is tried. */
const MAX_TRIES = 3;

const direction = vec3();
const entry = vec3();

function placeSpot(polygon: Polygon, point: Vec3, inset: number): Spot {
  return { polygon, point: placeInside(polygon, point, inset) };
}

/** Where the line from `a` to `b` enters a polygon, as a share of the way, or NaN if it misses. */
function findEntry({ corners }: Polygon, a: Vec3, b: Vec3): number {
  let enters = 0;
  let leaves = 1;
  for (let i = 0, last = corners.length - 1; i < corners.length; last = i++) {
    const from = side(corners[last], corners[i], a);
    const to = side(corners[last], corners[i], b);
    if (from < 0 && to < 0) return Number.NaN;
    if (from < 0) enters = Math.max(enters, from / (from - to));
    else if (to < 0) leaves = Math.min(leaves, from / (from - to));
  }
  return enters <= leaves ? enters : Number.NaN;
}

/** Metres on foot from the start of the mesh's last flood, or Infinity. */
function measureWalk({ frontier }: NavMesh, { polygon, point }: Spot): number {
  return readCost(frontier, polygon.id) + distance(readVec3(entry, frontier.places, 3 * polygon.id), point);
}

/** The places in front of a point of the outline that might be leapt to, and are a long way round on foot. */
function listCandidates({ mesh, scratch, profile }: LinkSite, from: Spot, outward: Vec3): Candidate[] {
  const { radius, height, speed } = profile.settings;
  const { point } = from;
  const range = findLinkRange(scratch);
  const far = vec3(point.x + outward.x * range, point.y, point.z + outward.z * range);
  const box = emptyBox();
  growBox(box, point);
  growBox(box, far);
  padBox(box, box, height);
  box.min.y = point.y - profile.maxDrop;
  box.max.y = point.y + findMaxRise(scratch) + radius / 2;

  const candidates: Candidate[] = [];
  let isFlooded = false;
  for (const polygon of findPolygons([], mesh, box)) {
    if (polygon === from.polygon) continue;
    const share = findEntry(polygon, point, far);
    const isAside = Number.isNaN(share);
    // A small island may lie between the lines that are tried.
    if (isAside && polygon.walls.length < 4) continue;
    const aimed = isAside ? point : lerpVec3(vec3(), point, far, Math.max(share, (5 * radius) / range));
    const to = placeSpot(polygon, aimed, 2 * INSET * radius);
    const span = flatDistance(point, to.point);
    const rise = to.point.y - point.y;
    const ahead = (to.point.x - point.x) * outward.x + (to.point.z - point.z) * outward.z;
    if (to.point.y > box.max.y || to.point.y < box.min.y || span > range || ahead < 0.5 * span) continue;
    if (span > speed * findFlightTime(scratch, rise) + 5 * radius) continue;
    if (!isFlooded) {
      flood(mesh, from.polygon, point, MAX_DETOUR * height + range);
      isFlooded = true;
    }
    if (measureWalk(mesh, to) < span + MAX_DETOUR * height) continue;
    candidates.push({ from, to, rank: 2 * span - ahead + Math.abs(rise) / 4 });
  }
  return candidates;
}

/** Whether anything has changed within `margin` metres of the line between two points, in plan. In a bake, all has. */
function isNearChange({ rebuild }: LinkSite, a: Vec3, b: Vec3, margin: number): boolean {
  if (!rebuild) return true;
  const box = emptyBox();
  growBox(box, vec3(a.x, -Infinity, a.z));
  growBox(box, vec3(b.x, Infinity, b.z));
  padBox(box, box, margin);
  return rebuild.changes.some((change) => boxesTouch(box, change));
}

function findSpot(mesh: NavMesh, near: Vec3, { settings: { radius, height } }: Profile): Spot | null {
  const point = vec3();
  const polygon = locate(point, mesh, near, { across: radius, up: height / 2, down: height / 2 });
  return polygon && { polygon, point };
}

/** Those of one spot's candidates that a rebuild must try: something has changed in the way, or they were not needed. */
function dropTried(site: LinkSite, candidates: Candidate[]): Candidate[] {
  const { rebuild, profile, scratch } = site;
  const { height } = profile.settings;
  const start = rebuild && candidates.length > 0 && findSpot(rebuild.before, candidates[0].from.point, profile);
  if (!start) return candidates;
  flood(rebuild.before, start.polygon, start.point, MAX_DETOUR * height + findLinkRange(scratch));
  return candidates.filter(({ from, to }) => {
    const end = !isNearChange(site, from.point, to.point, height) && findSpot(rebuild.before, to.point, profile);
    return !end || measureWalk(rebuild.before, end) < flatDistance(from.point, to.point) + MAX_DETOUR * height;
  });
}

function* addOutlineCandidates(candidates: Candidate[], site: LinkSite, polygon: Polygon): Work {
  const { radius, height } = site.profile.settings;
  const range = findLinkRange(site.scratch);
  for (let at = 0; at < polygon.walls.length; at += 2) {
    const a = polygon.walls[at];
    const b = polygon.walls[at + 1];
    const length = flatDistance(a, b);
    const outward = vec3((b.z - a.z) / length, 0, (a.x - b.x) / length);
    const samples = Math.ceil(length / (SAMPLE_SPACING * height));
    for (let i = 0; i < samples; i++) {
      const from = placeSpot(polygon, lerpVec3(vec3(), a, b, (i + 0.5) / samples), INSET * radius);
      if (!isNearChange(site, from.point, from.point, range)) continue;
      candidates.push(...dropTried(site, listCandidates(site, from, outward)));
    }
    yield LOOK_COST;
  }
}

function isClear({ world }: Scratch, from: Vec3, to: Vec3): boolean {
  const maxDistance = distance(from, to);
  return maxDistance === 0 || !castRay(world, from, subtractVec3(direction, to, from), { maxDistance });
}

/** Whether a thread could go up from the start to a height, across, and down to the end. Most pairs fail this. */
function hasWayOver(scratch: Scratch, { from, to }: Candidate, y: number): boolean {
  const lift = scratch.body.settings.height / 2;
  const [start, end] = [from.point, to.point];
  const overStart = vec3(start.x, y, start.z);
  const overEnd = vec3(end.x, y, end.z);
  return (
    isClear(scratch, overStart, overEnd) &&
    isClear(scratch, overEnd, vec3(end.x, end.y + lift, end.z)) &&
    isClear(scratch, overStart, vec3(start.x, start.y + lift, start.z))
  );
}

function tryCandidate(scratch: Scratch, { from, to }: Candidate, isLow: boolean): NavigationLink | null {
  const start = findStance(scratch, settleOnFloor(from.point, scratch));
  const end = start && findStance(scratch, settleOnFloor(to.point, scratch));
  return start && end && findMove(scratch, start, end, isLow);
}

function measureAround({ mesh, profile }: LinkSite, { polygon, point }: Spot): Map<Polygon, number> {
  const reached = flood(mesh, polygon, point, MAX_DETOUR * profile.settings.height);
  return new Map(reached.map((it) => [it, mesh.frontier.costs[it.id]]));
}

function isServed({ from, to }: Candidate, { link, nearStart, nearEnd }: Found, limit: number): boolean {
  const before = Math.max(nearStart.get(from.polygon) ?? Infinity, flatDistance(from.point, link.start));
  return (
    before < limit && before + Math.max(nearEnd.get(to.polygon) ?? Infinity, flatDistance(to.point, link.end)) < limit
  );
}

/** The links of a tile that a rebuild leaves as they are. */
function* keepLinks(site: LinkSite, { links }: Tile): Work<Found[]> {
  const { mesh, profile } = site;
  const kept: Found[] = [];
  for (const link of links) {
    if (link.kind === "ladder" || isNearChange(site, link.start, link.end, profile.settings.height)) continue;
    const [from, to] = [link.start, link.end].map((point) => findSpot(mesh, point, profile));
    if (from && to) kept.push({ link, nearStart: measureAround(site, from), nearEnd: measureAround(site, to) });
    yield LOOK_COST;
  }
  return kept;
}

/** The links that start in a tile. The mesh must have none yet. */
export function* findLinks(site: LinkSite, tile: Tile): Work<NavigationLink[]> {
  const { mesh, scratch, profile } = site;
  const { height } = profile.settings;
  const candidates: Candidate[] = [];
  for (const polygon of mesh.byTile.get(tileKey(tile.x, tile.z)) ?? [])
    yield* addOutlineCandidates(candidates, site, polygon);
  const found = yield* keepLinks(site, tile);
  const tries = new Map<number, number>();
  for (const candidate of candidates.sort((a, b) => a.rank - b.rank)) {
    const { from, to } = candidate;
    const pair = from.polygon.id * mesh.polygons.length + to.polygon.id;
    const tried = tries.get(pair) ?? 0;
    if (tried >= MAX_TRIES || found.some((it) => isServed(candidate, it, MAX_DETOUR * height))) continue;
    yield TRIAL_COST;
    const top = Math.max(from.point.y, to.point.y);
    const highest = Math.max(top + 0.9 * height, from.point.y + findMaxRise(scratch));
    const isLow = hasWayOver(scratch, candidate, top + height / 2);
    if (!isLow && !hasWayOver(scratch, candidate, highest)) continue;
    tries.set(pair, tried + 1);
    const link = tryCandidate(scratch, candidate, isLow);
    if (link) found.push({ link, nearStart: measureAround(site, from), nearEnd: measureAround(site, to) });
  }
  return [...found.map(({ link }) => link), ...findLadderLinks(site, tile)];
}
