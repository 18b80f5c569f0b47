// Sharing the jump button between features, and what a move does to a fall.
import type { Step } from "../character/features/feature.ts";
import { breakFall as breakFallOf } from "../character/phases/fall.ts";
import { checkPhase } from "./hold.ts";

/**
 * In `steer`, takes a waiting press of jump, and says whether it got one. The body then jumps at `speed` metres per
 * second, on the ground or off it. With 0 the press is only used up. No other feature gets the same press.
 */
export function takeJump(step: Step, speed: number): boolean {
  checkPhase("takeJump", step, "steer");
  if (!step.wantsJump || step.isJumpTaken) return false;
  step.isJumpTaken = true;
  step.wantsJump = step.canJump = speed > 0;
  step.jumpSpeed = speed;
  return true;
}

/** Forgets the height fallen so far, but for the drop that would give the body's present downward speed. */
export function breakFall({ world, character }: Step): void {
  breakFallOf(world, character);
}
