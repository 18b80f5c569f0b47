// The host's record of each projectile's path.

import { isSoundVec3 } from "../../../base/check.ts";
import { toLocal } from "../../../base/pose.ts";
import { copyVec3, distance, isZeroVec3, scaleVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { WorldEvent } from "../../../character/events.ts";
import { findCharacter } from "../../../character/stage.ts";
import type { Label } from "../../../world/label.ts";
import type { Projectile } from "../../../world/projectiles/projectile.ts";
import { findProjectiles } from "../../../world/projectiles/projectiles.ts";
import { castRay } from "../../../world/queries/first.ts";
import { findGravity } from "../../../world/volumes/gravity.ts";
import type { World } from "../../../world/world.ts";
import type { Watched } from "../../host/interest.ts";
import { getLabel } from "../../label.ts";
import { findPlatformPose } from "../../wire/frame.ts";
import { SAMPLE_HISTORY } from "../../wire/limits.ts";
import type { Waypoint } from "./wire.ts";

export interface ProjectileTrack extends Watched {
  readonly projectile: Projectile;
  readonly launchTick: number;
  /** The id of the character whose player predicts it, or 0. */
  readonly playerId: number;
  /** Its launch, both sides of each hit, its end, and the newest snapshot by which it had moved. Oldest first. */
  readonly waypoints: Waypoint[];
  readonly position: Vec3;
  label: Label;
  /** The snapshot tick at which its label last changed. */
  describedAt: number;
  /** The last tick at which it was in the world. */
  liveAt: number;
}

export type Tracks = Map<Projectile, ProjectileTrack>;

/** Metres. A projectile that has crept less than this is not sent again. */
const STILL = 1e-4;

const down = vec3();

function createWaypoint({ state }: Projectile, tick: number, position: Vec3): Waypoint {
  return { tick, position: copyVec3(vec3(), position), platform: 0, support: state.support, hits: [], end: null };
}

/** A mount's shots are predicted by whoever drives it. */
function findPlayerId(world: World, id: number): number {
  const driver = findCharacter(world, id)?.state.driver;
  return driver ? findPlayerId(world, driver) : id;
}

function useTrack(tracks: Tracks, world: World, projectile: Projectile): ProjectileTrack {
  const { tick } = world;
  let track = tracks.get(projectile);
  if (track) return track;
  track = {
    projectile,
    launchTick: tick - projectile.state.ticks,
    playerId: findPlayerId(world, projectile.launcherId),
    waypoints: [createWaypoint(projectile, tick - 1, projectile.previous)],
    position: copyVec3(vec3(), projectile.previous),
    label: getLabel(projectile),
    describedAt: -1,
    liveAt: tick,
    isPlaced: true,
    search: 0,
    seenSince: 0,
  };
  tracks.set(projectile, track);
  return track;
}

function isKey({ launchTick }: ProjectileTrack, { tick, hits, end }: Waypoint): boolean {
  return tick === launchTick || hits.length > 0 || end !== null;
}

/** The id of the moving mesh that a projectile lies on, or 0. */
function findPlatformUnder(world: World, { state, settings: { radius, layers } }: Projectile): number {
  if (state.support !== "ground" || world.scene.moving.items.length === 0 || !isSoundVec3(state.position)) return 0;
  if (isZeroVec3(findGravity(world, state.position, down))) scaleVec3(down, world.up, -1);
  const mesh = castRay(world, state.position, down, { maxDistance: 2 * radius, layers })?.mesh;
  return mesh?.motion ? mesh.id : 0;
}

/** One that lies on a moving mesh is measured from it, or it would be seen to trail that mesh. */
function takeWaypoint(world: World, { projectile, position }: ProjectileTrack, tick: number): Waypoint {
  // One that has flown out of range ends where it was last seen.
  if (isSoundVec3(projectile.state.position)) copyVec3(position, projectile.state.position);
  const waypoint = createWaypoint(projectile, tick, position);
  const platform = findPlatformUnder(world, projectile);
  const pose = findPlatformPose(world.scene, platform);
  return pose ? { ...waypoint, platform, position: toLocal(waypoint.position, position, pose) } : waypoint;
}

/** The waypoint of this tick, which takes the place of the last if nothing befell that. */
function useWaypoint(world: World, track: ProjectileTrack, tick: number): Waypoint {
  const { waypoints } = track;
  const last = waypoints[waypoints.length - 1];
  if (last.tick === tick) return last;
  return keepWaypoint(track, takeWaypoint(world, track, tick));
}

function keepWaypoint(track: ProjectileTrack, waypoint: Waypoint): Waypoint {
  const { waypoints } = track;
  if (!isKey(track, waypoints[waypoints.length - 1])) waypoints.pop();
  waypoints.push(waypoint);
  return waypoint;
}

function recordEvent(tracks: Tracks, world: World, event: WorldEvent): void {
  const { tick } = world;
  if (event.type === "projectileEnd")
    useWaypoint(world, useTrack(tracks, world, event.projectile), tick).end = event.cause;
  if (event.type !== "projectileHit") return;
  const { projectile, point, normal, velocity, mesh, triangle, character } = event;
  const hit = { point, normal, velocity, mesh: mesh?.id ?? 0, triangle, character: character?.id ?? 0 };
  const track = useTrack(tracks, world, projectile);
  const { waypoints } = track;
  const waypoint = useWaypoint(world, track, tick);
  // Without the tick before, its way to the wall would cut the corner of the bounce.
  if (waypoint.hits.push(hit) === 1 && waypoints[waypoints.length - 2]?.tick !== tick - 1) {
    waypoints.splice(-1, 0, createWaypoint(projectile, tick - 1, projectile.previous));
  }
}

/** Brings it up to a snapshot's tick. One that has ended stays until every peer can have heard. */
export function prepareTrack(tracks: Tracks, track: ProjectileTrack, world: World): void {
  const { tick, tickRate } = world;
  const { projectile, waypoints } = track;
  const oldest = tick - SAMPLE_HISTORY * tickRate;
  const last = waypoints[waypoints.length - 1];
  if (track.label !== getLabel(projectile)) track.describedAt = tick;
  track.label = getLabel(projectile);
  if (last.end) {
    if (last.tick < oldest) tracks.delete(projectile);
  } else if (track.liveAt < tick) useWaypoint(world, track, track.liveAt + 1).end = "removed";
  else if (last.tick < tick && (last.platform > 0 || distance(last.position, projectile.state.position) > STILL)) {
    const waypoint = takeWaypoint(world, track, tick);
    if (waypoint.platform !== last.platform || distance(waypoint.position, last.position) > STILL)
      keepWaypoint(track, waypoint);
  }
  while (waypoints.length > 1 && waypoints[0].tick < oldest) waypoints.shift();
}

/** Notes what a tick did to projectiles. Its events are those from `first` on. */
export function recordTick(tracks: Tracks, world: World, events: readonly WorldEvent[], first: number): void {
  const live = findProjectiles(world);
  for (let i = first; i < events.length; i++) recordEvent(tracks, world, events[i]);
  for (let i = 0; i < live.length; i++) useTrack(tracks, world, live[i]).liveAt = world.tick;
}
