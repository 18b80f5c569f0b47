// The host's record of each projectile's path, and what each peer is sent of it.

import { isSoundVec3 } from "../../../base/check.ts";
import { toLocal } from "../../../base/pose.ts";
import { copyVec3, distance, isZeroVec3, scaleVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { WorldEvent } from "../../../character/events.ts";
import type { Label } from "../../../world/label.ts";
import type { Projectile } from "../../../world/projectiles/projectile.ts";
import { findProjectiles } from "../../../world/projectiles/projectiles.ts";
import { castRay } from "../../../world/queries/first.ts";
import { findGravity } from "../../../world/volumes/gravity.ts";
import type { World } from "../../../world/world.ts";
import { createInterest, fillGrid, type Sight, updateSight, type Watched } from "../../host/interest.ts";
import { getLabel } from "../../label.ts";
import { type Writer, writeUint } from "../../wire/bytes.ts";
import { findPlatformPose } from "../../wire/frame.ts";
import { SAMPLE_HISTORY } from "../../wire/limits.ts";
import type { Sender, Stream } from "../channel.ts";
import { type Waypoint, writeProjectileDescription, writeWaypoint } from "./wire.ts";

interface ProjectileTrack extends Watched {
  readonly projectile: Projectile;
  readonly launchTick: number;
  /** Its launch, both sides of each hit, its end, and the newest snapshot by which it had moved. Oldest first. */
  readonly waypoints: Waypoint[];
  readonly position: Vec3;
  label: Label;
  /** The snapshot tick at which its label last changed. */
  describedAt: number;
  /** The last tick at which it was in the world. */
  liveAt: number;
}

type Tracks = Map<Projectile, ProjectileTrack>;

/** Metres. A projectile that has crept less than this is not sent again. */
const STILL = 1e-4;

const down = vec3();

function createWaypoint({ state }: Projectile, tick: number, position: Vec3): Waypoint {
  return { tick, position: copyVec3(vec3(), position), platform: 0, support: state.support, hits: [], end: null };
}

function useTrack(tracks: Tracks, projectile: Projectile, tick: number): ProjectileTrack {
  let track = tracks.get(projectile);
  if (track) return track;
  track = {
    projectile,
    launchTick: tick - projectile.state.ticks,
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
    useWaypoint(world, useTrack(tracks, event.projectile, tick), tick).end = event.cause;
  if (event.type !== "projectileHit") return;
  const { projectile, point, normal, velocity, mesh, triangle, character } = event;
  const hit = { point, normal, velocity, mesh: mesh?.id ?? 0, triangle, character: character?.id ?? 0 };
  const track = useTrack(tracks, projectile, tick);
  const { waypoints } = track;
  const waypoint = useWaypoint(world, track, tick);
  // Without the tick before, its way to the wall would cut the corner of the bounce.
  if (waypoint.hits.push(hit) === 1 && waypoints[waypoints.length - 2]?.tick !== tick - 1) {
    waypoints.splice(-1, 0, createWaypoint(projectile, tick - 1, projectile.previous));
  }
}

/** Brings it up to a snapshot's tick. One that has ended stays until every peer can have heard. */
function prepareTrack(tracks: Tracks, track: ProjectileTrack, world: World): void {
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
function recordTick(tracks: Tracks, world: World, events: readonly WorldEvent[], first: number): void {
  const live = findProjectiles(world);
  for (let i = first; i < events.length; i++) recordEvent(tracks, world, events[i]);
  for (let i = 0; i < live.length; i++) useTrack(tracks, live[i], world.tick).liveAt = world.tick;
}

function isOver({ waypoints }: ProjectileTrack, heard: number): boolean {
  const { end, tick } = waypoints[waypoints.length - 1];
  return end !== null && tick <= heard;
}

/** `heard` is the last snapshot that the peer has confirmed, or the tick before its first. */
function writeTracks(writer: Writer, { tracks, since }: Sight<ProjectileTrack>, now: number, heard: number): number {
  let count = 0;
  for (let i = 0; i < tracks.length; i++) {
    const { projectile, waypoints, launchTick, describedAt } = tracks[i];
    if (isOver(tracks[i], heard)) continue;
    count++;
    const isNew = since[i] > heard;
    const hasDescription = isNew || describedAt > heard;
    // A launch can be of a tick whose snapshot had gone out before it.
    const from = isNew ? heard : heard + 1;
    let first = hasDescription ? waypoints.length - 1 : waypoints.length;
    while (first > 0 && waypoints[first - 1].tick >= from) first--;
    writeUint(writer, projectile.id);
    writeUint(writer, 2 * (waypoints.length - first) + Number(hasDescription));
    if (hasDescription) writeProjectileDescription(writer, projectile, now - launchTick);
    for (let k = first; k < waypoints.length; k++) {
      // A hit from before the peer could see it says only where it lies.
      writeWaypoint(writer, waypoints[k].tick >= from ? waypoints[k] : { ...waypoints[k], hits: [] }, now);
    }
  }
  return count;
}

export function createProjectileSender(world: World, interestRadius: number): Sender {
  const tracks: Tracks = new Map();
  const interest = createInterest(interestRadius, world.up);
  let listed: ProjectileTrack[] = [];
  return {
    afterTick: (events, first) => recordTick(tracks, world, events, first),
    beforeSnapshot(): void {
      for (const track of tracks.values()) prepareTrack(tracks, track, world);
      listed = [...tracks.values()];
      fillGrid(interest, listed);
    },
    openStream(): Stream {
      const sight: Sight<ProjectileTrack> = { tracks: [], since: [] };
      return (writer, { confirmed, firstSent }, own) => {
        if (listed.length > 0) updateSight(interest, listed, sight, own, world.tick);
        else sight.tracks.length = 0;
        return writeTracks(writer, sight, world.tick, confirmed < 0 ? firstSent - 1 : confirmed);
      };
    },
  };
}
