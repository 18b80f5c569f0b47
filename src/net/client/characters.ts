// The client's copies of the host's characters.

import { readValues, type Value, writeValues } from "../../base/layout.ts";
import { invalidateCache } from "../../character/cache.ts";
import { applySettings, type Character, createCharacter } from "../../character/character.ts";
import { allowConditions } from "../../character/conditions.ts";
import type { Feature } from "../../character/features/feature.ts";
import { hasFeatures, refit } from "../../character/features/refit.ts";
import { findCharacterIndex } from "../../character/stage.ts";
import { adoptLabel } from "../../world/label.ts";
import type { World } from "../../world/world.ts";
import type { Description } from "../wire/description.ts";
import { areSameValues } from "../wire/values.ts";

/** The host's ids stay below this, and characters that the client's game spawns for itself start here. */
export const FIRST_LOCAL_ID = 1 << 30;

/** A remote is shown in the past, so it may not have the described features yet. It takes the settings that it has. */
function suitSettings(character: Character, { archetype, settings }: Description): Character["settings"] {
  if (hasFeatures(character, archetype.features)) return settings;
  const known = Object.entries(settings).filter(([key]) => key in character.settings);
  return { ...character.settings, ...Object.fromEntries(known) };
}

/** Returns whether the settings changed. */
export function applyDescription(character: Character, description: Description): boolean {
  const settings = suitSettings(character, description);
  adoptLabel(character, description.label);
  if (areSameValues(readValues([], settings), readValues([], character.settings))) return false;
  applySettings(character, settings);
  return true;
}

/**
 * Gives a character the features that the host says, and keeps its handle. No feature's `remove` runs, as the host
 * sends what came of that. Returns whether it had others.
 */
export function fitFeatures(character: Character, features: readonly Feature[], description: Description): boolean {
  if (hasFeatures(character, features)) return false;
  refit(character, createCharacter("stepClient", character.id, features, {}));
  applyDescription(character, description);
  return true;
}

/** Gives a predicted character the state of an earlier tick. */
export function takeState(world: World, character: Character, state: readonly Value[]): void {
  allowConditions(world);
  writeValues(character.state, state);
  character.hits.count = 0;
  invalidateCache(character);
}

/** Adds an unplaced character under the host's id for it. */
export function insertCharacter(world: World, id: number, description: Description): Character {
  const character = createCharacter("stepClient", id, description.archetype.features, {});
  applyDescription(character, description);
  world.characters.splice(findCharacterIndex(world, id), 0, character);
  return character;
}
