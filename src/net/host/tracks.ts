// The host's record of where each character has been. One track serves every peer that sees the character.

import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { WALK } from "../../character/features/modes.ts";
import { hasFeatures } from "../../character/features/refit.ts";
import type { Label } from "../../world/label.ts";
import { getLabel } from "../label.ts";
import { packAim } from "../wire/aim.ts";
import { type Archetype, findArchetype, hasMode, readShared } from "../wire/description.ts";
import { findFramePose, isSameFrame } from "../wire/frame.ts";
import { SAMPLE_HISTORY } from "../wire/limits.ts";
import { copySample, createSample, findHold, type Sample, UNITS } from "../wire/sample.ts";
import { areSameValues } from "../wire/values.ts";
import { findCarrier, findPlatform } from "./frames.ts";
import type { Host } from "./host.ts";
import type { Watched } from "./interest.ts";
import { packStance } from "./stance.ts";

export interface Track extends Watched {
  readonly character: Character;
  carrier: Track | null;
  archetype: Archetype;
  /** The first tick that it had those features. No earlier sample can serve as a baseline. */
  refittedAt: number;
  /** Those of snapshot ticks, and of both sides of each change, oldest first. */
  readonly samples: Sample[];
  /** Of the last tick, and a spare. */
  latest: Sample;
  next: Sample;
  support: string;
  /** That of the last tick, not rounded. */
  readonly up: Vec3;
  settings: Character["settings"] | null;
  label: Label | null;
  /** The snapshot tick at which its features, settings or label last changed. */
  describedAt: number;
  /** For each baseline coded at this snapshot: its tick, and where the bytes start and end in the host's pool. */
  readonly coded: number[];
  codedEnd: number;
}

function createTrack(host: Host, character: Character): Track {
  const archetype = findArchetype(host.archetypes, character.features);
  const { features, shared } = archetype.firstSample;
  return {
    character,
    position: character.state.position,
    isPlaced: false,
    carrier: null,
    archetype,
    refittedAt: -1,
    samples: [],
    latest: createSample(features, shared),
    next: createSample(features, shared),
    support: "air",
    up: vec3(),
    settings: null,
    label: null,
    describedAt: -1,
    coded: [],
    codedEnd: 0,
    search: 0,
    seenSince: 0,
  };
}

/** Makes the tracks those of the world's characters, in the same order. */
function matchTracks(host: Host): void {
  const { characters } = host.world;
  const { tracks } = host;
  let same = 0;
  while (same < tracks.length && tracks[same].character === characters[same]) same++;
  if (same === tracks.length && same === characters.length) return;
  const known = new Map(tracks.splice(same).map((track) => [track.character, track]));
  for (let i = same; i < characters.length; i++)
    tracks.push(known.get(characters[i]) ?? createTrack(host, characters[i]));
}

/** Take-offs and landings that are still to be sent must suit the new features, or they would be lost. */
function refitTrack({ archetypes, world }: Host, track: Track): void {
  const archetype = findArchetype(archetypes, track.character.features);
  const shared = readShared(track.character);
  for (const sample of [...track.samples, track.latest, track.next]) {
    sample.features = archetype.features;
    sample.shared = shared;
    if (!hasMode(archetype, sample.mode)) sample.mode = WALK;
  }
  track.archetype = archetype;
  track.refittedAt = world.tick;
  track.settings = null;
}

function takeSample(host: Host, track: Track): void {
  const { world } = host;
  const { character, latest, next } = track;
  const { state } = character;
  const carrier = findCarrier(host, character);
  next.platform = !carrier && world.scene.moving.items.length > 0 ? findPlatform(host, track) : 0;
  next.carrier = carrier?.character.id ?? 0;
  next.held = findHold(state);
  track.carrier = carrier;
  const pose = findFramePose(world, next);
  if (!pose) next.platform = 0;
  packStance(world, track, pose);
  next.tick = world.tick;
  packAim(next, character.input.aim);
  next.height = Math.round(state.height * UNITS);
  next.teleports = state.teleports;
  next.mode = state.mode;
  next.cell = state.cell;
  next.shared = latest.shared;
}

function hasChanged({ character, latest, next, support }: Track): boolean {
  return (
    (support === "ground") !== (character.state.support === "ground") ||
    latest.teleports !== next.teleports ||
    !isSameFrame(latest, next) ||
    latest.cell !== next.cell ||
    latest.mode !== next.mode ||
    latest.held !== next.held
  );
}

function keepSample({ world, budget }: Host, { samples }: Track, sample: Sample, isKey: boolean): void {
  let kept = samples.at(-1);
  if (kept?.tick !== sample.tick) {
    const isFull = samples.length > 0 && samples[0].tick < sample.tick - SAMPLE_HISTORY * world.tickRate;
    const oldest = isFull ? samples.shift() : undefined;
    // Under a budget, peers hold on to the samples that they were sent.
    kept = copySample((budget === Infinity && oldest) || createSample(sample.features, sample.shared), sample);
    samples.push(kept);
  }
  kept.isKey ||= isKey;
}

function noteShared({ character, next }: Track): void {
  if (next.shared.length === 0) return;
  const shared = readShared(character);
  if (!areSameValues(shared, next.shared)) next.shared = shared;
}

function noteDescription(track: Track, tick: number): void {
  const { character } = track;
  const label = getLabel(character);
  if (track.settings === character.settings && track.label === label) return;
  track.settings = character.settings;
  track.label = label;
  track.describedAt = tick;
}

/** Samples every character after a tick. */
export function recordTracks(host: Host, isSnapshot: boolean): void {
  const { world, tracks } = host;
  matchTracks(host);
  for (let i = 0; i < tracks.length; i++) {
    const track = tracks[i];
    const { character, latest, next } = track;
    track.codedEnd = 0;
    if (!hasFeatures(character, track.archetype.features)) refitTrack(host, track);
    if (isSnapshot) noteDescription(track, world.tick);
    track.isPlaced = character.state.hold !== "unplaced";
    if (!track.isPlaced) continue;
    takeSample(host, track);
    const isKey = latest.tick >= 0 && hasChanged(track);
    if (isKey) keepSample(host, track, latest, true);
    if (isKey || isSnapshot) {
      noteShared(track);
      keepSample(host, track, next, isKey);
    }
    track.latest = next;
    track.next = latest;
    track.support = character.state.support;
  }
}
