// Reads and checks a whole snapshot before any of it is used.

import { isSameKind, type Value, writeValues } from "../../base/layout.ts";
import { lengthOf, type Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { checkCanStep } from "../../character/input.ts";
import { MAX_GRAVITY } from "../../world/world.ts";
import { readChannels } from "../channels/list.ts";
import { MALFORMED, type Reader, readByte, readCount, readUint } from "../wire/bytes.ts";
import { type Cadence, readCadence } from "../wire/cadence.ts";
import { type Archetype, type Description, hasMode, readDescription } from "../wire/description.ts";
import { type HostEvent, readEvents } from "../wire/events.ts";
import { MAX_COMMANDS, MAX_TICK } from "../wire/limits.ts";
import { findSampleIndex, readSample, type Sample } from "../wire/sample.ts";
import { HAS_BASELINE, HAS_DESCRIPTION, KEY_COUNT, OWN_DESCRIPTION, OWN_STATE } from "../wire/snapshot.ts";
import { readChanges, readValue } from "../wire/values.ts";
import { FIRST_LOCAL_ID } from "./characters.ts";
import type { Client } from "./client.ts";
import type { Beat } from "./timing.ts";

export interface RemoteUpdate {
  readonly id: number;
  readonly description: Description | null;
  readonly samples: Sample[];
}

export interface Snapshot extends Beat {
  readonly cadence: Cadence;
  readonly ownId: number;
  readonly description: Description | null;
  /** The owner's exact state, unless the host agrees with the prediction. */
  readonly state: Value[] | null;
  /** With that state, the exact extent of the character that carries the owner. Otherwise it is empty. */
  readonly carrier: number[];
  /** What the owner raised since the snapshot's baseline. They come only with its state. */
  readonly events: HostEvent[];
  readonly remotes: RemoteUpdate[];
  /** The entries of each channel. */
  readonly channels: unknown[][];
}

const MAX_HEIGHT = 1000;
const SUPPORTS = ["ground", "steep", "air"];
const HOLDS = ["free", "frozen", "attached", "unplaced"];

function isUnit(up: Readonly<Vec3>): boolean {
  return Math.abs(lengthOf(up) - 1) < 1e-3;
}

function isSoundState({ state }: Character): boolean {
  const { groundNormal: n, groundVelocity: v, anchor: a } = state;
  const size = n.x * n.x + n.y * n.y + n.z * n.z;
  const sum = v.x + v.y + v.z + a.x + a.y + a.z + state.contactDrop + state.speed + state.smoothSpeed + state.peakY;
  const isNamed = SUPPORTS.includes(state.support) && HOLDS.includes(state.hold);
  const hasUps = isUnit(state.up) && isUnit(state.ownUp) && Math.abs(state.fieldGravity) <= MAX_GRAVITY;
  return (
    isNamed &&
    hasUps &&
    state.height > 0 &&
    state.height <= MAX_HEIGHT &&
    size > 0.5 &&
    size < 2 &&
    Number.isFinite(sum)
  );
}

function readOwnState(reader: Reader, { blank, firstState }: Archetype): Value[] {
  const values = readChanges(reader, firstState);
  if (values.some((value, i) => !isSameKind(firstState[i], value))) throw MALFORMED;
  writeValues(blank.state, values);
  checkCanStep("The host's state", blank);
  if (!isSoundState(blank)) throw MALFORMED;
  return values;
}

function readRemote(client: Client, reader: Reader, tick: number, baseline: number): RemoteUpdate {
  const id = readUint(reader, FIRST_LOCAL_ID - 1);
  const flags = readUint(reader, KEY_COUNT * (reader.end - reader.at));
  const description =
    flags & HAS_DESCRIPTION ? readDescription(reader, client.world.features, client.archetypes) : null;
  let base = description?.archetype.firstSample;
  if (flags & HAS_BASELINE) {
    const known = client.followed.get(id)?.samples ?? [];
    base = known[findSampleIndex(known, baseline)];
    if (base?.tick !== baseline || (description && base.features !== description.archetype.features)) throw MALFORMED;
  }
  if (!base) throw MALFORMED;
  const samples: Sample[] = [];
  for (let keys = Math.floor(flags / KEY_COUNT); keys >= 0; keys--) {
    const at = keys > 0 ? tick - readUint(reader, tick) : tick;
    if (at <= base.tick) throw MALFORMED;
    base = readSample(reader, base, at);
    if (!hasMode(base, base.mode) || base.carrier === id) throw MALFORMED;
    samples.push(base);
  }
  return { id, description, samples };
}

/** Throws if anything in it is malformed. */
export function readSnapshot(client: Client, reader: Reader): Snapshot {
  const { prediction, world, archetypes } = client;
  const tick = readUint(reader, MAX_TICK);
  const echo = readUint(reader, client.timing.steps);
  const held = readUint(reader, MAX_COMMANDS);
  const baseline = tick - readUint(reader, tick);
  const flags = readByte(reader);
  const cadence = flags & OWN_DESCRIPTION ? readCadence(reader) : client.cadence;
  const ownId = flags & OWN_DESCRIPTION ? readUint(reader, FIRST_LOCAL_ID - 1) : (prediction?.character.id ?? 0);
  const description = flags & OWN_DESCRIPTION ? readDescription(reader, world.features, archetypes) : null;
  const archetype = (description ?? prediction?.description)?.archetype;
  if (!archetype || ownId === 0) throw MALFORMED;
  const isOtherCharacter = prediction && ownId !== prediction.character.id;
  const needsState = description || tick > world.tick;
  if (isOtherCharacter || (needsState && !(flags & OWN_STATE))) throw MALFORMED;
  // It was overtaken by a change of features, so its state is in a layout that is no longer known.
  if (flags === OWN_STATE && prediction && tick < prediction.refittedAt) throw MALFORMED;
  const state = flags & OWN_STATE ? readOwnState(reader, archetype) : null;
  const carrier = state && archetype.blank.state.groundCharacter > 0 ? readValue(reader) : [];
  if (!Array.isArray(carrier)) throw MALFORMED;
  const events = state ? readEvents(reader, world, tick) : [];
  const remotes: RemoteUpdate[] = [];
  for (let count = readCount(reader); count > 0; count--) {
    const remote = readRemote(client, reader, tick, baseline);
    if (remote.id === ownId || remote.id === 0) throw MALFORMED;
    remotes.push(remote);
  }
  const channels = readChannels(reader, tick, client);
  if (reader.at !== reader.end) throw MALFORMED;
  return { tick, echo, held, cadence, ownId, description, state, carrier, events, remotes, channels };
}
