// A launch is level speed that steering did not give, as from an impulse or a wall jump. Steering in the air would
// brake it to walking pace, so its direction is kept in `state.launch`, and spared until the body steers on the ground.

import { type Vec3, zeroVec3 } from "../../base/vector.ts";
import type { CharacterState } from "../character.ts";
import type { Step } from "../features/feature.ts";
import { isCarried } from "./carrier.ts";

/** Metres per second. A wish that points back by no more than this is to the side, but for rounding. */
const ABEAM = 1e-6;
/** Metres per second. Any less is rounding. */
const MIN_LAUNCH = 0.01;

const level = { speed: 0, x: 0, z: 0 };

/** The level velocity that a body has besides that of what it stands on or jumped from, until the next call. */
function measureOwnVelocity(state: CharacterState): Readonly<typeof level> {
  const { velocity, groundVelocity } = state;
  level.x = isCarried(state) ? velocity.x : velocity.x - groundVelocity.x;
  level.z = isCarried(state) ? velocity.z : velocity.z - groundVelocity.z;
  level.speed = Math.sqrt(level.x * level.x + level.z * level.z);
  return level;
}

/** Call after steering. What a body has in flight or in water, it is launched with as that ends. */
export function noteSteeredSpeed({ character: { state }, flies }: Step): void {
  state.steeredSpeed = flies ? 0 : measureOwnVelocity(state).speed;
}

/** Call before steering. Speed gained since the last is a launch, and a collision turns a launch with the body. */
export function watchForLaunch(state: CharacterState): void {
  const { launch } = state;
  const isTurned = (launch.x !== 0 || launch.z !== 0) && state.walls.length > 0;
  const own = measureOwnVelocity(state);
  if (own.speed === 0 || (own.speed <= state.steeredSpeed + MIN_LAUNCH && !isTurned)) return;
  launch.x = own.x / own.speed;
  launch.z = own.z / own.speed;
}

/** Takes out of a `change` of velocity what would brake a launch, unless the input pulls back against that. */
export function spareLaunch(change: Vec3, { wish, character }: Step): void {
  const { launch } = character.state;
  const braking = -(change.x * launch.x + change.z * launch.z);
  if (braking <= 0 || wish.x * launch.x + wish.z * launch.z < -ABEAM) return;
  change.x += launch.x * braking;
  change.z += launch.z * braking;
}

export function halt({ velocity, launch }: CharacterState): void {
  zeroVec3(velocity);
  zeroVec3(launch);
}
