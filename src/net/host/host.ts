import { type OptionTable, readOptions } from "../../base/options.ts";
import type { Character } from "../../character/character.ts";
import { advanceAs } from "../../world/frame.ts";
import { stepWorld } from "../../world/tick.ts";
import type { World } from "../../world/world.ts";
import type { Sender } from "../channels/channel.ts";
import { createSenders } from "../channels/list.ts";
import { createLevelLedger, type LevelLedger } from "../level/ledger.ts";
import { watchForSecondLoop } from "../second-loop.ts";
import {
  beginMessage,
  createReader,
  createWriter,
  endMessage,
  RESET,
  type Reader,
  type Writer,
} from "../wire/bytes.ts";
import { type Cadence, createCadence } from "../wire/cadence.ts";
import type { Archetype } from "../wire/description.ts";
import { writeRefusal } from "../wire/handshake.ts";
import { MIN_SNAPSHOT_BUDGET } from "../wire/limits.ts";
import { broadcast } from "./broadcast.ts";
import { rememberButtons, runCommand } from "./commands.ts";
import { guardMounts } from "./driving.ts";
import { recordEvents } from "./events.ts";
import { createInterest, type Interest } from "./interest.ts";
import { measureLag } from "./lag.ts";
import { retellAdded, watchLevel } from "./level.ts";
import { dismissPeer, MESSAGE_BURST, MESSAGES_PER_TICK, type Peer, sendToPeer } from "./peer.ts";
import { recordTracks, type Track } from "./tracks.ts";

/** How a host serves its world. */
export interface HostOptions {
  /** Snapshots a second, from 2 up, rounded to a whole number of ticks apart. Default 20. */
  snapshotRate?: number;
  /**
   * Messages a second from each client, from 10 up, rounded likewise. Each holds the input of every tick since the last.
   * Fewer cost a server less, and delay input by the ticks between them. Default: one each tick.
   */
  inputRate?: number;
  /** Metres from its own character within which a peer is told about characters and projectiles. Default Infinity. */
  interestRadius?: number;
  /**
   * The most bytes of a snapshot, from 300 up. Near things are in each, and the rest take turns. With 1200, every
   * message fits a datagram. Default Infinity.
   */
  snapshotBudget?: number;
}

/** The authority over a world. */
export interface Host {
  /** The world that it steps and serves. */
  readonly world: World;
  /** Read-only: change it with `addPeer` and `removePeer`. */
  peers: readonly Peer[];
  /** @internal */
  readonly owners: Map<Character, Peer>;
  /** @internal */
  readonly cadence: Cadence;
  /** @internal Bytes. */
  readonly budget: number;
  /** @internal Ticks that are due and have been put off, by a caller that runs each batch of them at once. */
  overdue: number;
  /** @internal The world's tick after the last step. */
  tick: number;
  /** @internal */
  intrusions: number;
  /** @internal */
  readonly tracks: Track[];
  /** @internal */
  readonly archetypes: Archetype[];
  /** @internal */
  readonly interest: Interest;
  /** @internal One for each channel. */
  senders: readonly Sender[];
  /** @internal */
  readonly level: LevelLedger;
  /** @internal */
  readonly reader: Reader;
  /** @internal */
  readonly writer: Writer;
  /** @internal The coded characters of this snapshot. */
  readonly pool: Writer;
  /** @internal Entries, until it is known how many of them go. */
  readonly entries: Writer;
  /** @internal */
  readonly outbox: (Uint8Array | null)[];
}

export const DEFAULT_SNAPSHOT_RATE = 20;
export const MIN_INPUT_RATE = 10;

