// Reads and checks a whole snapshot before any of it is used.

import { isSameKind, type Value, writeValues } from "../../base/layout.ts";
import { lengthOf, type Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { checkCanStep } from "../../character/input.ts";
import { MAX_GRAVITY } from "../../world/world.ts";
import { readChannels } from "../channels/list.ts";
import { MALFORMED, PARTIAL_SNAPSHOT, type Reader, readByte, readCount, readUint } from "../wire/bytes.ts";
import { type Cadence, readCadence } from "../wire/cadence.ts";
import { type Archetype, type Description, readDescription } from "../wire/description.ts";
import { type HostEvent, readEvents } from "../wire/events.ts";
import { MAX_COMMANDS, MAX_TICK } from "../wire/limits.ts";
import { OWN_DESCRIPTION, OWN_STATE } from "../wire/snapshot.ts";
import { readChanges, readValue } from "../wire/values.ts";
import { FIRST_LOCAL_ID } from "./characters.ts";
import type { Client } from "./client.ts";
import type { Beat } from "./timing.ts";
import { type RemoteUpdate, readRemote, readTimedRemote } from "./updates.ts";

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
  /** It is under a budget, so what it leaves out is still there. */
  readonly isPartial: boolean;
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
  const isPartial = reader.bytes[0] === PARTIAL_SNAPSHOT;
  const remotes: RemoteUpdate[] = [];
  for (let count = readCount(reader); count > 0; count--) {
    const remote = isPartial ? readTimedRemote(client, reader, tick) : readRemote(client, reader, tick, baseline);
    if (remote.id === ownId || remote.id === 0) throw MALFORMED;
    remotes.push(remote);
  }
  const channels = readChannels(reader, tick, client);
  if (reader.at !== reader.end) throw MALFORMED;
  return { tick, echo, held, cadence, ownId, description, state, carrier, events, isPartial, remotes, channels };
}
