// What each peer is sent of the host's projectiles.

import type { World } from "../../../world/world.ts";
import { addToSight, createInterest, fillGrid, type Interest, type Sight, updateSight } from "../../host/interest.ts";
import type { Peer } from "../../host/peer.ts";
import { type Writer, writeUint } from "../../wire/bytes.ts";
import type { Sender, Share, Stream } from "../channel.ts";
import { type ProjectileTrack, prepareTrack, recordTick, type Tracks } from "./tracks.ts";
import {
  HAS_DESCRIPTION,
  HAS_VELOCITY,
  WAYPOINT_COUNT,
  writeProjectileDescription,
  writeVector,
  writeWaypoint,
} from "./wire.ts";

/** What all peers' streams read, as of the snapshot that is being written. */
interface Survey {
  readonly world: World;
  readonly interest: Interest;
  listed: ProjectileTrack[];
  /** Those that features launched, by `playerId`. */
  readonly shots: Map<number, ProjectileTrack[]>;
}

function isOver({ waypoints }: ProjectileTrack, heard: number): boolean {
  const { end, tick } = waypoints[waypoints.length - 1];
  return end !== null && tick <= heard;
}

/** A player has shown its own shots already, so it is told of them however far they have flown. */
function addOwnShots(
  { world, interest }: Survey,
  sight: Sight<ProjectileTrack>,
  shots: readonly ProjectileTrack[],
): void {
  const seen = new Set(sight.tracks);
  for (const track of shots) if (!seen.has(track)) addToSight(interest, sight, track, world.tick);
}

function writeTracks(
  writer: Writer,
  { tracks, since }: Sight<ProjectileTrack>,
  now: number,
  peer: Readonly<Peer>,
  share: Share,
): number {
  let count = 0;
  for (let i = 0; i < tracks.length; i++) {
    const { projectile, waypoints, launchTick, describedAt, playerId, position } = tracks[i];
    const heard = Math.max(share.findHeard(projectile.id), peer.firstSent - 1);
    if (isOver(tracks[i], heard)) continue;
    const isNew = since[i] > heard;
    const hasDescription = isNew || describedAt > heard;
    // A launch can be of a tick whose snapshot had gone out before it.
    const from = isNew ? heard : heard + 1;
    let first = hasDescription ? waypoints.length - 1 : waypoints.length;
    while (first > 0 && waypoints[first - 1].tick >= from) first--;
    const sent = waypoints.length - first;
    if (sent === 0 && share.isLimited) continue;
    const isOwn = playerId === peer.character.id;
    const hasVelocity = isOwn && sent > 0;
    writeUint(writer, projectile.id);
    writeUint(
      writer,
      sent * WAYPOINT_COUNT + (hasDescription ? HAS_DESCRIPTION : 0) + (hasVelocity ? HAS_VELOCITY : 0),
    );
    if (hasDescription) writeProjectileDescription(writer, projectile, now - launchTick);
    for (let k = first; k < waypoints.length; k++) {
      // A hit from before the peer could see it says only where it lies.
      writeWaypoint(writer, waypoints[k].tick >= from ? waypoints[k] : { ...waypoints[k], hits: [] }, now);
    }
    if (hasVelocity) writeVector(writer, projectile.state.velocity);
    share.offer(projectile.id, isOwn ? null : position);
    count++;
  }
  return count;
}

/** `lastSeen` has, by id, the last snapshot that had each in view. One that has left is an entry with nothing in it. */
function writeDepartures(
  writer: Writer,
  lastSeen: Map<number, number>,
  { tracks }: Sight<ProjectileTrack>,
  now: number,
  share: Share,
): number {
  let count = 0;
  for (const { projectile } of tracks) lastSeen.set(projectile.id, now);
  for (const [id, seenAt] of lastSeen) {
    if (seenAt === now) continue;
    if (share.findHeard(id) > seenAt) lastSeen.delete(id);
    else {
      writeUint(writer, id);
      writeUint(writer, 0);
      share.offer(id, null);
      count++;
    }
  }
  return count;
}

function openStream(survey: Survey): Stream {
  const sight: Sight<ProjectileTrack> = { tracks: [], since: [] };
  const lastSeen = new Map<number, number>();
  return (writer, peer, own, share) => {
    const { world, interest, listed } = survey;
    if (listed.length > 0) updateSight(interest, listed, sight, own, world.tick);
    else sight.tracks.length = 0;
    const shots = survey.shots.get(peer.character.id);
    if (shots) addOwnShots(survey, sight, shots);
    const count = writeTracks(writer, sight, world.tick, peer, share);
    return share.isLimited ? count + writeDepartures(writer, lastSeen, sight, world.tick, share) : count;
  };
}

function updateSurvey(survey: Survey, tracks: Tracks): void {
  const { world, interest, shots } = survey;
  for (const track of tracks.values()) prepareTrack(tracks, track, world);
  survey.listed = [...tracks.values()];
  fillGrid(interest, survey.listed);
  if (shots.size > 0) shots.clear();
  for (const track of survey.listed) {
    if (track.playerId > 0 && !shots.get(track.playerId)?.push(track)) shots.set(track.playerId, [track]);
  }
}

export function createProjectileSender(world: World, interestRadius: number): Sender {
  const tracks: Tracks = new Map();
  const survey: Survey = { world, interest: createInterest(interestRadius, world.up), listed: [], shots: new Map() };
  return {
    afterTick: (events, first) => recordTick(tracks, world, events, first),
    beforeSnapshot: () => updateSurvey(survey, tracks),
    openStream: () => openStream(survey),
  };
}
