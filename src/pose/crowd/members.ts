// Keeps a member for each character of a world, as they come and go.

import type { Character } from "../../index.ts";
import { clearPlayheads } from "./playheads.ts";
import { grow, INSTANCE, INSTANCE_TEXELS, reserveTexels, TINT } from "./table.ts";
import { type CrowdView, type DrawnCrowd, FAR, type Member } from "./types.ts";

const WHITE = { r: 1, g: 1, b: 1 };

/** Sets what the colours of a member's instance are multiplied by. They are linear. */
export function tintMember({ instances }: DrawnCrowd, { slot }: Member, tint: typeof WHITE | null): void {
  const { r, g, b } = tint ?? WHITE;
  instances.data.set([r, g, b], slot * INSTANCE + TINT);
  instances.version++;
}

/** A character's member, which is made if it has none. Null if the adapter has no model for it. */
export function admit<View extends CrowdView>(crowd: DrawnCrowd<View>, character: Character): Member<View> | null {
  const known = crowd.members.get(character);
  if (known) return known;
  const troop = crowd.adapter.findTroop(character);
  if (!troop) return null;
  const slot = crowd.freeSlots.pop() ?? crowd.members.size;
  const member: Member<View> = {
    character,
    troop,
    slot,
    level: FAR,
    view: null,
    keepsView: false,
    isNew: true,
    isSeen: false,
    range: 1,
    isSteady: false,
    detail: 0,
    waited: 0,
    whole: { take: null, cuts: -1 },
    upper: { take: null, cuts: -1 },
    isStride: false,
    stretch: 1,
    phase: 0,
    lead: 0,
  };
  reserveTexels(crowd.instances, (slot + 1) * INSTANCE_TEXELS);
  crowd.instances.data.fill(0, slot * INSTANCE, (slot + 1) * INSTANCE);
  crowd.velocities = grow(crowd.velocities, 3 * (slot + 1)).fill(0, 3 * slot, 3 * (slot + 1));
  clearPlayheads(crowd, slot);
  tintMember(crowd, member, null);
  crowd.members.set(character, member);
  crowd.roster.push(member);
  troop.list.slots.add(slot);
  crowd.adapter.add(member);
  return member;
}

/** Drops the members that `isGone` picks. */
export function dismiss(crowd: DrawnCrowd, isGone: (member: Member) => boolean): void {
  const { roster } = crowd;
  let kept = 0;
  for (const member of roster) {
    if (!isGone(member)) {
      roster[kept++] = member;
      continue;
    }
    crowd.adapter.remove(member);
    crowd.members.delete(member.character);
    member.troop.list.slots.delete(member.slot);
    crowd.freeSlots.push(member.slot);
  }
  roster.length = kept;
  crowd.closest.length = crowd.viewed.length = crowd.known.length = 0;
}

const isRemoved = ({ character }: Member): boolean => character.isRemoved;

/** While nobody comes or goes, this only compares two lists. */
export function followWorld(crowd: DrawnCrowd): void {
  const { known, roster, undrawn } = crowd;
  const { characters } = crowd.world;
  let same = 0;
  while (same < known.length && known[same] === characters[same]) same++;
  if (same < known.length || roster.length + undrawn.length > known.length) {
    dismiss(crowd, isRemoved);
    undrawn.length = same = 0;
  }
  let waiting = 0;
  for (let i = 0; i < undrawn.length; i++) if (!admit(crowd, undrawn[i])) undrawn[waiting++] = undrawn[i];
  if (waiting < undrawn.length) undrawn.length = waiting;
  for (let i = same; i < characters.length; i++) {
    if (!admit(crowd, characters[i])) undrawn.push(characters[i]);
    known.push(characters[i]);
  }
}
