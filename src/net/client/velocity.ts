// A remote's velocity is not sent. It is measured from its samples.
import { copyVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { World } from "../../world/world.ts";
import { isSameFrame } from "../wire/frame.ts";
import { locateSample, type Sample } from "../wire/sample.ts";

/** Metres per second. A faster stretch is a jump in position, and the step would refuse it as a velocity. */
const MAX_SPEED = 1e5;

const start = vec3();
const stretch = vec3();

/** Sets `stretch` to the mean velocity from one sample to the next, in their frame. */
function measureStretch(world: World, samples: readonly Sample[], index: number): boolean {
  if (index < 0 || index + 1 >= samples.length) return false;
  const from = samples[index];
  const to = samples[index + 1];
  if (from.teleports !== to.teleports || !isSameFrame(from, to)) return false;
  const rate = world.tickRate / (to.tick - from.tick);
  locateSample(start, world, from);
  locateSample(stretch, world, to);
  stretch.x = (stretch.x - start.x) * rate;
  stretch.y = (stretch.y - start.y) * rate;
  stretch.z = (stretch.z - start.z) * rate;
  return Math.abs(stretch.x) + Math.abs(stretch.y) + Math.abs(stretch.z) <= MAX_SPEED;
}

/** The level velocity with which the samples end, or zero if they do not tell. */
export function measureLastVelocity(velocity: Vec3, world: World, samples: readonly Sample[]): void {
  if (measureStretch(world, samples, samples.length - 2)) copyVec3(velocity, stretch).y = 0;
  else zeroVec3(velocity);
}

/** Brings `velocity` up to date for a tick that follows the sample at `index`. */
export function measureVelocity(
  velocity: Vec3,
  world: World,
  samples: readonly Sample[],
  index: number,
  tick: number,
): void {
  const from = index < 0 ? undefined : samples[index];
  const to = samples[index + 1];
  if (!from || from.teleports !== to?.teleports) {
    zeroVec3(velocity);
    return;
  }
  if (!measureStretch(world, samples, index)) return;
  // The last tick of a fall is cut short by the ground, and would understate the impact.
  const fallen = to.tick - from.tick === 1 && stretch.y <= 0 ? Math.min(velocity.y, stretch.y) : stretch.y;
  copyVec3(velocity, stretch).y = fallen;

  // A speed that rose in jerks would be taken for a change of gait, so it leans towards that of the nearer neighbour.
  const middle = (from.tick + to.tick + 1) / 2;
  const neighbour = tick < middle ? index - 1 : index + 1;
  if (!measureStretch(world, samples, neighbour)) return;
  const share = (tick - middle) / ((samples[neighbour].tick + samples[neighbour + 1].tick + 1) / 2 - middle);
  velocity.x += (stretch.x - velocity.x) * share;
  velocity.z += (stretch.z - velocity.z) * share;
}
