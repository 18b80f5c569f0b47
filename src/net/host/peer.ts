// One client, as the host knows it.

import { checkRange, show } from "../../base/check.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import type { Character } from "../../character/character.ts";
import { findDriven } from "../../character/mounts/reins.ts";
import { configureCharacter } from "../../world/characters.ts";
import type { Label } from "../../world/label.ts";
import { setRidersDown } from "../../world/mounts/mounts.ts";
import { checkInWorld } from "../../world/world.ts";
import { watchFeatureEvents } from "../authors.ts";
import { confirmSnapshots, createRation, type Ration } from "../budget/ration.ts";
import type { Stream } from "../channels/channel.ts";
import { setLabel } from "../label.ts";
import type { Feed } from "../level/feed.ts";
import { asBytes, HELLO, INPUTS, MALFORMED, openMessage, RECEIPT, readUint } from "../wire/bytes.ts";
import { judgeHello, type Refusal, readHello, writeRefusal } from "../wire/handshake.ts";
import { MAX_PEER_BYTES, MAX_TICK } from "../wire/limits.ts";
import { MAX_RECEIPTS } from "../wire/receipts.ts";
import { type CommandQueue, createCommandQueue, findClientLayout, receiveCommands, releaseInput } from "./commands.ts";
import type { LoggedEvent } from "./events.ts";
import { guardFeatures } from "./guard.ts";
import type { Host } from "./host.ts";
import type { Sight } from "./interest.ts";
import { createLagMeter, findOldestView, type LagMeter } from "./lag.ts";
import { judgeLevel, receivePeerReceipt, UNDECIDED } from "./level.ts";
import type { Track } from "./tracks.ts";

/** Whom a host is to serve, and how to reach them. */
export interface PeerOptions {
  /** The character that the client steers. If another peer has it, that peer is removed. */
  character: Character;
  /** Hands a message to the transport, which may keep the bytes, and may drop them if it is backed up. */
  send(bytes: Uint8Array): void;
  /** Replaces the character's label. By default it keeps the one that it has. */
  label?: Label;
  /** Turns on the character's `pushesSoftly`, as players see each other in the past. Default true. */
  pushesSoftly?: boolean;
}

/** Totals since the peer was added. */
export interface PeerStats {
  /** Bytes handed to `send`. */
  bytesSent: number;
  /** Bytes handed to `receiveFromPeer`. */
  bytesReceived: number;
  /** Messages that were damaged, too long, out of range or over the rate limit. */
  rejected: number;
  /** Ticks whose input had not arrived in time. */
  missedInputs: number;
  /** Snapshots that had to carry the character's exact state. */
  exactStates: number;
  /** Calls of `send` that threw. */
  failedSends: number;
}

/** One client, as the host knows it. */
export interface Peer {
  /** The character that its client steers. */
  readonly character: Character;
  /** Its traffic so far. */
  readonly stats: PeerStats;
  /** Whether its client has said hello and been accepted. */
  isJoined: boolean;
  /** Why its client was turned away, or the peer removed, if so. */
  refusal: Refusal | null;
  /** What went wrong in one of its character's features, if anything. The host then removes the peer. */
  error: Error | null;
  /** @internal */
  isRemoved: boolean;
  /** @internal */
  readonly send: (bytes: Uint8Array) => void;
  /** @internal Tells one join of a client from the next. */
  session: number;
  /** @internal The session that is to be answered with a refusal or a reset at the next step, or -1. */
  owesAnswer: number;
  /** @internal */
  commands: CommandQueue;
  /** @internal */
  readonly events: LoggedEvent[];
  /** @internal The last snapshot at which the client's hash was wrong or missing. */
  mispredictedAt: number;
  /** @internal The last snapshot that had the exact state of all that it predicts. */
  exactAt: number;
  /** @internal */
  readonly lag: LagMeter;
  /** @internal */
  readonly sight: Sight<Track>;
  /** @internal Once it has joined, if its host has a budget. */
  ration: Ration | null;
  /** @internal One for each channel, once it has joined. */
  streams: readonly Stream[];
  /** @internal Sends it the level's edits, from its first hello on. */
  feed: Feed | null;
  /** @internal The tick at which it was last sent a manifest. */
  manifestAt: number;
  /** @internal The highest count of its own steps that the client has sent. */
  stamp: number;
  /** @internal The tick at which that came. */
  stampedAt: number;
  /** @internal The first and last snapshot of this session, and the last that the client has confirmed, or -1. */
  firstSent: number;
  /** @internal */
  lastSent: number;
  /** @internal */
  confirmed: number;
  /** @internal The ticks at which anything, and commands, last came. */
  heardAt: number;
  /** @internal */
  steeredAt: number;
  /** @internal How many more messages are read. */
  allowance: number;
}

