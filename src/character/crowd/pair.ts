// How two characters' capsules lie to each other.

import { cos, sin } from "../../base/trig.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { SKIN } from "../solver/body.ts";
import type { Presence } from "./grid.ts";

/** A character and a neighbour, as the first sees it. */
export interface Pair {
  /** From the other's axis to its own, of length 1. */
  readonly normal: Vec3;
  /** The level direction away from the other, even when one is straight above. */
  readonly away: Vec3;
  /** Metres between them. It is negative where they overlap. */
  gap: number;
}

/** Radians. Its multiples spread evenly round a circle, so ids that are close get bearings that are not. */
export const GOLDEN_ANGLE = 2.399963229728653;

const measured: Pair = { normal: vec3(), away: vec3(), gap: 0 };

/** Where a body stands, and how tall it is. */
type Extent = Pick<Presence, "position" | "height">;

/** By default, as they stood when the tick began. The next call overwrites the result. */
export function measurePair(
  character: Character,
  other: Character,
  mine: Extent = character.presence,
  theirs: Extent = other.presence,
): Pair {
  const { radius } = character.settings;
  const otherRadius = other.settings.radius;
  const x = mine.position.x - theirs.position.x;
  const z = mine.position.z - theirs.position.z;
  const above = mine.position.y + radius - (theirs.position.y + theirs.height - otherRadius);
  const below = theirs.position.y + otherRadius - (mine.position.y + mine.height - radius);
  const y = above > 0 ? above : below > 0 ? -below : 0;
  const across = Math.sqrt(x * x + z * z);
  const distance = Math.sqrt(x * x + y * y + z * z);
  const { normal, away } = measured;
  if (across > SKIN) {
    away.x = x / across;
    away.z = z / across;
  } else {
    // In one spot: the ids pick a bearing that both agree on.
    const bearing = GOLDEN_ANGLE * (character.id + other.id) + (character.id < other.id ? Math.PI : 0);
    away.x = sin(bearing);
    away.z = cos(bearing);
  }
  normal.x = distance > SKIN ? x / distance : away.x;
  normal.y = distance > SKIN ? y / distance : 0;
  normal.z = distance > SKIN ? z / distance : away.z;
  measured.gap = distance - radius - otherRadius - SKIN;
  return measured;
}
