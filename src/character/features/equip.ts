// Fits features to a character. It arrives with the first feature, so that a game with none does not bundle it.

import { checkOptions, checkRange, isSoundVec3, MAX_COORDINATE, show } from "../../math/check.ts";
import { clamp, zeroVec3 } from "../../math/vector.ts";
import { invalidateCache } from "../cache.ts";
import type { Character } from "../character.ts";
import { checkIsCharacter } from "../check-character.ts";
import { cloneRecord } from "../layout.ts";
import { noteLaunch } from "../phases/steer.ts";
import { emitEvent, type Stage } from "../stage.ts";
import type { PhaseWrapper, RunPhase } from "./feature.ts";
import { type Feature, type FeatureDefinition, type FeatureRunner, type Phase, type Step, WALK } from "./feature.ts";

type Controls = Record<string, boolean | number>;

const MAX_BUTTONS = 30;
const DEFINITION_KEYS: readonly (keyof FeatureDefinition)[] = [
  "name",
  "version",
  "state",
  "input",
  "settings",
  "ranges",
  "modes",
  "start",
  "steer",
  "move",
  "finish",
  "isIdle",
  "shared",
  "describe",
  "migrate",
];

function checkMode(caller: string, character: Character, mode: string): void {
  const { features } = character;
  for (let i = 0; i < features.length; i++) if (features[i].modes?.includes(mode)) return;
  if (mode === WALK) return;
  const known = [WALK, ...features.flatMap((feature) => feature.modes ?? [])];
  throw new RangeError(
    `${caller}: character ${character.id} has no mode ${show(mode)}, only ${known.map(show).join(", ")}. ` +
      "Spawn it with the feature that gives that mode.",
  );
}

/** Switches to "walk" or to a mode of one of the character's features, and raises `changeMode`. */
export function setMode(world: Stage, character: Character, mode: string): void {
  checkIsCharacter("setMode", character);
  const from = character.state.mode;
  if (from === mode) return;
  checkMode("setMode", character, mode);
  character.state.mode = mode;
  invalidateCache(character);
  emitEvent(world, "changeMode", { character, from, to: mode });
}

function refuseDisplacement({ id, state, features }: Character): never {
  zeroVec3(state.velocity);
  const names = features.map(({ name }) => name).join(", ");
  throw new RangeError(`A feature of character ${id} (one of: ${names}) made its velocity or displacement not finite.`);
}

function bindPhase({ features, state }: Character, phase: Phase): RunPhase {
  const users = features.filter((feature) => feature[phase]);
  const calls = users.map((feature) => feature[phase]?.bind(feature)) as ((step: Step, own: object) => void)[];
  const owns = users.map(({ name }) => state.features[name]);
  const { velocity } = state;
  return (step): void => {
    const { x, z } = velocity;
    step.world.isInFeature = true;
    try {
      for (let i = 0; i < calls.length; i++) calls[i](step, owns[i]);
    } finally {
      step.world.isInFeature = false;
    }
    // Velocity that a feature gives is a launch, as an impulse is. In `move` it only records the displacement.
    if (phase !== "move" && (velocity.x !== x || velocity.z !== z)) noteLaunch(state);
  };
}

