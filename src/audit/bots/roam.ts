// The moves that are not on the grid: aimed jumps, seeded roaming and rides on platforms.

import { scramble } from "../../base/random.ts";
import { distance, vec3 } from "../../base/vector.ts";
import { cos, findWater, nextRandom, type Random, sin, type Vec3 } from "../../index.ts";
import { fromUpright } from "../../npc/upright/frame.ts";
import { isInBox, raise, towards } from "../points.ts";
import { attempt, type Result } from "./attempt.ts";
import type { Bot } from "./bot.ts";
import { type Leg, legAlong, legTo, type Move } from "./move.ts";

const JUMPS = [undefined, "start", "start", "wall", "brink", "late"] as const;
const LEGS_PER_ROAM = 3;
/** A ride costs as much as exploring several places, so only a harder search makes many. */
const MAX_RIDES = 8;
const MAX_RIDE_SECONDS = 12;
const MAX_CHANGES = 3;
const DIVE_SECONDS = 10;
const BOARD_SECONDS = 1.5;
/** Metres. */
const RUN_UP = 1.5;

function createRandom({ seed }: Bot, place: number, round: number): Random {
  return { seed: scramble(scramble(scramble(seed) + place) + round) };
}

function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(nextRandom(random) * items.length)];
}

function randomLeg(bot: Bot, random: Random, from: Vec3): Leg {
  const angle = nextRandom(random) * 2 * Math.PI;
  const through = vec3(from.x + cos(angle), from.y, from.z + sin(angle));
  const pace = Math.min(1, 0.3 + 1.4 * nextRandom(random));
  const buttons = bot.character.buttons.filter(() => nextRandom(random) < 0.3);
  return legAlong(bot, from, through, { pace, buttons, jump: pick(random, JUMPS) });
}

export function roam(
  bot: Bot,
  result: Result,
  task: { from: Vec3; place: number; round: number; moves: number },
): void {
  const { from, place, round, moves } = task;
  const random = createRandom(bot, place, round);
  for (let i = 0; i < moves; i++) {
    const legs = Array.from({ length: 1 + (i % LEGS_PER_ROAM) }, () => randomLeg(bot, random, from));
    attempt(bot, result, { from, legs });
  }
  ride(bot, result, from, place, round + 1, Math.min(2 * moves, MAX_RIDES));
}

/** Ways to jump at a point: from a standstill or the brink, braking to land on it, and flat out from past the brink. */
export function planLeaps(bot: Bot, from: Vec3, target: Vec3): Move[] {
  const { speed, acceleration } = bot.settings;
  const backOff = legTo(bot, from, towards(from, target, -RUN_UP), { gait: "stop" });
  const runUp = speed * speed > acceleration * bot.spacing ? [backOff] : [];
  const aimed = legTo(bot, backOff.target, target, { gait: "stop", buttons: ["sprint"] });
  return [
    { from, legs: [{ ...aimed, jump: "start" }] },
    { from, legs: [{ ...aimed, jump: "brink" }] },
    { from, legs: [...runUp, { ...aimed, gait: "walk", jump: "late" }] },
  ];
}

export function leap(bot: Bot, result: Result, from: Vec3, target: Vec3): void {
  const isUnderWater = findWater(bot.world, fromUpright(bot.world, raise(target, bot.settings.height)));
  const dive: Move = { from, legs: [{ gait: "dive", target, seconds: DIVE_SECONDS }] };
  for (const move of isUnderWater ? [dive] : planLeaps(bot, from, target)) attempt(bot, result, move);
}

/** Turns up when a platform is near, and rides it. Turning up at any time finds the doors that open by themselves. */
export function ride(bot: Bot, result: Result, from: Vec3, place: number, round = 0, rides = 1): void {
  const margin = bot.jumpLength / 2;
  const routes = bot.routes.filter(({ reach }) => isInBox(reach, from, margin));
  if (routes.length === 0) return;
  const random = createRandom(bot, place, -1 - round);
  for (const { stops, radius } of routes) {
    const near = stops.filter(({ position }) => distance(position, from) <= radius + margin);
    for (let i = 0; i < rides && near.length > 0; i++) {
      const legs = Array.from({ length: i % 2 === 0 ? 1 : MAX_CHANGES }, (): Leg[] => [
        { gait: "board", target: from, seconds: BOARD_SECONDS, jump: pick(random, JUMPS) },
        { gait: "wait", target: from, seconds: nextRandom(random) * nextRandom(random) * MAX_RIDE_SECONDS },
      ]).flat();
      const getOff = { ...randomLeg(bot, random, from), seconds: BOARD_SECONDS };
      attempt(bot, result, { from, tick: pick(random, near).tick, legs: [...legs, getOff] });
      attempt(bot, result, { from, tick: pick(random, stops).tick, legs: [getOff] });
    }
  }
}
