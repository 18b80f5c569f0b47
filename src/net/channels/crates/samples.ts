// Where a crate was at each snapshot. A client shows it by these, and a host takes it back to where a client showed it.

import { wrapAngle } from "../../../base/trig.ts";
import { clamp, copyVec3, lerpVec3, vec3 } from "../../../base/vector.ts";
import type { Crate, CrateState } from "../../../world/crates/crate.ts";
import { type CrateSet, updateCrate } from "../../../world/crates/set.ts";
import type { Place } from "./wire.ts";

export interface CrateSample extends Place {
  readonly tick: number;
  readonly teleports: number;
  readonly isAsleep: boolean;
}

/** The fields of a state that showing it elsewhere overwrites. */
export type Shown = Pick<CrateState, "position" | "previous" | "yaw" | "previousYaw">;

export function copyShown({ position, previous, yaw, previousYaw }: Shown): Shown {
  return { position: copyVec3(vec3(), position), previous: copyVec3(vec3(), previous), yaw, previousYaw };
}

/** A crate that has fallen out of the world in a prediction is in no scene until it is rewound. */
export function writeShown(set: CrateSet, crate: Crate, { position, previous, yaw, previousYaw }: Shown): void {
  const { state } = crate;
  copyVec3(state.position, position);
  copyVec3(state.previous, previous);
  Object.assign(state, { yaw, previousYaw });
  if (set.byId.get(crate.id) === crate) updateCrate(set, crate);
}

/** Where it was at a tick, in the frame of its platform. `samples` are oldest first, and `interval` ticks apart or more. */
export function sampleAt(samples: readonly CrateSample[], tick: number, interval: number): CrateSample {
  const at = Math.max(
    0,
    samples.findLastIndex((sample) => sample.tick <= tick),
  );
  const [from, to] = [samples[at], samples[at + 1]];
  if (!to || to.platform !== from.platform || to.teleports !== from.teleports) return from;
  // One at rest is not sent, so a long gap is a rest and then a move.
  const start = from.isAsleep || from.platform > 0 ? Math.max(from.tick, to.tick - interval) : from.tick;
  const share = clamp((tick - start) / (to.tick - start || 1), 0, 1);
  const yaw = from.yaw + wrapAngle(to.yaw - from.yaw) * share;
  return { ...from, position: lerpVec3(vec3(), from.position, to.position, share), yaw };
}

/** Drops those that no tick from `tick` on needs. */
export function trimSamples(samples: CrateSample[], tick: number): void {
  while (samples.length > 1 && samples[1].tick <= tick) samples.shift();
}