function createRunner(character: Character): FeatureRunner {
  const { features, buttons, axes, state, id } = character;
  const controls = character.input as unknown as Controls;
  const resting = axes.map((axis) => controls[axis]);
  const ranges = axes.map((axis) => features.find((it) => it.ranges?.[axis])?.ranges?.[axis] ?? [-Infinity, Infinity]);
  const owns = features.map(({ name }) => state.features[name]);
  const move = bindPhase(character, "move");
  return {
    start: bindPhase(character, "start"),
    steer: bindPhase(character, "steer"),
    finish: bindPhase(character, "finish"),
    move(step): void {
      move(step);
      if (!isSoundVec3(step.displacement)) refuseDisplacement(character);
    },
    readButtons(): number {
      const input = character.input as unknown as Controls;
      let bits = 0;
      for (let bit = 1; bit < buttons.length; bit++) if (input[buttons[bit]]) bits |= 1 << bit;
      return bits;
    },
    clampAxes(): void {
      for (let i = 0; i < axes.length; i++) {
        const value = controls[axes[i]] as number;
        if (value < ranges[i][0] || value > ranges[i][1]) controls[axes[i]] = clamp(value, ranges[i][0], ranges[i][1]);
      }
    },
    isIdle(): boolean {
      for (let i = 0; i < axes.length; i++) if (controls[axes[i]] !== resting[i]) return false;
      for (let i = 0; i < features.length; i++) if (!features[i].isIdle?.(character, owns[i])) return false;
      return true;
    },
    check(caller: string): void {
      for (let i = 0; i < axes.length; i++) {
        const value = controls[axes[i]];
        if (Number.isFinite(value)) continue;
        checkRange(`${caller}: character ${id}'s input.${axes[i]}`, value, -MAX_COORDINATE, MAX_COORDINATE);
      }
      if (state.mode !== WALK) checkMode(caller, character, state.mode);
    },
  };
}

function checkNames(caller: string, features: readonly Feature[], world: Stage | undefined): void {
  for (const [i, feature] of features.entries()) {
    const { name } = feature;
    if (features.findIndex((it) => it.name === name) < i) {
      throw new RangeError(`${caller}: the feature ${show(name)} is listed twice. List each once.`);
    }
    const known = world?.features.get(name);
    if (known && known !== feature && world?.characters.some((it) => it.features.includes(known))) {
      throw new RangeError(
        `${caller}: another feature called ${show(name)} is in use in this world. ` +
          "Share one feature between characters, or give each its own name.",
      );
    }
  }
}

/** Adds its features' state, input and default settings to a new character. */
function equip(caller: string, character: Character, world: Stage | undefined): void {
  const { features, input, state, settings } = character;
  checkNames(caller, features, world);
  for (const feature of features) {
    Object.assign(settings, feature.settings);
    // Sealed, because a field that was not declared would be neither saved nor predicted.
    Object.assign(state.features, { [feature.name]: Object.seal(cloneRecord(feature.state ?? {})) });
  }
  const inputsOf = (type: string): string[] => Object.keys(input).filter((key) => typeof input[key as "jump"] === type);
  character.buttons = inputsOf("boolean");
  character.axes = inputsOf("number");
  if (character.buttons.length > MAX_BUTTONS) {
    throw new RangeError(
      `${caller}: the features have ${character.buttons.length} buttons, over the limit of ${MAX_BUTTONS}.`,
    );
  }
  character.runner = createRunner(character);
  for (const wrapper of character.phaseWrappers) wrapRunner(character.runner, wrapper);
}

function wrapRunner(runner: FeatureRunner, wrapper: PhaseWrapper): void {
  for (const phase of ["start", "steer", "move", "finish"] as const) runner[phase] = wrapper(runner[phase], phase);
}

/** Wraps every phase of the features that a character has, and of any that it is given later. */
export function wrapPhases(character: Character, wrapper: PhaseWrapper): void {
  character.phaseWrappers.push(wrapper);
  if (character.runner) wrapRunner(character.runner, wrapper);
}

/** Makes a feature, which characters list in `features`. */
export function defineFeature<State extends object, Input extends object = object, Settings extends object = object>(
  definition: FeatureDefinition<State, Input, Settings>,
): Feature<State, Input, Settings> {
  if (typeof definition?.name !== "string" || !Number.isInteger(definition.version)) {
    throw new TypeError("defineFeature: a feature needs a name, and a version that is a whole number.");
  }
  checkOptions("defineFeature", definition, DEFINITION_KEYS);
  const stray = definition.shared?.find((key) => !(key in (definition.state ?? {})));
  if (stray !== undefined) {
    throw new RangeError(`defineFeature: ${show(definition.name)} shares ${show(stray)}, which is not in its state.`);
  }
  return Object.assign(definition, { equip });
}
