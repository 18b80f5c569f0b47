// What the modes share. Each takes over only from modes that it names, so the order of a character's features does
// not decide between them, and none takes a character out of a game's own mode.
import { type Character, type Step, setMode } from "../index.ts";

export function isOnFoot({ state }: Character): boolean {
  return state.mode === "walk" || state.mode === "crouch";
}

/** Whether it may grab hold of something now. */
export function isFreeToAct({ state }: Character): boolean {
  return state.hold === "free" && state.stunTime === 0;
}

/** Whether a teleport, a seat or a knock-back has torn it from whatever it held. */
export function isInterrupted({ seconds, character: { state } }: Step): boolean {
  return seconds === 0 || state.hold === "attached" || state.stunTime > 0;
}

/** A remote body's mode is its owner's to decide. */
export function switchMode({ world, character }: Step, mode: string): void {
  if (character.state.hold !== "remote") setMode(world, character, mode);
}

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
