// Tells what keeps a player from getting from one part of a level to another, where the two come closest.

import { distance, flatDistance, lerpVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Box, CastHit, Vec3 } from "../../index.ts";
import { canSee } from "../bots/aim.ts";
import { type Bot, lookDown } from "../bots/bot.ts";
import { lengthensJumps } from "../bots/features.ts";
import { castRay } from "../bots/upright.ts";
import type { Explanation } from "../findings/finding.ts";
import { measureGap } from "../findings/near-misses.ts";
import { boxRound, createSquares, findNearest, isInBox, type Placed, raise } from "../points.ts";
import { findLeastWidth, findSupport, measureFree, measureHeadroom, WAYS } from "./gauges.ts";
import { formatMetres } from "./measures.ts";
import { nameContact } from "./names.ts";
import { measureClimb } from "./reach.ts";

export type Barrier = Omit<Explanation, "size">;

type Crossing = readonly [from: Vec3, to: Vec3];

/** Points in groups that lie close together, so that a search for the nearest can pass most of them by. */
type Groups = readonly { box: Box; points: Placed[] }[];

/** Metres. */
const GROUP_SIZE = 16;
/** How many of the shortest crossings are looked along. */
const MAX_CROSSINGS = 32;
/** How many points of a crossing are looked at. */
const LOOKS = 100;

export function groupPoints(all: readonly Placed[]): Groups {
  return Array.from(createSquares(GROUP_SIZE, all).lists.values(), (points) => ({ box: boxRound(points), points }));
}

/** Each goes from one of `points` to the nearest of `others`. The shortest come first. */
function listCrossings(points: readonly Placed[], others: Groups): Crossing[] {
  if (others.length === 0) return [];
  // What was nearest to the point before is seldom far from the best.
  let nearest = others[0].points[0];
  const crossings = points.map(({ position }): Crossing => {
    let least = distance(position, nearest.position);
    for (const { box, points: group } of others) {
      if (!isInBox(box, position, least)) continue;
      nearest = findNearest([nearest, findNearest(group, position)], position);
      least = distance(position, nearest.position);
    }
    return [position, nearest.position];
  });
  return crossings.sort((a, b) => distance(...a) - distance(...b)).slice(0, MAX_CROSSINGS);
}

/** What a line between two bodies meets, at `height` metres above their feet. */
function findBetween({ world, settings }: Bot, [from, to]: Crossing, height: number): CastHit | null {
  const options = { maxDistance: distance(from, to), layers: settings.collidesWith };
  return options.maxDistance > 0 ? castRay(world, raise(from, height), subtractVec3(vec3(), to, from), options) : null;
}

/** Such as "a wall (Keep)". */
function nameObstacle(hit: CastHit): string {
  const name = nameContact(hit);
  return `${isFloor(hit) ? "a floor" : "a wall"}${name ? ` (${name})` : ""}`;
}

function isFloor({ normal }: CastHit): boolean {
  return Math.abs(normal.y) > Math.SQRT1_2;
}

function describeOpening({ settings: { radius, height } }: Bot, hit: CastHit): string {
  return `an opening more than ${formatMetres(2 * radius)} wide${isFloor(hit) ? "" : ` and ${formatMetres(height)} high`}`;
}

/** What would still be in the way of a ladder that went straight up from the start of a crossing. */
function findOverhead(bot: Bot, [from, to]: Crossing): CastHit | null {
  const top = vec3(from.x, to.y, from.z);
  const waist = bot.settings.height / 2;
  return findBetween(bot, [from, top], waist) ?? findBetween(bot, [top, to], waist);
}

function explainHeight(bot: Bot, crossings: readonly Crossing[], rise: number): Barrier {
  const climb = measureClimb(bot);
  const limit = `${climb > bot.jumpHeight ? "the character gets up about" : "a jump rises"} ${formatMetres(climb)}`;
  const cause = `${formatMetres(rise)} above the nearest place to stand, and ${limit}.`;
  const remedy = "Add stairs, a ramp, a ladder or something to jump up on";
  const cover = crossings.every((it) => findOverhead(bot, it)) && findOverhead(bot, crossings[0]);
  if (!cover) return { reason: "height", cause, remedy: `${remedy}.` };
  return {
    reason: "height",
    cause: `${cause} There is also ${nameObstacle(cover)} in between.`,
    remedy: `${remedy}, and make ${describeOpening(bot, cover)}.`,
  };
}

