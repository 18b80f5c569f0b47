// How far a body has fallen freely, which is what fall damage and hard landings go by.

import { dot, type Vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import type { Resolve } from "../solver/resolve.ts";
import { getGravity, type Stage } from "../stage.ts";

/** Metres that a body which ends at `speed` came down in free fall, over at most the last `seconds`. */
function findDrop(speed: number, gravity: number, seconds: number): number {
  const time = Math.max(0, Math.min(speed / gravity, seconds));
  return (speed - (gravity * time) / 2) * time;
}

/** Call outside the frame, when something other than a collision has slowed a fall. It then counts as the drop that gives that speed. */
export function breakFall(stage: Stage, character: Character): void {
  const { state } = character;
  const { position, velocity, up } = state;
  const gravity = getGravity(stage, character);
  if (state.support === "ground" || gravity === 0) return;
  state.peakY = Math.min(state.peakY, dot(position, up) + findDrop(-dot(velocity, up), gravity, Infinity));
}

/** Call at a landing, once `groundVelocity` is that of the new ground and while `velocity` is still the impact's. */
export function measureFall(stage: Stage, character: Character): number {
  const { state, settings } = character;
  const gravity = getGravity(stage, character);
  if (gravity === 0) return 0;
  const { velocity, groundVelocity, fallTime, peakY, position } = state;
  const height = peakY - position.y;
  const bySpeed = findDrop(-velocity.y, gravity, fallTime);
  // All that is known of a remote is a rough velocity, which is relative to its platform already.
  if (state.hold === "remote")
    return groundVelocity.y !== 0 || height > 2 * bySpeed + 1 ? bySpeed : Math.max(0, height);
  const seenFromGround = findDrop(groundVelocity.y - velocity.y, gravity, fallTime);
  // One who never falls faster than it jumps is floating down.
  if (settings.maxFallSpeed < settings.jumpSpeed) return seenFromGround;
  return Math.max(0, height + seenFromGround - bySpeed);
}

/** Call on every commit, once position and support are written. `from` is where the body came from. */
export function trackFall(stage: Stage, { state }: Character, resolve: Resolve, from: Vec3, stood: boolean): void {
  const { y } = state.position;
  if (resolve.isPlacement || resolve.isHeldUp || (stood && state.support === "ground")) {
    state.peakY = y;
    state.fallTime = 0;
    return;
  }
  // Only the last descent counts, so a second jump or a jetpack breaks a fall.
  state.peakY = state.velocity.y > 0 && state.support !== "ground" ? y : Math.max(stood ? from.y : state.peakY, y);
  state.fallTime = (stood ? 0 : state.fallTime) + 1 / stage.tickRate;
}
