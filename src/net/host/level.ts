// The host's half of a changing level: it hears of each edit, judges joiners, and feeds every peer.
import { findKind } from "../../world/level/edits.ts";
import type { Item, ItemKindName } from "../../world/level/items.ts";
import { HOST_PART } from "../../world/moving/notice.ts";
import { removePart, usePart } from "../../world/part.ts";
import {
  createFeed,
  oweEdit,
  receiveReceipt,
  refillAllowance,
  startBatch,
  startManifest,
  takeFeedPiece,
} from "../level/feed.ts";
import { forgetOldChanges, noteAdded, noteRemoved } from "../level/ledger.ts";
import { type Edit, readReceipt, writePiece } from "../level/wire.ts";
import { compareLevel, type Hello, type Refusal } from "../wire/handshake.ts";
import { MAX_SILENCE } from "../wire/limits.ts";
import type { Host } from "./host.ts";
import { findNotice } from "./lag.ts";
import type { Peer } from "./peer.ts";

/** A joiner must have the host's edits before its level can be judged. */
export const UNDECIDED = "undecided";

/** Seconds from one manifest to the next, for a peer that keeps starting again. */
const MANIFEST_PAUSE = 0.25;

/** It takes over from any earlier host of the same world. */
export function watchLevel(host: Host): void {
  const { world, level } = host;
  const tellPeers = (edit: Edit | null): void => {
    if (edit) for (const { feed } of host.peers) if (feed) oweEdit(feed, edit);
  };
  removePart(world, HOST_PART);
  usePart(world, HOST_PART, () => ({
    findNotice: () => findNotice(host),
    onAddItem(kind: ItemKindName, item: Item): void {
      tellPeers(noteAdded(level, { kind: findKind(kind), item }));
      for (const sender of host.senders) sender.onAddItem?.(kind, item);
    },
    onRemoveItem(kind: ItemKindName, item: Item): void {
      tellPeers(noteRemoved(level, { kind: findKind(kind), item }));
      for (const sender of host.senders) sender.onRemoveItem?.(kind, item);
    },
  }));
}

/** Tells new senders of what has been added since `createHost`. */
export function retellAdded({ world, level, senders }: Host): void {
  for (const { kind, id } of level.added.values()) {
    for (const sender of senders) sender.onAddItem?.(kind, findKind(kind).find(world, id) as Item);
  }
}

/** For a peer that has not joined. It opens a feed, unless the peer has the one that its client is receiving. */
export function judgeLevel({ world, level }: Host, peer: Peer, hello: Hello): Refusal | null | typeof UNDECIDED {
  const { feed } = peer;
  const isPresent = hello.level.fingerprint === level.present && !level.isRerouted;
  if (hello.stage === "pristine" && hello.feed === 0 && (isPresent || !level.isEdited)) {
    const refusal = isPresent ? null : compareLevel(hello.level, level.base);
    peer.feed = refusal ? null : { ...createFeed(hello.stamp, null), heldMeshes: world.meshOrdinal };
    return refusal;
  }
  if (feed?.expected && hello.feed === feed.id) {
    return hello.stage === "edited" ? compareLevel(hello.level, feed.expected) : UNDECIDED;
  }
  // Long after a receipt, a hello that knows nothing of the feed is no late copy. It is from a new client.
  const isStranger = feed && (hello.feed > feed.id || world.tick - feed.answeredAt > MAX_SILENCE * world.tickRate);
  if (!feed || isStranger) peer.feed = createFeed(hello.stamp, hello.level.fingerprint);
  return UNDECIDED;
}

export function receivePeerReceipt({ reader, world, overdue }: Host, peer: Peer, session: number): void {
  const receipt = readReceipt(reader);
  if (session === peer.session && peer.feed?.id === receipt.feed)
    receiveReceipt(peer.feed, receipt, world.tick + overdue);
}

/** Null if there are none, which allocates nothing. */
export function writeDuePieces(host: Host, isSnapshot: boolean): { peer: Peer; bytes: Uint8Array }[] | null {
  const { world, level, peers, writer } = host;
  const { tick, tickRate } = world;
  let pieces = null;
  forgetOldChanges(level);
  for (let i = 0; i < peers.length; i++) {
    const peer = peers[i];
    const { feed } = peer;
    // What is sent to a peer that has stopped reading would pile up in the transport.
    if (!feed || tick - peer.heardAt > MAX_SILENCE * tickRate) continue;
    if (feed.held !== null) {
      if (tick - peer.manifestAt < MANIFEST_PAUSE * tickRate) continue;
      peer.manifestAt = tick;
      startManifest(feed, level, feed.held);
    } else if (!level.isEdited && !feed.expected) continue;
    else if (isSnapshot) startBatch(feed, tick);
    refillAllowance(feed, tickRate, peer.isJoined);
    for (let piece = takeFeedPiece(feed, level); piece; piece = takeFeedPiece(feed, level)) {
      pieces ??= [];
      pieces.push({ peer, bytes: writePiece(writer, peer.session, piece) });
    }
  }
  return pieces;
}
