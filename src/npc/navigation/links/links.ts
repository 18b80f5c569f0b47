// Looks along the mesh's outline for places that a jump or a drop would join, and keeps the moves that work.
import {
  type Box,
  distance,
  emptyBox,
  flatDistance,
  growBox,
  lerpVec3,
  padBox,
  readVec3,
  type Vec3,
  vec3,
} from "../../../base/vector.ts";
import type { Scratch } from "../bake/level/scratch.ts";
import type { Profile } from "../bake/profile.ts";
import { GLANCE_COST, type Work } from "../bake/work.ts";
import { findPolygons, placeInside } from "../locate.ts";
import { type NavigationLink, type NavMesh, type Polygon, side, type Tile, tileKey } from "../mesh.ts";
import { settleOnFloor } from "../navigation.ts";
import { readCost } from "../paths/frontier.ts";
import { hasWayOver } from "./clearance.ts";
import { flood } from "./flood.ts";
import { findLadderLinks } from "./ladders.ts";
import { findCableLinks, findMoveLimits, type Leaps, listLeaps } from "./offers.ts";
import { findStance } from "./prove.ts";
import { createThrift } from "./thrift.ts";
import { beginTrials, endTrials, runTrial, type Trials } from "./trials.ts";

export interface LinkSite {
  readonly mesh: NavMesh;
  readonly scratch: Scratch;
  readonly profile: Profile;
  /** For a rebuild: the boxes of what has changed. */
  readonly changes?: readonly Box[];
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
function listCandidates({ mesh, profile }: LinkSite, leaps: Leaps, from: Spot, outward: Vec3): Candidate[] {
  const { radius, height } = profile.settings;
  const { point } = from;
  const range = leaps.findRange(point, outward);
  const far = vec3(point.x + outward.x * range, point.y, point.z + outward.z * range);
  const box = emptyBox();
  growBox(box, point);
  growBox(box, far);
  padBox(box, box, height);
  box.min.y = point.y - profile.maxDrop;
  box.max.y = point.y + leaps.findRise(from.polygon) + radius / 2;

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
    if (!leaps.mayJoin(point, to.point)) continue;
    if (!isFlooded) {
      flood(mesh, from.polygon, point, MAX_DETOUR * height + range);
      isFlooded = true;
    }
    if (measureWalk(mesh, to) < span + MAX_DETOUR * height) continue;
    candidates.push({ from, to, rank: 2 * span - ahead + Math.abs(rise) / 4 });
  }
  return candidates;
}

function* addOutlineCandidates(candidates: Candidate[], site: LinkSite, leaps: Leaps, polygon: Polygon): Work {
  const { radius, height } = site.profile.settings;
  for (let at = 0; at < polygon.walls.length; at += 2) {
    const a = polygon.walls[at];
    const b = polygon.walls[at + 1];
    const length = flatDistance(a, b);
    const outward = vec3((b.z - a.z) / length, 0, (a.x - b.x) / length);
    const samples = Math.ceil(length / (SAMPLE_SPACING * height));
    for (let i = 0; i < samples; i++) {
      const from = placeSpot(polygon, lerpVec3(vec3(), a, b, (i + 0.5) / samples), INSET * radius);
      candidates.push(...listCandidates(site, leaps, from, outward));
      yield GLANCE_COST;
    }
  }
}

function* tryCandidate(
  scratch: Scratch,
  leaps: Leaps,
  { from, to }: Candidate,
  isLow: boolean,
): Work<NavigationLink | null> {
  const start = findStance(scratch, settleOnFloor({ ...from.point }, scratch));
  const end = start && findStance(scratch, settleOnFloor({ ...to.point }, scratch));
  return start && end && (yield* leaps.prove(scratch, start, end, isLow));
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

/** Metres, in plan, beyond which nothing on the mesh makes a difference to the links that start at a point. */
export function findLinkInfluence(scratch: Scratch, { maxDrop }: Profile): number {
  const { height, radius } = scratch.body.settings;
  return findMoveLimits(scratch, maxDrop).range + MAX_DETOUR * height + 2 * radius;
}

function* addLeaps(found: Found[], site: LinkSite, leaps: Leaps, tile: Tile, trials: Trials): Work {
  const { mesh, scratch, profile } = site;
  const { height } = profile.settings;
  const candidates: Candidate[] = [];
  for (const polygon of mesh.byTile.get(tileKey(tile.x, tile.z)) ?? [])
    yield* addOutlineCandidates(candidates, site, leaps, polygon);
  const tries = new Map<number, number>();
  const thrift = leaps.isPlain ? null : createThrift(height);
  for (const candidate of candidates.sort((a, b) => a.rank - b.rank)) {
    const { from, to } = candidate;
    const pair = from.polygon.id * mesh.polygons.length + to.polygon.id;
    const tried = tries.get(pair) ?? 0;
    if (tried >= MAX_TRIES || thrift?.skips(from.point, to.point)) continue;
    if (found.some((it) => isServed(candidate, it, MAX_DETOUR * height))) {
      thrift?.note(from.point, to.point, true);
      continue;
    }
    yield GLANCE_COST;
    const top = Math.max(from.point.y, to.point.y);
    const highest = Math.max(top + 0.9 * height, from.point.y + leaps.findRise(from.polygon));
    const isLow = hasWayOver(scratch, from.point, to.point, top + height / 2);
    if (!isLow && !hasWayOver(scratch, from.point, to.point, highest)) continue;
    tries.set(pair, tried + 1);
    // A pair is tried by a jump and then by moves, and the two trials need different names.
    const points = leaps.isPlain ? [from.point, to.point] : [from.point, to.point, to.point];
    const link = yield* runTrial(trials, points, tryCandidate(scratch, leaps, candidate, isLow));
    thrift?.note(from.point, to.point, link !== null);
    if (link) found.push({ link, nearStart: measureAround(site, from), nearEnd: measureAround(site, to) });
  }
}

/** Gives a tile the links that start in it. The mesh must have none yet. */
export function* findLinks(site: LinkSite, tile: Tile): Work {
  const trials = beginTrials(tile, site.changes, site.profile.settings.height);
  const found: Found[] = [];
  for (const leaps of listLeaps(site)) yield* addLeaps(found, site, leaps, tile, trials);
  yield* findLadderLinks(site, tile, trials);
  yield* findCableLinks(site, tile, trials);
  endTrials(trials, tile);
}
