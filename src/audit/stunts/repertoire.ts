// The stunts that a bot tries from one place at one target: each button of each feature, and the walls and things near.

import { addScaled, distance, flatDistance, lerpVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import { cos, findZipLine, sin, type Vec3 } from "../../index.ts";
import { fromUpright, toUpright } from "../../npc/upright/frame.ts";
import { findNearestOnCable } from "../../world/volumes/zip-lines.ts";
import { attempt, type Result } from "../bots/attempt.ts";
import type { Bot } from "../bots/bot.ts";
import { listButtons } from "../bots/features.ts";
import { type Leg, legTo } from "../bots/move.ts";
import { castRay } from "../bots/upright.ts";
import { raise, thin, towards } from "../points.ts";
import type { Stunt } from "./perform.ts";

export interface StuntTask {
  from: Vec3;
  target: Vec3;
  /** A cable or a wind that may help. */
  via?: Vec3;
}

/** Plays a stunt. `start` is a place to walk to first. */
type Try = (stunt: Stunt, jump?: Leg["jump"], start?: Vec3) => void;

/** Metres. */
const RUN_UP = 1.5;
const AIM_RANGE = 40;
const AIM_SPACING = 3;
const WALL_RANGE = 6;
const MAX_AIMS = 5;
/** Radians, up from the level and to each side, at which it looks for something to aim at. */
const PITCHES = Array.from({ length: 44 }, (_, i) => ((i + 1) * Math.PI) / 90);
const YAWS = [0, 0.1, -0.1, 0.25, -0.25, 0.5, -0.5];
/** Metres into a wall for each metre along it. */
const LEAN = 0.3;
/** Seconds for which a feature's second button is held, and after which a wall is left. */
const EXTRA_TIMES = [0.4, 1, Infinity];
const LEAP_TIMES = [0.6, 1.1, Infinity];

/** The level direction from one point to another, turned by `yaw` radians. */
function findBearing(from: Vec3, to: Vec3, yaw = 0): Vec3 {
  const { x, z } = subtractVec3(vec3(), towards(from, to, 1), from);
  const ahead = x === 0 && z === 0 ? 1 : x;
  return vec3(ahead * cos(yaw) + z * sin(yaw), 0, z * cos(yaw) - ahead * sin(yaw));
}

/** Points overhead on the way to the target, some way apart. Those nearest to over the middle of the way come first. */
function findAims({ world, settings }: Bot, { from, target }: StuntTask): Vec3[] {
  const head = raise(from, settings.height - settings.radius);
  const options = { maxDistance: AIM_RANGE, layers: settings.collidesWith };
  const hits = YAWS.flatMap((yaw) =>
    PITCHES.flatMap((pitch) => {
      const way = addScaled(vec3(), vec3(0, sin(pitch), 0), findBearing(from, target, yaw), cos(pitch));
      return castRay(world, head, way, options)?.point ?? [];
    }),
  );
  const middle = lerpVec3(vec3(), from, target, 0.6);
  const cost = (point: Vec3): number => flatDistance(point, middle) + Math.max(0, target.y + settings.height - point.y);
  const sorted = hits.sort((a, b) => cost(a) - cost(b)).map((position) => ({ position }));
  return thin(sorted, AIM_SPACING)
    .slice(0, MAX_AIMS)
    .map(({ position }) => position);
}

/** The upright wall that a level ray meets at the height of a jumping body. */
function findWall({ world, settings, jumpHeight }: Bot, feet: Vec3, way: Vec3): { point: Vec3; normal: Vec3 } | null {
  const options = { maxDistance: WALL_RANGE, layers: settings.collidesWith };
  const hit = castRay(world, raise(feet, jumpHeight + settings.height / 2), way, options);
  return hit && Math.abs(hit.normal.y) < 0.5 ? hit : null;
}

/** Runs along each wall that is beside the way. */
function tryWallsBeside(bot: Bot, { from, target }: StuntTask, play: Try): void {
  const middle = lerpVec3(vec3(), from, target, 0.5);
  for (const yaw of [Math.PI / 2, -Math.PI / 2]) {
    const side = findBearing(from, target, yaw);
    const wall = findWall(bot, vec3(middle.x, from.y, middle.z), side);
    if (!wall) continue;
    const { normal, point } = wall;
    const sense = Math.sign((target.x - from.x) * normal.z - (target.z - from.z) * normal.x);
    const along = vec3(sense * normal.z, 0, -sense * normal.x);
    const gap = (from.x - point.x) * normal.x + (from.z - point.z) * normal.z - 2 * bot.settings.radius;
    const start = addScaled(vec3(), addScaled(vec3(), from, normal, -gap), along, -RUN_UP);
    const heading = addScaled(along, along, normal, -LEAN);
    play({ heading }, "brink", start);
    for (const leapAfter of LEAP_TIMES) play({ heading, leapAfter }, "brink", start);
  }
}

/** Jumps at each wall round about, and off it. */
function tryRebounds(bot: Bot, { from, target }: StuntTask, play: Try): void {
  const walls = [0, 1, 2, 3].flatMap(
    (turn) => findWall(bot, from, findBearing(from, target, (turn * Math.PI) / 2)) ?? [],
  );
  for (const { position } of thin(
    walls.map(({ normal }) => ({ position: normal })),
    0.5,
  )) {
    play({ heading: vec3(-position.x, 0, -position.z), rebounds: true }, "brink");
  }
}

/** Whether the aim matters is found by trying: if it does not, an aim at the ground gives the same trail. */
function tryButton(bot: Bot, task: StuntTask, aims: Vec3[], [button, ...others]: string[], play: Try): void {
  const { from, target, via } = task;
  const buttons = [button];
  const ground = raise(from, -AIM_RANGE);
  play({ buttons, aim: ground, cue: "run" }, "brink", towards(from, target, -RUN_UP));
  play({ buttons, aim: ground, via }, "late");
  play({ buttons, aim: ground, via }, "start");
  const unaimed = [...bot.trail];
  const extras = others.flatMap((other) => EXTRA_TIMES.map((seconds) => ({ button: other, seconds })));
  for (const aim of aims) {
    play({ buttons, aim, via }, "start");
    if (aim === aims[0] && bot.trail.every((value, i) => value === unaimed[i])) return;
    play({ buttons, aim }, "brink");
    play({ buttons, aim, leapAfter: Infinity }, "brink");
    for (const extra of extras) play({ buttons, aim, extra, leapAfter: Infinity }, "start");
  }
}

export function tryStunts(bot: Bot, result: Result, task: StuntTask): void {
  const { from, target, via } = task;
  const play: Try = (stunt, jump, start) => {
    const approach = start ? [legTo(bot, from, start, { gait: "stop" })] : [];
    const leg = legTo(bot, start ?? from, stunt.via ?? target, { buttons: ["sprint"] });
    attempt(bot, result, { from, legs: [...approach, { ...leg, target, jump, stunt }] });
  };
  const backOff = towards(from, target, -RUN_UP);
  play({}, "brink");
  play({}, "start", backOff);
  play({}, "brink", backOff);
  if (via) play({ heading: findBearing(from, via), leapAfter: Infinity }, "start");
  tryWallsBeside(bot, task, play);
  tryRebounds(bot, task, play);

  // Holding `passBy` only keeps a move from starting.
  const groups = bot.stunts
    .map((stunt) => listButtons(stunt).filter((button) => button !== "passBy"))
    .filter(({ length }) => length > 0);
  const aims = groups.length > 0 ? findAims(bot, task) : [];
  for (const group of groups) {
    for (const button of group) tryButton(bot, task, aims, [...new Set([button, ...group])], play);
  }
  // One move may carry on from where another ends.
  if (groups.length > 1) play({ buttons: groups.map(([first]) => first), via, aim: raise(from, -AIM_RANGE) }, "late");
}

/** Jumps at a cable that is overhead, and rides it each way. */
export function tryCable(bot: Bot, result: Result, from: Vec3): void {
  const { world, settings, jumpHeight } = bot;
  const head = fromUpright(world, raise(from, settings.height));
  const line = findZipLine(world, head, jumpHeight + bot.spacing);
  if (!line) return;
  const catchAt = toUpright(world, findNearestOnCable(vec3(), line, head));
  for (const end of [line.from, line.to].map((it) => toUpright(world, it))) {
    if (distance(end, catchAt) === 0) continue;
    const target = towards(catchAt, end, 2 * bot.spacing);
    attempt(bot, result, { from, legs: [legTo(bot, from, target, { jump: "start" })] });
  }
}
