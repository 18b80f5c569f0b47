// Lag compensation: the host puts characters back where one player saw them.
import { checkRange } from "../../base/check.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type CastHit, type CastOptions, castRay } from "../../world/queries.ts";
import type { World } from "../../world/world.ts";
import { SAMPLE_HISTORY } from "../wire/limits.ts";
import { findSampleIndex, locateSample, UNITS } from "../wire/sample.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";
import type { Track } from "./tracks.ts";

/** Those of `castRay`, where `characters` is true and `ignore` is the peer's own character by default. */
export interface RewindOptions extends CastOptions {
  /** The most seconds to go back, up to 2, however slow the peer's link. Default 1. */
  maxRewind?: number;
}

const ahead = vec3();

function rewindTrack({ scene }: World, { character, samples, latest }: Track, tick: number): void {
  const { state, settings } = character;
  const index = Math.max(0, findSampleIndex(samples, tick));
  const from = samples[index];
  const to = samples[index + 1] ?? latest;
  const isBlended = to.teleports === from.teleports && tick > from.tick && to.tick > from.tick;
  const share = isBlended ? (tick - from.tick) / (to.tick - from.tick) : 0;
  locateSample(state.position, scene, from);
  locateSample(ahead, scene, to);
  state.position.x += (ahead.x - state.position.x) * share;
  state.position.y += (ahead.y - state.position.y) * share - settings.radius;
  state.position.z += (ahead.z - state.position.z) * share;
  state.height = from.height / UNITS;
}

/**
 * Casts a ray at the level and at other characters where a peer's player saw them, on giving the input that the host
 * ran last. Call it after the step that ran the press of a trigger. It is otherwise as `castRay`.
 */
export function castRayAsPeer(
  host: Host,
  peer: Peer,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: RewindOptions = {},
): CastHit | null {
  const { world } = host;
  const { maxRewind = 1, ...cast } = options;
  checkRange("castRayAsPeer: maxRewind", maxRewind, 0, SAMPLE_HISTORY, "It is in seconds.");
  const lag = Math.min(peer.commands.viewLag, maxRewind * world.tickRate);
  const start = copyVec3(vec3(), origin);
  const tracks = host.tracks.filter(({ character, samples }) => character !== peer.character && samples.length > 0);
  const present = tracks.map(({ character: { state } }) => ({
    state,
    at: copyVec3(vec3(), state.position),
    height: state.height,
  }));
  try {
    for (const track of tracks) rewindTrack(world, track, host.tick - lag);
    return castRay(world, start, direction, { characters: true, ignore: peer.character, ...cast });
  } finally {
    for (const { state, at, height } of present) {
      copyVec3(state.position, at);
      state.height = height;
    }
  }
}
