// Brings the velocity towards the wish, and adds gravity. Both are integrated exactly, so the tick rate changes nothing.

import { vec3, zeroVec3 } from "../../base/vector.ts";
import type { Step } from "../features/feature.ts";
import { isCarried } from "./carrier.ts";
import { isStanding } from "./ground.ts";
import { spareLaunch } from "./launch.ts";

const change = vec3();

/** Sets `change` to what would give the wished velocity, as far as the body may steer, and notes whether it steers. */
function findChange(step: Step): void {
  const { state } = step.character;
  const { velocity, groundVelocity, groundNormal: n, support } = state;
  const { wish } = step;
  change.x = wish.x - velocity.x;
  change.y = step.flies ? wish.y - velocity.y : 0;
  change.z = wish.z - velocity.z;
  // With instant control, letting go takes back the speed that the input gave. Any other speed is kept.
  const letsGo = state.isSteering === true && step.acceleration === Infinity && support !== "steep";
  state.isSteering = wish.x !== 0 || wish.z !== 0;
  if (isStanding(step) || step.flies) return;
  if (!state.isSteering && !letsGo) {
    zeroVec3(change);
    return;
  }
  // Steering is relative to the platform that it jumped from.
  if (!isCarried(state)) {
    change.x += groundVelocity.x;
    change.z += groundVelocity.z;
  }
  spareLaunch(change, step);

  // One that slides down a steep face cannot steer uphill, or it could hang there.
  const uphill = support === "steep" && velocity.y <= 0 ? -(change.x * n.x + change.z * n.z) : 0;
  if (uphill <= 0) return;
  const share = uphill / (n.x * n.x + n.z * n.z);
  change.x += n.x * share;
  change.z += n.z * share;
}

/** Steers, applies gravity, and leaves the tick's displacement in the step. */
export function accelerate(step: Step): void {
  const { character } = step;
  const { resolve } = step.world.solver;
  const { velocity } = character.state;
  const { seconds, acceleration, displacement, gravity } = step;
  findChange(step);
  const size = Math.sqrt(change.x * change.x + change.y * change.y + change.z * change.z);
  const secondsNeeded = size > 0 ? size / acceleration : 0;
  const share = secondsNeeded > seconds ? seconds / secondsNeeded : 1;
  // The change takes time, so the body ends `change * lag` short of one that had the new velocity all along.
  const lag = (share * Math.min(secondsNeeded, seconds)) / 2;
  velocity.x += change.x * share;
  velocity.y += change.y * share;
  velocity.z += change.z * share;
  displacement.x = velocity.x * seconds - change.x * lag;
  displacement.y = velocity.y * seconds - change.y * lag;
  displacement.z = velocity.z * seconds - change.z * lag;

  if (share === 1 && isStanding(step)) zeroVec3(character.state.launch);
  resolve.isHeldUp = step.flies || gravity <= 0;
  if (step.flies && step.wish.y > 0) resolve.ground.hasPlane = false;
  if (isStanding(step)) return;
  // `maxFallSpeed` stops gravity adding speed. It does not slow a body that was thrown down faster.
  const fallen = Math.max(velocity.y - gravity * seconds, Math.min(velocity.y, -character.settings.maxFallSpeed));
  displacement.y += ((fallen - velocity.y) * seconds) / 2;
  velocity.y = fallen;
}
