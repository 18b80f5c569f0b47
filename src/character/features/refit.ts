// Changes the features of a character that exists already, and keeps its handle, its input and what is still its own.
import { renumberBits } from "../../base/fields.ts";
import { invalidateCache } from "../cache.ts";
import { applySettings, type Character, createCharacter } from "../character.ts";
import type { Stage } from "../stage.ts";
import type { Feature } from "./feature.ts";
import { createRunner } from "./runner.ts";

export function hasFeatures({ features }: Pick<Character, "features">, wanted: readonly Feature[]): boolean {
  return features.length === wanted.length && features.every((feature, i) => feature === wanted[i]);
}

/** A character like this one but for its features, from which `refit` takes what is new. It throws if they do not suit. */
export function prepareRefit(
  caller: string,
  character: Character,
  features: readonly Feature[],
  changes: object,
  world?: Stage,
): Character {
  return createCharacter(caller, character.id, features, { ...character.settings, ...changes }, world);
}

/** It raises no event and runs no feature. */
export function refit(character: Character, fitted: Character): void {
  const { state, buttons, axes } = character;
  const input = character.input as unknown as Record<string, unknown>;
  const controls = [...fitted.buttons, ...fitted.axes];
  for (const key of [...buttons, ...axes]) if (!controls.includes(key)) delete input[key];
  for (const key of controls) input[key] ??= (fitted.input as unknown as Record<string, unknown>)[key];
  state.buttons = renumberBits(state.buttons, buttons, fitted.buttons);

  const owns = fitted.features.map((it) => [
    it.name,
    (character.features.includes(it) ? state : fitted.state).features[it.name],
  ]);
  Object.assign(state, { features: Object.fromEntries(owns) });
  Object.assign(character, {
    features: fitted.features,
    buttons: fitted.buttons,
    axes: fitted.axes,
    flippedButtons: 0,
  });
  character.runner = fitted.runner && createRunner(character);
  applySettings(character, fitted.settings);
  invalidateCache(character);
}
