// What each peer is told of the host's crates. The work follows what has changed, so those at rest cost nothing.

import { createRecentList, forgetRecent, noteRecent, type RecentList } from "../../../base/recent.ts";
import { copyVec3, distance, lengthOf, type Vec3, vec3 } from "../../../base/vector.ts";
import { listDriven } from "../../../character/mounts/reins.ts";
import type { Crate } from "../../../world/crates/crate.ts";
import { isHandledBy } from "../../../world/crates/pushes.ts";
import { CRATES, type CrateSet } from "../../../world/crates/set.ts";
import { countLabelChanges, type Label, readLabel } from "../../../world/label.ts";
import { findPart } from "../../../world/part.ts";
import type { World } from "../../../world/world.ts";
import { LEEWAY } from "../../host/interest.ts";
import type { Peer } from "../../host/peer.ts";
import type { Writer } from "../../wire/bytes.ts";
import { findPlatformPose } from "../../wire/frame.ts";
import { SAMPLE_HISTORY } from "../../wire/limits.ts";
import { areSameValues } from "../../wire/values.ts";
import type { Sender, Share, Stream } from "../channel.ts";
import { type CrateSample, copyShown, type Shown, sampleAt, trimSamples, writeShown } from "./samples.ts";
import { locatePlace, type Report, takeReport, toPlace, writeCrate, writeGone } from "./wire.ts";

/** A crate as of the last snapshot, and the ticks of the snapshots at which each part of that last changed. */
interface Track {
  crate: Crate;
  report: Report;
  label: Label;
  describedAt: number;
  exactAt: number;
  placedAt: number;
  /** Oldest first, as far back as a shot may be judged. */
  readonly samples: CrateSample[];
}

interface Tracks {
  readonly world: World;
  /** By id. */
  readonly all: Map<number, Track>;
  /** Those that have changed, or that are awake and so may come near a peer though they do not. */
  readonly recent: RecentList<Track>;
  /** Counts the snapshots by which any had been removed. */
  removals: number;
  labelChanges: number;
  /** That of the last snapshot. */
  tick: number;
}

/** What one peer is owed of one crate. */
interface View {
  /** Null once it has left the view. */
  track: Track | null;
  isExact: boolean;
  /** The snapshots that brought its latest news, and its description. */
  dueAt: number;
  describedAt: number;
}

interface Viewer {
  /** By id. */
  readonly views: Map<number, View>;
  /** The ids of those with news that may not have arrived. */
  readonly pending: Set<number>;
  /** Where it was when every crate was last looked at. */
  readonly surveyedAt: Vec3;
  readonly position: Vec3;
  readonly radius: number;
  characterId: number;
  removals: number;
  /** That of its last snapshot, or -1. */
  tick: number;
}

/** Metres within which a crate that is awake is sent exactly, so that the player can predict it on meeting it. */
const EXACT_RANGE = 16;
/** The share of the interest radius that a peer moves between looks at every crate. */
const SURVEY_SHARE = 0.02;

function updateTrack({ all, recent, world: { tick, tickRate } }: Tracks, set: CrateSet, crate: Crate): void {
  const report = takeReport(set, crate);
  const label = readLabel(crate);
  const track = all.get(crate.id) ?? {
    crate,
    report,
    label,
    describedAt: tick,
    exactAt: tick,
    placedAt: tick,
    samples: [],
  };
  const last = track.report;
  if (track.crate !== crate || track.label !== label) track.describedAt = tick;
  if (!areSameValues(last.exact, report.exact)) track.exactAt = tick;
  if (!areSameValues(last.place, report.place) || !areSameValues(last.outline, report.outline)) track.placedAt = tick;
  if (track.exactAt === tick) {
    const { teleports, isAsleep } = crate.state;
    track.samples.push({ ...toPlace(report.place), tick, teleports, isAsleep });
    trimSamples(track.samples, tick - SAMPLE_HISTORY * tickRate);
  }
  all.set(crate.id, Object.assign(track, { crate, report, label }));
  noteRecent(recent, track, tick);
}

function updateTracks(tracks: Tracks): void {
  const { world, all, recent } = tracks;
  const set = findPart(world, CRATES)?.set;
  if (!set) return;
  for (let change = set.recent.newest; change && change.tick >= tracks.tick; change = change.older) {
    updateTrack(tracks, set, change.item);
  }
  if (all.size > set.byId.size) {
    tracks.removals++;
    for (const [id, track] of all) if (!set.byId.has(id) && all.delete(id)) forgetRecent(recent, track);
  }
  if (tracks.labelChanges !== countLabelChanges()) {
    for (const { crate, label } of all.values()) if (label !== readLabel(crate)) updateTrack(tracks, set, crate);
  }
  tracks.labelChanges = countLabelChanges();
  tracks.tick = world.tick;
}

