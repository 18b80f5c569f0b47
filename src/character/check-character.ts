import { show } from "../base/check.ts";
import type { Character } from "./character.ts";

/** An NPC has a `state` and `settings` too, so neither tells it from a character. One that was removed passes. */
export function checkIsCharacter(caller: string, character: Character): void {
  if (Array.isArray(character?.features)) return;
  if ("character" in Object(character)) {
    throw new TypeError(`${caller}: expected a character, got what holds one. For an NPC, pass npc.character.`);
  }
  const remedy = character === null ? "Online, wait until it joins." : "Pass what spawnCharacter returned.";
  throw new TypeError(`${caller}: expected a character, got ${show(character)}. ${remedy}`);
}
