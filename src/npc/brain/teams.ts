// Who is on whose side.

import { show } from "../../base/check.ts";
import type { Character } from "../../character/character.ts";
import { type Crowd, checkBody, checkCrowd, type Npc } from "../npc.ts";

/** The side of every aggressive NPC that has no team. */
const MONSTERS: unique symbol = Symbol("monsters");

/** Those on one side leave each other alone. Null is nobody's side. */
export type Side = string | typeof MONSTERS | null;

interface Member {
  readonly crowd: Crowd;
  readonly npc: Npc;
}

/** Bodies of different sizes need a crowd each, and must still know each other. */
const members: WeakMap<Character, Member> = /* @__PURE__ */ new WeakMap();

export function noteMember(crowd: Crowd, npc: Npc): void {
  members.set(npc.character, { crowd, npc });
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

function findTeam(crowd: Crowd, character: Character, member: Member | undefined): string | null {
  const isStranger = member !== undefined && member.crowd !== crowd;
  return crowd.teams.get(character) ?? (isStranger ? member.crowd.teams.get(character) : null) ?? null;
}

/** The name of a character's team, or null. */
export function getTeam(crowd: Crowd, character: Character): string | null {
  checkCrowd("getTeam", crowd);
  return findTeam(crowd, character, members.get(character));
}

/** Whether a character is an aggressive NPC, of any crowd. */
export function isThreat(character: Character): boolean {
  return members.get(character)?.npc.settings.behaviour === "aggressive";
}

export function findSide(crowd: Crowd, character: Character): Side {
  const member = members.get(character);
  return findTeam(crowd, character, member) ?? (member?.npc.settings.behaviour === "aggressive" ? MONSTERS : null);
}
