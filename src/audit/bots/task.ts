// The units of work that threads share out. A task's result depends on the task alone.

import type { Vec3 } from "../../index.ts";
import { measureJump } from "../findings/near-misses.ts";
import { tryStunts } from "../stunts/repertoire.ts";
import type { Result } from "./attempt.ts";
import type { Bot } from "./bot.ts";
import { type Expansion, expand } from "./expand.ts";
import { leap, roam } from "./roam.ts";

export type Task = { place: number; from: Vec3 } & (
  | ({ type: "expand" } & Expansion)
  | { type: "roam"; round: number; moves: number }
  | { type: "leap"; target: Vec3 }
  | { type: "stunt"; target: Vec3; via?: Vec3 }
  | { type: "measure"; target: Vec3 }
);

export function runTask(bot: Bot, task: Task): Result {
  const result: Result = { steps: 0, arrivals: [], falls: [], triggers: [], drafts: [] };
  const stepsBefore = bot.steps;
  if (task.type === "expand") expand(bot, result, task);
  else if (task.type === "roam") roam(bot, result, task);
  else if (task.type === "leap") leap(bot, result, task.from, task.target);
  else if (task.type === "stunt") tryStunts(bot, result, task);
  else measureJump(bot, result, task.from, task.target);
  result.steps = bot.steps - stepsBefore;
  return result;
}
