// Tries the moves that features offer, between places that no jump joins and along cables.

import { compareIds } from "../../../base/keys.ts";
import { UP } from "../../../base/up.ts";
import { boxesTouch, distance, flatDistance, lerpVec3, normalizeVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { castRay } from "../../../world/queries/first.ts";
import { listZipLines } from "../../../world/volumes/zip-lines.ts";
import type { Scratch } from "../bake/level/scratch.ts";
import type { Work } from "../bake/work.ts";
import { locate, placeInside } from "../locate.ts";
import type { NavigationLink, Polygon, Tile } from "../mesh.ts";
import { settleOnFloor } from "../navigation.ts";
import { FLOAT_DEPTH, swimsAt } from "../water.ts";
import type { LinkSite } from "./links.ts";
import { listMoves, type Move, readReach } from "./moves.ts";
import { describeEnds, findFlightTime, findGravity, findLinkRange, findMaxRise, findMove } from "./plans.ts";
import { findStance, proveInSteps } from "./prove.ts";
import { runTrial, type Trials } from "./trials.ts";

/** One way to get from the mesh's outline to somewhere else. */
export interface Leaps {
  /** Whether it needs no move. */
  readonly isPlain: boolean;
  /** The most metres that it spans, in plan, from a point in a level direction. */
  findRange(from: Vec3, outward: Vec3): number;
  /** The most metres that it rises from a polygon. */
  findRise(from: Polygon): number;
  /** Whether it is worth a try. */
  mayJoin(start: Vec3, end: Vec3): boolean;
  prove(scratch: Scratch, start: Vec3, end: Vec3, mayWalk: boolean): Work<NavigationLink | null>;
}

/** Body heights. No move but along a cable spans more, or rises more. */
const MAX_SPAN = 16;
/** Radii that a body covers besides its flight, from the mesh to an edge and from an edge to the mesh. */
const MARGINS = 5;
/** A jump that fails within this share of its span was not stopped by the distance. */
const SHORT_SHARE = 0.5;
/** Seconds allowed for the move itself, beyond a jump and a run. */
const MOVE_SECONDS = 1;
/** A wall is looked for this share of the way along, and within so many body heights to the side. */
const WALL_SHARE = 0.3;
const WALL_RANGE = 1;
/** Body heights that the floor may be under a cable's end. */
const MAX_DISMOUNT = 4;

/** Metres, in plan, that a jump spans to a place `rise` metres higher. */
function findJumpSpan(scratch: Scratch, rise: number): number {
  const { speed, radius } = scratch.body.settings;
  return speed * findFlightTime(scratch, rise) + MARGINS * radius;
}

/** Metres, in plan, that a move may span to a place `rise` metres higher, or 0 if it cannot get so high. */
function findSpan(scratch: Scratch, move: Move, rise: number): number {
  const { settings } = scratch.body;
  const { up, across, glideRatio } = readReach(move, settings, findGravity(scratch));
  const spare = findMaxRise(scratch) + up - rise;
  if (move.offer.along === "cable" || spare < -settings.radius / 2) return 0;
  return Math.min(findJumpSpan(scratch, rise) + across + glideRatio * Math.max(spare, 0), MAX_SPAN * settings.height);
}

/** The most metres that any of the body's moves spans and rises. */
export function findMoveLimits(scratch: Scratch, maxDrop: number): { range: number; rise: number } {
  const { features, settings } = scratch.body;
  const moves = listMoves(features);
  const up = Math.max(0, ...moves.map((move) => readReach(move, settings, findGravity(scratch)).up));
  return {
    range: Math.max(findLinkRange(scratch), ...moves.map((move) => findSpan(scratch, move, -maxDrop))),
    rise: Math.min(findMaxRise(scratch) + up, MAX_SPAN * settings.height),
  };
}

/** Those of the body's moves that might join two places. */
function listMovesBetween(scratch: Scratch, start: Vec3, end: Vec3): Move[] {
  const span = flatDistance(start, end);
  const rise = end.y - start.y;
  const isShort = span < SHORT_SHARE * findJumpSpan(scratch, rise);
  return listMoves(scratch.body.features).filter((move) => {
    const { up, across, glideRatio } = readReach(move, scratch.body.settings, findGravity(scratch));
    const addsOnlyLength = up === 0 && across + glideRatio > 0;
    return !(isShort && addsOnlyLength) && span < findSpan(scratch, move, rise);
  });
}

/** The ways from the start into each wall that is beside a link. */
function listWallHeadings({ world, body }: Scratch, start: Vec3, end: Vec3): Vec3[] {
  const { height } = body.settings;
  const from = lerpVec3(vec3(), start, end, WALL_SHARE);
  from.y = start.y + height;
  return [1, -1].flatMap((hand) => {
    const aside = vec3(hand * (end.z - start.z), 0, hand * (start.x - end.x));
    const wall = castRay(world, from, aside, { maxDistance: WALL_RANGE * height })?.point;
    return wall ? normalizeVec3(vec3(), vec3(wall.x - start.x, 0, wall.z - start.z)) : [];
  });
}

function* proveMove(scratch: Scratch, { feature, offer }: Move, start: Vec3, end: Vec3): Work<NavigationLink | null> {
  const { speed, radius, height } = scratch.body.settings;
  const span = flatDistance(start, end);
  const seconds = span / speed + findFlightTime(scratch, end.y - start.y) + MOVE_SECONDS;
  const plan = { kind: offer.kind, start, end, speed, seconds, rungs: null, facing: null, needs: [feature.name] };
  const headings = offer.along === "wall" ? listWallHeadings(scratch, start, end) : [undefined];
  const isLeap = span > 2 * height && offer.along !== "cable";
  for (const heading of headings) {
    for (const runUp of isLeap ? [span / 2, 2 * radius] : [0, span / 2]) {
      const link = yield* proveInSteps(scratch, {
        ...plan,
        ...describeEnds(scratch, start, end),
        runUp,
        ...(heading && { heading }),
      });
      if (link) return link;
    }
  }
  return null;
}

/** A link between two stances by the first of the body's moves that works, or null. */
function* findOfferedMove(scratch: Scratch, start: Vec3, end: Vec3): Work<NavigationLink | null> {
  for (const move of listMovesBetween(scratch, start, end)) {
    const link = yield* proveMove(scratch, move, start, end);
    if (link) return link;
  }
  return null;
}

/** Metres, up to `range`, that can be seen over the level from anywhere within `rise` of a point, and a little more. */
function measureClearWay({ world, body }: Scratch, from: Vec3, outward: Vec3, range: number, rise: number): number {
  const { height } = body.settings;
  const eye = vec3(from.x, from.y + height / 2, from.z);
  const top = eye.y + (castRay(world, eye, UP, { maxDistance: rise + height })?.distance ?? rise + height);
  let clear = 0;
  for (; eye.y < top && clear < range; eye.y += height / 2) {
    clear = Math.max(clear, castRay(world, eye, outward, { maxDistance: range })?.distance ?? range);
  }
  return Math.min(clear + height, range);
}

/** Plain jumps come first, so that a move is used only where they fail, and whoever lacks it loses no way. */
export function listLeaps({ scratch, profile }: LinkSite): Leaps[] {
  const { height, speed } = profile.settings;
  const jumps: Leaps = {
    isPlain: true,
    findRange: () => findLinkRange(scratch),
    findRise: ({ terrain }) => findMaxRise(scratch) + (terrain === "swim" ? FLOAT_DEPTH * height : 0),
    mayJoin: (start, end) => flatDistance(start, end) <= findJumpSpan(scratch, end.y - start.y),
    prove: findMove,
  };
  if (speed === 0 || listMoves(profile.abilities).length === 0) return [jumps];
  const { range, rise } = findMoveLimits(scratch, profile.maxDrop);
  const findRange = (from: Vec3, outward: Vec3): number => measureClearWay(scratch, from, outward, range, rise);
  const mayJoin = (start: Vec3, end: Vec3): boolean =>
    !swimsAt(scratch, start) && listMovesBetween(scratch, start, end).length > 0;
  return [jumps, { isPlain: false, findRange, findRise: () => rise, mayJoin, prove: findOfferedMove }];
}

/** The first stance that is up to `down` metres under a cable, going from one end to the middle. */
function findStanceUnder({ mesh, scratch }: LinkSite, from: Vec3, to: Vec3, down: number): Vec3 | null {
  const { radius, height } = scratch.body.settings;
  const length = distance(from, to);
  const floor = vec3();
  for (let along = 2 * radius; along < length / 2; along += 2 * radius) {
    const point = lerpVec3(vec3(), from, to, along / length);
    const polygon = locate(floor, mesh, point, { across: 2 * radius, up: -height / 2, down });
    const stance = polygon && findStance(scratch, settleOnFloor(placeInside(polygon, floor, radius), scratch));
    if (stance) return stance;
  }
  return null;
}

/** Tries the cables that are mounted in a tile, from each end. */
export function* findCableLinks(site: LinkSite, tile: Tile, trials: Trials): Work {
  const { scratch, profile } = site;
  const { tileSize, settings } = profile;
  const moves = listMoves(profile.abilities).filter(({ offer }) => offer.along === "cable");
  if (moves.length === 0 || settings.speed === 0) return;
  const around = {
    min: vec3((tile.x - 1) * tileSize, -Infinity, (tile.z - 1) * tileSize),
    max: vec3((tile.x + 2) * tileSize, Infinity, (tile.z + 2) * tileSize),
  };
  const cables = listZipLines(scratch.world).filter(({ reach }) => boxesTouch(reach, around));
  for (const [from, to] of cables.sort(compareIds).flatMap((it) => [
    [it.from, it.to],
    [it.to, it.from],
  ])) {
    const start = findStanceUnder(site, from, to, 1.5 * settings.height + findMaxRise(scratch));
    if (!start || Math.floor(start.x / tileSize) !== tile.x || Math.floor(start.z / tileSize) !== tile.z) continue;
    const end = findStanceUnder(site, to, from, MAX_DISMOUNT * settings.height);
    if (!end) continue;
    for (const move of moves) {
      if (yield* runTrial(trials, [start, end, from, to], proveMove(scratch, move, start, end))) break;
    }
  }
}
