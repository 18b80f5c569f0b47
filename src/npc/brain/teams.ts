// Who is on whose side.

import { show } from "../../base/check.ts";
import type { Character } from "../../character/character.ts";
import { findCharacter } from "../../character/stage.ts";
import type { World } from "../../world/world.ts";
import { type Crowd, checkBody, checkCrowd, type Npc } from "../npc.ts";

/** The side of every aggressive NPC that has no team. */
const MONSTERS: unique symbol = Symbol("monsters");

/** Those on one side leave each other alone. Null is nobody's side. */
export type Side = string | typeof MONSTERS | null;

interface Member {
  readonly crowd: Crowd;
  readonly npc: Npc;
}

/** The crowds of a world know each other's NPCs and teams. A team is saved by the crowd through which it was joined. */
const members: WeakMap<Character, Member> = /* @__PURE__ */ new WeakMap();
/** Those on a trip. An NPC may be one too, and is then still a member of its own crowd. */
const travellers: WeakMap<Character, Member> = /* @__PURE__ */ new WeakMap();
const teams: WeakMap<Character, { readonly crowd: Crowd; readonly name: string }> = /* @__PURE__ */ new WeakMap();

export function noteMember(crowd: Crowd, npc: Npc): void {
  (crowd.keeper ? members : travellers).set(npc.character, { crowd, npc });
}

export function forgetTraveller(character: Character): void {
  travellers.delete(character);
}

/** The NPC that steers a body, which is its own or its driver's, of any crowd or trip that is being stepped. */
export function findMember(world: World, body: Character): Npc | undefined {
  const character = (body.state.driver > 0 && findCharacter(world, body.state.driver)) || body;
  const member = travellers.get(character) ?? members.get(character);
  return member && world.tick - member.crowd.steppedAt <= 1 ? member.npc : undefined;
}

export function checkTeam(caller: string, team: string | null): void {
  if (team === null || typeof team === "string") return;
  throw new TypeError(`${caller}: team must be a name or null, got ${show(team)}.`);
}

/** Puts a player's or an NPC's character in a team, or with null in none. Teammates are never each other's targets. */
export function setTeam(crowd: Crowd, character: Character, team: string | null): void {
  checkBody("setTeam", crowd, character);
  checkTeam("setTeam", team);
  if (team === null) teams.delete(character);
  else teams.set(character, { crowd, name: team });
}

export function listTeams(crowd: Crowd): [id: number, team: string][] {
  return crowd.world.characters.flatMap((character) => {
    const team = teams.get(character);
    return team?.crowd === crowd ? [[character.id, team.name]] : [];
  });
}

export function restoreTeams(crowd: Crowd, saved: [id: number, team: string][]): void {
  const names = new Map(saved);
  for (const character of crowd.world.characters) {
    const name = names.get(character.id);
    if (name !== undefined) teams.set(character, { crowd, name });
    else if (teams.get(character)?.crowd === crowd) teams.delete(character);
  }
}

/** The name of a character's team, or null. */
export function getTeam(crowd: Crowd, character: Character): string | null {
  checkCrowd("getTeam", crowd);
  return teams.get(character)?.name ?? null;
}

/** Whether a character is an aggressive NPC, of any crowd. */
export function isThreat(character: Character): boolean {
  return members.get(character)?.npc.settings.behaviour === "aggressive";
}

export function findSide(character: Character): Side {
  return teams.get(character)?.name ?? (isThreat(character) ? MONSTERS : null);
}
