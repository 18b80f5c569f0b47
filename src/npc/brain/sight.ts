// Teams, and who can see whom.
import type { Character } from "../../character/character.ts";
import { castAtScene } from "../../collision/cast.ts";
import { aimCast, createCast, createImpact } from "../../collision/cast-path.ts";
import { show } from "../../math/check.ts";
import { cos, sin } from "../../math/trig.ts";
import { copyVec3, distance, subtractVec3, type Vec3, vec3 } from "../../math/vector.ts";
import { findCharacter } from "../../world/world.ts";
import { circle, findBodies, gatherBodies } from "../locomotion/bodies.ts";
import { type Crowd, checkBody, checkCrowd, checkNpc, type Npc } from "../npc.ts";

/** Seen, or the first test that failed: out of range, outside the field of view, or behind something. */
export type Sight = "seen" | "range" | "field" | "blocked";

/** The share of a body's height at which its eyes are: 1.6 m of 1.8. */
const EYE_LEVEL = 8 / 9;

const cast = createCast();
const impact = createImpact();
const theirEye = vec3();
const line = vec3();
const candidates: Character[] = [];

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

/** The name of a character's team, or null. */
export function getTeam(crowd: Crowd, character: Character): string | null {
  checkCrowd("getTeam", crowd);
  return crowd.teams.get(character) ?? null;
}

function findEye(out: Vec3, { state }: Character): Vec3 {
  copyVec3(out, state.position).y += EYE_LEVEL * state.height;
  return out;
}

function testView({ character, settings }: Npc, other: Character): Sight {
  const { position, yaw } = character.state;
  if (other.state.hold === "unplaced" || distance(position, other.state.position) > settings.sightRange) return "range";
  if (settings.sightDegrees >= 360) return "seen";
  const { x, z } = subtractVec3(line, other.state.position, position);
  const least = cos((settings.sightDegrees * Math.PI) / 360) * Math.sqrt(x * x + z * z);
  return x * sin(yaw) + z * cos(yaw) >= least ? "seen" : "field";
}

function isHidden({ world }: Crowd, { character }: Npc, other: Character): boolean {
  cast.maxDistance = distance(findEye(cast.centre, character), findEye(theirEye, other));
  if (cast.maxDistance === 0) return false;
  cast.layers = character.settings.collidesWith | 0;
  aimCast(cast, subtractVec3(line, theirEye, cast.centre));
  return castAtScene(impact, world.scene, cast);
}

export function look(crowd: Crowd, npc: Npc, other: Character): Sight {
  const view = testView(npc, other);
  return view === "seen" && isHidden(crowd, npc, other) ? "blocked" : view;
}

/** Whether an NPC can see a character, from eye to eye, and if not, why. Bodies hide nothing. */
export function getSight(crowd: Crowd, npc: Npc, character: Character): Sight {
  checkNpc("getSight", crowd, npc);
  checkBody("getSight", crowd, character);
  return look(crowd, npc, character);
}

/** An aggressive NPC minds everyone outside its team. A passive one minds only the aggressive NPCs among them. */
function minds(crowd: Crowd, npc: Npc, other: Character): boolean {
  const team = crowd.teams.get(npc.character);
  if (other === npc.character || (team !== undefined && team === crowd.teams.get(other))) return false;
  return npc.settings.behaviour === "aggressive" || crowd.byCharacter.get(other)?.settings.behaviour === "aggressive";
}

/** The place among the first `count` candidates of the nearest, with ties to the lowest id. */
function findNearest(position: Readonly<Vec3>, count: number): number {
  let best = 0;
  for (let i = 1; i < count; i++) {
    const lead = distance(position, candidates[best].state.position) - distance(position, candidates[i].state.position);
    if (lead > 0 || (lead === 0 && candidates[i].id < candidates[best].id)) best = i;
  }
  return best;
}

/** The present target while it is in sight, or else the nearest that is. */
export function perceive(crowd: Crowd, npc: Npc): Character | null {
  const { world, bodies } = crowd;
  const kept = findCharacter(world, npc.state.target);
  if (kept && minds(crowd, npc, kept) && look(crowd, npc, kept) === "seen") return kept;

  gatherBodies(bodies, world.characters);
  circle.centre = npc.character.state.position;
  circle.range = npc.settings.sightRange;
  let count = 0;
  for (let i = 0, found = findBodies(bodies); i < found; i++) {
    const other = world.characters[bodies.found[i]];
    if (minds(crowd, npc, other) && testView(npc, other) === "seen") candidates[count++] = other;
  }
  while (count > 0) {
    const nearest = findNearest(circle.centre, count);
    if (!isHidden(crowd, npc, candidates[nearest])) return candidates[nearest];
    candidates[nearest] = candidates[--count];
  }
  return null;
}
