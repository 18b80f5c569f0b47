// Two bodies cannot pass on a ladder, so NPCs take turns at it.
import { cos, sin } from "../../base/trig.ts";
import { distance } from "../../base/vector.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import type { Crowd, Npc } from "../npc.ts";

/** Whether it has come to a ladder on which another NPC is coming the other way. */
export function waitsForLadder({ npcs }: Crowd, { character, state: { corridor } }: Npc): boolean {
  const { link } = corridor;
  if (corridor.status !== "crossing" || link?.kind !== "ladder" || corridor.pilot.phase !== "approach") return false;
  for (let i = 0; i < npcs.length; i++) {
    const theirs = npcs[i].state.corridor;
    if (theirs.status !== "crossing" || theirs.link?.kind !== "ladder" || theirs.pilot.phase === "approach") continue;
    const gap = distance(theirs.link.end, link.start) + distance(theirs.link.start, link.end);
    if (gap < character.settings.height) return true;
  }
  return false;
}

/** No path starts in the air, so one that was held up on a ladder for too long goes down to try again. */
export function climbDownIfStranded({ character, state: { corridor, dodge } }: Npc): boolean {
  const { state, input } = character;
  if (state.support === "ground" || corridor.status === "crossing" || !getModeTraits(character).climbs) return false;
  // It faces the rungs, and moving away from them descends.
  input.move.x = -sin(state.yaw);
  input.move.z = -cos(state.yaw);
  corridor.status = "lost";
  dodge.kind = "none";
  return true;
}
