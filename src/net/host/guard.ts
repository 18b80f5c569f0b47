// Features run a game's own code on numbers that a peer chose. Whatever goes wrong in there must stop at that peer.

import { isSoundVec3, MAX_COORDINATE, show } from "../../base/check.ts";
import { readValues, writeValues } from "../../base/layout.ts";
import { zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Phase, RunPhase, Step } from "../../character/features/feature.ts";
import { setMode, WALK } from "../../character/features/modes.ts";
import { wrapPhases } from "../../character/features/runner.ts";

/** Hears of what a character's features did wrong. It is called in the middle of a tick. */
type Listener = (error: Error) => void;

const NO_KEYS: readonly string[] = [];
const listeners = /* @__PURE__ */ new WeakMap<Character, Listener>();

function holdsNaN(value: unknown): boolean {
  if (typeof value !== "object") return Number.isNaN(value);
  if (Array.isArray(value)) return value.includes(Number.NaN);
  for (const key in value) if (holdsNaN((value as Record<string, unknown>)[key])) return true;
  return false;
}

function isSoundYaw({ state }: Character): boolean {
  return Math.abs(state.yaw) <= MAX_COORDINATE;
}

function checkWantedUp({ wantedUp, character }: Step): void {
  if (!isSoundVec3(wantedUp))
    throw new RangeError(`A feature of character ${character.id} put step.wantedUp out of range.`);
}

/** Throws for what would stop the next tick, or make every client refuse the next snapshot. */
function checkOutcome(character: Character): void {
  const { id, state, features } = character;
  if (!isSoundVec3(state.velocity) || !isSoundYaw(character)) {
    throw new RangeError(`A feature of character ${id} put its velocity or yaw out of range.`);
  }
  for (let i = 0; i < features.length; i++) {
    const { name, shared = NO_KEYS } = features[i];
    const own = state.features[name] as Record<string, unknown>;
    for (let k = 0; k < shared.length; k++) {
      if (holdsNaN(own[shared[k]])) throw new RangeError(`The feature ${show(name)} stored NaN in ${show(shared[k])}.`);
    }
  }
}

/** Stops the body where it is, and starts its features afresh, since any of them may hold the bad number. */
function recover(step: Step): void {
  const { character } = step;
  const { state, features } = character;
  zeroVec3(state.velocity);
  zeroVec3(step.displacement);
  zeroVec3(step.wantedUp);
  if (!isSoundYaw(character)) state.yaw = 0;
  for (const { name, state: first = {} } of features) writeValues(state.features[name], readValues([], first));
  setMode(step.world, character, WALK);
}

function guardPhase(character: Character, run: RunPhase, phase: Phase): RunPhase {
  const isLast = phase === "finish";
  return (step): void => {
    try {
      run(step);
      if (phase === "start") checkWantedUp(step);
      if (isLast) checkOutcome(character);
    } catch (error) {
      recover(step);
      listeners.get(character)?.(error instanceof Error ? error : new Error(String(error)));
    }
  };
}

/** The guard stays when the peer goes, because a stored number may do its harm later. */
export function guardFeatures(character: Character, listener: Listener): void {
  if (!listeners.has(character)) wrapPhases(character, (run, phase) => guardPhase(character, run, phase));
  listeners.set(character, listener);
}
