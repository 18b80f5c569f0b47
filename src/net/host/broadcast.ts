// Writes snapshots. A character is coded once for each baseline, and the bytes are copied to every peer that shares it.

import { readValues } from "../../base/layout.ts";
import { clamp } from "../../base/vector.ts";
import { findCharacterIndex } from "../../character/stage.ts";
import { writeRation } from "../budget/ration.ts";
import { wholeShare } from "../budget/shares.ts";
import { endChannels, writeChannelHead } from "../channels/list.ts";
import {
  beginMessage,
  endMessage,
  PARTIAL_SNAPSHOT,
  SNAPSHOT,
  writeByte,
  writeBytes,
  writeUint,
} from "../wire/bytes.ts";
import { writeCadence } from "../wire/cadence.ts";
import { writeDescription } from "../wire/description.ts";
import { findOwnArchetype, writeOwnDescription } from "../wire/driver.ts";
import { cutMessage } from "../wire/fragments.ts";
import { readExtent } from "../wire/frame.ts";
import { findSampleIndex, writeSample } from "../wire/sample.ts";
import { HAS_BASELINE, HAS_DESCRIPTION, KEY_COUNT, KEY_REPEATS, OWN_DESCRIPTION, OWN_STATE } from "../wire/snapshot.ts";
import { hashExactState } from "../wire/state.ts";
import { writeChanges, writeValue } from "../wire/values.ts";
import { findSlot, noteDescribed } from "./commands.ts";
import { countEvents, owesEvents, writeEvents } from "./events.ts";
import type { Host } from "./host.ts";
import { addToSight, fillGrid, updateSight } from "./interest.ts";
import { writeDuePieces } from "./level.ts";
import { MESSAGES_PER_TICK, type Peer, sendToPeer } from "./peer.ts";
import type { Track } from "./tracks.ts";

/** Seconds without a confirmed snapshot after which a peer is only answered, and once a second at most. */
const MAX_UNCONFIRMED = 5;

function codeTrack({ pool, world, cadence }: Host, track: Track, baseline: number): void {
  const { samples } = track;
  const last = samples.length - 1;
  const baseIndex = baseline < 0 ? -1 : findSampleIndex(samples, baseline);
  const hasBaseline = baseIndex >= 0 && baseline >= track.refittedAt && samples[baseIndex].tick === baseline;
  const hasDescription = !hasBaseline || track.describedAt > baseline;
  const first = Math.max(baseIndex, findSampleIndex(samples, world.tick - KEY_REPEATS * cadence.interval)) + 1;
  let keys = 0;
  for (let i = first; i < last; i++) if (samples[i].isKey) keys++;

  writeUint(pool, track.character.id);
  writeUint(pool, (hasBaseline ? HAS_BASELINE : 0) + (hasDescription ? HAS_DESCRIPTION : 0) + keys * KEY_COUNT);
  if (hasDescription) writeDescription(pool, track.character, track.archetype);
  let base = hasBaseline ? samples[baseIndex] : track.archetype.firstSample;
  for (let i = first; i < last; i++) {
    if (!samples[i].isKey) continue;
    writeUint(pool, world.tick - samples[i].tick);
    writeSample(pool, samples[i], base);
    base = samples[i];
  }
  writeSample(pool, samples[last], base);
}

function writeTrack(host: Host, track: Track, baseline: number): void {
  const { coded } = track;
  let at = 0;
  while (at < track.codedEnd && coded[at] !== baseline) at += 3;
  if (at === track.codedEnd) {
    coded[at] = baseline;
    coded[at + 1] = host.pool.at;
    codeTrack(host, track, baseline);
    coded[at + 2] = host.pool.at;
    track.codedEnd += 3;
  }
  writeBytes(host.writer, host.pool.bytes, coded[at + 1], coded[at + 2]);
}

/** Stands for all that a peer predicts: its character, the events that it raised, and the bodies that it touches. */
function hashPredicted(host: Host, peer: Peer): number {
  const { senders } = host;
  let hash = hashExactState(peer.character, countEvents(host, peer));
  for (let i = 0; i < senders.length; i++) hash = senders[i].hashTouched?.(peer, hash) ?? hash;
  return hash;
}

function writeOwner(host: Host, peer: Peer, own: Track): void {
  const { writer, world, cadence } = host;
  const { character, describedAt, carrier } = own;
  const archetype = findOwnArchetype(host.archetypes, world, character, own.archetype);
  const told = peer.commands.described.at(-1);
  const hasDescription = told?.layout !== archetype.commands || Math.max(told.tick, describedAt) > peer.confirmed;
  const isPredicted = findSlot(peer.commands, world.tick)?.hash === hashPredicted(host, peer);
  if (!isPredicted) peer.mispredictedAt = world.tick;
  const hasState = hasDescription || !isPredicted || owesEvents(peer);
  writeByte(writer, (hasDescription ? OWN_DESCRIPTION : 0) + (hasState ? OWN_STATE : 0));
  if (hasDescription) {
    writeCadence(writer, cadence);
    writeUint(writer, character.id);
    writeOwnDescription(writer, character, archetype);
    noteDescribed(peer.commands, world.tick, archetype.commands);
  }
  if (!hasState) return;
  writeChanges(writer, readValues([], character.state), archetype.firstState);
  if (character.state.groundCharacter > 0) writeValue(writer, carrier ? readExtent(carrier.character) : []);
  writeEvents(host, peer);
  peer.exactAt = world.tick;
  peer.stats.exactStates++;
}

