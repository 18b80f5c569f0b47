// Priorities decide between modes, so the order of a character's features does not.
import type { Step } from "../character/features/feature.ts";
import { checkMode, getModeTraits, setMode, WALK } from "../character/features/modes.ts";

/** Whether the body is free to act, and `mode` outranks the mode that it is in. */
export function canEnterMode({ character }: Step, mode: string): boolean {
  const { hold, stunTime } = character.state;
  return (
    hold === "free" && stunTime === 0 && getModeTraits(character, mode).priority > getModeTraits(character).priority
  );
}

/** Switches to `mode` if `canEnterMode` allows it, and says whether it did. */
export function enterMode(step: Step, mode: string): boolean {
  const canEnter = canEnterMode(step, mode);
  if (canEnter) setMode(step.world, step.character, mode);
  return canEnter;
}

/**
 * Whether another move has taken the body in this very tick. A feature that enters its mode in `finish` then waits a
 * tick, because onlookers never see a mode that is over within one.
 */
export function isModeNew({ character, modeBefore, seconds }: Step): boolean {
  return seconds > 0 && character.state.mode !== modeBefore && !getModeTraits(character).isOnFoot;
}

/** Goes back to "walk", unless another mode has taken over from `mode` already. */
export function leaveMode({ world, character }: Step, mode: string): void {
  if (character.state.mode === mode) setMode(world, character, WALK);
  else checkMode("leaveMode", character, mode);
}
