// Fills one peer's snapshots up to a budget, and follows which of them have arrived.
import { endChannels, writeChannelHead } from "../channels/list.ts";
import type { Host } from "../host/host.ts";
import type { Peer } from "../host/peer.ts";
import type { Track } from "../host/tracks.ts";
import { writeBytes, writeUint } from "../wire/bytes.ts";
import { FRAGMENT_OVERHEAD } from "../wire/fragments.ts";
import { hasArrived } from "../wire/receipts.ts";
import { allot, type Claim } from "./allot.ts";
import { noteSent, offerRemotes, type View } from "./remotes.ts";
import { type Offering, openShare } from "./shares.ts";

/** A peer has one for each session, if its host has a budget. */
export interface Ration {
  readonly view: View;
  /** The claims of each channel, by id. */
  readonly channels: Map<number, Claim>[];
  /** What went in each snapshot that may yet be confirmed, oldest first. */
  unconfirmed: { readonly tick: number; readonly claims: readonly Claim[] }[];
}

/** What a channel wrote for one snapshot. If it offered none of that, all of it must go. */
interface Written {
  readonly offered: Claim[];
  readonly count: number;
  readonly start: number;
  readonly end: number;
}

/** The most bytes of the number before a list of entries. */
const HEAD_SIZE = 3;
/** Snapshots that are remembered for a peer that confirms none. */
const MAX_UNCONFIRMED = 256;

export function createRation(): Ration {
  const view = { remotes: new Map(), pace: { near: Infinity, far: Infinity, rest: 0 } };
  return { view, channels: [], unconfirmed: [] };
}

/** Takes a client's word that it has the snapshot `newest`, and those before it that `receipts` marks. */
export function confirmSnapshots(ration: Ration, newest: number, receipts: number, interval: number): void {
  if (!(ration.unconfirmed[0]?.tick <= newest)) return;
  ration.unconfirmed = ration.unconfirmed.filter(({ tick, claims }) => {
    const age = (newest - tick) / interval;
    if (age < 0) return true;
    if (hasArrived(receipts, age)) for (const claim of claims) claim.heard = Math.max(claim.heard, tick);
    return false;
  });
}

function offerChannels(offering: Offering, { channels }: Ration, peer: Peer, own: Track): Written[] {
  const { entries } = offering;
  return peer.streams.map((stream, index) => {
    const start = entries.at;
    const offered: Claim[] = [];
    channels[index] ??= new Map();
    const count = stream(entries, peer, own, openShare(offering, channels[index], offered));
    return { offered, count, start, end: entries.at };
  });
}

function copyEntries({ writer, entries }: Host, claims: readonly Claim[]): void {
  for (const { start, size } of claims) writeBytes(writer, entries.bytes, start, start + size);
}

/** Writes the remotes and channels of a snapshot, whose owner has been written. */
export function writeRation(host: Host, peer: Peer, ration: Ration, own: Track): void {
  const { writer, entries, world, cadence, budget } = host;
  const { tick } = world;
  const timing = { tick, interval: cadence.interval, confirmed: peer.confirmed };
  const offering = { ...timing, origin: own.position, entries };
  entries.at = 0;
  const channels = offerChannels(offering, ration, peer, own);
  const remotes = offerRemotes(host, offering, ration.view, peer);

  const extension = budget - FRAGMENT_OVERHEAD;
  let room = extension - writer.at - HEAD_SIZE;
  for (const { offered, count, start, end } of channels)
    if (count > 0) room -= HEAD_SIZE + (offered.length > 0 ? 0 : end - start);
  const chosen: Claim[] = [];
  allot({ ...timing, extension, room, chosen }, ration.view.pace, remotes.concat(...channels.map((it) => it.offered)));
  if (ration.unconfirmed.push({ tick, claims: chosen }) > MAX_UNCONFIRMED) ration.unconfirmed.shift();
  noteSent(host, ration.view);

  const isChosen = (claim: Claim): boolean => claim.sentAt === tick;
  const shown = remotes.filter(isChosen);
  writeUint(writer, shown.length);
  copyEntries(host, shown);
  for (const [index, { offered, count, start, end }] of channels.entries()) {
    const kept = offered.filter(isChosen);
    writeChannelHead(writer, index, offered.length > 0 ? kept.length : count);
    if (offered.length > 0) copyEntries(host, kept);
    else writeBytes(writer, entries.bytes, start, end);
  }
  endChannels(writer);
}
