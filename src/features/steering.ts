// Ways of steering that several features share.
import type { Step } from "../index.ts";

/** Makes a full `input.move` ask for `speed` metres per second in place of the usual speed. */
export function changePace({ wish, character }: Step, speed: number): void {
  const usual = character.settings.speed;
  if (usual === 0) return;
  wish.x *= speed / usual;
  wish.z *= speed / usual;
}

/** Steers by `input.move` in three dimensions, without gravity or jumps. `rise` is added to its y. */
export function steerFreely(step: Step, speed: number, rise: number): void {
  const { input } = step.character;
  const { x, z } = input.move;
  const y = Math.max(-1, Math.min(input.move.y + rise, 1));
  const scale = speed / Math.max(1, Math.sqrt(x * x + y * y + z * z));
  step.wish.x = x * scale;
  step.wish.y = y * scale;
  step.wish.z = z * scale;
  step.flies = true;
  step.gravity = 0;
  step.canJump = false;
}
