// Reads and checks a whole snapshot before any of it is used.

import type { Value } from "../../base/layout.ts";
import { readChannels } from "../channels/list.ts";
import { MALFORMED, PARTIAL_SNAPSHOT, type Reader, readByte, readCount, readUint } from "../wire/bytes.ts";
import { type Cadence, readCadence } from "../wire/cadence.ts";
import type { Description } from "../wire/description.ts";
import { readOwnDescription } from "../wire/driver.ts";
import { type HostEvent, readEvents } from "../wire/events.ts";
import { MAX_COMMANDS, MAX_TICK } from "../wire/limits.ts";
import { OWN_DESCRIPTION, OWN_STATE } from "../wire/snapshot.ts";
import { readExactState } from "../wire/state.ts";
import { readValue } from "../wire/values.ts";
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
  const description = flags & OWN_DESCRIPTION ? readOwnDescription(reader, world.features, archetypes) : null;
  const archetype = (description ?? prediction?.description)?.archetype;
  if (!archetype || ownId === 0) throw MALFORMED;
  const isOtherCharacter = prediction && ownId !== prediction.character.id;
  const needsState = description || tick > world.tick;
  if (isOtherCharacter || (needsState && !(flags & OWN_STATE))) throw MALFORMED;
  // It was overtaken by a change of features, so its state is in a layout that is no longer known.
  if (flags === OWN_STATE && prediction && tick < prediction.refittedAt) throw MALFORMED;
  const state = flags & OWN_STATE ? readExactState(reader, archetype) : null;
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
