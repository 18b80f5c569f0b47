// A stunt is a way to use a move that bots do not know by name. It goes by what any move shows: whether the body is held
// up, what it has hit, and where it would land if it let go.

import { copyVec3, dot, flatDistance, subtractVec3, vec3 } from "../../base/vector.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { getLocalGravity } from "../../character/stage.ts";
import { listHits, type Vec3 } from "../../index.ts";
import { fromUpright, toUpright } from "../../npc/upright/frame.ts";
import type { Bot } from "../bots/bot.ts";
import type { Leg, Progress } from "../bots/move.ts";
import { holdButtons, steer, wantsJump } from "../bots/steer.ts";
import { getFeet, getVelocity } from "../bots/upright.ts";
import { raise, towards } from "../points.ts";

export interface Stunt {
  /** Held from the cue until a fall would reach the target. */
  buttons?: readonly string[];
  /** Held too, for the first `seconds` of that. */
  extra?: { button: string; seconds: number };
  /** When they go down: as soon as it is running, or as its jump begins to come down. Default "fall". */
  cue?: "run" | "fall";
  /** A point to aim at. */
  aim?: Vec3;
  /** A level direction to hold, until it is near the target or has jumped off something. */
  heading?: Vec3;
  /** A point to head for first, and to stay at for as long as something lifts it there. */
  via?: Vec3;
  /** It leaves whatever holds it up by a jump: when that would reach the target, or after this many seconds. */
  leapAfter?: number;
  /** It jumps off each wall that it meets, and follows the rebound until it is as high as the target. */
  rebounds?: boolean;
}

/** How far a stunt has got. */
export interface Performance {
  cuedTicks: number;
  heldUpTicks: number;
  hasLetGo: boolean;
  heading?: Vec3;
  via?: Vec3;
}

/** Seconds. */
const RUN_UP_TIME = 0.2;
const STALL_TIME = 0.2;
const SETTLE_TIME = 1;
/** Metres per second. Any second jump has been made by the time that it falls so fast. */
const FALLING = 1;
/** Metres. */
const NEAR = 1;
const FAR = 1000;

export function startPerformance({ heading, via }: Stunt = {}): Performance {
  return { cuedTicks: 0, heldUpTicks: 0, hasLetGo: false, heading, via };
}

/** Whether a free flight from here, at `rise` metres per second upward, would come down on or beyond the target. */
function wouldReach(bot: Bot, target: Vec3, rise: number): boolean {
  const [feet, velocity] = [getFeet(bot), getVelocity(bot)];
  const gravity = getLocalGravity(bot.world, bot.character);
  const square = rise * rise + 2 * gravity * (feet.y - target.y);
  const seconds = (rise + Math.sqrt(square)) / gravity;
  const way = subtractVec3(vec3(), towards(feet, target, 1), feet);
  const gap = flatDistance(feet, target);
  return seconds > 0 && (gap < NEAR / 2 || seconds * Math.max(dot(velocity, way), 0) >= gap);
}

/** Straight out from the wall that the body has just met in the air. */
function findRebound({ world, character }: Bot): Vec3 | undefined {
  if (character.state.support === "ground") return undefined;
  const normals = listHits(world, character).map(({ normal }) => toUpright(world, normal));
  const wall = normals.find(({ y }) => Math.abs(y) < Math.SQRT1_2);
  return wall && vec3(wall.x, 0, wall.z);
}

function chooseWay(bot: Bot, leg: Leg, { rebounds }: Stunt, now: Performance): Leg {
  const feet = getFeet(bot);
  const { target } = leg;
  const isAbove = feet.y > target.y && bot.character.state.support !== "ground";
  const isSettled = now.heldUpTicks > SETTLE_TIME * bot.world.tickRate;
  if (now.via && isSettled && flatDistance(feet, now.via) < NEAR && getVelocity(bot).y <= 0) now.via = undefined;
  if (rebounds ? isAbove : flatDistance(feet, target) < 2 * NEAR) now.heading = undefined;
  if (now.via) return { ...leg, gait: "stop", target: now.via };
  if (now.heading) return { ...leg, target: vec3(feet.x + FAR * now.heading.x, feet.y, feet.z + FAR * now.heading.z) };
  // From below it must push on, since that is what catches a ledge.
  return { ...leg, gait: isAbove ? "stop" : "walk" };
}

function pressButtons(bot: Bot, leg: Leg, stunt: Stunt, progress: Progress): void {
  const { character, world, settings } = bot;
  const { buttons = [], extra, cue = "fall", aim } = stunt;
  const now = progress.performance;
  const isCue =
    cue === "run"
      ? progress.ticks >= RUN_UP_TIME * world.tickRate
      : progress.hasJumped && getVelocity(bot).y < -FALLING;
  if (isCue || now.cuedTicks > 0) now.cuedTicks++;
  const held = [...(leg.buttons ?? [])];
  if (now.cuedTicks > 0 && !now.hasLetGo) held.push(...buttons);
  if (now.cuedTicks > 0 && extra && now.cuedTicks <= extra.seconds * world.tickRate) held.push(extra.button);
  holdButtons(character, held);
  const head = raise(getFeet(bot), settings.height - settings.radius);
  if (aim) copyVec3(character.input.aim, fromUpright(world, subtractVec3(vec3(), aim, head)));
}

/** Decides whether to leave what holds the body up. Returns whether to do that by a jump. */
function leaveHold(bot: Bot, { target }: Leg, { leapAfter }: Stunt, progress: Progress): boolean {
  const { tickRate } = bot.world;
  const now = progress.performance;
  const { y } = getVelocity(bot);
  if (progress.stalledTicks > STALL_TIME * tickRate) return true;
  if (leapAfter !== undefined)
    return now.heldUpTicks > leapAfter * tickRate || wouldReach(bot, target, Math.max(y, bot.settings.jumpSpeed));
  now.hasLetGo ||= !now.via && now.heldUpTicks > STALL_TIME * tickRate && wouldReach(bot, target, y);
  return false;
}

/** Writes one tick's input. */
export function perform(bot: Bot, leg: Leg, stunt: Stunt, progress: Progress): void {
  const { character } = bot;
  const now = progress.performance;
  const { isHeldUp } = getModeTraits(character);
  const rebound = stunt.rebounds && getVelocity(bot).y < FALLING ? findRebound(bot) : undefined;
  now.heldUpTicks = isHeldUp ? now.heldUpTicks + 1 : 0;
  const jumps = !!rebound || (isHeldUp ? leaveHold(bot, leg, stunt, progress) : wantsJump(bot, leg, progress));
  character.input.jump = jumps && !character.input.jump;
  steer(bot, chooseWay(bot, leg, stunt, now));
  if (character.input.jump && (rebound || isHeldUp)) now.heading = rebound;
  pressButtons(bot, leg, stunt, progress);
}
