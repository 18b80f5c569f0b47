// Modes, and the traits by which other code deals with a mode without knowing its name.
import { show } from "../../base/check.ts";
import { invalidateCache } from "../cache.ts";
import type { Character } from "../character.ts";
import { checkIsCharacter } from "../check-character.ts";
import { emitEvent, type Stage } from "../stage.ts";

export const WALK = "walk";

/** What a mode is like. Each is false unless the mode says otherwise. */
export interface ModeTraits {
  /** `enterMode` takes over only from a mode with a lower one. Default 50: above all the built-in modes but `fly`. */
  readonly priority: number;
  /** It walks, jumps and falls as in "walk". */
  readonly isOnFoot: boolean;
  /** Something other than the ground holds it up, so it is not falling. */
  readonly isHeldUp: boolean;
  /** It goes up and down a wall that it faces. */
  readonly climbs: boolean;
  /** It is in water. */
  readonly swims: boolean;
  /** It pulls itself on to a ledge. */
  readonly mantles: boolean;
  /** It gives back the jumps that were made in the air. */
  readonly refillsJumps: boolean;
  /** A stun, a teleport or a seat ends it. */
  readonly isInterruptible: boolean;
  /** The body may duck in it. */
  readonly canCrouch: boolean;
  /** A body that has ducked stays down until the mode ends, because its way was measured for that height. */
  readonly staysLow: boolean;
}

export const DEFAULT_TRAITS: ModeTraits = {
  priority: 50,
  isOnFoot: false,
  isHeldUp: false,
  climbs: false,
  swims: false,
  mantles: false,
  refillsJumps: false,
  isInterruptible: false,
  canCrouch: false,
  staysLow: false,
};

const WALK_TRAITS: ModeTraits = /* @__PURE__ */ Object.assign({}, DEFAULT_TRAITS, {
  priority: 0,
  isOnFoot: true,
  canCrouch: true,
});

function findTraits({ features }: Character, mode: string): ModeTraits | undefined {
  if (mode === WALK) return WALK_TRAITS;
  for (let i = 0; i < features.length; i++) {
    const traits = features[i].traits.get(mode);
    if (traits) return traits;
  }
  return undefined;
}

/** The traits of a character's present mode, or of another that it has. */
export function getModeTraits(character: Character, mode: string = character.state.mode): ModeTraits {
  return findTraits(character, mode) ?? DEFAULT_TRAITS;
}

export function checkMode(caller: string, character: Character, mode: string): void {
  if (findTraits(character, mode)) return;
  const known = [WALK, ...character.features.flatMap(({ traits }) => [...traits.keys()])];
  throw new RangeError(
    `${caller}: character ${character.id} has no mode ${show(mode)}, only ${known.map(show).join(", ")}. ` +
      "Give it the feature that has that mode.",
  );
}

/**
 * Switches to "walk" or to a mode of one of the character's features, and raises `changeMode`. A feature's call does
 * nothing to a remote body, whose mode is its owner's to decide.
 */
export function setMode(world: Stage, character: Character, mode: string): void {
  checkIsCharacter("setMode", character);
  const from = character.state.mode;
  if (from === mode) return;
  checkMode("setMode", character, mode);
  if (world.isInFeature && world.step.isRemote && world.step.character === character) return;
  character.state.mode = mode;
  invalidateCache(character);
  emitEvent(world, "changeMode", { character, from, to: mode });
}
