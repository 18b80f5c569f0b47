// Defines features, and fits them to a new character. It arrives with the first feature, so that a game with none does not bundle it.

import { checkOptions, checkRange, show } from "../../base/check.ts";
import { cloneRecord } from "../../base/layout.ts";
import type { Character } from "../character.ts";
import type { Stage } from "../stage.ts";
import type { Feature, FeatureDefinition } from "./feature.ts";
import type { ModeTraits } from "./modes.ts";
import { DEFAULT_TRAITS } from "./modes.ts";
import { createRunner } from "./runner.ts";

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
  "remove",
  "isIdle",
  "shared",
  "describe",
  "migrate",
];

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
}

/** A definition may be a copy of a feature, whose `modes` are only names by then. */
function readModes({
  name,
  modes = [],
  traits,
}: Pick<FeatureDefinition, "name" | "modes"> & Partial<Pick<Feature, "traits">>): Map<string, ModeTraits> {
  const given: [string, Partial<ModeTraits>][] = Array.isArray(modes)
    ? modes.map((mode) => [mode, traits?.get(mode) ?? {}])
    : Object.entries(modes);
  return new Map(
    given.map(([mode, own]) => {
      const caller = `defineFeature: mode ${show(mode)} of ${show(name)}`;
      checkOptions(caller, own, Object.keys(DEFAULT_TRAITS));
      checkRange(`${caller}: priority`, own.priority ?? 0, -Infinity, Infinity);
      return [mode, { ...DEFAULT_TRAITS, ...own }];
    }),
  );
}

/** Any other input would be one object shared by every character, and be neither saved nor sent. */
function checkInput({ name, input = {} }: FeatureDefinition): void {
  for (const [key, first] of Object.entries(input)) {
    if (typeof first === "boolean" || typeof first === "number") continue;
    throw new TypeError(
      `defineFeature: input.${key} of ${show(name)} must be a boolean or a number, got ${show(first)}. ` +
        "For a direction use input.aim, or declare a number for each axis.",
    );
  }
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
  checkInput(definition as FeatureDefinition);
  const { settings, input, ranges = {} } = definition as FeatureDefinition;
  for (const [key, range] of Object.entries(ranges)) {
    const first = ({ ...input, ...settings } as Record<string, unknown>)[key];
    if (range && first !== undefined)
      checkRange(`defineFeature: the first value of ${key}`, first, ...range, "See `ranges`.");
  }
  const traits = readModes(definition);
  return Object.assign(definition, { equip, traits, modes: [...traits.keys()] });
}
