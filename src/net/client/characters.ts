// The client's copies of the host's characters.

import { readValues } from "../../base/layout.ts";
import { applySettings, type Character, createCharacter } from "../../character/character.ts";
import { findCharacterIndex } from "../../character/stage.ts";
import { adoptLabel } from "../../world/label.ts";
import type { World } from "../../world/world.ts";
import type { Description } from "../wire/description.ts";
import { areSameValues } from "../wire/values.ts";

/** The host's ids stay below this, and characters that the client's game spawns for itself start here. */
export const FIRST_LOCAL_ID = 1 << 30;

/** Returns whether the settings changed. */
export function applyDescription(character: Character, { settings, label }: Description): boolean {
  adoptLabel(character, label);
  if (areSameValues(readValues([], settings), readValues([], character.settings))) return false;
  applySettings(character, settings);
  return true;
}

/** Adds an unplaced character under the host's id for it. */
export function insertCharacter(world: World, id: number, description: Description): Character {
  const character = createCharacter("stepClient", id, description.archetype.features, {});
  applyDescription(character, description);
  world.characters.splice(findCharacterIndex(world, id), 0, character);
  return character;
}
