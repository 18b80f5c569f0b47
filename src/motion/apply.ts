// Brings what is playing into line with intent and contact. Local bodies, NPCs and remotes all come through here.
import { WALK } from "../character/features/feature.ts";
import { emitEvent } from "../character/stage.ts";
import { chooseCommand, matchStride, RUN } from "./gait.ts";
import { FALL, getStance, READY } from "./graph.ts";
import { subject, wake } from "./player.ts";
import { dropLinks, type Occasion, requestAction, requestCommand, suitsUpperBody } from "./request.ts";
import type { MotionResult } from "./state.ts";

export function reportRefusal(name: string, result: MotionResult): void {
  if (result !== "ok") emitEvent(subject.world, "motionRefused", { character: subject.character, name, result });
}

/** A stored `fall` would be played again on landing, and stick. */
function screenCommand(): void {
  const { state } = subject;
  if (state.command === state.soundCommand) return;
  if (state.command === FALL || state.command === null) {
    reportRefusal(FALL, "notAllowed");
    state.command = state.soundCommand;
  }
  state.soundCommand = state.command;
}

/** Starts an action here, and notes it for observers. */
export function startAction(name: string, upperBody?: boolean): MotionResult {
  const { state } = subject;
  const number = state.actionNumber + 1;
  const isUpperBody = upperBody ?? suitsUpperBody(name);
  const result = requestAction(name, number, isUpperBody);
  if (result !== "ok") return result;
  state.action = name;
  state.actionNumber = number;
  state.answeredAction = number;
  state.isUpperBodyAction = isUpperBody;
  return result;
}

/** Starts an action that was delivered from elsewhere. */
function answerAction(): void {
  const { state } = subject;
  const { action, actionNumber } = state;
  if (!(actionNumber > state.answeredAction)) return;
  state.answeredAction = actionNumber;
  if (action !== null) reportRefusal(action, requestAction(action, actionNumber, state.isUpperBodyAction));
}

function findOccasion(command: string): Occasion {
  const { character, graph, state } = subject;
  const { velocity, position, peakY } = character.state;
  if (command === FALL) return velocity.y > 0 ? "jump" : undefined;
  const isLanding = state.playing === FALL && state.isSupported;
  return isLanding && peakY - position.y >= graph.hardLandingHeight ? "hardLanding" : undefined;
}

/** A table with one gait uses it for both, and "ready" means whatever its stance stands in. */
export function standIn(command: string): string {
  const { cycles, defaultCommand } = getStance(subject.graph, subject.state.stance);
  if (command === READY) return defaultCommand;
  if (cycles.has(command) || (command !== WALK && command !== RUN)) return command;
  return cycles.has(WALK) ? WALK : cycles.has(RUN) ? RUN : defaultCommand;
}

function changeCommand(command: string, isPlacement: boolean): void {
  const { graph, state } = subject;
  const occasion = isPlacement ? "placement" : findOccasion(command);
  const isKnown = graph.stances.has(state.stance);
  const stance = isKnown ? state.stance : state.playingStance;
  if (!isKnown && state.stance !== state.askedStance) reportRefusal(state.stance, "missing");
  state.asked = command;
  state.askedStance = state.stance;
  state.result = requestCommand(stance, standIn(command), occasion);
  reportRefusal(command, state.result);
  // Neither a fall nor a stride may outlast what it showed.
  if (state.result !== "ok") requestCommand(stance, getStance(graph, stance).defaultCommand, occasion);
}

export function apply(isPlacement: boolean): void {
  const { character, state } = subject;
  const { support, mode } = character.state;
  screenCommand();
  const isEdge = state.isSupported !== (support === "ground");
  state.isSupported = support === "ground";
  const command = chooseCommand();
  if ((isEdge && (command === FALL || state.playing === FALL)) || (mode !== state.mode && command !== state.asked)) {
    dropLinks();
  }
  state.mode = mode;
  if (command !== state.asked || state.stance !== state.askedStance) changeCommand(command, isPlacement);
  answerAction();
  matchStride();
}

/** While nothing can come of playing, the clock is left alone, so that the character's whole tick can be skipped. */
export function restIfQuiet(): void {
  const { world, graph, state } = subject;
  const isStill = state.speed === 0 && state.graceTime === 0 && state.command !== WALK && state.command !== RUN;
  if (!isStill || state.queue.links + state.upper.links > 0 || !graph.loops[state.loop].isQuiet) wake();
  else if (state.restTick < 0) state.restTick = world.scene.tick;
}
