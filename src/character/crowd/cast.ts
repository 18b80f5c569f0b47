import { vec3 } from "../../base/vector.ts";
import { castAtCapsule, touchCapsule } from "../../collision/cast/capsule.ts";
import type { Cast, Impact } from "../../collision/cast/path.ts";
import type { Capsule, Contact } from "../../collision/closest.ts";
import type { Character } from "../character.ts";
import type { Stage } from "../stage.ts";

const target: Capsule = { centre: vec3(), span: 0, radius: 0 };

/** A character's capsule, in a record that the next call overwrites. */
export function capsuleOf({ state, settings }: Character): Capsule {
  target.centre.x = state.position.x;
  target.centre.y = state.position.y + settings.radius;
  target.centre.z = state.position.z;
  target.span = Math.max(0, state.height - 2 * settings.radius);
  target.radius = settings.radius;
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
    if (castAtCapsule(out, cast, capsuleOf(character))) first = character;
  }
  return first;
}

/** The character that is deepest in a capsule, if any is deeper than `out.depth`. `out` then describes that. */
export function overlapCharacters(
  out: Contact,
  stage: Stage,
  capsule: Capsule,
  ignore: Character | null,
): Character | null {
  let deepest: Character | null = null;
  for (const character of stage.characters) {
    if (!canBeMet(character, ignore)) continue;
    if (touchCapsule(out, capsule, capsuleOf(character))) deepest = character;
  }
  return deepest;
}
