// A client's copy of one of the host's crates. Ticks are predicted with it where it is by now, but between ticks its
// state has where it is shown: in the present if the player has to do with it, and otherwise as late as remotes are.

import type { Value } from "../../../base/layout.ts";
import {
  addVec3,
  copyVec3,
  dot,
  isSameVec3,
  isZeroVec3,
  lengthOf,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { listDriven } from "../../../character/mounts/reins.ts";
import type { Crate } from "../../../world/crates/crate.ts";
import { findWayToCrate, isHandledBy } from "../../../world/crates/pushes.ts";
import type { CrateSet } from "../../../world/crates/set.ts";
import type { World } from "../../../world/world.ts";
import type { Client } from "../../client/client.ts";
import { MAX_SHIFT, shrink } from "../../client/fade.ts";
import { findPlatformPose } from "../../wire/frame.ts";
import { type CrateSample, copyShown, type Shown, sampleAt, trimSamples, writeShown } from "./samples.ts";
import { locatePlace } from "./wire.ts";

export interface Replica {
  readonly crate: Crate;
  /** The values of the state that the host sent last, or null if that was not exact. */
  exact: Value[] | null;
  /** The triggers that the host says it is in. */
  triggers: number[];
  /** Oldest first, and never empty. */
  readonly samples: CrateSample[];
  readonly shown: Shown;
  /** What was predicted, while its state has what is shown. */
  predicted: Shown | null;
  /** Metres from where it should be shown to where it is, which fade. */
  readonly shift: Vec3;
  teleports: number;
  /** The last tick at which the player had to do with it. */
  involvedAt: number;
}

/** Where a crate should be shown, and how far it has travelled there in this step. */
interface Target {
  readonly position: Vec3;
  readonly yaw: number;
  readonly travel: Vec3;
  readonly teleports: number;
}

/** Metres from the player within which a crate is shown in the present. One that another moves must be all but touched. */
const NEAR = 2;
const TOUCHING = 0.1;
/** Seconds for which it then stays so. */
const INVOLVEMENT = 0.5;

/** Puts back what was predicted, for ticks to go on from. */
export function resume(set: CrateSet, replica: Replica): void {
  if (replica.predicted) writeShown(set, replica.crate, replica.predicted);
  replica.predicted = null;
}

function measureGap(crate: Crate, { state, settings }: Character): number {
  const bottom = dot(crate.state.position, state.up) - dot(state.position, state.up);
  const level = lengthOf(findWayToCrate(vec3(), crate, state.position)) - settings.radius;
  return Math.max(level, bottom - state.height, -bottom - crate.size.y);
}

function isInPresent({ character, world }: Client, set: CrateSet, replica: Replica): boolean {
  const { crate } = replica;
  const { movedBy } = crate.state;
  if (!character || !replica.exact) return false;
  const bodies = [character, ...listDriven(world, character)];
  const gap = Math.min(...bodies.map((body) => measureGap(crate, body)));
  if (gap < TOUCHING || bodies.some((body) => isHandledBy(set, crate, body))) replica.involvedAt = world.tick;
  const isInvolved = world.tick - replica.involvedAt < INVOLVEMENT * world.tickRate;
  return isInvolved || bodies.some(({ id }) => id === movedBy) || (movedBy === 0 && gap < NEAR);
}

/** Null if the client lacks its platform. */
function followSamples(
  { world, remoteTick, cadence }: Client,
  replica: Replica,
  lastRemoteTick: number,
): Target | null {
  const now = sampleAt(replica.samples, remoteTick, cadence.interval);
  const before = sampleAt(replica.samples, lastRemoteTick, cadence.interval);
  const pose = findPlatformPose(world.scene, now.platform);
  if (now.platform > 0 && !pose) return null;
  const { position, yaw } = locatePlace(world, now, pose);
  const earlier = world.meshes.get(now.platform)?.motion?.from ?? null;
  const from = locatePlace(world, before.platform === now.platform ? before : now, earlier).position;
  return { position, yaw, travel: subtractVec3(vec3(), position, from), teleports: now.teleports };
}

function followPrediction({ tick }: World, { state, activeAt }: Crate, hasTicked: boolean): Target {
  const { position, previous, yaw, teleports } = state;
  const travel = hasTicked && activeAt === tick ? subtractVec3(vec3(), position, previous) : vec3();
  return { position, yaw, travel, teleports };
}

/** `last` has the world's tick and the remotes' as the step before left them. */
export function show(
  client: Client,
  set: CrateSet,
  replica: Replica,
  last: { tick: number; remoteTick: number },
): void {
  const { world, remoteTick } = client;
  const { crate, shown, shift, samples } = replica;
  const sampled = isInPresent(client, set, replica) ? null : followSamples(client, replica, last.remoteTick);
  const target = sampled ?? followPrediction(world, crate, world.tick !== last.tick);
  trimSamples(samples, remoteTick);

  subtractVec3(shift, addVec3(shift, shown.position, target.travel), target.position);
  const isCut = target.teleports !== replica.teleports || lengthOf(shift) > MAX_SHIFT;
  if (isCut) zeroVec3(shift);
  shrink(shift, world.tickRate);
  replica.teleports = target.teleports;
  copyVec3(shown.previous, isCut ? target.position : shown.position);
  shown.previousYaw = isCut ? target.yaw : shown.yaw;
  addVec3(shown.position, target.position, shift);
  shown.yaw = target.yaw;

  if (replica.exact) replica.predicted = copyShown(crate.state);
  writeShown(set, crate, shown);
}

/** Whether it is shown at rest where the host last had it. */
export function isShownAtRest({ samples, shown, shift }: Replica): boolean {
  const isStill = isZeroVec3(shift) && isSameVec3(shown.previous, shown.position);
  return isStill && samples.length === 1 && isSameVec3(shown.position, samples[0].position);
}
