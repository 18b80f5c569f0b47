import { UP } from "../../base/up.ts";
import { copyVec3, isSameVec3, vec3 } from "../../base/vector.ts";
import { castAtCapsule, touchCapsule } from "../../collision/cast/capsule.ts";
import { toCastFrame } from "../../collision/cast/frame.ts";
import type { Cast, Impact, LeaningCapsule } from "../../collision/cast/path.ts";
import type { Contact } from "../../collision/closest.ts";
import { findLowerCentre } from "../centre.ts";
import type { Character } from "../character.ts";
import type { Stage } from "../stage.ts";

const target: LeaningCapsule = { centre: vec3(), up: vec3(), span: 0, radius: 0 };

/** A character's capsule, in a cast's frame or else in the world's. The next call overwrites the record. */
export function capsuleOf(character: Character, cast?: Cast): LeaningCapsule {
  const { state, settings } = character;
  const { centre, up } = target;
  const { radius } = settings;
  copyVec3(up, state.up);
  findLowerCentre(centre, state.position, character);
  target.span = Math.max(0, state.height - 2 * radius);
  target.radius = radius;
  if (!cast?.frame) return target;
  toCastFrame(centre, cast);
  if (isSameVec3(up, cast.frame.up) || toCastFrame(up, cast).y === 1) copyVec3(up, UP);
  return target;
}

export function canBeMet(character: Character, ignore: Character | null | undefined): boolean {
  return character !== ignore && character.state.hold !== "unplaced";
}

/** The first character that a cast meets within `out.distance`, if any. `out` then describes that hit. */
export function castAtCharacters(out: Impact, stage: Stage, cast: Cast, ignore: Character | null): Character | null {
  let first: Character | null = null;
  // Backward, so that a tie goes to the lowest id.
  for (let i = stage.characters.length - 1; i >= 0; i--) {
    const character = stage.characters[i];
    if (!canBeMet(character, ignore)) continue;
    if (castAtCapsule(out, cast, capsuleOf(character, cast))) first = character;
  }
  return first;
}

/** The character that is deepest in a capsule, if any is deeper than `out.depth`. `out` then describes that. */
export function overlapCharacters(
  out: Contact,
  stage: Stage,
  capsule: Cast,
  ignore: Character | null,
): Character | null {
  let deepest: Character | null = null;
  for (const character of stage.characters) {
    if (!canBeMet(character, ignore)) continue;
    if (touchCapsule(out, capsule, capsuleOf(character, capsule))) deepest = character;
  }
  return deepest;
}