const HOST_OPTIONS = {
  snapshotRate: {
    default: DEFAULT_SNAPSHOT_RATE,
    range: [2, 1000],
    aka: "(patch|send|update|sync)Rate|netUpdateFrequency|(sync|replication)Interval",
    hint: "It counts snapshots a second: 20 is one every 50 ms.",
  },
  inputRate: {
    default: Infinity,
    range: [MIN_INPUT_RATE, Infinity],
    aka: "(cmd|command)Rate",
    hint: "It counts messages a second.",
  },
  interestRadius: {
    default: Infinity,
    range: [0.01, Infinity],
    aka: "(view|netCull|relevancy|interest|aoi|vis)(Distance|Radius|Range)|netCullDistanceSquared",
    hint: "It is in metres.",
  },
  snapshotBudget: {
    default: Infinity,
    range: [MIN_SNAPSHOT_BUDGET, Infinity],
    aka: "(byte|bandwidth)?Budget|mtu|max(Snapshot|Packet|Message)?(Bytes|Size)",
    hint: "It counts the bytes of one snapshot: 1200 fits a datagram.",
  },
} satisfies OptionTable<HostOptions>;

/** Serves a world. Every character in it is replicated, and so is every later change to its level. */
export function createHost(world: World, options: HostOptions = {}): Host {
  const { snapshotRate, inputRate, interestRadius, snapshotBudget } = readOptions("createHost", options, HOST_OPTIONS);
  const host: Host = {
    world,
    peers: [],
    owners: new Map(),
    cadence: createCadence(world.tickRate, snapshotRate, inputRate),
    budget: Math.floor(snapshotBudget),
    overdue: 0,
    tick: world.tick,
    intrusions: 0,
    tracks: [],
    archetypes: [],
    interest: createInterest(interestRadius, world.up),
    senders: createSenders(world, interestRadius),
    level: createLevelLedger(world),
    reader: createReader(),
    writer: createWriter(),
    pool: createWriter(),
    entries: createWriter(),
    outbox: [],
  };
  watchLevel(host);
  return host;
}

/** After `restoreWorld` the ticks run again, so all that was filed by tick is wrong and clients must join afresh. */
function forgetPast(host: Host): void {
  host.tracks.length = 0;
  host.senders = createSenders(host.world, host.interest.radius);
  retellAdded(host);
  host.level.changes.length = 0;
  for (const peer of host.peers) Object.assign(peer, { isJoined: false, feed: null, manifestAt: -Infinity });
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
  watchForSecondLoop("stepHost", host, world);
  if (world.tick < host.tick) forgetPast(host);
  for (let i = 0; i < peers.length; i++) {
    const peer = peers[i];
    if (peer.isRemoved) continue;
    peer.allowance = Math.min(peer.allowance + MESSAGES_PER_TICK, MESSAGE_BURST);
    measureLag(host, peer);
    if (peer.character.isRemoved) dismissPeer(host, peer, "The host has removed this character.");
    else if (peer.error) dismissPeer(host, peer, "One of this character's features failed on the host.");
    else runCommand(host, peer);
    if (peer.character.state.groundCharacter > 0) guardMounts(host, peer);
    if (peer.owesAnswer >= 0) answer(host, peer);
  }
  stepWorld(world);
  // A hook that removes a character changes the list, so this tick's events can be found only afterwards.
  const events = world.clock.isRunning ? world.pending : world.events;
  let firstEvent = events.length;
  while (firstEvent > 0 && events[firstEvent - 1].tick === world.tick) firstEvent--;
  host.tick = world.tick;
  for (let i = 0; i < host.peers.length; i++) rememberButtons(host, host.peers[i]);
  recordEvents(host, events);
  const isSnapshot = world.tick % host.cadence.interval === 0;
  recordTracks(host, isSnapshot);
  for (let i = 0; i < host.senders.length; i++) host.senders[i].afterTick?.(events, firstEvent);
  broadcast(host, isSnapshot);
}

/** Runs as many ticks as `seconds` of real time make due, as `advanceWorld` does, and returns how many. */
export function advanceHost(host: Host, seconds: number): number {
  return advanceAs("advanceHost", host.world, seconds, () => stepHost(host));
}
