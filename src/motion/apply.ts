// Brings what is playing into line with intent and contact. Local bodies, NPCs and remotes all come through here.

import { dot } from "../base/vector.ts";
import { WALK } from "../character/features/modes.ts";
import { answerAction, freeLegs } from "./actions.ts";
import { chooseCommand, findOwnVelocity, isSteered, matchStride, RUN } from "./gait.ts";
import { FALL, getStance, READY } from "./graph.ts";
import { reportRefusal, type Subject, wake } from "./player.ts";
import { dropLinks, judgeCommand, type Occasion, replayJump, requestCommand } from "./request.ts";

/** A stored `fall` would be played again on landing, and stick. */
function screenCommand(subject: Subject): void {
  const { state } = subject;
  if (state.command === state.soundCommand) return;
  if (state.command === FALL || state.command === null) {
    reportRefusal(subject, FALL, "notAllowed");
    state.command = state.soundCommand;
  }
  state.soundCommand = state.command;
}

function findOccasion(subject: Subject, command: string): Occasion {
  const { character, graph, state } = subject;
  const { position, peakY, up } = character.state;
  if (command === FALL) return findOwnVelocity(character).y > 0 ? "jump" : undefined;
  const isLanding = state.playing === FALL && state.isSupported;
  return isLanding && peakY - dot(position, up) >= graph.hardLandingHeight ? "hardLanding" : undefined;
}

/** A table with one gait uses it for both, and "ready" means whatever its stance stands in. */
export function standIn(subject: Subject, command: string): string {
  const { cycles, defaultCommand } = getStance(subject.graph, subject.state.stance);
  if (command === READY) return defaultCommand;
  if (cycles.has(command) || (command !== WALK && command !== RUN)) return command;
  return cycles.has(WALK) ? WALK : cycles.has(RUN) ? RUN : defaultCommand;
}

function changeCommand(subject: Subject, command: string, isPlacement: boolean): void {
  const { graph, state } = subject;
  const occasion = isPlacement ? "placement" : findOccasion(subject, command);
  const isKnown = graph.stances.has(state.stance);
  const stance = isKnown ? state.stance : state.playingStance;
  if (!isKnown && state.stance !== state.askedStance) reportRefusal(subject, state.stance, "missing");
  state.asked = command;
  state.askedStance = state.stance;
  // An observer may not have seen the stop or the landing that the host made before a restricted command.
  const isRemote = subject.character.state.hold === "remote";
  if (
    (state.playing !== FALL || isRemote) &&
    judgeCommand(subject, stance, standIn(subject, command)) === "notAllowed"
  ) {
    requestCommand(subject, stance, getStance(graph, stance).defaultCommand, occasion);
  }
  state.result = requestCommand(subject, stance, standIn(subject, command), occasion);
  reportRefusal(subject, command, state.result);
  // Neither a fall nor a stride may outlast what it showed.
  if (state.result !== "ok") requestCommand(subject, stance, getStance(graph, stance).defaultCommand, occasion);
  // Were it kept, nobody would notice when it is given again.
  if (state.result === "notAllowed" && command === state.command) state.command = state.asked = READY;
}

export function apply(subject: Subject, isPlacement: boolean): void {
  const { character, state } = subject;
  const { support, mode } = character.state;
  screenCommand(subject);
  const isEdge = state.isSupported !== (support === "ground");
  state.isSupported = support === "ground";
  const chosen = chooseCommand(subject);
  // A body that its clip carries through the air is not falling.
  const command = chosen === FALL && state.isLifted ? state.asked : chosen;
  if ((isEdge && (command === FALL || state.playing === FALL)) || (mode !== state.mode && command !== state.asked)) {
    dropLinks(subject);
  }
  state.mode = mode;
  if (command !== state.asked || state.stance !== state.askedStance) changeCommand(subject, command, isPlacement);
  else if (state.airJumps !== state.answeredAirJumps && state.playing === FALL) replayJump(subject);
  state.answeredAirJumps = state.airJumps;
  answerAction(subject);
  freeLegs(subject);
  matchStride(subject);
}

/** While nothing can come of playing, the clock is left alone, so that the character's whole tick can be skipped. */
export function restIfQuiet(subject: Subject): void {
  const { world, graph, state } = subject;
  const isStill = state.speed === 0 && state.graceTime === 0 && !isSteered(state);
  if (!isStill || state.queue.links + state.upper.links > 0 || !graph.loops[state.loop].isQuiet) wake(subject);
  else if (state.restTick < 0) state.restTick = world.scene.tick;
}
