import { checkRange } from "../../math/check.ts";
import { advanceWorld, stepWorld } from "../../world/tick.ts";
import type { World } from "../../world/world.ts";
import {
  beginMessage,
  createReader,
  createWriter,
  endMessage,
  RESET,
  type Reader,
  type Writer,
} from "../wire/bytes.ts";
import type { Kind } from "../wire/description.ts";
import { type KnownLevel, writeRefusal } from "../wire/handshake.ts";
import { broadcast } from "./broadcast.ts";
import { runCommand } from "./commands.ts";
import { createInterest, type Interest } from "./interest.ts";
import { dismissPeer, MESSAGE_BURST, MESSAGES_PER_TICK, type Peer, sendToPeer } from "./peer.ts";
import { recordTracks, type Track } from "./tracks.ts";

export interface HostOptions {
  /** Snapshots a second, from 2 up, rounded to a whole number of ticks apart. Default 20. */
  snapshotRate?: number;
  /** Metres from its own character within which a peer is told about others. Default Infinity. */
  interestRadius?: number;
}

/** The authority over a world. */
export interface Host {
  readonly world: World;
  /** Read-only: change it with `addPeer` and `removePeer`. */
  peers: readonly Peer[];
  /** @internal Ticks between snapshots. */
  readonly interval: number;
  /** @internal The world's tick after the last step. */
  tick: number;
  /** @internal */
  readonly tracks: Track[];
  /** @internal */
  readonly kinds: Kind[];
  /** @internal */
  readonly interest: Interest;
  /** @internal */
  readonly level: KnownLevel;
  /** @internal */
  readonly reader: Reader;
  /** @internal */
  readonly writer: Writer;
  /** @internal The coded characters of this snapshot. */
  readonly pool: Writer;
  /** @internal */
  readonly outbox: (Uint8Array | null)[];
}

/** Serves a world. Every character in it is replicated, whether a peer steers it or the game does. */
export function createHost(world: World, { snapshotRate = 20, interestRadius = Infinity }: HostOptions = {}): Host {
  checkRange("createHost: snapshotRate", snapshotRate, 2, 1000, "It counts snapshots a second.");
  checkRange("createHost: interestRadius", interestRadius, 0.01, Infinity, "It is in metres.");
  return {
    world,
    peers: [],
    interval: Math.max(1, Math.round(world.tickRate / snapshotRate)),
    tick: world.tick,
    tracks: [],
    kinds: [],
    interest: createInterest(interestRadius),
    level: { tick: -1, fingerprint: "" },
    reader: createReader(),
    writer: createWriter(),
    pool: createWriter(),
    outbox: [],
  };
}

/** After `restoreWorld` the ticks run again, so all that was filed by tick is wrong and clients must join afresh. */
function forgetPast(host: Host): void {
  host.tracks.length = 0;
  for (const peer of host.peers) peer.isJoined = false;
}

function answer({ writer }: Host, peer: Peer): void {
  const session = peer.owesAnswer;
  peer.owesAnswer = -1;
  beginMessage(writer, RESET, session);
  sendToPeer(peer, peer.refusal ? writeRefusal(writer, session, peer.refusal) : endMessage(writer));
}

/** Runs one tick: each peer's input, then `stepWorld`, then a snapshot if one is due. Events are in `world.events`. */
export function stepHost(host: Host): void {
  const { world, peers } = host;
  if (world.tick < host.tick) forgetPast(host);
  for (let i = 0; i < peers.length; i++) {
    const peer = peers[i];
    if (peer.isRemoved) continue;
    peer.allowance = Math.min(peer.allowance + MESSAGES_PER_TICK, MESSAGE_BURST);
    if (peer.character.isRemoved) dismissPeer(host, peer, "The host has removed this character.");
    else if (peer.error) dismissPeer(host, peer, "One of this character's features failed on the host.");
    else runCommand(host, peer);
    if (peer.owesAnswer >= 0) answer(host, peer);
  }
  stepWorld(world);
  host.tick = world.tick;
  const isSnapshot = world.tick % host.interval === 0;
  recordTracks(host, isSnapshot);
  if (isSnapshot) broadcast(host);
}

/** Runs as many ticks as `seconds` of real time make due, as `advanceWorld` does, and returns how many. */
export function advanceHost(host: Host, seconds: number): number {
  return advanceWorld(host.world, seconds, () => stepHost(host));
}
