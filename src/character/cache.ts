// Skips the tick of a character for whom it would change nothing. Stepping it anyway gives the same bits.
import { copyVec3, isSameVec3, isZeroVec3 } from "../math/vector.ts";
import type { Character } from "./character.ts";
import { readButtons } from "./input.ts";
import type { Resolve } from "./solver/resolve.ts";
import type { Stage } from "./stage.ts";

/** The first still tick may yet end a timer or a jump. */
const SETTLING_TICKS = 2;

function isUndisturbed(character: Character): boolean {
  const { input, state, rig, cache } = character;
  const { face } = input;
  if (!isZeroVec3(input.move) || !isZeroVec3(state.velocity) || state.support !== "ground") return false;
  if (state.buttons !== 0 || readButtons(character) !== 0 || state.hold !== "free") return false;
  const isFacing = face.x === cache.facing.x && face.z === cache.facing.z && state.yaw === cache.facing.yaw;
  if (!isFacing && (face.x !== 0 || face.z !== 0)) return false;
  return rig === null || (isSameVec3(input.aim, cache.aim) && rig.isIdle());
}

/** Whether its own state and input leave it at rest, where it was a tick ago. Neighbours and moving meshes may still wake it. */
export function isAtRest({ scene }: Stage, character: Character): boolean {
  const { cache, state, view } = character;
  return (
    cache.stillTicks >= SETTLING_TICKS &&
    cache.clearVersion === scene.version &&
    isSameVec3(view.position, state.position) &&
    view.yaw === state.yaw &&
    isUndisturbed(character)
  );
}

/** Whether committing a resolve would leave the position and the record of the ground as they are. */
export function changesNothing({ state }: Character, { position, ground }: Resolve): boolean {
  return (
    isSameVec3(position, state.position) &&
    isSameVec3(ground.normal, state.groundNormal) &&
    ground.contactDrop === state.contactDrop &&
    ground.onEdge === state.onEdge &&
    ground.triangle === state.groundTriangle
  );
}

/** Call after a full tick. `isAlone` means that it stayed put, with nothing moving near and nobody touching it. */
export function noteStillness(character: Character, isAlone: boolean): void {
  const { state, view, cache } = character;
  if (isAlone) copyVec3(cache.aim, character.input.aim);
  const isStill =
    isAlone &&
    state.smoothSpeed + state.jumpBufferTime + state.stunTime + state.heightOwed + state.radiusOwed === 0 &&
    view.lift === 0 &&
    view.liftBefore === 0 &&
    isUndisturbed(character);
  cache.stillTicks = isStill ? Math.min(cache.stillTicks + 1, SETTLING_TICKS) : 0;
}
