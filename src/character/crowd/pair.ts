// How two characters' capsules lie to each other.

import { cos, sin } from "../../base/trig.ts";
import { isSameUp } from "../../base/up.ts";
import { addScaled, clamp, dot, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character, CharacterState } from "../character.ts";
import { toOwnFrame } from "../frame.ts";
import { SKIN } from "../solver/body.ts";

/** A character and a neighbour, in the frame of the first. */
export interface Pair {
  /** From its soles to the other's. One with another up counts as a ball, where its axis is nearest. */
  readonly offset: Vec3;
  /** From the other's axis to its own, of length 1. */
  readonly normal: Vec3;
  /** The level direction away from the other, even when one is straight above. */
  readonly away: Vec3;
  /** Metres between them. It is negative where they overlap. */
  gap: number;
}

/** Radians. Its multiples spread evenly round a circle, so ids that are close get bearings that are not. */
export const GOLDEN_ANGLE = 2.399963229728653;

const measured: Pair = { offset: vec3(), normal: vec3(), away: vec3(), gap: 0 };
const axis = vec3();

/** Where a body stands in the world, and how tall it is. */
export type Extent = Pick<CharacterState, "position" | "up" | "height">;

/** Moves `offset` from the other's soles to the bottom of its ball. */
function shrinkToBall(character: Character, { settings }: Character, mine: Extent, { up, height }: Extent): void {
  const { offset } = measured;
  const { x, y, z } = toOwnFrame(axis, up, character);
  const { radius } = character.settings;
  const low = settings.radius;
  // The nearest point of each axis to the other's, in turn, gives the nearest two.
  const along = clamp(-(offset.x * x + offset.z * z) / (x * x + z * z) || 0, low, height - low);
  const level = clamp(offset.y + y * along, radius, mine.height - radius);
  addScaled(offset, offset, axis, clamp(level * y - dot(offset, axis), low, height - low)).y -= low;
}

/** By default, as they stood when the tick began. The next call overwrites the result. */
export function measurePair(
  character: Character,
  other: Character,
  mine: Extent = character.presence,
  theirs: Extent = other.presence,
): Pair {
  const { radius } = character.settings;
  const otherRadius = other.settings.radius;
  const { offset, normal, away } = measured;
  const isParallel = isSameUp(character.state.up, theirs.up);
  toOwnFrame(offset, subtractVec3(offset, theirs.position, mine.position), character);
  if (!isParallel) shrinkToBall(character, other, mine, theirs);
  const x = 0 - offset.x;
  const z = 0 - offset.z;
  const above = radius - offset.y - (isParallel ? theirs.height - otherRadius : otherRadius);
  const below = offset.y + otherRadius - (mine.height - radius);
  const y = above > 0 ? above : below > 0 ? -below : 0;
  const across = Math.sqrt(x * x + z * z);
  const distance = Math.sqrt(x * x + y * y + z * z);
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
