// Turns a leg into a tick's input.

import { clamp, distance, flatDistance, vec3, zeroVec3 } from "../../base/vector.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { type Character, castSphere, type Vec3 } from "../../index.ts";
import { headFor } from "../../npc/arrive.ts";
import { raise } from "../points.ts";
import { type Bot, lookDown } from "./bot.ts";
import type { Leg, Progress } from "./move.ts";
import { findDeck } from "./platforms.ts";

const DOWN = vec3(0, -1, 0);
/** Metres. */
const ON_TARGET = 0.01;

export function holdButtons({ input, buttons }: Character, held: readonly string[] = []): void {
  for (const name of buttons) if (name !== "jump") Reflect.set(input, name, held.includes(name));
}

function findNearestDeck({ world, character: { state }, routes }: Bot, fallback: Vec3): Vec3 {
  const others = routes.filter(({ mesh }) => mesh.id !== state.groundMesh).map(({ mesh }) => findDeck(world, mesh));
  return others.sort((a, b) => distance(a, state.position) - distance(b, state.position))[0] ?? fallback;
}

/** A point to head for that lowers the body: away from the lip that it rests on. */
function findWayDown({ world, character: { state }, settings: { radius, collidesWith: layers } }: Bot): Vec3 {
  const hit = castSphere(world, raise(state.position, radius), DOWN, { radius, layers, maxDistance: radius });
  const { x, y, z } = state.position;
  return hit ? vec3(x + hit.normal.x, y, z + hit.normal.z) : state.position;
}

export function steer(bot: Bot, { gait, target, pace = 1 }: Leg): void {
  const { state, input, settings } = bot.character;
  if (gait === "wait") {
    zeroVec3(input.move);
    return;
  }
  const goal = gait === "sink" ? findWayDown(bot) : gait === "board" ? findNearestDeck(bot, target) : target;
  const speed = pace * settings.speed;
  const brakes = gait !== "walk" && !getModeTraits(bot.character).climbs;
  headFor(bot.world, bot.character, goal, speed, brakes ? 0 : speed);
  input.move.y = gait === "dive" ? clamp(goal.y - state.position.y, -1, 0) : 0;
}

export function hasArrived({ character: { state }, world }: Bot, { gait, target }: Leg): boolean {
  if (gait === "sink") return !state.onEdge;
  if (gait === "dive") return distance(state.position, target) <= ON_TARGET;
  if (gait === "walk") return flatDistance(state.position, target) <= state.speed / world.tickRate + ON_TARGET;
  return gait === "stop" && flatDistance(state.position, target) <= ON_TARGET;
}

function isOnBrink(bot: Bot): boolean {
  const { position, velocity } = bot.character.state;
  const { tickRate } = bot.world;
  const next = vec3(position.x + velocity.x / tickRate, position.y, position.z + velocity.z / tickRate);
  return !lookDown(bot, next, bot.settings.stepHeight + bot.settings.radius);
}

export function wantsJump(bot: Bot, { jump }: Leg, { airTicks, hasJumped }: Progress): boolean {
  if (!jump) return false;
  const { hits, features } = bot.character;
  // A press at the top of a jump sets off a double jump or the like. Without one it would be a buffered hop.
  if (hasJumped) return features.length > 0 && !getModeTraits(bot.character).climbs && isAtApex(bot);
  if (jump === "start") return true;
  if (jump === "wall") return hits.count > 0;
  const lastChance = Math.floor(bot.settings.coyoteTime * bot.world.tickRate) - 1;
  if (jump === "late" && lastChance > 0) return airTicks >= lastChance;
  return airTicks > 0 || hits.count > 0 || isOnBrink(bot);
}

function isAtApex({ character: { state }, world }: Bot): boolean {
  return state.support === "air" && state.velocity.y <= 0 && state.velocity.y > -world.gravity / world.tickRate;
}
