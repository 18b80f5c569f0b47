// Other characters, played back from samples a little in the past.

import type { Value } from "../../base/layout.ts";
import { wrapAngle } from "../../base/trig.ts";
import { addScaled, addVec3, copyVec3, subtractVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { smoothSteps } from "../../character/draw.ts";
import { setMode } from "../../character/features/modes.ts";
import { commitRemote, type RemoteMove, resolveRemote, turnRemote } from "../../character/remote.ts";
import { findCharacter } from "../../character/stage.ts";
import { removeCharacter } from "../../world/characters.ts";
import { blendAim, unpackAim } from "../wire/aim.ts";
import { catchUp } from "../wire/catch-up.ts";
import { type Archetype, type Description, findArchetype, protectShared, writeShared } from "../wire/description.ts";
import { hasFrame, isInSaddle, isSameFrame, type Rider, sortRiders } from "../wire/frame.ts";
import { REMOTE_DELAY } from "../wire/limits.ts";
import { findSampleIndex, findShownIndex, type Sample, UNITS } from "../wire/sample.ts";
import { blendStance, createStance, readSaddle, readStance } from "../wire/stance.ts";
import { findTrail } from "./arrears.ts";
import { fitFeatures } from "./characters.ts";
import type { Client } from "./client.ts";
import { createDrawn, fade, hideJump, noteDrawn } from "./fade.ts";
import { findPace } from "./timing.ts";
import { measureVelocity } from "./velocity.ts";

export interface Remote {
  readonly character: Character;
  /** The newest. The character gets its features when it reaches the first sample that has them. */
  description: Description;
  /** That of the features which it has now. */
  archetype: Archetype;
  /** In order of tick. */
  readonly samples: Sample[];
  /** The last sample that it reached, or null before it is placed. */
  reached: Sample | null;
  /** The shared fields of the tick that is being shown. */
  shared: readonly Value[];
  /** What the client's arrears put into its `view.shift`, if they did in the last step. */
  readonly trail: Vec3;
  isTrailing: boolean;
  /** The newest snapshot that had it, and the first after that which did not. */
  seenAt: number;
  goneAt: number;
  /** The player drives it, so it is stepped and not played back. */
  isPredicted?: boolean;
}

/** Seconds. A longer stretch is skipped, not played. */
const MAX_CATCH_UP = 0.5;

const move: RemoteMove = {
  position: vec3(),
  velocity: vec3(),
  kind: "sample",
  held: null,
  isPlacement: false,
  cell: null,
  platform: 0,
  carrier: null,
};
const stance = /* @__PURE__ */ createStance();
const moved = vec3();
const nextTrail = vec3();
const drawn = createDrawn();

export function dropRemote(client: Client, { character }: Remote): void {
  client.followed.delete(character.id);
  client.remotes = client.remotes.filter((other) => other !== character);
  removeCharacter(client.world, character);
}

/** Fills the move, the up, the yaw, the aim and the features for a tick of the remote's timeline. Returns the sample in force. */
function interpolate({ world, archetypes }: Client, remote: Remote, tick: number, isStarved: boolean): Sample {
  const { character, samples, reached } = remote;
  const { state, settings, input } = character;
  const index = findShownIndex(world, samples, tick);
  const from = samples[index];
  const to = samples[index + 1];
  const isBetween = tick > from.tick && to?.teleports === from.teleports && hasFrame(world, to);
  readStance(stance, world, from);
  unpackAim(input.aim, from);
  if (isBetween) {
    const share = (tick - from.tick) / (to.tick - from.tick);
    blendStance(stance, world, to, share);
    blendAim(input.aim, to, share);
  }
  addScaled(move.position, stance.centre, stance.up, -settings.radius);
  turnRemote(character, stance.up);
  state.yaw = wrapAngle(stance.yaw);
  if (isStarved || tick < from.tick) zeroVec3(move.velocity);
  else measureVelocity(move.velocity, world, remote, tick > from.tick ? index : index - 1, tick);

  // The move towards a sample shows the intent of that sample. With an older one, it would start in the wrong gait.
  const { shared } = isBetween && to.features === from.features ? to : from;
  const isRefitted = fitFeatures(character, from.features, remote.description);
  if (isRefitted) remote.archetype = findArchetype(archetypes, from.features);
  if (isRefitted || remote.shared !== shared) writeShared(character, shared);
  remote.shared = shared;
  move.platform = from.platform;
  move.carrier = from.carrier > 0 ? findCharacter(world, from.carrier) : null;
  move.isPlacement = reached?.teleports !== from.teleports;
  move.held = from.held;
  move.cell = from.cell;
  move.kind = isBetween && !move.isPlacement && !from.held ? "between" : "sample";
  return from;
}

function playTick(client: Client, remote: Remote, tick: number, isStarved: boolean): void {
  const { world } = client;
  const { character } = remote;
  const { state } = character;
  const firstEvent = world.pending.length;
  const wasSupported = state.support === "ground";
  let sample = interpolate(client, remote, tick, isStarved);
  const skipped = remote.reached?.tick !== sample.tick && move.kind === "between";
  // A sample that came late, or was skipped over, still decides the contact.
  if (skipped) sample = interpolate(client, remote, sample.tick, isStarved);
  state.height = Math.max(sample.height / UNITS, 2 * character.settings.radius);
  state.hold = "remote";
  state.teleports = sample.teleports;
  remote.reached = sample;
  if (isInSaddle(sample)) readSaddle(character, sample);
  setMode(world, character, sample.mode);

  resolveRemote(world, character, move);
  protectShared(character, remote.archetype, remote.shared);
  // Both are in its own frame until the commit, as the ground's normal is.
  subtractVec3(moved, world.solver.resolve.position, state.position);
  commitRemote(world, character, move);
  protectShared(character, remote.archetype, remote.shared);
  move.carrier = null;
  const hasWalked = wasSupported && state.support === "ground" && sample.platform + sample.carrier === 0;
  smoothSteps(character, { moved, ground: world.solver.resolve.ground }, hasWalked, world.tickRate);
  for (let i = firstEvent; i < world.pending.length; i++) world.pending[i].tick = Math.max(tick, sample.tick);
}

function play(client: Client, remote: Remote, ticks: number, isStarved: boolean): void {
  const { world, remoteTick: last } = client;
  const { character, samples, reached } = remote;
  if (findShownIndex(world, samples, last) === samples.length) return;
  noteDrawn(drawn, character, world.tickRate);
  // With no tick to play it is committed where it is, as its platform moves on and its animation must.
  for (let tick = last - Math.max(0, ticks - 1); tick <= last; tick++) playTick(client, remote, tick, isStarved);
  const keepsFrame = reached && remote.reached && isSameFrame(reached, remote.reached);
  const { shift } = character.view;
  const { trail, isTrailing: wasTrailing } = remote;
  remote.isTrailing = Boolean(keepsFrame) && findTrail(nextTrail, client, samples);
  if (!isStarved && !(wasTrailing && remote.isTrailing) && (ticks !== 1 || !keepsFrame))
    hideJump(character, drawn.expected);
  // A trail does not fade. One that is broken off stays in the shift, and fades with that.
  if (remote.isTrailing) subtractVec3(shift, shift, wasTrailing ? trail : nextTrail);
  fade(drawn, character, world.tickRate);
  if (remote.isTrailing) addVec3(shift, shift, copyVec3(trail, nextTrail));
}

/** The id of the character that carries a remote at a tick of its timeline, or is about to, or 0. */
function findCarrierAt({ samples }: Remote, tick: number): number {
  const index = Math.max(0, findSampleIndex(samples, tick));
  return samples[index]?.carrier || samples[index + 1]?.carrier || 0;
}

/** Moves the remotes' timeline on, as far as there are samples. */
export function playRemotes(client: Client): void {
  const { world, timing, cadence, newest, stats } = client;
  const target = timing.steps - timing.down.usual - REMOTE_DELAY * cadence.interval;
  const reachable = Math.min(target, newest);
  client.viewTick = Math.round((client.remoteTick > -Infinity ? client.remoteTick : reachable - 1) - client.arrears);
  if (reachable - client.remoteTick > MAX_CATCH_UP * world.tickRate) {
    client.remoteTick = reachable - 1;
    client.arrears = 0;
  }
  const wanted = findPace(timing, client.remoteTick, target, world.tickRate);
  const ticks = Math.max(0, Math.min(wanted, newest - client.remoteTick));
  const isStarved = ticks === 0 && client.remoteTick >= newest;
  client.remoteTick += ticks;
  const arrears = catchUp(client.arrears + (isStarved ? 0 : ticks - 1), world.tickRate);
  client.arrears = Math.max(arrears, client.remoteTick - newest);
  stats.remoteDelay = (timing.steps - timing.down.best - client.remoteTick) / world.tickRate;
  for (const receiver of client.receivers) receiver.beforeRemotes?.();
  let riders: (Rider & { remote: Remote })[] | undefined;
  for (const remote of client.followed.values()) {
    const { character } = remote;
    const carrier = findCarrierAt(remote, client.remoteTick);
    if (remote.goneAt <= client.remoteTick || character.isRemoved) dropRemote(client, remote);
    else if (remote.isPredicted) continue;
    else if (carrier === 0) play(client, remote, ticks, isStarved);
    else {
      riders ??= [];
      riders.push({ character, carrier, remote });
    }
  }
  if (riders) for (const { remote } of sortRiders(riders)) play(client, remote, ticks, isStarved);
}
