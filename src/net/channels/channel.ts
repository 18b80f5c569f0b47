// How one kind of world part reaches clients. The host and the client run every channel alike, and name none.

import type { Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { WorldEvent } from "../../character/events.ts";
import type { Item, ItemKindName } from "../../world/level/items.ts";
import type { World } from "../../world/world.ts";
import type { Client, PredictionMismatch } from "../client/client.ts";
import type { Watched } from "../host/interest.ts";
import type { Peer } from "../host/peer.ts";
import type { Reader, Writer } from "../wire/bytes.ts";

/**
 * A channel's part in one peer's snapshot. Under a budget any entry that is offered may be left out, so each must stand
 * alone, and writing it must change nothing. A channel offers all its entries, or none if they must always go.
 */
export interface Share {
  /** There is a budget, so a client cannot take a missing entry for a thing that has gone. */
  readonly isLimited: boolean;
  /** The least that `findHeard` can give. */
  readonly oldest: number;
  /** The snapshot up to which the client is known to have all news of a thing, or -1. */
  findHeard(id: number): number;
  /** Ends an entry. Near ones go first, and one with no position counts as the nearest. */
  offer(id: number, position: Readonly<Vec3> | null): void;
}

/**
 * Writes the entries that one peer lacks, and returns how many. A snapshot may be lost, so an entry must be repeated
 * until `share.findHeard` covers it. `own` is where the peer's character is.
 */
export type Stream = (writer: Writer, peer: Readonly<Peer>, own: Watched, share: Share) => number;

/** A host has one for each channel, and makes it afresh when its world goes back in time. */
export interface Sender {
  /** Runs after each tick, whose events are those from `first` on. */
  afterTick?(events: readonly WorldEvent[], first: number): void;
  /** The game has added something to the level. */
  onAddItem?(kind: ItemKindName, item: Item): void;
  onRemoveItem?(kind: ItemKindName, item: Item): void;
  /** Runs once for each snapshot, before any peer's is written. */
  beforeSnapshot?(): void;
  /**
   * Folds the bodies that a peer predicts besides its character into the hash of its state. If the client's differs,
   * `peer.exactAt` is this tick when the stream runs, which must then write those bodies exactly.
   */
  hashTouched?(peer: Readonly<Peer>, hash: number): number;
  /** For a cast, puts its things where a peer showed them as it showed remotes at `tick`. Returns what undoes that. */
  rewind?(peer: Readonly<Peer>, tick: number, interval: number): () => void;
  /** Runs each time that a peer joins. */
  openStream(): Stream;
}

/** The snapshot that brought some entries. */
export interface Arrival {
  readonly tick: number;
  /** Ticks until the next. */
  readonly interval: number;
  /** It is the first of its session. */
  readonly isFirst: boolean;
  /** It may have left entries out for want of room. */
  readonly isPartial: boolean;
}

/**
 * The bodies of one channel that a client predicts with its character, and so takes back and runs again with it. A tick
 * that is run for the first time is the whole world's. `isExact` says that the snapshot brought the host's state.
 */
export interface Rollback {
  /** Characters to step before the player's in a tick that is run again, each after whatever carries it. */
  readonly characters?: readonly Character[];
  /** Keeps the bodies' state after a snapshot's tick, and folds it into the hash as `hashTouched` does. */
  record(tick: number, hash: number): number;
  /** Compares that with the newest snapshot. With "stale", the ticks since run again though nothing was wrong. */
  check(tick: number, isExact: boolean): PredictionMismatch | "stale" | null;
  /** Puts the bodies as they were after `tick`. */
  rewind(tick: number, isExact: boolean): void;
  /** Stands in for the `moveBodies` of the world's parts, in a tick that is run again. */
  moveBodies?(tick: number): void;
  /** Stands in for the `finishTick` of the world's parts, in a tick that is run again. */
  finishTick?(tick: number): void;
  /** The bodies are back in the present, perhaps at another place than they were drawn. */
  afterReplay?(): void;
}

/** A client has one for each channel, and makes it afresh each time that it joins. */
export interface Receiver<Entry = unknown> {
  readonly rollback?: Rollback;
  /** Takes each snapshot that is newer than all before it, once its characters are in the world. It must not throw. */
  receive(entries: readonly Entry[], arrival: Arrival): void;
  /** The game or the host has added something to the level, which an earlier entry may have been about. */
  onAddItem?(kind: ItemKindName, item: Item): void;
  /** Runs before each tick that is predicted for the first time. */
  beforeTick?(): void;
  /** Runs once `client.remoteTick` has moved on, before remotes are placed: for what they may stand on. */
  beforeRemotes?(): void;
  /** Runs at the end of each step, when remotes are at `client.remoteTick`. */
  afterStep?(): void;
  /** Takes away what it has shown the game. */
  close?(): void;
}

/** A client's half of a channel. */
export interface ClientChannel<Entry = unknown> {
  /** Throws if it is malformed. The rest of the snapshot may yet be, so it changes nothing. */
  readEntry(reader: Reader, tick: number, client: Client): Entry;
  createReceiver(client: Client): Receiver<Entry>;
}

/** A host's half of a channel. */
export type HostChannel = (world: World, interestRadius: number) => Sender;
