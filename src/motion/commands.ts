// What a game asks of a character's motion, between ticks.

import { checkNames, type OptionTable } from "../base/options.ts";
import { invalidateCache } from "../character/cache.ts";
import type { Character } from "../character/character.ts";
import { getFeatureState } from "../character/features/feature.ts";
import { checkInWorld, checkWorld, type World } from "../world/world.ts";
import { startAction } from "./actions.ts";
import { apply, standIn } from "./apply.ts";
import { FALL } from "./graph.ts";
import { needMotion } from "./motion.ts";
import { closeSubject, openSubject, type Subject } from "./player.ts";
import { judgeCommand } from "./request.ts";
import type { MotionResult } from "./state.ts";

function ask(
  caller: string,
  world: World,
  character: Character,
  act: (subject: Subject) => MotionResult,
): MotionResult {
  checkWorld(caller, world);
  const motion = needMotion(caller, character);
  checkInWorld(caller, world, character);
  invalidateCache(character);
  openSubject(motion.subject, world, character, getFeatureState(character, motion));
  const result = act(motion.subject);
  closeSubject(motion.subject);
  return result;
}

/** For `playAction`. */
export interface ActionOptions {
  /** Plays it over whatever the legs are doing, in the air too. Default: as the table says. */
  upperBody?: boolean;
}

const ACTION_OPTIONS: OptionTable<ActionOptions> = { upperBody: { aka: "upperBodyOnly|isUpperBody|avatarMask" } };

/** Plays an action of the table, or any clip by its name, once. It ends in `actionDone` or `actionCancelled`. */
export function playAction(
  world: World,
  character: Character,
  name: string,
  options: ActionOptions = {},
): MotionResult {
  checkNames("playAction", options, ACTION_OPTIONS);
  return ask("playAction", world, character, (subject) => startAction(subject, name, options.upperBody));
}

/** Stores a lasting command such as "sit", which holds until the character is steered or given "ready". */
export function setMotionCommand(world: World, character: Character, command: string): MotionResult {
  return ask("setMotionCommand", world, character, (subject) => {
    const { state } = subject;
    const result = command === FALL ? "notAllowed" : judgeCommand(subject, state.stance, standIn(subject, command));
    // In the air, whether it is allowed is for the landing to say.
    const isPutOff = result === "notAllowed" && command !== FALL && state.playing === FALL;
    if (result !== "ok" && !isPutOff) return result;
    state.command = command;
    apply(subject, false);
    return "ok";
  });
}

/** Changes to another of the table's stances. */
export function setMotionStance(world: World, character: Character, stance: string): MotionResult {
  return ask("setMotionStance", world, character, (subject) => {
    const { state } = subject;
    if (!subject.graph.stances.has(stance)) return "missing";
    state.stance = stance;
    apply(subject, false);
    return "ok";
  });
}
