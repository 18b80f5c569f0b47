// Runs a move, and notes what it proved.

import { vec3 } from "../../base/vector.ts";
import type { Vec3 } from "../../index.ts";
import type { Draft } from "../findings/finding.ts";
import { type Bot, lookDown } from "./bot.ts";
import { type Move, type Outcome, runMove, trailPoint } from "./move.ts";

/** Where a move ended. Plain walks come without their move, to keep messages small. */
export interface Arrival {
  position: Vec3;
  move?: Move;
}

export interface Result {
  steps: number;
  arrivals: Arrival[];
  /** Each is where the last floor ended. */
  falls: Required<Arrival>[];
  triggers: number[];
  drafts: Draft[];
}

/** Where a bot that has just fallen out was last over anything still, at the height of that thing. */
function findBrink(bot: Bot): Vec3 {
  const count = bot.trail.length / 3;
  for (let i = count - 1; i >= 0; i--) {
    const hit = lookDown(bot, trailPoint(bot, i));
    if (!hit || hit.mesh?.motion) continue;
    const { x, z } = trailPoint(bot, Math.min(i + 1, count - 1));
    return vec3(x, hit.point.y, z);
  }
  return trailPoint(bot, 0);
}

/** Runs a move, and adds what it proved to a result. */
export function attempt(bot: Bot, result: Result, move: Move): Outcome {
  const outcome = runMove(bot, move);
  const { end, position, flew, triggers } = outcome;
  if (end === "fell") result.falls.push({ position: findBrink(bot), move });
  if (end === "stood") result.arrivals.push(flew ? { position, move } : { position });
  result.triggers.push(...triggers);
  return outcome;
}
