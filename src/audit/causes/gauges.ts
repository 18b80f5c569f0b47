// Measures the level round a point, with casts.

import { UP } from "../../base/up.ts";
import { vec3 } from "../../base/vector.ts";
import type { Vec3 } from "../../index.ts";
import type { Bot } from "../bots/bot.ts";
import { castRay, castSphere } from "../bots/upright.ts";
import { raise } from "../points.ts";

/** Level directions all round. Each is half the list from its opposite. */
export const WAYS: readonly Vec3[] = Array.from({ length: 16 }, (_, i) =>
  vec3(Math.cos((i * Math.PI) / 8), 0, Math.sin((i * Math.PI) / 8)),
);

/** Metres to the first thing along a way, or Infinity. */
export function measureFree({ world, settings }: Bot, from: Vec3, way: Vec3, maxDistance: number): number {
  return castRay(world, from, way, { maxDistance, layers: settings.collidesWith })?.distance ?? Infinity;
}

/** The least width of a space, given how far it reaches along each of `WAYS`. */
export function findLeastWidth(reaches: readonly number[]): number {
  return Math.min(...reaches.map((metres, i) => metres + reaches[(i + WAYS.length / 2) % WAYS.length]));
}

/** Metres from a floor to its ceiling, or Infinity if the character could stand there. */
export function measureHeadroom(bot: Bot, floor: Vec3): number {
  const { radius, height } = bot.settings;
  return radius + measureFree(bot, raise(floor, radius), UP, height - radius);
}

/** The point that holds a body up. On an edge it is above the feet, since the body is round. */
export function findSupport({ world, settings: { radius, collidesWith: layers } }: Bot, feet: Vec3): Vec3 {
  const options = { radius: 0.95 * radius, maxDistance: 2 * radius, layers };
  return castSphere(world, raise(feet, 2 * radius), vec3(0, -1, 0), options)?.point ?? feet;
}
