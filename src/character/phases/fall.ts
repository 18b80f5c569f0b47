// How far a body has fallen freely, which is what fall damage and hard landings go by.

import type { Vec3 } from "../../base/vector.ts";
import type { Character, Support } from "../character.ts";
import { getModeTraits } from "../features/modes.ts";
import type { Resolve } from "../solver/resolve.ts";
import type { Stage } from "../stage.ts";

/** Metres that a body which ends at `speed` came down in free fall, over at most the last `seconds`. */
function findDrop(speed: number, gravity: number, seconds: number): number {
  const time = Math.max(0, Math.min(speed / gravity, seconds));
  return (speed - (gravity * time) / 2) * time;
}

/** Call at a landing, once `groundVelocity` is that of the new ground and while `velocity` is still the impact's. */
export function measureFall(stage: Stage, character: Character, supportBefore: Support): number {
  const { state, settings } = character;
  const gravity = stage.gravity * settings.gravityScale;
  if (gravity === 0) return 0;
  const { velocity, groundVelocity, fallTime, hold } = state;
  // A remote's velocity is relative to its platform already, and is too rough to tell a braked fall by.
  const speed = -velocity.y - (hold === "remote" ? groundVelocity.y : 0);
  const mayBeBraked =
    supportBefore === "air" &&
    speed < settings.maxFallSpeed &&
    (hold !== "remote" || !getModeTraits(character).isOnFoot);
  const height = Math.min(state.peakY - state.position.y, mayBeBraked ? findDrop(speed, gravity, Infinity) : Infinity);
  const byGround = findDrop(speed + groundVelocity.y, gravity, fallTime) - findDrop(speed, gravity, fallTime);
  return Math.max(0, height + byGround);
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
