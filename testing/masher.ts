// A player who has every move and presses things at random. It gives the same input in every JavaScript engine.
import { type Character, cos, sin } from "surefoot";
import {
  climb,
  crouch,
  dash,
  doubleJump,
  glide,
  grapple,
  ledgeHang,
  mantle,
  slide,
  sprint,
  swim,
  vault,
  wallJump,
  wallRun,
  zipLine,
} from "surefoot/features";
import type { Random } from "./random.ts";

export const MOVES = [ledgeHang, vault, wallRun, wallJump, slide, dash, glide, grapple, zipLine] as const;
export const MOVES_AND_MODES = [...MOVES, crouch, sprint, doubleJump, swim, climb, mantle] as const;
export const EVERY_MODE = ["walk", ...MOVES_AND_MODES.flatMap(({ modes }) => modes)].sort();

/** The mean seconds for which each button stays up, and down. */
const BUTTONS = {
  jump: [0.7, 0.25],
  sprint: [2, 3],
  crouch: [8, 0.5],
  dash: [4, 0.1],
  slide: [4, 0.7],
  glide: [4, 1],
  grapple: [7, 1.2],
  reel: [1, 1],
};
/** The mean seconds between changes of direction, and of aim. */
const STEERING_TIME = 1;
const AIMING_TIME = 0.5;
const REST_CHANCE = 0.1;

/** Call it before each tick. */
export function mash({ input }: Pick<Character, "input">, random: Random, seconds: number): void {
  for (const [name, times] of Object.entries(BUTTONS)) {
    const isDown = Reflect.get(input, name);
    if (name in input && random() < seconds / times[Number(isDown)]) Reflect.set(input, name, !isDown);
  }
  if (random() < seconds / STEERING_TIME) {
    const heading = random(0, 2 * Math.PI);
    const effort = random() < REST_CHANCE ? 0 : Math.min(1, random(0.2, 3));
    Object.assign(input.move, { x: effort * sin(heading), y: 0, z: effort * cos(heading) });
  }
  if (random() < seconds / AIMING_TIME)
    Object.assign(input.aim, { x: random(-1, 1), y: random(-0.3, 1), z: random(-1, 1) });
}

export function letGo({ input }: Pick<Character, "input">): void {
  for (const name of Object.keys(BUTTONS)) if (name in input) Reflect.set(input, name, false);
  Object.assign(input.move, { x: 0, y: 0, z: 0 });
}

/** Some or all of a list, in any order. */
export function shuffle<Item>(items: readonly Item[], random: Random, keptShare = 1): Item[] {
  const kept = items.filter(() => random() < keptShare).map((item) => ({ item, place: random() }));
  return kept.sort((a, b) => a.place - b.place).map(({ item }) => item);
}