function explainGap(bot: Bot, gap: number): Barrier {
  const goesFurther = gap <= bot.jumpLength || bot.character.features.some(lengthensJumps);
  const limit = goesFurther
    ? "which no jump or move crossed"
    : `and a running jump carries about ${formatMetres(bot.jumpLength)} in the open`;
  const cause = `across a gap of ${formatMetres(gap)}, ${limit}.`;
  return { reason: "gap", cause, remedy: "Bridge the gap, narrow it, or clear the way for a jump." };
}

/** Finds where the floor of a crossing is too narrow, low or steep. */
function explainSqueeze(bot: Bot, [from, to]: Crossing): Barrier {
  const { radius, height, maxSlopeDegrees } = bot.settings;
  let [width, headroom, slope] = [Infinity, Infinity, 0];
  for (let i = 0; i <= LOOKS; i++) {
    const floor = lookDown(bot, lerpVec3(vec3(), from, to, i / LOOKS), height);
    if (!floor) continue;
    const knee = raise(floor.point, radius);
    width = Math.min(width, findLeastWidth(WAYS.map((way) => measureFree(bot, knee, way, 2 * radius))));
    headroom = Math.min(headroom, measureHeadroom(bot, floor.point));
    slope = Math.max(slope, Math.round((180 * Math.acos(Math.min(1, floor.normal.y))) / Math.PI));
  }
  const faults = [
    ...(width <= 2 * radius ? [`only ${formatMetres(width)} wide`] : []),
    ...(headroom < bot.leastHeight ? [`only ${formatMetres(headroom)} high`] : []),
    ...(slope > maxSlopeDegrees ? [`as steep as ${slope}°`] : []),
  ];
  const room = `${formatMetres(2 * radius)} wide and ${formatMetres(height)} high`;
  return {
    reason: "tight",
    cause: `in sight, but the way there is ${faults.join(" and ") || "too narrow, too low or too steep"}.`,
    remedy: `Make the way more than ${room}, and no steeper than ${maxSlopeDegrees}°.`,
  };
}

/** Its cause follows "The floor is". `isOpen` is whether a line at the knees meets nothing. */
function judgeCrossing(bot: Bot, crossing: Crossing, all: readonly Crossing[], isOpen: boolean): Barrier {
  const { radius, height } = bot.settings;
  const [from, to] = crossing;
  const rise = findSupport(bot, to).y - findSupport(bot, from).y;
  if (rise > measureClimb(bot)) return explainHeight(bot, all, rise);
  const gap = measureGap(bot, from, to, Math.max(flatDistance(from, to), radius) / LOOKS).size;
  const isAcross = gap > 2 * radius || !lookDown(bot, to, height);
  // A gap's own edge may hide the far side from the waist, but not from the top of a jump.
  const wall = isOpen || (isAcross && canSee(bot, from, to)) ? null : findBetween(bot, crossing, height / 2);
  if (!wall) return isAcross ? explainGap(bot, gap) : explainSqueeze(bot, crossing);
  const cause = `${isFloor(wall) ? "under" : "behind"} ${nameObstacle(wall)}, with no way through.`;
  return { reason: "wall", cause, remedy: `Make ${describeOpening(bot, wall)}.` };
}

/** `goal` is what lies at the end of the crossings, as the subject of a sentence. */
function explainCrossings(bot: Bot, crossings: readonly Crossing[], goal: string): Barrier {
  if (crossings.length === 0) {
    return {
      reason: "noFloor",
      cause: "There is no other floor to stand on.",
      remedy: "Add a floor, or move the spawn.",
    };
  }
  const open = crossings.find((it) => !findBetween(bot, it, bot.settings.radius));
  const [from, to] = open ?? crossings.find((it) => canSee(bot, ...it)) ?? crossings[0];
  const barrier = judgeCrossing(bot, [from, to], crossings, !!open);
  return { ...barrier, cause: `${goal} is ${barrier.cause}`, sides: { from, to } };
}

/** Why none of `goal` can be got to from what was reached. `noun` is what the goal is. */
export function explainWayIn(bot: Bot, reached: Groups, goal: readonly Placed[], noun: string): Barrier {
  const crossings = listCrossings(goal, reached).map(([to, from]): Crossing => [from, to]);
  return explainCrossings(bot, crossings, `The ${noun}`);
}

export function explainWayOut(bot: Bot, inside: readonly Placed[], outside: readonly Placed[]): Barrier {
  return explainCrossings(bot, listCrossings(inside, groupPoints(outside)), "The floor outside");
}
