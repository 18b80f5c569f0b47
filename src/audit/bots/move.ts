// A move is plain data that a bot plays from a standing start. It ends the same way on every thread, every time.

import { copyVec3, distance, flatDistance, vec3, zeroVec3 } from "../../base/vector.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import {
  type CharacterSettings,
  configureCharacter,
  getSurface,
  restoreCharacter,
  stepWorld,
  teleportCharacter,
  type Vec3,
} from "../../index.ts";
import { fromUpright, isWorldUp } from "../../npc/upright/frame.ts";
import { towards } from "../points.ts";
import { type Performance, perform, type Stunt, startPerformance } from "../stunts/perform.ts";
import type { Bot } from "./bot.ts";
import { setTick } from "./platforms.ts";
import { hasArrived, holdButtons, steer, wantsJump } from "./steer.ts";
import { getFeet, getVelocity, overlapBody } from "./upright.ts";

/** A stretch of a move. It ends on arriving, stalling, landing or running out of time. */
export interface Leg {
  /**
   * `walk` heads for the target, and `stop` slows down to end on it. `sink` edges off whatever lip holds the body up,
   * `board` heads for the nearest platform, `dive` swims down to the target, and `wait` stands still.
   */
  gait: "walk" | "stop" | "sink" | "board" | "dive" | "wait";
  target: Vec3;
  /** The most seconds on the ground. */
  seconds: number;
  /** The length of `input.move`. Default 1. */
  pace?: number;
  /** When to jump: at once, on meeting a wall, on the brink, or as late past it as the character may. */
  jump?: "start" | "wall" | "brink" | "late";
  /** The buttons of features to hold. */
  buttons?: readonly string[];
  /** What it does besides, to use a move that it does not know. */
  stunt?: Stunt;
}

export interface Move {
  from: Vec3;
  /** When it starts, which matters only among platforms. Default 0. */
  tick?: number;
  legs: Leg[];
  /** Settings that differ from the bot's own. */
  changes?: Partial<CharacterSettings>;
}

export interface Outcome {
  /** At rest on something still, out of the world, or neither. */
  end: "stood" | "fell" | "lost";
  position: Vec3;
  flew: boolean;
  metWall: boolean;
  metEdge: boolean;
  /** The ids of the triggers that it entered. */
  triggers: number[];
}

/** How far a leg has got. */
export interface Progress {
  ticks: number;
  airTicks: number;
  stalledTicks: number;
  hasJumped: boolean;
  performance: Performance;
}

const MAX_AIR_SECONDS = 6;
const MAX_CLIMB_SECONDS = 30;
const MAX_WAIT_SECONDS = 30;
const STALL_SECONDS = 0.05;
const WEDGED_SECONDS = 0.5;
const BRAKE_SECONDS = 0.2;
/** Shares of the running speed. */
const STALL_SPEED = 0.04;
/** Metres per second up or down, below which a swimmer is afloat. */
const AFLOAT_SPEED = 0.3;
/** Metres per second. */
const MIN_FALL_SPEED = 1;
/** Metres to a target that only gives a direction. */
const FAR = 1000;
/** How many places' worth of ground a push along a wall may cover. */
const PUSH_PLACES = 3;

const before = vec3();

export function trailPoint({ trail }: Bot, index: number): Vec3 {
  return vec3(trail[3 * index], trail[3 * index + 1], trail[3 * index + 2]);
}

/** In a mode that bots know only by its traits, or made lower than they can duck. No move can start from there. */
function isInStunt({ character, stunts, leastHeight, settings }: Bot): boolean {
  if (stunts.length === 0) return false;
  const { mode, height } = character.state;
  const isLowered = height < leastHeight && character.settings.height === settings.height;
  return isLowered || (stunts.some(({ modes }) => modes.includes(mode)) && !getModeTraits(character).isOnFoot);
}