/** Messages that a peer may send at once, and for each tick after that. */
export const MESSAGE_BURST = 256;
export const MESSAGES_PER_TICK = 4;
/** Seconds without commands after which a hello is from a new client, and no late copy. */
const RESTART_SILENCE = 1;

const PEER_OPTIONS = {
  character: { aka: "player|pawn" },
  send: { aka: "sendBytes|socket", hint: "It is a function of bytes." },
  label: { aka: "metadata" },
  pushesSoftly: { default: true },
} satisfies OptionTable<PeerOptions>;

/** Gives a character to a client. The character is the game's to spawn, and to remove. */
export function addPeer(host: Host, options: PeerOptions): Peer {
  const { world } = host;
  const { character, send, label, pushesSoftly } = readOptions("addPeer", options, PEER_OPTIONS);
  checkInWorld("addPeer", world, character);
  if (typeof send !== "function") throw new TypeError(`addPeer: send must be a function of bytes, got ${show(send)}.`);
  checkRange("addPeer: the world's tick", world.tick, 0, MAX_TICK);
  if (label) setLabel(character, label);
  if (pushesSoftly && !character.settings.pushesSoftly) configureCharacter(world, character, { pushesSoftly });
  const former = host.owners.get(character);
  if (former) dismissPeer(host, former, "Another client has taken this character over.", { keepsReins: true });

  const peer: Peer = {
    character,
    stats: { bytesSent: 0, bytesReceived: 0, rejected: 0, missedInputs: 0, exactStates: 0, failedSends: 0 },
    isJoined: false,
    refusal: null,
    error: null,
    isRemoved: false,
    send: send.bind(options),
    session: 0,
    owesAnswer: -1,
    commands: createCommandQueue(host, character),
    events: [],
    mispredictedAt: -1,
    exactAt: -1,
    lag: createLagMeter(),
    sight: { tracks: [], since: [] },
    ration: null,
    streams: [],
    feed: null,
    manifestAt: -Infinity,
    stamp: 0,
    stampedAt: 0,
    firstSent: -1,
    lastSent: -1,
    confirmed: -1,
    heardAt: -1,
    steeredAt: -1,
    allowance: MESSAGE_BURST,
  };
  watchFeatureEvents(character);
  guardFeatures(character, (error) => {
    peer.error ??= error;
  });
  host.peers = [...host.peers, peer];
  host.owners.set(character, peer);
  return peer;
}

/** What `removePeer` takes. */
export interface RemovePeerOptions {
  /** Whether a driver and its passengers stay on their mount, for a player who is expected back. Default false. */
  keepsReins?: boolean;
}

const REMOVE_OPTIONS: OptionTable<RemovePeerOptions> = {
  keepsReins: { default: false, aka: "keepReins|keeps?Mount|stays?Mounted" },
};

/**
 * Stops serving a peer, and sends it nothing more. Its character stays in the world, in its mode and with no other input,
 * so that `addPeer` can give it to a client that comes back. The riders of a mount that it drove are set down. Removing it
 * again does nothing.
 */
export function removePeer(host: Host, peer: Peer, options: RemovePeerOptions = {}): void {
  const { keepsReins } = readOptions("removePeer", options, REMOVE_OPTIONS);
  if (peer.isRemoved) return;
  peer.isRemoved = true;
  peer.isJoined = false;
  peer.sight.tracks.length = 0;
  peer.ration = null;
  peer.streams = [];
  peer.feed = null;
  host.peers = host.peers.filter((other) => other !== peer);
  host.owners.delete(peer.character);
  releaseInput(host, peer);
  const driven = keepsReins ? null : findDriven(host.world, peer.character);
  if (driven) setRidersDown(host.world, driven);
}

