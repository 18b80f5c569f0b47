// The host's projectiles, played back on the remotes' timeline, so that a shot leaves its shooter and meets its target.
import { toWorld } from "../../../base/pose.ts";
import { AXES, copyVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { findCharacter } from "../../../character/stage.ts";
import type { Projectile } from "../../../world/projectiles/projectile.ts";
import type { World } from "../../../world/world.ts";
import type { Client } from "../../client/client.ts";
import { FADE_RATE } from "../../client/fade.ts";
import { findPlatformPose } from "../../wire/frame.ts";
import type { ProjectileUpdate, Waypoint } from "./wire.ts";

export interface RemoteProjectile {
  readonly projectile: Projectile;
  readonly launchTick: number;
  /** In order of tick, from the last that was reached. */
  readonly waypoints: Waypoint[];
  /** The tick of the last waypoint whose events were raised. */
  reached: number;
  /** The platform that it is shown on, or 0. That is ahead in time, so getting on or off makes a leap, which fades. */
  platform: number;
  readonly shift: Vec3;
  /** It is to be shown where it was, and to fade from there, for some other cause. */
  hasLeapt: boolean;
  /** One that has ended is remembered while snapshots repeat it. */
  stage: "awaited" | "shown" | "ended";
  /** The newest snapshot that had it, and the first after that which did not. */
  seenAt: number;
  goneAt: number;
}

const fromPlace = vec3();
const toPlace = vec3();

export function createRemoteProjectile(projectile: Projectile, launchTick: number): RemoteProjectile {
  return {
    projectile,
    launchTick,
    waypoints: [],
    reached: -1,
    platform: 0,
    shift: vec3(),
    hasLeapt: false,
    stage: "awaited",
    seenAt: 0,
    goneAt: 0,
  };
}

export function addWaypoints({ waypoints, reached }: RemoteProjectile, update: ProjectileUpdate): void {
  for (const waypoint of update.waypoints) {
    let at = waypoints.length;
    while (at > 0 && waypoints[at - 1].tick > waypoint.tick) at--;
    if (waypoint.tick > reached && waypoints[at - 1]?.tick !== waypoint.tick) waypoints.splice(at, 0, waypoint);
  }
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

/** Raises the events of those up to `tick`. */
export function reachWaypoints(world: World, remote: RemoteProjectile, tick: number): void {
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

export function locateWaypoint(out: Vec3, { scene }: World, { position, platform }: Waypoint): void {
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
  const hasLeapt = wasShown && (remote.hasLeapt || remote.platform !== waypoints[0].platform);
  remote.platform = waypoints[0].platform;
  remote.hasLeapt = false;
  for (const axis of AXES) {
    if (hasLeapt) shift[axis] = projectile.previous[axis] - position[axis];
    shift[axis] *= Math.max(0, 1 - FADE_RATE / tickRate);
    position[axis] += shift[axis];
  }
}

/** Moves it to the remotes' tick. */
export function playBack(client: Client, remote: RemoteProjectile): void {
  const { world, remoteTick } = client;
  const { projectile, waypoints } = remote;
  if (remote.stage === "ended" || waypoints[0].tick > remoteTick) return;
  const wasShown = remote.stage === "shown";
  remote.stage = "shown";
  copyVec3(projectile.previous, projectile.state.position);
  reachWaypoints(world, remote, remoteTick);
  interpolate(client, remote);
  fadeLeap(world, remote, wasShown);
  if (!wasShown) copyVec3(projectile.previous, projectile.state.position);
}