function writeChannels({ writer, entries }: Host, peer: Peer, own: Track): void {
  wholeShare.oldest = peer.confirmed;
  for (let i = 0; i < peer.streams.length; i++) {
    entries.at = 0;
    writeChannelHead(writer, i, peer.streams[i](entries, peer, own, wholeShare));
    if (entries.at > 0) writeBytes(writer, entries.bytes, 0, entries.at);
  }
  endChannels(writer);
}

function writeEverything(host: Host, peer: Peer, own: Track): void {
  const { sight, confirmed } = peer;
  writeUint(host.writer, sight.tracks.length);
  for (let i = 0; i < sight.tracks.length; i++) {
    writeTrack(host, sight.tracks[i], confirmed >= sight.since[i] ? confirmed : -1);
  }
  writeChannels(host, peer, own);
}

/** A rider's place is measured from its carrier's, which must be in any view that it is in. */
function addCarriers({ interest, world }: Host, { sight }: Peer, own: Track): void {
  const { tracks } = sight;
  for (let i = -1; i < tracks.length; i++) {
    const { carrier } = i < 0 ? own : tracks[i];
    if (carrier && carrier !== own && !tracks.includes(carrier)) addToSight(interest, sight, carrier, world.tick);
  }
}

function writeSnapshot(host: Host, peer: Peer, own: Track): Uint8Array {
  const { writer, world } = host;
  const { sight, confirmed, ration } = peer;
  updateSight(host.interest, host.tracks, sight, own, world.tick);
  addCarriers(host, peer, own);
  beginMessage(writer, ration ? PARTIAL_SNAPSHOT : SNAPSHOT, peer.session);
  writeUint(writer, world.tick);
  writeUint(writer, peer.stamp);
  // A batch waits here for the snapshot that answers it, which is no part of the link's delay.
  writeUint(writer, clamp(world.tick - 1 - peer.stampedAt, 0, host.cadence.batch - 1));
  writeUint(writer, confirmed < 0 ? 0 : world.tick - confirmed);
  writeOwner(host, peer, own);
  if (ration) writeRation(host, peer, ration, own);
  else writeEverything(host, peer, own);
  return endMessage(writer);
}

function isDue({ world: { tick, tickRate } }: Host, peer: Peer): boolean {
  // The first snapshot sets the client's clock, so it must answer the newest hello, which the rate limit may have dropped.
  if (peer.lastSent < 0) return peer.allowance > MESSAGES_PER_TICK;
  if (tick - Math.max(peer.confirmed, peer.firstSent) <= MAX_UNCONFIRMED * tickRate) return true;
  // What is sent to a peer that has stopped reading would pile up in the transport.
  return peer.heardAt >= peer.lastSent && tick - peer.lastSent >= tickRate;
}

function writeSnapshots(host: Host): void {
  const { world, peers, tracks, outbox } = host;
  host.pool.at = 0;
  for (const sender of host.senders) sender.beforeSnapshot?.();
  fillGrid(host.interest, tracks);
  for (let i = 0; i < peers.length; i++) {
    const peer = peers[i];
    if (!peer.isJoined || peer.character.isRemoved || !isDue(host, peer)) continue;
    if (peer.firstSent < 0) peer.firstSent = world.tick;
    outbox[i] = writeSnapshot(host, peer, tracks[findCharacterIndex(world, peer.character.id)]);
    peer.lastSent = world.tick;
  }
}

function sendSnapshot({ writer, world, budget }: Host, peer: Peer, bytes: Uint8Array): void {
  if (bytes.length <= budget) sendToPeer(peer, bytes);
  else for (const fragment of cutMessage(writer, bytes, world.tick, budget)) sendToPeer(peer, fragment);
}

/** Sends what is due after a tick: pieces of the level, and then perhaps a snapshot. */
export function broadcast(host: Host, isSnapshot: boolean): void {
  const { peers, outbox } = host;
  // A transport may call back into the game, so nothing is sent until everything is written.
  const pieces = writeDuePieces(host, isSnapshot);
  if (isSnapshot) writeSnapshots(host);
  if (pieces) for (const { peer, bytes } of pieces) if (!peer.isRemoved) sendToPeer(peer, bytes);
  if (!isSnapshot) return;
  for (let i = 0; i < peers.length; i++) {
    const bytes = outbox[i];
    outbox[i] = null;
    if (bytes && !peers[i].isRemoved) sendSnapshot(host, peers[i], bytes);
  }
}
