// Calls a phase of a character's features, but for those that have nothing to do. Who is awake follows from state, so
// none of this is saved. A feature that was idle is taken to be so still, until it runs or its state may have been changed.

import type { Character } from "../character.ts";
import type { Cue, Feature, Phase, Step } from "./feature.ts";
import { orderFeatures } from "./order.ts";

const BUTTONS = 1;
const JUMP = 2;
const AIR = 4;
const WALL = 8;
/** Any feature wakes for a change of mode, a placement or a remote body. */
const ALL = 16;

/** The bit of each cue. */
export const CUES: Readonly<Record<Cue, number>> = { buttons: BUTTONS, jump: JUMP, air: AIR, wall: WALL };

interface Member {
  readonly feature: Feature;
  readonly own: object;
  /** Null if it has no `wakesOn`, and so is always awake. */
  readonly isIdle: Feature["isIdle"] | null;
  readonly cues: number;
  /** The bits in `state.buttons` of those that wake it. */
  readonly buttons: number;
  /** Once it is, it stays so for the rest of the tick. */
  isAwake: boolean;
  /** Game code has its state, and may change that at any time. */
  isExposed: boolean;
}

/** One phase of one feature. */
export interface Call {
  readonly member: Member;
  readonly run: (step: Step, own: object) => void;
}

/** A character's features, in the order that they run. */
export interface Roster {
  readonly members: readonly Member[];
  /** Those of all its members. */
  readonly cues: number;
  /** All are idle, and will be until one runs or the character's cache is dropped. */
  isAtRest: boolean;
  /** The mode as the tick began. */
  mode: string;
}

/** The states that game code has been given. They outlast a roster, which is made anew when a feature is added. */
const exposed: WeakSet<object> = /* @__PURE__ */ new WeakSet();

function createMember({ state, buttons }: Character, feature: Feature): Member {
  const { name, wakesOn, input = {}, isIdle } = feature;
  const cues = (wakesOn ?? []).reduce((bits, cue) => bits | CUES[cue], ALL);
  return {
    feature,
    own: state.features[name],
    isIdle: wakesOn ? isIdle : null,
    cues,
    buttons: cues & BUTTONS ? buttons.reduce((bits, button, i) => (button in input ? bits | (1 << i) : bits), 0) : 0,
    isAwake: true,
    isExposed: exposed.has(state.features[name]),
  };
}

export function createRoster(character: Character): Roster {
  const members = orderFeatures(character.features).map((feature) => createMember(character, feature));
  const cues = members.reduce((bits, member) => bits | member.cues, 0);
  return { members, cues, isAtRest: false, mode: character.state.mode };
}

export function listCalls({ members }: Roster, phase: Phase): Call[] {
  return members.flatMap((member) => {
    const run = member.feature[phase];
    return run ? [{ member, run }] : [];
  });
}

/** From now on, the feature that owns this state is asked in every tick whether it is idle. */
export function expose(roster: Roster, own: object): void {
  for (const member of roster.members) {
    if (member.own !== own || member.isExposed) continue;
    member.isExposed = true;
    roster.isAtRest = false;
    exposed.add(own);
  }
}

/** Whether all of them say that they are idle. */
export function isAllIdle({ members, isAtRest }: Roster, character: Character): boolean {
  if (isAtRest && character.cache.knowsIdle) return true;
  for (const { feature, own } of members) if (!feature.isIdle?.(character, own)) return false;
  return true;
}

function readCues(roster: Roster, step: Step): number {
  const { input, state } = step.character;
  if (state.mode !== roster.mode || step.seconds === 0 || step.isRemote) return ALL;
  const asksToJump = input.jump || (step.phase === "steer" && step.wantsJump);
  return (asksToJump ? JUMP : 0) | (state.support === "ground" ? 0 : AIR) | (state.walls.length > 0 ? WALL : 0);
}

/** Call as a tick begins. It wakes the features that are busy or have their cue, and lets the others rest. */
export function callRoll(roster: Roster, step: Step): void {
  const { members } = roster;
  const { character } = step;
  const { state, cache } = character;
  roster.mode = state.mode;
  if (roster.isAtRest && cache.knowsIdle && state.buttons === 0) return;
  const cues = readCues(roster, step);
  roster.isAtRest = true;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const mayBeBusy = member.isAwake || member.isExposed || !cache.knowsIdle;
    member.isAwake =
      (cues & member.cues) !== 0 ||
      (state.buttons & member.buttons) !== 0 ||
      (mayBeBusy && !member.isIdle?.call(member.feature, character, member.own));
    if (member.isAwake || member.isExposed) roster.isAtRest = false;
  }
  cache.knowsIdle = true;
}

function runAwake(roster: Roster, calls: readonly Call[], step: Step): void {
  step.world.isInFeature = true;
  try {
    let cues = readCues(roster, step);
    for (let i = 0; i < calls.length; i++) {
      const { member, run } = calls[i];
      if (!member.isAwake && (member.cues & cues) === 0) continue;
      member.isAwake = true;
      roster.isAtRest = false;
      run.call(member.feature, step, member.own);
      // One feature may give the next its cue.
      cues = readCues(roster, step);
    }
  } finally {
    step.world.isInFeature = false;
  }
}

/** Makes those of a phase's calls whose features are awake, or get their cue now. */
export function runCalls(roster: Roster, calls: readonly Call[], step: Step, phase: Phase): void {
  step.phase = phase;
  if (!roster.isAtRest || (readCues(roster, step) & roster.cues) !== 0) runAwake(roster, calls, step);
}