function dropView({ views, pending }: Viewer, id: number, tick: number): void {
  const view = views.get(id);
  if (!view?.track) return;
  view.track = null;
  view.dueAt = tick;
  pending.add(id);
}

/** Decides whether a peer is owed news of a crate. */
function review(viewer: Viewer, track: Track, tick: number): void {
  const { id, state, size } = track.crate;
  const known = viewer.views.get(id);
  const wasSeen = known?.track === track;
  const apart = distance(state.position, viewer.position) - lengthOf(size) / 2;
  if (apart > viewer.radius * (wasSeen ? LEEWAY : 1)) {
    dropView(viewer, id, tick);
    return;
  }
  const view = known ?? { track, isExact: false, dueAt: tick, describedAt: tick };
  const isExact = state.isAsleep || state.movedBy === viewer.characterId || apart < EXACT_RANGE;
  const isDescribed = !wasSeen || track.describedAt > viewer.tick;
  if (!isDescribed && isExact === view.isExact && (isExact ? track.exactAt : track.placedAt) <= viewer.tick) return;
  viewer.views.set(id, Object.assign(view, { track, isExact, dueAt: tick }));
  if (isDescribed) view.describedAt = tick;
  viewer.pending.add(id);
}

function reviewAll(viewer: Viewer, { all, recent, removals, tick }: Tracks): void {
  if (viewer.removals !== removals) for (const id of viewer.views.keys()) if (!all.has(id)) dropView(viewer, id, tick);
  if (viewer.tick < 0 || distance(viewer.position, viewer.surveyedAt) > SURVEY_SHARE * viewer.radius) {
    copyVec3(viewer.surveyedAt, viewer.position);
    for (const track of all.values()) review(viewer, track, tick);
  } else {
    for (let it = recent.newest; it && it.tick > viewer.tick; it = it.older) review(viewer, it.item, tick);
  }
  viewer.removals = removals;
  viewer.tick = tick;
}

function writePending(writer: Writer, { views, pending }: Viewer, share: Share): number {
  let count = 0;
  for (const id of pending) {
    const { track, isExact, dueAt, describedAt } = views.get(id) as View;
    const heard = share.findHeard(id);
    if (dueAt <= heard) {
      pending.delete(id);
      if (!track) views.delete(id);
      continue;
    }
    if (track) writeCrate(writer, track.crate, track.report, isExact, describedAt > heard);
    else writeGone(writer, id);
    share.offer(id, track?.crate.state.position ?? null);
    count++;
  }
  return count;
}

/** The player has those that it moves or stands on in the present. */
function rewindCrates(
  { world, recent }: Tracks,
  { character }: Readonly<Peer>,
  tick: number,
  interval: number,
): () => void {
  const set = findPart(world, CRATES)?.set;
  const bodies = [character, ...listDriven(world, character)];
  const present = new Map<Crate, Shown>();
  for (let it = recent.newest; set && it && it.tick > tick; it = it.older) {
    const { crate, samples, exactAt } = it.item;
    const isOwn = bodies.some((body) => crate.state.movedBy === body.id || isHandledBy(set, crate, body));
    if (exactAt <= tick || isOwn) continue;
    const sample = sampleAt(samples, tick, interval);
    const pose = findPlatformPose(world.scene, sample.platform);
    if (sample.platform > 0 && !pose) continue;
    const { position, yaw } = locatePlace(world, sample, pose);
    present.set(crate, copyShown(crate.state));
    writeShown(set, crate, { position, previous: position, yaw, previousYaw: yaw });
  }
  return (): void => {
    if (set) for (const [crate, shown] of present) writeShown(set, crate, shown);
  };
}

export function createCrateSender(world: World, radius: number): Sender {
  const tracks: Tracks = { world, all: new Map(), recent: createRecentList(), removals: 0, labelChanges: 0, tick: -1 };
  return {
    beforeSnapshot: () => updateTracks(tracks),
    rewind: (peer, tick, interval) => rewindCrates(tracks, peer, tick, interval),
    openStream(): Stream {
      let viewer: Viewer | undefined;
      return (writer, peer, own, share) => {
        if (!viewer && tracks.all.size === 0) return 0;
        viewer ??= {
          views: new Map(),
          pending: new Set(),
          surveyedAt: vec3(),
          position: vec3(),
          radius,
          characterId: 0,
          removals: 0,
          tick: -1,
        };
        viewer.characterId = peer.character.id;
        copyVec3(viewer.position, own.position);
        reviewAll(viewer, tracks);
        return viewer.pending.size > 0 ? writePending(writer, viewer, share) : 0;
      };
    },
  };
}
