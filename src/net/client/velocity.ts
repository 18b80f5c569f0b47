// A remote's velocity is not sent. It is measured from its samples.

import { copyVec3, flatten, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { fromOwnFrame, toOwnFrame } from "../../character/frame.ts";
import type { World } from "../../world/world.ts";
import { isSameFrame } from "../wire/frame.ts";
import { locateSample, type Sample } from "../wire/sample.ts";

export interface Sampled {
  readonly character: Character;
  readonly samples: readonly Sample[];
}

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

/** As `measureStretch`, in a character's own frame. */
function measureOwnStretch(world: World, { character, samples }: Sampled, index: number): boolean {
  if (!measureStretch(world, samples, index)) return false;
  toOwnFrame(stretch, stretch, character);
  return true;
}

/** The level velocity with which the samples end, or zero if they do not tell. */
export function measureLastVelocity(velocity: Vec3, world: World, { character, samples }: Sampled): void {
  if (measureStretch(world, samples, samples.length - 2)) flatten(velocity, stretch, character.state.up);
  else zeroVec3(velocity);
}

/** Brings `velocity`, which is in the character's own frame, up to date. */
function followStretch(velocity: Vec3, world: World, remote: Sampled, index: number, tick: number): void {
  const { samples } = remote;
  const from = samples[index];
  const to = samples[index + 1];
  if (!measureOwnStretch(world, remote, index)) return;
  // The last tick of a fall is cut short by the ground, and would understate the impact.
  const fallen = to.tick - from.tick === 1 && stretch.y <= 0 ? Math.min(velocity.y, stretch.y) : stretch.y;
  copyVec3(velocity, stretch).y = fallen;

  // A speed that rose in jerks would be taken for a change of gait, so it leans towards that of the nearer neighbour.
  const middle = (from.tick + to.tick + 1) / 2;
  const neighbour = tick < middle ? index - 1 : index + 1;
  if (!measureOwnStretch(world, remote, neighbour)) return;
  const share = (tick - middle) / ((samples[neighbour].tick + samples[neighbour + 1].tick + 1) / 2 - middle);
  velocity.x += (stretch.x - velocity.x) * share;
  velocity.z += (stretch.z - velocity.z) * share;
}

/** `out` becomes a remote's velocity in a tick that follows the sample at `index`. */
export function measureVelocity(out: Vec3, world: World, remote: Sampled, index: number, tick: number): void {
  const { character, samples } = remote;
  if (index < 0 || samples[index].teleports !== samples[index + 1]?.teleports) {
    zeroVec3(out);
    return;
  }
  followStretch(toOwnFrame(out, character.state.velocity, character), world, remote, index, tick);
  fromOwnFrame(out, out, character);
}
