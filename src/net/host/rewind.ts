// Lag compensation: the host puts characters and meshes back as one player saw them.

import { checkRange } from "../../base/check.ts";
import { createNameCheck, NO_OPTIONS } from "../../base/options.ts";
import { addScaled, addVec3, clamp, copyVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { listDriven } from "../../character/mounts/reins.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { addToScene } from "../../collision/scene.ts";
import { castRay } from "../../world/queries/first.ts";
import { CAST_OPTIONS, type CastOptions } from "../../world/queries/options.ts";
import type { CastHit } from "../../world/queries/results.ts";
import { createWorld, type World } from "../../world/world.ts";
import { findShownSamples } from "../budget/remotes.ts";
import { findCrown, hasFrame, type Rider, sortRiders } from "../wire/frame.ts";
import { REMOTE_DELAY, SAMPLE_HISTORY } from "../wire/limits.ts";
import { findShownIndex, type Sample, UNITS } from "../wire/sample.ts";
import { blendStance, createStance, readStance } from "../wire/stance.ts";
import { findCarrier, findLastPlatform } from "./frames.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";
import { listShownMeshes, rewindMesh } from "./rewind-meshes.ts";
import type { Track } from "./tracks.ts";

/** Those of `castRay`, where `characters` is true and `ignore` is the peer's own character by default. */
export interface RewindOptions extends CastOptions {
  /** The most seconds to go back, up to 2, however slow the peer's link. Default 1. */
  maxRewind?: number;
}

/** The two samples that a character is shown between. */
interface Rewind extends Rider {
  readonly from: Sample;
  readonly to: Sample;
}

const crown = vec3();
const stance = /* @__PURE__ */ createStance();

function planRewind(world: World, peer: Peer, track: Track, tick: number): Rewind | [] {
  const { character, latest } = track;
  const samples = findShownSamples(peer.ration?.view, track);
  const index = findShownIndex(world, samples, tick);
  const [from, next = latest] = samples.slice(index, index + 2);
  if (!from) return [];
  const to = next.teleports === from.teleports && hasFrame(world, next) ? next : from;
  return { character, carrier: from.carrier || to.carrier, from, to };
}

function rewind(world: World, { character: { state, settings, cache }, from, to }: Rewind, tick: number): void {
  const share = tick > from.tick && to.tick > from.tick ? (tick - from.tick) / (to.tick - from.tick) : 0;
  readStance(stance, world, from);
  blendStance(stance, world, to, share);
  copyVec3(state.up, stance.up);
  addScaled(state.position, stance.centre, stance.up, -settings.radius);
  // Its riders' places turn with it.
  state.yaw = stance.yaw;
  state.height = from.height / UNITS;
  cache.onMove?.();
}

/**
 * The newest snapshot of a client that showed remotes at `tick`, and a step later had `snapshot`. Its level had the edits
 * from before that. Only a stall puts the two far apart.
 */
function findLevelTick({ cadence: { interval } }: Host, tick: number, snapshot: number): number {
  return clamp(interval * (Math.floor(tick / interval) + REMOTE_DELAY), snapshot - interval, snapshot);
}

/**
 * The tick at which it showed moved meshes. Each takes one snapshot's time to glide to the newest pose, or with jitter up
 * to two. Unlike remotes, they are not left behind by a stall.
 */
function findGlideTick({ cadence: { interval } }: Host, { lag }: Peer, tick: number, snapshot: number): number {
  const longest = lag.arrears > 0 ? interval : 2 * interval;
  return Math.round(clamp(tick + (REMOTE_DELAY - 1) * interval + 1, snapshot - longest, snapshot));
}

/** `castRay`, without the meshes that have come since `tick` had run, and with those that have gone since. */
function castAtPastLevel(
  { world, level }: Host,
  tick: number,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions,
  out?: Partial<CastHit>,
): CastHit | null {
  const wasThere = new Map<Mesh, boolean>();
  for (const it of level.changes) if (it.tick >= tick && !wasThere.has(it.mesh)) wasThere.set(it.mesh, !it.isAdded);
  if (wasThere.size === 0) return castRay(world, origin, direction, options, out);
  const past = createWorld();
  const hidden = new Map<Mesh, number>();
  past.scene.tick = world.scene.tick;
  for (const [mesh, isSeen] of wasThere) {
    const isHere = world.meshes.get(mesh.id) === mesh;
    if (isSeen && !isHere) addToScene(past.scene, mesh);
    else if (isHere && !isSeen) hidden.set(mesh, mesh.layers);
  }
  try {
    // On no layer it is passed by, and no cache is disturbed.
    for (const mesh of hidden.keys()) Object.assign(mesh, { layers: 0 });
    const pastHit = castRay(past, origin, direction, options);
    const hit = castRay(world, origin, direction, options, out);
    return pastHit && (!hit || pastHit.distance < hit.distance) ? castRay(past, origin, direction, options, out) : hit;
  } finally {
    for (const [mesh, layers] of hidden) Object.assign(mesh, { layers });
  }
}

const checkRewindNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS, {
  maxRewind: { aka: "max(Lag|Unlag|Latency|RewindMs)", hint: "It is in seconds." },
});

