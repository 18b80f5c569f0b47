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
/** On the ledges of a large level, safe drops are tried from one place in so many. */
const DROP_STRIDE = 8;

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
function tryHeading(bot: Bot, result: Result, from: Vec3, [x, z]: Heading, isLarge: boolean): boolean {
  const target = snapToSquare(from, bot.spacing, x, z);
  const move = { from, legs: [legTo(bot, from, target)] };
  const walk = attempt(bot, result, move);
  if (!walk.flew) checkCell(bot, result, move);
  const opening = (walk.flew || walk.metEdge) && findOpening(bot, from);
  const ahead = vec3(from.x + x, from.y, from.z + z);
  // A walk that has dropped to a floor has shown what creeping or running off would.
  const hasDropped = isLarge && walk.end === "stood" && walk.position.y < from.y - bot.settings.stepHeight;
  if (opening && !hasDropped) tryEdge(bot, result, from, ahead, opening);
  if (opening && !(hasDropped && x !== 0 && z !== 0)) {
    attempt(bot, result, { from, legs: [legAlong(bot, from, ahead, { jump: "late", buttons: ["sprint"] })] });
  }
  if (walk.metWall) tryWall(bot, result, from, ahead, x === 0 || z === 0);
  return !opening && !walk.metWall;
}

export interface Expansion {
  from: Vec3;
  place: number;
  /** On a patch, the only ways to try. */
  headings?: readonly Heading[];
  /** Whether the level is so large that moves are spared. */
  isLarge?: boolean;
}

export function expand(bot: Bot, result: Result, { from, place, headings, isLarge = false }: Expansion): void {
  const skipsDrops = isLarge && !headings && place % DROP_STRIDE !== 0;
  const tryWay = (heading: Heading): boolean =>
    !(skipsDrops && isSafeDrop(bot, from, heading)) && tryHeading(bot, result, from, heading, isLarge);
  const isPlain = (headings ?? STRAIGHT).map(tryWay);
  for (const [i, heading] of headings ? [] : DIAGONAL.entries()) {
    if (!isPlain[i] || !isPlain[(i + 1) % STRAIGHT.length]) tryWay(heading);
  }
  ride(bot, result, from, place);
  if (bot.stunts.length > 0) tryCable(bot, result, from);
}
