// What snapshots say of remotes: it is read and checked, and then filed for playback.
import { vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { noteNews } from "../budget/coast.ts";
import { MALFORMED, type Reader, readInt, readUint } from "../wire/bytes.ts";
import { type Description, hasMode, readDescription } from "../wire/description.ts";
import { SAMPLE_HISTORY } from "../wire/limits.ts";
import { findSampleIndex, readSample, type Sample } from "../wire/sample.ts";
import { HAS_BASELINE, HAS_DESCRIPTION, KEY_COUNT } from "../wire/snapshot.ts";
import { applyDescription, FIRST_LOCAL_ID, insertCharacter } from "./characters.ts";
import type { Client } from "./client.ts";
import type { Snapshot } from "./decode.ts";
import type { Remote } from "./remotes.ts";

export interface RemoteUpdate {
  readonly id: number;
  readonly description: Description | null;
  /** With none, it has left the view. */
  readonly samples: Sample[];
}

function readHead({ world, archetypes }: Client, reader: Reader): RemoteUpdate & { flags: number } {
  const id = readUint(reader, FIRST_LOCAL_ID - 1);
  const flags = readUint(reader, KEY_COUNT * (reader.end - reader.at));
  const description = flags & HAS_DESCRIPTION ? readDescription(reader, world.features, archetypes) : null;
  return { id, flags, description, samples: [] };
}

function findBaseline({ followed }: Client, { id, description }: RemoteUpdate, tick: number): Sample {
  const known = followed.get(id)?.samples ?? [];
  const base = known[findSampleIndex(known, tick)];
  if (base?.tick !== tick || (description && base.features !== description.archetype.features)) throw MALFORMED;
  return base;
}

/** `first` is what the first of them is coded against. */
function readNextSample(reader: Reader, { id, samples }: RemoteUpdate, first: Sample | undefined, tick: number): void {
  const base = samples.at(-1) ?? first;
  if (!base || tick <= base.tick) throw MALFORMED;
  const sample = readSample(reader, base, tick);
  if (!hasMode(sample, sample.mode) || sample.carrier === id) throw MALFORMED;
  samples.push(sample);
}

export function readRemote(client: Client, reader: Reader, tick: number, baseline: number): RemoteUpdate {
  const update = readHead(client, reader);
  const { flags, description } = update;
  const first = flags & HAS_BASELINE ? findBaseline(client, update, baseline) : description?.archetype.firstSample;
  for (let keys = Math.floor(flags / KEY_COUNT); keys >= 0; keys--)
    readNextSample(reader, update, first, keys > 0 ? tick - readUint(reader, tick) : tick);
  return update;
}

/** For a partial snapshot, in which each remote names its baseline, and the tick at which to show each sample. */
export function readTimedRemote(client: Client, reader: Reader, tick: number): RemoteUpdate {
  const update = readHead(client, reader);
  const { id, flags, description } = update;
  const latest = tick + SAMPLE_HISTORY * client.world.tickRate;
  const first =
    flags & HAS_BASELINE
      ? findBaseline(client, update, tick + readInt(reader))
      : (description ?? client.followed.get(id)?.description)?.archetype.firstSample;
  for (let count = Math.floor(flags / KEY_COUNT); count > 0; count--) {
    const at = tick + readInt(reader);
    if (at > latest) throw MALFORMED;
    readNextSample(reader, update, first, at);
  }
  return update;
}

function follow(client: Client, id: number, description: Description): Remote {
  const character = insertCharacter(client.world, id, description);
  const { archetype } = description;
  const remote = {
    character,
    description,
    archetype,
    samples: [],
    reached: null,
    shared: [],
    trail: vec3(),
    isTrailing: false,
    seenAt: 0,
    goneAt: 0,
  };
  client.followed.set(id, remote);
  return remote;
}

function addSamples({ samples }: Remote, added: readonly Sample[], oldest: number): void {
  for (const sample of added) {
    const index = findSampleIndex(samples, sample.tick);
    if (index < 0 || samples[index].tick !== sample.tick) samples.splice(index + 1, 0, sample);
  }
  while (samples.length > 2 && samples[2].tick < oldest) samples.shift();
}

/** A snapshot that was overtaken still adds its samples, but only the newest says who is there. */
export function receiveRemotes(client: Client, { tick, remotes, isPartial }: Snapshot, isNewest: boolean): void {
  const oldest = tick - SAMPLE_HISTORY * client.world.tickRate;
  const added: Character[] = [];
  for (const { id, description, samples } of remotes) {
    let remote = client.followed.get(id);
    if (samples.length === 0) {
      if (remote && isNewest) remote.goneAt = Math.min(remote.goneAt, Math.max(tick, remote.samples.at(-1)?.tick ?? 0));
      continue;
    }
    if (description && isNewest) {
      if (!remote) {
        remote = follow(client, id, description);
        added.push(remote.character);
      }
      remote.description = description;
      applyDescription(remote.character, description);
    }
    // Samples from before a change of features must not come between those that were sent again after it.
    if (remote?.description.archetype.features !== samples[0].features) continue;
    if (isPartial) noteNews(client, remote, samples);
    addSamples(remote, samples, oldest);
    if (!isNewest) continue;
    remote.seenAt = tick;
    remote.goneAt = Infinity;
  }
  if (added.length > 0)
    client.remotes = [...client.remotes, ...added].filter((it) => !it.isRemoved).sort((a, b) => a.id - b.id);
  if (!isNewest || isPartial) return;
  for (const remote of client.followed.values())
    if (remote.seenAt < tick) remote.goneAt = Math.min(remote.goneAt, tick);
}