function isResting(bot: Bot): boolean {
  const { world, character } = bot;
  const { support } = character.state;
  const { swims, climbs, mantles } = getModeTraits(character);
  if (swims) return Math.abs(getVelocity(bot).y) < AFLOAT_SPEED;
  return support === "ground" && !climbs && !mantles && !getSurface(world, character)?.bounce;
}

function noteTriggers({ world }: Bot, { triggers }: Outcome): void {
  for (const event of world.events) if (event.type === "enterTrigger") triggers.push(event.trigger.id);
}

/** With part of a level unexplored, every finding of what cannot be reached or left would be in doubt. */
function checkUpright({ world, character: { state } }: Bot): void {
  if (isWorldUp(world, state.up)) return;
  const place = [state.position.x, state.position.y, state.position.z].map((it) => Math.round(it) + 0).join(", ");
  throw new RangeError(
    `the level cannot be checked, because which way is up changes near (${place}), as in a gravity field. ` +
      "Bots explore only where a level has one up. Check the rest without that part, or walk it with `surefoot play`.",
  );
}

/** Runs a tick. Returns false if the bot has fallen out. */
function step(bot: Bot, outcome: Outcome): boolean {
  const { state, hits } = bot.character;
  copyVec3(before, state.position);
  stepWorld(bot.world);
  bot.steps++;
  checkUpright(bot);
  const feet = getFeet(bot);
  bot.trail.push(feet.x, feet.y, feet.z);
  noteTriggers(bot, outcome);
  outcome.metWall ||= hits.count > 0;
  outcome.metEdge ||= state.onEdge;
  if (feet.y < bot.bottom) outcome.end = "fell";
  return outcome.end !== "fell";
}

/** Lets go after a landing. A body that only clipped a ledge goes on falling. */
function comeToRest(bot: Bot, outcome: Outcome): void {
  const { character, world } = bot;
  zeroVec3(character.input.move);
  character.input.jump = false;
  for (let ticks = 0, rested = 0, lowest = Infinity; ticks < MAX_AIR_SECONDS * world.tickRate; ) {
    if (!step(bot, outcome)) return;
    // A fall is seen to its end, however long. Otherwise a hole high above the rest of the level would be no leak.
    if (getFeet(bot).y > lowest - MIN_FALL_SPEED / world.tickRate) ticks++;
    lowest = Math.min(lowest, getFeet(bot).y);
    rested = isResting(bot) ? rested + 1 : 0;
    if (rested > 0 && (character.state.speed === 0 || rested > BRAKE_SECONDS * world.tickRate)) return;
  }
  outcome.end = "lost";
}

function runLeg(bot: Bot, leg: Leg, outcome: Outcome): void {
  const { character, world, settings } = bot;
  const { state, input } = character;
  const { tickRate } = world;
  const stallStride = (STALL_SPEED * settings.speed * (leg.pace ?? 1)) / tickRate;
  const progress: Progress = {
    ticks: 0,
    airTicks: 0,
    stalledTicks: 0,
    hasJumped: false,
    performance: startPerformance(leg.stunt),
  };
  holdButtons(character, leg.buttons);
  for (;;) {
    if (leg.stunt) perform(bot, leg, leg.stunt, progress);
    else {
      steer(bot, leg);
      input.jump = !input.jump && wantsJump(bot, leg, progress);
    }
    progress.hasJumped ||= input.jump;
    if (!step(bot, outcome)) return;
    progress.ticks++;
    const isStalled = leg.gait !== "wait" && distance(before, state.position) < stallStride;
    progress.stalledTicks = isStalled ? progress.stalledTicks + 1 : 0;

    if (leg.gait !== "dive" && !isResting(bot)) {
      const { climbs } = getModeTraits(character);
      outcome.flew = true;
      // A body that hangs on steep faces is somewhere too, and perhaps for good.
      if (progress.stalledTicks > WEDGED_SECONDS * tickRate && !climbs) return;
      const isSlow = climbs || isInStunt(bot) || progress.performance.hasLetGo;
      if (++progress.airTicks < (isSlow ? MAX_CLIMB_SECONDS : MAX_AIR_SECONDS) * tickRate) continue;
    }
    if (progress.airTicks > 0) break;
    const isHeldUp =
      progress.stalledTicks > Math.max(1, STALL_SECONDS * tickRate) && progress.ticks > 1 + tickRate / 10;
    if (isHeldUp || progress.ticks >= leg.seconds * tickRate || hasArrived(bot, leg)) return;
  }
  comeToRest(bot, outcome);
}

