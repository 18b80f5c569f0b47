// Tells what keeps a player from getting from one part of a level to another, where the two come closest.

import { distance, flatDistance, subtractVec3, vec3 } from "../../base/vector.ts";
import type { CastHit, Vec3 } from "../../index.ts";
import { canSee } from "../bots/aim.ts";
import { type Bot, lookDown } from "../bots/bot.ts";
import { castRay } from "../bots/upright.ts";
import type { Explanation } from "../findings/finding.ts";
import { measureGap } from "../findings/near-misses.ts";
import { createSquares, findCentral, findNearest, listNear, type Placed, raise, type Squares } from "../points.ts";
import { formatMetres } from "./measures.ts";
import { nameContact } from "./names.ts";

export type Barrier = Omit<Explanation, "size">;

type Crossing = readonly [from: Vec3, to: Vec3];

/** Metres within which the other side is looked for, the nearest first. */
const RANGES = [4, 16, 48];
const INDEX_SIZE = 8;
/** How many of the shortest crossings are looked along. */
const MAX_CROSSINGS = 32;
const GAP_LOOKS = 100;

export function indexPoints(points: readonly Placed[]): Squares<Placed> {
  return createSquares(INDEX_SIZE, points);
}

/** Each goes from one of `points` to the nearest of `others`. The shortest come first. */
function listCrossings(points: readonly Placed[], others: Squares<Placed>): Crossing[] {
  const join = ({ position }: Placed, near: Placed[]): Crossing[] =>
    near.length > 0 ? [[position, findNearest(near, position).position]] : [];
  for (const range of RANGES) {
    const crossings = points.flatMap((point) => join(point, listNear(others, point.position, range, range)));
    if (crossings.length > 0) return crossings.sort((a, b) => distance(...a) - distance(...b)).slice(0, MAX_CROSSINGS);
  }
  return join(findCentral(points), [...others.lists.values()].flat());
}

/** What a line between two bodies meets, at `height` metres above their feet. */
function findBetween({ world, settings }: Bot, [from, to]: Crossing, height: number): CastHit | null {
  const options = { maxDistance: distance(from, to), layers: settings.collidesWith };
  return options.maxDistance > 0 ? castRay(world, raise(from, height), subtractVec3(vec3(), to, from), options) : null;
}

/** `goal` is what lies at the end of the crossings, as the subject of a sentence. */
function explainCrossings(bot: Bot, crossings: readonly Crossing[], goal: string): Barrier {
  const { radius, height, stepHeight } = bot.settings;
  if (crossings.length === 0) {
    return {
      reason: "noFloor",
      cause: "There is no other floor to stand on.",
      remedy: "Add a floor, or move the spawn.",
    };
  }
  const open = crossings.find((it) => !findBetween(bot, it, radius) || canSee(bot, ...it));
  const crossing = open ?? crossings[0];
  const [from, to] = crossing;
  const sides = { from, to };
  const rise = to.y - from.y;
  if (rise > Math.max(bot.jumpHeight, stepHeight)) {
    const cause = `${goal} is ${formatMetres(rise)} above the nearest place to stand, and a jump rises ${formatMetres(bot.jumpHeight)}.`;
    return { reason: "height", cause, remedy: "Add stairs, a ramp, a ladder or something to jump up on.", sides };
  }
  const wall = open ? null : findBetween(bot, crossing, height / 2);
  if (wall) {
    const name = nameContact(wall);
    const isFloor = Math.abs(wall.normal.y) > Math.SQRT1_2;
    const cause = `${goal} is ${isFloor ? "under a floor" : "behind a wall"}${name ? ` (${name})` : ""}, with no way through.`;
    const remedy = `Make an opening more than ${formatMetres(2 * radius)} wide${isFloor ? "" : ` and ${formatMetres(height)} high`}.`;
    return { reason: "wall", cause, remedy, sides };
  }
  const gap = measureGap(bot, from, to, Math.max(flatDistance(from, to), radius) / GAP_LOOKS).size;
  if (gap > 2 * radius || !lookDown(bot, to, height)) {
    const cause = `${goal} is across a gap of ${formatMetres(gap)}, and a running jump carries about ${formatMetres(bot.jumpLength)} in the open.`;
    return { reason: "gap", cause, remedy: "Bridge the gap, narrow it, or clear the way for a jump.", sides };
  }
  const cause = `${goal} is in sight, but the way there is too narrow, too low or too steep.`;
  const room = `${formatMetres(2 * radius)} wide and ${formatMetres(height)} high`;
  return {
    reason: "tight",
    cause,
    remedy: `Make the way more than ${room}, and no steeper than ${bot.settings.maxSlopeDegrees}°.`,
    sides,
  };
}

/** Why none of `goal` can be got to from what was reached. `noun` is what the goal is. */
export function explainWayIn(bot: Bot, reached: Squares<Placed>, goal: readonly Placed[], noun: string): Barrier {
  const crossings = listCrossings(goal, reached).map(([to, from]): Crossing => [from, to]);
  return explainCrossings(bot, crossings, `The ${noun}`);
}

export function explainWayOut(bot: Bot, inside: readonly Placed[], outside: readonly Placed[]): Barrier {
  return explainCrossings(bot, listCrossings(inside, indexPoints(outside)), "The floor outside");
}