/** Removes a peer, and tells its client why. */
export function dismissPeer(host: Host, peer: Peer, message: string, options?: RemovePeerOptions): void {
  removePeer(host, peer, options);
  peer.refusal = { reason: "removed", message };
  sendToPeer(peer, writeRefusal(host.writer, peer.session, peer.refusal));
}

/** One broken socket must not cost everyone else their snapshot. */
export function sendToPeer({ send, stats }: Peer, bytes: Uint8Array): void {
  stats.bytesSent += bytes.length;
  try {
    send(bytes);
  } catch {
    stats.failedSends++;
  }
}

function noteStamp({ world, overdue }: Host, peer: Peer, stamp: number): void {
  if (stamp <= peer.stamp) return;
  peer.stamp = stamp;
  peer.stampedAt = world.tick + overdue;
}

function receiveHello(host: Host, peer: Peer, session: number): void {
  const { world, reader } = host;
  const mismatch = judgeHello(reader, world);
  const hello = mismatch ? null : readHello(reader);
  const stamp = hello?.stamp ?? 0;
  const isSameClient = peer.steeredAt < 0 || world.tick - peer.steeredAt < RESTART_SILENCE * world.tickRate;
  if (peer.isJoined && session === peer.session && isSameClient) {
    noteStamp(host, peer, stamp);
    return;
  }
  if (peer.isJoined || session !== peer.session || !hello) peer.feed = null;
  const refusal = hello ? judgeLevel(host, peer, hello) : mismatch;
  peer.isJoined = !refusal;
  peer.session = session;
  if (refusal === UNDECIDED) return;
  peer.refusal = refusal;
  peer.owesAnswer = refusal ? session : -1;
  peer.stamp = -1;
  noteStamp(host, peer, stamp);
  peer.commands = createCommandQueue(host, peer.character);
  peer.sight.tracks.length = 0;
  peer.ration = host.budget < Infinity ? createRation() : null;
  peer.streams = host.senders.map((sender) => sender.openStream());
  peer.events.length = 0;
  peer.exactAt = -1;
  peer.firstSent = -1;
  peer.lastSent = -1;
  peer.confirmed = -1;
  peer.steeredAt = -1;
}

function receiveInputs(host: Host, peer: Peer, session: number): void {
  if (!peer.isJoined || session !== peer.session) {
    peer.owesAnswer = session;
    return;
  }
  const { reader } = host;
  const stamp = readUint(reader, MAX_TICK);
  const claimed = readUint(reader, MAX_TICK);
  const receipts = peer.ration ? readUint(reader, MAX_RECEIPTS) : 0;
  const wasSent = claimed >= peer.firstSent && claimed <= peer.lastSent;
  const confirmed = wasSent ? Math.max(peer.confirmed, claimed) : peer.confirmed;
  const layout = findClientLayout(peer.commands, claimed);
  receiveCommands(host, peer.commands, layout, wasSent ? findOldestView(host, peer, confirmed) : Infinity, confirmed);
  noteStamp(host, peer, stamp);
  peer.steeredAt = host.world.tick;
  peer.confirmed = confirmed;
  if (peer.ration && wasSent) confirmSnapshots(peer.ration, claimed, receipts, host.cadence.interval);
}

/** Takes one message from a peer's client. It never throws or sends, and keeps no reference to the bytes. */
export function receiveFromPeer(host: Host, peer: Peer, message: Uint8Array | ArrayBuffer): void {
  if (peer.isRemoved) return;
  const bytes = asBytes(message);
  peer.stats.bytesReceived += bytes?.length ?? 0;
  try {
    if (peer.allowance === 0) throw MALFORMED;
    peer.allowance--;
    if (!bytes || bytes.length > MAX_PEER_BYTES || !openMessage(host.reader, bytes)) throw MALFORMED;
    if (bytes[0] === INPUTS) receiveInputs(host, peer, bytes[1]);
    else if (bytes[0] === HELLO) receiveHello(host, peer, bytes[1]);
    else if (bytes[0] === RECEIPT) receivePeerReceipt(host, peer, bytes[1]);
    else throw MALFORMED;
    peer.heardAt = host.world.tick;
  } catch (error) {
    if (error !== MALFORMED) throw error;
    peer.stats.rejected++;
  }
}
