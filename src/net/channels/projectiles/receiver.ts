// The host's projectiles, played back on the remotes' timeline, so that a shot leaves its shooter and meets its target.
import { toWorld } from "../../../base/pose.ts";
import { AXES, copyVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { findCharacter } from "../../../character/stage.ts";
import { adoptLabel } from "../../../world/label.ts";
import { createProjectile, type Projectile } from "../../../world/projectiles/projectile.ts";
import type { World } from "../../../world/world.ts";
import type { Client } from "../../client/client.ts";
import { FADE_RATE } from "../../client/fade.ts";
import { findPlatformPose } from "../../wire/frame.ts";
import type { Receiver } from "../channel.ts";
import type { ProjectileDescription, ProjectileUpdate, Waypoint } from "./wire.ts";

interface RemoteProjectile {
  readonly projectile: Projectile;
  readonly launchTick: number;
  /** In order of tick, from the last that was reached. */
  readonly waypoints: Waypoint[];
  /** The tick of the last waypoint whose events were raised. */
  reached: number;
  /** The platform that it is shown on, or 0. That is ahead in time, so getting on or off makes a leap, which fades. */
  platform: number;
  readonly shift: Vec3;
  /** One that has ended is remembered while snapshots repeat it. */
  stage: "awaited" | "shown" | "ended";
  /** The newest snapshot that had it, and the first after that which did not. */
  seenAt: number;
  goneAt: number;
}

/** By id. */
type Followed = Map<number, RemoteProjectile>;

const fromPlace = vec3();
const toPlace = vec3();

function follow(world: World, followed: Followed, id: number, description: ProjectileDescription): RemoteProjectile {
  const { launchTick, ownerId, settings } = description;
  const owner = findCharacter(world, ownerId);
  const projectile = createProjectile("stepClient", id, { ...settings, position: vec3(), owner });
  const remote: RemoteProjectile = {
    projectile,
    launchTick,
    waypoints: [],
    reached: -1,
    platform: 0,
    shift: vec3(),
    stage: "awaited",
    seenAt: 0,
    goneAt: 0,
  };
  followed.set(id, remote);
  return remote;
}

function addWaypoints({ waypoints, reached }: RemoteProjectile, update: ProjectileUpdate): void {
  for (const waypoint of update.waypoints) {
    let at = waypoints.length;
    while (at > 0 && waypoints[at - 1].tick > waypoint.tick) at--;
    if (waypoint.tick > reached && waypoints[at - 1]?.tick !== waypoint.tick) waypoints.splice(at, 0, waypoint);
  }
}

/** Takes the newest snapshot. It repeats every hit that the client has not confirmed, so older ones add nothing. */
function receiveUpdates(world: World, followed: Followed, updates: readonly ProjectileUpdate[], tick: number): void {
  for (const update of updates) {
    const { id, description } = update;
    const remote = followed.get(id) ?? (description && follow(world, followed, id, description));
    if (!remote) continue;
    if (description) adoptLabel(remote.projectile, description.label);
    addWaypoints(remote, update);
    remote.seenAt = tick;
    remote.goneAt = Infinity;
  }
  for (const remote of followed.values()) if (remote.seenAt < tick) remote.goneAt = Math.min(remote.goneAt, tick);
}

function raiseEvents(world: World, projectile: Projectile, { tick, hits, end }: Waypoint): void {
  for (const hit of hits) {
    const mesh = world.meshes.get(hit.mesh) ?? null;
    const character = findCharacter(world, hit.character) ?? null;
    world.pending.push({ type: "projectileHit", tick, projectile, ...hit, mesh, character });
  }
  if (end && end !== "removed") {
    world.pending.push({ type: "projectileEnd", tick, projectile, cause: end, character: projectile.owner });
  }
}

function reachWaypoints(world: World, remote: RemoteProjectile, tick: number): void {
  const { waypoints, projectile } = remote;
  for (const waypoint of waypoints) {
    if (waypoint.tick > tick) break;
    if (waypoint.tick <= remote.reached) continue;
    remote.reached = waypoint.tick;
    raiseEvents(world, projectile, waypoint);
    if (waypoint.end) remote.stage = "ended";
  }
  while (waypoints.length > 1 && waypoints[1].tick <= tick) waypoints.shift();
}

function locateWaypoint(out: Vec3, { scene }: World, { position, platform }: Waypoint): void {
  const pose = findPlatformPose(scene, platform);
  if (pose) toWorld(out, position, pose);
  else copyVec3(out, position);
}

function interpolate(
  { world, remoteTick, cadence }: Client,
  { projectile, waypoints, launchTick }: RemoteProjectile,
): void {
  const { state } = projectile;
  const [from, to = from] = waypoints;
  // One at rest is not sent, so a long gap is a rest and then a move. In the air it is lost snapshots.
  const start = from.support === "air" ? from.tick : Math.max(from.tick, to.tick - 2 * cadence.interval);
  const perTick = to !== from && to.platform === from.platform && remoteTick >= start ? 1 / (to.tick - start) : 0;
  locateWaypoint(fromPlace, world, from);
  locateWaypoint(toPlace, world, to);
  for (const axis of AXES) {
    const stride = (toPlace[axis] - fromPlace[axis]) * perTick;
    state.position[axis] = fromPlace[axis] + stride * (remoteTick - start);
    state.velocity[axis] = stride * world.tickRate;
  }
  state.support = from.support;
  state.ticks = Math.max(0, remoteTick - launchTick);
}

function fadeLeap({ tickRate }: World, remote: RemoteProjectile, wasShown: boolean): void {
  const { projectile, waypoints, shift } = remote;
  const { position } = projectile.state;
  const hasLeapt = wasShown && remote.platform !== waypoints[0].platform;
  remote.platform = waypoints[0].platform;
  for (const axis of AXES) {
    if (hasLeapt) shift[axis] = projectile.previous[axis] - position[axis];
    shift[axis] *= Math.max(0, 1 - FADE_RATE / tickRate);
    position[axis] += shift[axis];
  }
}

/** Returns whether it has come into view or left it. */
function play(client: Client, followed: Followed, remote: RemoteProjectile): boolean {
  const { world, remoteTick } = client;
  const { projectile, waypoints } = remote;
  const wasShown = remote.stage === "shown";
  if (remote.stage !== "ended" && waypoints[0].tick <= remoteTick) {
    remote.stage = "shown";
    copyVec3(projectile.previous, projectile.state.position);
    reachWaypoints(world, remote, remoteTick);
    interpolate(client, remote);
    fadeLeap(world, remote, wasShown);
    if (!wasShown) copyVec3(projectile.previous, projectile.state.position);
  }
  if (remote.goneAt <= remoteTick) {
    remote.stage = "ended";
    followed.delete(projectile.id);
  }
  return wasShown !== (remote.stage === "shown");
}

/** Moves every projectile to the remotes' tick. */
function playAll(client: Client, followed: Followed): void {
  if (followed.size === 0) return;
  let hasChanged = false;
  for (const remote of followed.values()) if (play(client, followed, remote)) hasChanged = true;
  if (!hasChanged) return;
  const shown = [...followed.values()].filter(({ stage }) => stage === "shown");
  client.projectiles = shown.map(({ projectile }) => projectile).sort((a, b) => a.id - b.id);
}

export function createProjectileReceiver(client: Client): Receiver<ProjectileUpdate> {
  const followed: Followed = new Map();
  return {
    receive: (updates, { tick }) => receiveUpdates(client.world, followed, updates, tick),
    afterStep: () => playAll(client, followed),
    close(): void {
      client.projectiles = [];
    },
  };
}
