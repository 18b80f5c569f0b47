// Turns a leg into a tick's input.

import { clamp, distance, flatDistance, vec3, zeroVec3 } from "../../base/vector.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { getLocalGravity } from "../../character/stage.ts";
import type { Character, Vec3 } from "../../index.ts";
import { headFor } from "../../npc/arrive.ts";
import { turnBack, turnBodyUpright } from "../../npc/upright/bodies.ts";
import { raise } from "../points.ts";
import { type Bot, lookDown } from "./bot.ts";
import type { Leg, Progress } from "./move.ts";
import { findDeck } from "./platforms.ts";
import { castSphere, getFeet, getVelocity } from "./upright.ts";

const DOWN = vec3(0, -1, 0);
/** Metres. */
const ON_TARGET = 0.01;

export function holdButtons({ input, buttons }: Character, held: readonly string[] = []): void {
  for (const name of buttons) if (name !== "jump") Reflect.set(input, name, held.includes(name));
}

function findNearestDeck(bot: Bot, fallback: Vec3): Vec3 {
  const { world, character, routes } = bot;
  const feet = getFeet(bot);
  const others = routes
    .filter(({ mesh }) => mesh.id !== character.state.groundMesh)
    .map(({ mesh }) => findDeck(world, mesh));
  return others.sort((a, b) => distance(a, feet) - distance(b, feet))[0] ?? fallback;
}

/** A point to head for that lowers the body: away from the lip that it rests on. */
function findWayDown(bot: Bot): Vec3 {
  const { radius, collidesWith: layers } = bot.settings;
  const feet = getFeet(bot);
  const hit = castSphere(bot.world, raise(feet, radius), DOWN, { radius, layers, maxDistance: radius });
  return hit ? vec3(feet.x + hit.normal.x, feet.y, feet.z + hit.normal.z) : feet;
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
  turnBodyUpright(bot.world, bot.character);
  headFor(bot.world, bot.character, goal, speed, brakes ? 0 : speed);
  input.move.y = gait === "dive" ? clamp(goal.y - state.position.y, -1, 0) : 0;
  turnBack();
}

export function hasArrived(bot: Bot, { gait, target }: Leg): boolean {
  const {
    world,
    character: { state },
  } = bot;
  const feet = getFeet(bot);
  if (gait === "sink") return !state.onEdge;
  if (gait === "dive") return distance(feet, target) <= ON_TARGET;
  if (gait === "walk") return flatDistance(feet, target) <= state.speed / world.tickRate + ON_TARGET;
  return gait === "stop" && flatDistance(feet, target) <= ON_TARGET;
}

function isOnBrink(bot: Bot): boolean {
  const [position, velocity] = [getFeet(bot), getVelocity(bot)];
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

function isAtApex(bot: Bot): boolean {
  const { world, character } = bot;
  const { y } = getVelocity(bot);
  return character.state.support === "air" && y <= 0 && y > -getLocalGravity(world, character) / world.tickRate;
}