/**
 * Casts a ray at the meshes and at other characters as a peer's player saw them, on giving the input that the host
 * ran last. Call it after the step that ran the press of a trigger. It is otherwise as `castRay`.
 */
export function castRayAsPeer(
  host: Host,
  peer: Peer,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: RewindOptions = NO_OPTIONS,
  out?: Partial<CastHit>,
): CastHit | null {
  const { world } = host;
  checkRewindNames("castRayAsPeer", options);
  const { maxRewind = 1, ...cast } = options;
  checkRange("castRayAsPeer: maxRewind", maxRewind, 0, SAMPLE_HISTORY, "It is in seconds.");
  const lag = Math.min(peer.commands.viewLag, maxRewind * world.tickRate);
  const start = copyVec3(vec3(), origin);
  const tick = host.tick - lag;
  const predicted = [peer.character, ...listDriven(world, peer.character)];
  const rewinds = host.tracks.flatMap((it) =>
    predicted.includes(it.character) ? [] : planRewind(world, peer, it, tick),
  );
  const carrier = findCarrier(host, peer.character)?.character;
  const present = rewinds.map(({ character: { state } }) => ({
    state,
    at: copyVec3(vec3(), state.position),
    up: copyVec3(vec3(), state.up),
    yaw: state.yaw,
    height: state.height,
  }));
  const own = host.tracks.find(({ character }) => character === peer.character);
  const snapshot = host.tick - Math.min(peer.commands.snapshotLag, lag);
  const meshes = listShownMeshes(
    host,
    peer,
    findGlideTick(host, peer, tick, snapshot),
    own ? findLastPlatform(host, own) : 0,
  );
  const undos: (() => void)[] = [];
  try {
    for (const [mesh, at] of meshes) rewindMesh(world, mesh, at);
    for (const sender of host.senders) if (sender.rewind) undos.push(sender.rewind(peer, tick, host.cadence.interval));
    // A player is drawn on its carrier where that is shown, so that is where it aimed from.
    if (carrier) subtractVec3(start, start, findCrown(crown, carrier));
    for (const it of sortRiders(rewinds)) rewind(world, it, tick);
    if (carrier) addVec3(start, start, findCrown(crown, carrier));
    const filled = { characters: true, ignore: peer.character, ...cast };
    return castAtPastLevel(host, findLevelTick(host, tick, snapshot), start, direction, filled, out);
  } finally {
    for (const undo of undos) undo();
    for (const { motion } of meshes.keys()) motion.catchUp?.(world.scene.tick);
    for (const { state, at, up, yaw, height } of present) {
      copyVec3(state.position, at);
      copyVec3(state.up, up);
      state.yaw = yaw;
      state.height = height;
    }
    for (const { character } of rewinds) character.cache.onMove?.();
  }
}
