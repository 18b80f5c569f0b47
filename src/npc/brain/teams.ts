// Who is on whose side.
import type { Character } from "../../character/character.ts";
import { show } from "../../math/check.ts";
import { type Crowd, checkBody, checkCrowd } from "../npc.ts";

/** The side of every aggressive NPC that has no team. */
const MONSTERS: unique symbol = Symbol("monsters");

/** Those on one side leave each other alone. Null is nobody's side. */
export type Side = string | typeof MONSTERS | null;

/** Bodies of different sizes need a crowd each, and must still know each other. */
const crowds: WeakMap<Character, Crowd> = /* @__PURE__ */ new WeakMap();

export function noteCrowd(character: Character, crowd: Crowd): void {
  crowds.set(character, crowd);
}

export function checkTeam(caller: string, team: string | null): void {
  if (team === null || typeof team === "string") return;
  throw new TypeError(`${caller}: team must be a name or null, got ${show(team)}.`);
}

/** Puts a player's or an NPC's character in a team, or with null in none. Teammates are never each other's targets. */
export function setTeam(crowd: Crowd, character: Character, team: string | null): void {
  checkBody("setTeam", crowd, character);
  checkTeam("setTeam", team);
  if (team === null) crowd.teams.delete(character);
  else crowd.teams.set(character, team);
}

function findTeam({ teams }: Crowd, character: Character): string | null {
  return teams.get(character) ?? crowds.get(character)?.teams.get(character) ?? null;
}

/** The name of a character's team, or null. */
export function getTeam(crowd: Crowd, character: Character): string | null {
  checkCrowd("getTeam", crowd);
  return findTeam(crowd, character);
}

/** Whether a character is an aggressive NPC, of any crowd. */
export function isThreat(character: Character): boolean {
  return crowds.get(character)?.byCharacter.get(character)?.settings.behaviour === "aggressive";
}

export function findSide(crowd: Crowd, character: Character): Side {
  return findTeam(crowd, character) ?? (isThreat(character) ? MONSTERS : null);
}
