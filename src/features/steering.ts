// Ways of steering that several features share.
import type { Step, Vec3 } from "../index.ts";
import { fromOwnFrame, toOwnFrame, vec3 } from "../kit/index.ts";

/** On curved ground, or over the network, a move that was meant to be level is off by up to this much. */
const LEVEL = 0.05;

const move = /* @__PURE__ */ vec3();

/** `input.move` in the character's own frame, where y is up. The next call overwrites it. */
export function readMove({ character, up }: Step): Vec3 {
  toOwnFrame(move, character.input.move, character);
  if (up.y !== 1 && Math.abs(move.y) < LEVEL) move.y = 0;
  return move;
}

/** Multiplies the level part of the wish. */
export function scalePace({ wish, character }: Step, share: number): void {
  toOwnFrame(wish, wish, character);
  wish.x *= share;
  wish.z *= share;
  fromOwnFrame(wish, wish, character);
}

/** Makes a full `input.move` ask for `speed` metres per second in place of the usual speed. */
export function changePace(step: Step, speed: number): void {
  const usual = step.character.settings.speed;
  if (usual !== 0) scalePace(step, speed / usual);
}

/** Steers by `input.move` in three dimensions, without gravity or jumps. `rise` is added to it, along the up. */
export function steerFreely(step: Step, speed: number, rise: number): void {
  const { wish, character } = step;
  const { x, z } = readMove(step);
  const y = Math.max(-1, Math.min(move.y + rise, 1));
  const scale = speed / Math.max(1, Math.sqrt(x * x + y * y + z * z));
  wish.x = x * scale;
  wish.y = y * scale;
  wish.z = z * scale;
  fromOwnFrame(wish, wish, character);
  step.flies = true;
  step.gravity = 0;
  step.canJump = false;
}
