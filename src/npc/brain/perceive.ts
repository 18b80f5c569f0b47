// Whom an NPC takes notice of.

import { findCircles } from "../../base/hash-grid.ts";
import { copyVec3, distance, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { rideTogether } from "../../character/mounts/saddle.ts";
import { findCharacter } from "../../character/stage.ts";
import { gatherBodies } from "../locomotion/bodies.ts";
import type { Crowd, Npc } from "../npc.ts";
import { isHidden, look, testView } from "./sight.ts";
import { findSide, isThreat, type Side } from "./teams.ts";

/** With no more characters than this to mind in the whole world, it is quicker to try each than to look around. */
const MAX_SUSPECTS = 48;

/** Indices into the list of characters that is being searched. Characters themselves would be kept alive here. */
const candidates: number[] = [];
const area = { position: vec3(), reach: 0.5 };

/** An aggressive NPC minds everyone who is not on its side. A passive one minds only the aggressive NPCs among them. */
function minds(crowd: Crowd, npc: Npc, side: Side, other: Character): boolean {
  if (other === npc.character || (side !== null && side === findSide(other))) return false;
  if (rideTogether(crowd.world, npc.character, other)) return false;
  return npc.settings.behaviour === "aggressive" || isThreat(other);
}

/** The place among the first `count` candidates of the nearest, with ties to the lowest id. */
function findNearest(among: readonly Character[], position: Readonly<Vec3>, count: number): number {
  let best = 0;
  for (let i = 1; i < count; i++) {
    const a = among[candidates[best]];
    const b = among[candidates[i]];
    const lead = distance(position, a.state.position) - distance(position, b.state.position);
    if (lead > 0 || (lead === 0 && b.id < a.id)) best = i;
  }
  return best;
}

/** Everyone whom an NPC's kind might mind in this tick, or null if they are many. A horde then need not sift itself. */
function listSuspects(crowd: Crowd, npc: Npc): readonly Character[] | null {
  const { world, suspects } = crowd;
  const side = npc.settings.behaviour === "aggressive" ? findSide(npc.character) : null;
  const known = suspects.get(side);
  if (known !== undefined) return known;
  const list: Character[] = [];
  for (let i = 0; i < world.characters.length && list.length <= MAX_SUSPECTS; i++) {
    const other = world.characters[i];
    if (side === null ? isThreat(other) : findSide(other) !== side) list.push(other);
  }
  const few = list.length <= MAX_SUSPECTS ? list : null;
  suspects.set(side, few);
  return few;
}

/** Fills `candidates` with those whom it minds and has in its field of view, and returns how many. */
function gatherCandidates(crowd: Crowd, npc: Npc, side: Side, suspects: readonly Character[] | null): number {
  const { world, bodies } = crowd;
  if (!suspects) gatherBodies(bodies, world.characters);
  copyVec3(area.position, npc.character.state.position);
  area.reach = npc.settings.sightRange;
  let count = 0;
  for (let i = 0, total = suspects ? suspects.length : findCircles(bodies.grid, area); i < total; i++) {
    const index = suspects ? i : bodies.grid.found[i];
    const other = (suspects ?? world.characters)[index];
    if (minds(crowd, npc, side, other) && testView(npc, other) === "seen") candidates[count++] = index;
  }
  return count;
}

/** The present target while it is in sight, or else the nearest that is. */
export function perceive(crowd: Crowd, npc: Npc): Character | null {
  const kept = findCharacter(crowd.world, npc.state.target);
  const side = findSide(npc.character);
  if (kept && minds(crowd, npc, side, kept) && look(crowd, npc, kept) === "seen") return kept;
  const suspects = listSuspects(crowd, npc);
  const among = suspects ?? crowd.world.characters;
  for (let count = gatherCandidates(crowd, npc, side, suspects); count > 0; count--) {
    const nearest = findNearest(among, npc.character.state.position, count);
    const other = among[candidates[nearest]];
    if (!isHidden(crowd, npc, other)) return other;
    candidates[nearest] = candidates[count - 1];
  }
  return null;
}
