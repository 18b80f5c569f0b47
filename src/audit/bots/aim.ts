// Chooses the places from which to jump at points that have not been reached.

import { distance, flatDistance, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Vec3 } from "../../index.ts";
import type { Foothold } from "../graph.ts";
import { createSquares, listNear, raise } from "../points.ts";
import type { Bot } from "./bot.ts";
import type { Task } from "./task.ts";
import { castRay } from "./upright.ts";

/** How many of the nearest places are looked at, for each that is wanted. */
const LOOKS = 8;
/** Metres beyond a plain jump, for near misses and for features that climb. */
const SPARE = 0.3;
const FEATURE_RISE = 2;

/** Whether the head, at the top of a jump or else standing, sees a body at the target. */
export function canSee({ world, settings, jumpHeight }: Bot, from: Vec3, target: Vec3): boolean {
  const isClear = (a: Vec3, b: Vec3): boolean =>
    distance(a, b) === 0 ||
    !castRay(world, a, subtractVec3(vec3(), b, a), { maxDistance: distance(a, b), layers: settings.collidesWith });
  const body = raise(target, settings.height / 2);
  const head = raise(from, settings.height - settings.radius);
  const top = raise(head, jumpHeight);
  return isClear(head, body) || (isClear(top, body) && isClear(head, top));
}

/** For each target, tasks from the `count` places that have the best chance. */
export function aimAt(
  bot: Bot,
  type: "leap" | "measure",
  places: readonly Foothold[],
  targets: readonly Vec3[],
  count: number,
): Task[] {
  const maxRise = bot.jumpHeight + bot.settings.stepHeight + (bot.character.features.length > 0 ? FEATURE_RISE : SPARE);
  const reach = bot.jumpLength + 2 * bot.spacing;
  const squares = createSquares(reach, places);
  return targets.flatMap((target) => {
    const cost = ({ position }: Foothold): number =>
      flatDistance(position, target) + Math.max(0, target.y - position.y);
    const near = listNear(squares, raise(target, reach - maxRise), reach, reach).map((place) => ({
      place,
      cost: cost(place),
    }));
    const tasks: Task[] = [];
    for (const { place } of near.sort((a, b) => a.cost - b.cost).slice(0, LOOKS * count)) {
      if (tasks.length === count) break;
      if (canSee(bot, place.position, target)) tasks.push({ type, place: place.id, from: place.position, target });
    }
    return tasks;
  });
}