/** Lets go of every button. A body that still hangs, or lies where it could not start from, is at no standing place. */
function leaveStunt(bot: Bot, outcome: Outcome): void {
  holdButtons(bot.character);
  comeToRest(bot, outcome);
  if (outcome.end === "stood" && isInStunt(bot)) outcome.end = "lost";
}

/** Puts the bot at the start of a move. */
export function startMove(bot: Bot, { from, tick = 0, changes }: Move): void {
  const { world, character, blank, ducked } = bot;
  setTick(world, tick);
  const isCramped = ducked && overlapBody(bot, from);
  restoreCharacter(world, character, isCramped ? ducked : blank);
  zeroVec3(character.input.move);
  zeroVec3(character.input.aim);
  character.input.jump = false;
  holdButtons(character, isCramped ? ["crouch"] : []);
  world.pending.length = 0;
  if (changes) configureCharacter(world, character, changes);
  teleportCharacter(world, character, fromUpright(world, from));
}

/** Plays the legs of a move that has been started. */
export function finishMove(bot: Bot, { legs }: Move): Outcome {
  const { state } = bot.character;
  const outcome: Outcome = {
    end: "stood",
    position: vec3(),
    flew: false,
    metWall: false,
    metEdge: false,
    triggers: [],
  };
  bot.trail.length = 0;
  const { x, y, z } = getFeet(bot);
  bot.trail.push(x, y, z);
  for (const leg of legs) if (outcome.end === "stood") runLeg(bot, leg, outcome);
  if (outcome.end === "stood" && isInStunt(bot)) leaveStunt(bot, outcome);
  if (outcome.end === "stood" && bot.world.meshes.get(state.groundMesh)?.motion) outcome.end = "lost";
  copyVec3(outcome.position, getFeet(bot));
  return outcome;
}

function isFilledByPlatform(bot: Bot, feet: Vec3, tick: number): boolean {
  setTick(bot.world, tick);
  return !!overlapBody(bot, feet)?.mesh?.motion;
}

/** Plays a move. Nobody can be waiting inside a platform, so its `tick` is put off until the place is clear. */
export function runMove(bot: Bot, move: Move): Outcome {
  for (let waited = 0; bot.routes.length > 0 && waited < MAX_WAIT_SECONDS; waited++) {
    if (!isFilledByPlatform(bot, move.from, move.tick ?? 0)) break;
    move.tick = (move.tick ?? 0) + Math.ceil(bot.world.tickRate);
  }
  startMove(bot, move);
  return finishMove(bot, move);
}

/** A leg with time enough to cover the way from `from` at its pace. */
export function legTo({ settings }: Bot, from: Vec3, target: Vec3, options: Partial<Leg> = {}): Leg {
  const speed = settings.speed * (options.pace ?? 1) * (options.buttons?.includes("crouch") ? 0.5 : 1);
  const seconds = (1.5 * flatDistance(from, target)) / speed + speed / settings.acceleration;
  return { gait: "walk", target, seconds: Math.min(seconds || 0, MAX_AIR_SECONDS), ...options };
}

/** A leg that holds one direction. */
export function legAlong(bot: Bot, from: Vec3, through: Vec3, options: Partial<Leg> = {}): Leg {
  const { seconds } = legTo(bot, from, towards(from, through, (PUSH_PLACES * bot.spacing) / 1.5), options);
  return { gait: "walk", target: towards(from, through, FAR), seconds, ...options };
}
