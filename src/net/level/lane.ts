// Carries parcels of any size over a link that loses and reorders messages: whole, once and in order.
import { joinBytes, MALFORMED, type Reader, readUint, type Writer, writeUint } from "../wire/bytes.ts";

/** As much of a parcel as one message holds. */
export interface Piece {
  /** Counts from 0 in its lane. */
  readonly number: number;
  /** It ends its parcel. */
  readonly isLast: boolean;
  readonly bytes: Uint8Array;
}

interface SentPiece extends Piece {
  /** The ticks at which it was first and last sent. */
  readonly firstAt: number;
  lastAt: number;
}

export interface SendLane {
  /** Those that are not yet cut up, and how many bytes of the first one are. */
  readonly parcels: Uint8Array[];
  cut: number;
  next: number;
  /** In order. */
  unconfirmed: SentPiece[];
}

export interface ReceiveLane {
  next: number;
  /** Pieces that have overtaken the next, by number. */
  readonly early: Map<number, Piece>;
  /** The parcel so far. */
  parts: Uint8Array[];
  size: number;
}

/** What has come: every piece before `next`, and those in `early`. */
export interface LaneReceipt {
  readonly next: number;
  readonly early: readonly number[];
}

/** Bytes. With its header, a piece fits in a datagram. */
export const PIECE_SIZE = 1100;
export const MAX_PARCEL: number = 1 << 23;
/** Pieces under way at once, which bounds the queue that a snapshot can meet on a slow link. */
const MAX_UNCONFIRMED = 24;
/** Pieces by which a lane may run ahead of one that is lost. */
const WINDOW = 128;

export function createSendLane(): SendLane {
  return { parcels: [], cut: 0, next: 0, unconfirmed: [] };
}

export function createReceiveLane(): ReceiveLane {
  return { next: 0, early: new Map(), parts: [], size: 0 };
}

/** The piece to send now, if any: one that has gone unconfirmed for `patience` ticks, or else a new one. */
export function takePiece(lane: SendLane, tick: number, patience: number): Piece | null {
  const { parcels, unconfirmed } = lane;
  const overdue = unconfirmed.find(({ lastAt }) => tick - lastAt >= patience);
  if (overdue) return Object.assign(overdue, { lastAt: tick });
  const isFull = unconfirmed.length >= MAX_UNCONFIRMED || lane.next - (unconfirmed[0]?.number ?? lane.next) >= WINDOW;
  if (isFull || parcels.length === 0) return null;
  const bytes = parcels[0].subarray(lane.cut, lane.cut + PIECE_SIZE);
  lane.cut += bytes.length;
  const piece = { number: lane.next++, isLast: lane.cut === parcels[0].length, bytes, firstAt: tick, lastAt: tick };
  if (piece.isLast) {
    parcels.shift();
    lane.cut = 0;
  }
  unconfirmed.push(piece);
  return piece;
}

/** Returns the pieces that it is the first to confirm. */
export function confirmPieces(lane: SendLane, { next, early }: LaneReceipt): SentPiece[] {
  const confirmed = lane.unconfirmed.filter(({ number }) => number < next || early.includes(number));
  lane.unconfirmed = lane.unconfirmed.filter((piece) => !confirmed.includes(piece));
  return confirmed;
}

function joinParts(lane: ReceiveLane): Uint8Array {
  const parcel = joinBytes(lane.parts);
  lane.parts = [];
  lane.size = 0;
  return parcel;
}

/** Returns the parcels that it completes. */
export function receivePiece(lane: ReceiveLane, piece: Piece): Uint8Array[] {
  const { early } = lane;
  if (piece.number >= lane.next + WINDOW) throw MALFORMED;
  if (piece.number >= lane.next) early.set(piece.number, piece);
  const parcels: Uint8Array[] = [];
  for (let it = early.get(lane.next); it; it = early.get(lane.next)) {
    if (lane.size + it.bytes.length > MAX_PARCEL) throw MALFORMED;
    early.delete(lane.next++);
    lane.parts.push(it.bytes);
    lane.size += it.bytes.length;
    if (it.isLast) parcels.push(joinParts(lane));
  }
  return parcels;
}

export function writeLaneReceipt(writer: Writer, { next, early }: ReceiveLane): void {
  writeUint(writer, next);
  writeUint(writer, early.size);
  for (const number of early.keys()) writeUint(writer, number - next);
}

export function readLaneReceipt(reader: Reader): LaneReceipt {
  const next = readUint(reader);
  return { next, early: Array.from({ length: readUint(reader, WINDOW) }, () => next + readUint(reader, WINDOW)) };
}
