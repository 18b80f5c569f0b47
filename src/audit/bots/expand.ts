// The systematic moves from one standing place. Open floor costs four short walks; walls and edges get more.

import { flatDistance, vec3 } from "../../base/vector.ts";
import { listHits, type Vec3 } from "../../index.ts";
import { toUpright } from "../../npc/upright/frame.ts";
import { measureObstacle } from "../findings/near-misses.ts";
import { checkCell } from "../findings/rooms.ts";
import { DIAGONAL, type Heading, STRAIGHT } from "../patches/patch.ts";
import { isSafeDrop } from "../patches/probes.ts";
import { snapToSquare } from "../points.ts";
import { tryCable } from "../stunts/repertoire.ts";
import { attempt, type Result } from "./attempt.ts";
import { type Bot, lookDown } from "./bot.ts";
import { type Leg, legAlong, legTo, trailPoint } from "./move.ts";
import { ride } from "./roam.ts";
import { getFeet } from "./upright.ts";

const CREEP_PACE = 0.25;
const SINK_SECONDS = 1;

/** The middle of the part of the last move's trail that had no floor under it. */
function findOpening(bot: Bot, from: Vec3): Vec3 | undefined {
  const open: Vec3[] = [];
  for (let i = 0; i < bot.trail.length / 3; i++) {
    const point = trailPoint(bot, i);
    if (point.y < from.y - bot.settings.height) break;
    if (!lookDown(bot, point, bot.settings.stepHeight + bot.settings.radius)) open.push(point);
  }
  return open[open.length >> 1];
}

/** A running body skims over a hole that a slow one drops through. */
function tryEdge(bot: Bot, result: Result, from: Vec3, target: Vec3, opening: Vec3): void {
  const creep = legTo(bot, from, opening, { gait: "stop", pace: CREEP_PACE });
  const sink: Leg = { gait: "sink", target, seconds: SINK_SECONDS, pace: CREEP_PACE };
  attempt(bot, result, { from, legs: [creep, sink] });
  attempt(bot, result, { from, legs: [legAlong(bot, from, target)] });
  attempt(bot, result, { from, legs: [legAlong(bot, from, target, { jump: "late", buttons: ["sprint"] })] });
}

/** A point straight into whatever the bot is pressed against. */
function findFacing(bot: Bot): Vec3 | null {
  const { world, character } = bot;
  const position = getFeet(bot);
  const point = vec3(position.x, position.y, position.z);
  for (const hit of listHits(world, character)) {
    const normal = toUpright(world, hit.normal);
    point.x -= normal.x;
    point.z -= normal.z;
  }
  return flatDistance(point, position) > 0 ? point : null;
}

/** Pushing along a wall finds the gaps in it, and jumping at it finds its top. */
function tryWall(bot: Bot, result: Result, from: Vec3, target: Vec3, isStraight: boolean): void {
  const { position, end } = attempt(bot, result, { from, legs: [legAlong(bot, from, target)] });
  const facing = isStraight && end === "stood" && findFacing(bot);
  if (facing) measureObstacle(bot, result, position, facing);
  if (isStraight) attempt(bot, result, { from, legs: [legAlong(bot, from, target, { jump: "wall" })] });
  if (bot.character.buttons.includes("crouch")) {
    attempt(bot, result, { from, legs: [legAlong(bot, from, target, { buttons: ["crouch"] })] });
  }
}

/** Walks to the middle of a neighbouring square. Returns whether that was all there was to do. */
function tryHeading(bot: Bot, result: Result, from: Vec3, [x, z]: Heading, triesEdge: boolean): boolean {
  const target = snapToSquare(from, bot.spacing, x, z);
  const move = { from, legs: [legTo(bot, from, target)] };
  const walk = attempt(bot, result, move);
  if (!walk.flew) checkCell(bot, result, move);
  const opening = (walk.flew || walk.metEdge) && findOpening(bot, from);
  const ahead = vec3(from.x + x, from.y, from.z + z);
  if (opening && triesEdge) tryEdge(bot, result, from, ahead, opening);
  if (walk.metWall) tryWall(bot, result, from, ahead, x === 0 || z === 0);
  return !opening && !walk.metWall;
}

export interface Expansion {
  from: Vec3;
  place: number;
  /** On a patch, the ways that lead off it. Its edges have been looked over all along, and need no slanting tries. */
  headings?: readonly Heading[];
  /** Whether safe drops are left to other places, as along a ledge in a large level. */
  skipsDrops?: boolean;
}

export function expand(bot: Bot, result: Result, { from, place, headings, skipsDrops }: Expansion): void {
  const tryWay = (heading: Heading, triesEdge: boolean): boolean =>
    !(skipsDrops && isSafeDrop(bot, from, heading)) && tryHeading(bot, result, from, heading, triesEdge);
  const isPlain = STRAIGHT.map(([x, z]) => headings?.every((it) => it[0] !== x || it[1] !== z) || tryWay([x, z], true));
  for (const [i, heading] of DIAGONAL.entries()) {
    if (!isPlain[i] || !isPlain[(i + 1) % STRAIGHT.length]) tryWay(heading, !headings);
  }
  ride(bot, result, from, place);
  if (bot.stunts.length > 0) tryCable(bot, result, from);
}
