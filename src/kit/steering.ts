// For moves that steer a body themselves, and then hand it back.
import { addScaled, copyVec3, flatten, lengthOf, scaleVec3, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Step } from "../character/features/feature.ts";
import { toOwnFrame } from "../character/frame.ts";
import { isCarried } from "../character/phases/carrier.ts";

/** Any shorter vector is what rounding leaves of one that lay along the up. */
const ROUNDING = 1e-9;

/** A shorter move is a stick at rest. */
const DEAD_ZONE = 0.1;

const own = /* @__PURE__ */ vec3();

/** `input.move`, laid flat on the character's ground plane and cut to a length of at most 1. */
export function findMove(out: Vec3, { character, up }: Step): Vec3 {
  const length = lengthOf(flatten(out, character.input.move, up));
  return scaleVec3(out, out, length < ROUNDING ? 0 : 1 / Math.max(1, length));
}

/** `out` becomes the level way that `input.move` points, of length 1. Gives the effort, up to 1, or 0 for a stick at rest. */
export function findHeading(out: Vec3, { character, up }: Step): number {
  const length = lengthOf(flatten(out, character.input.move, up));
  const isAtRest = length < DEAD_ZONE;
  scaleVec3(out, out, isAtRest ? 0 : 1 / length);
  return isAtRest ? 0 : Math.min(length, 1);
}

/** The body's level velocity, without that of the platform that it is on or jumped from. */
export function findPace(out: Vec3, { character: { state }, up }: Step): Vec3 {
  if (isCarried(state)) copyVec3(out, state.velocity);
  else subtractVec3(out, state.velocity, state.groundVelocity);
  return flatten(out, out, up);
}

/** Makes that `speed` along a level `direction`, and leaves the rise or fall as it is. */
export function setPace(step: Step, direction: Readonly<Vec3>, speed: number): void {
  const { velocity } = step.character.state;
  addScaled(velocity, subtractVec3(velocity, velocity, findPace(own, step)), direction, speed);
}

/** Call as a move lets a body go. Steering in the air will not brake its speed to walking pace, unless it pulls back. */
export function keepMomentum({ character }: Step): void {
  const { state } = character;
  const { velocity, groundVelocity, launch } = state;
  const { x, z } = toOwnFrame(
    own,
    isCarried(state) ? velocity : subtractVec3(own, velocity, groundVelocity),
    character,
  );
  const speed = Math.sqrt(x * x + z * z);
  launch.x = speed > ROUNDING ? x / speed : 0;
  launch.z = speed > ROUNDING ? z / speed : 0;
}
