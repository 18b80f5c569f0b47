// What a game asks of a character's motion, between ticks.
import { invalidateCache } from "../character/cache.ts";
import type { Character } from "../character/character.ts";
import { getFeatureState } from "../character/features/feature.ts";
import { checkOptions } from "../math/check.ts";
import { checkInWorld, checkWorld, type World } from "../world/world.ts";
import { apply, standIn, startAction } from "./apply.ts";
import { FALL } from "./graph.ts";
import { needMotion } from "./motion.ts";
import { focusOn, subject } from "./player.ts";
import { judgeCommand } from "./request.ts";
import type { MotionResult, MotionState } from "./state.ts";

function begin(caller: string, world: World, character: Character): MotionState {
  checkWorld(caller, world);
  const motion = needMotion(caller, character);
  checkInWorld(caller, world, character);
  focusOn(world, character, motion.graph, getFeatureState(character, motion));
  subject.isRooted = false;
  invalidateCache(character);
  return subject.state;
}

/** For `playAction`. */
export interface ActionOptions {
  /** Plays it over whatever the legs are doing, in the air too. Default: as the table says. */
  upperBody?: boolean;
}

/** Plays an action of the table, or any clip by its name, once. It ends in `actionDone` or `actionCancelled`. */
export function playAction(
  world: World,
  character: Character,
  name: string,
  options: ActionOptions = {},
): MotionResult {
  checkOptions("playAction", options, ["upperBody"]);
  begin("playAction", world, character);
  return startAction(name, options.upperBody);
}

/** Stores a lasting command such as "sit", which holds until the character is steered or given "ready". */
export function setMotionCommand(world: World, character: Character, command: string): MotionResult {
  const state = begin("setMotionCommand", world, character);
  const result = command === FALL ? "notAllowed" : judgeCommand(state.stance, standIn(command));
  // In the air, whether it is allowed is for the landing to say.
  const isPutOff = result === "notAllowed" && command !== FALL && state.playing === FALL;
  if (result !== "ok" && !isPutOff) return result;
  state.command = command;
  apply(false);
  return "ok";
}

/** Changes to another of the table's stances. */
export function setMotionStance(world: World, character: Character, stance: string): MotionResult {
  const state = begin("setMotionStance", world, character);
  if (!subject.graph.stances.has(stance)) return "missing";
  state.stance = stance;
  apply(false);
  return "ok";
}
