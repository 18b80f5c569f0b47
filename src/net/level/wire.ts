// The messages that carry a level's edits. Edits and shapes have a lane each, so that no edit waits for a big shape.
import * as v from "valibot";
import type { Box } from "../../base/vector.ts";
import { ITEM_ENTRY, ITEM_NAME } from "../../level/item-schema.ts";
import type { ItemEntry, ItemName } from "../../world/level/edits.ts";
import {
  beginMessage,
  endMessage,
  MALFORMED,
  PIECE,
  RECEIPT,
  type Reader,
  readByte,
  readText,
  readUint,
  type Writer,
  writeByte,
  writeBytes,
  writeText,
  writeUint,
} from "../wire/bytes.ts";
import { createDataReader, readData } from "../wire/data.ts";
import { MAX_TICK } from "../wire/limits.ts";
import { type LaneReceipt, type Piece, type ReceiveLane, readLaneReceipt, writeLaneReceipt } from "./lane.ts";

/** An item has gone, or if it has an `entry`, has come. */
export interface Edit extends ItemName {
  readonly print: number;
  /** It was in the level at `createHost`, so it is the client's game's own. */
  readonly isBase?: boolean;
  readonly entry?: ItemEntry;
  /** For a platform with `poseAt` that has the print of an earlier mesh, which a client may still hold. */
  readonly route?: string;
  /** Where a mesh lies, if its shape may have to be asked for. */
  readonly reach?: Box;
  /** What `createShape` takes, for a small shape that has not been sent before. */
  readonly shape?: unknown;
}

/** What a joiner's level must be, leaving out every item that the edits so far have named. */
export interface Manifest {
  readonly fingerprint: number;
  /** The prints of those in it that are too big to send. Any others of that size are each end's own. */
  readonly big: readonly number[];
}

export interface EditParcel {
  /** The snapshot from which they hold. */
  readonly tick: number;
  readonly edits: readonly Edit[];
  /** The next parcel belongs with it. */
  readonly hasMore: boolean;
  /** It ends the edits that bring a joiner to the present. */
  readonly manifest?: Manifest;
}

export interface ShapeParcel {
  readonly fingerprint: string;
  readonly shape: unknown;
}

export const EDIT_LANE = 0;
export const SHAPE_LANE = 1;

/** `feed` tells one host's attempt to send the level from the next. */
export interface LanePiece extends Piece {
  readonly feed: number;
  readonly lane: number;
}

export interface Receipt {
  readonly feed: number;
  readonly lanes: readonly LaneReceipt[];
  /** The fingerprints of shapes that the client lacks. */
  readonly wanted: readonly string[];
}

export const MAX_WANTED = 32;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Those of an empty box are infinite. */
const corner = v.object({ x: v.number(), y: v.number(), z: v.number() });

const EDIT = v.pipe(
  v.object({
    ...ITEM_NAME.entries,
    print: count,
    isBase: v.optional(v.boolean()),
    entry: v.optional(ITEM_ENTRY),
    route: v.optional(v.string()),
    reach: v.optional(v.object({ min: corner, max: corner })),
    shape: v.optional(v.unknown()),
  }),
  v.check(({ kind, id, entry }) => !entry || (entry.kind === kind && entry.data.id === id && Boolean(entry.data.key))),
);
const EDIT_PARCEL = v.object({
  tick: v.pipe(count, v.maxValue(MAX_TICK)),
  hasMore: v.boolean(),
  manifest: v.optional(v.object({ fingerprint: count, big: v.array(count) })),
});
const SHAPE_PARCEL = v.object({ fingerprint: v.string(), shape: v.unknown() });

/** Its edits, one after another, and then the rest. */
export function readEditParcel(bytes: Uint8Array): EditParcel {
  const reader = createDataReader(bytes);
  const edits: Edit[] = [];
  let data = readData(reader);
  for (; reader.at < reader.end; data = readData(reader)) edits.push(v.parse(EDIT, data, { abortEarly: true }));
  return { ...v.parse(EDIT_PARCEL, data, { abortEarly: true }), edits };
}

export function readShapeParcel(bytes: Uint8Array): ShapeParcel {
  return v.parse(SHAPE_PARCEL, readData(createDataReader(bytes)));
}

export function writePiece(writer: Writer, session: number, piece: LanePiece): Uint8Array {
  beginMessage(writer, PIECE, session);
  writeUint(writer, piece.feed);
  writeByte(writer, 2 * piece.lane + Number(piece.isLast));
  writeUint(writer, piece.number);
  writeBytes(writer, piece.bytes);
  return endMessage(writer);
}

/** It keeps the reader's bytes. */
export function readPiece(reader: Reader, lastFeed: number): LanePiece {
  const feed = readUint(reader, lastFeed);
  const flags = readByte(reader);
  const number = readUint(reader);
  if (flags >> 1 > SHAPE_LANE || reader.at === reader.end) throw MALFORMED;
  return {
    feed,
    lane: flags >> 1,
    isLast: flags % 2 === 1,
    number,
    bytes: reader.bytes.subarray(reader.at, reader.end),
  };
}

export function writeReceipt(
  writer: Writer,
  session: number,
  { feed, lanes }: { feed: number; lanes: readonly ReceiveLane[] },
  wanted: readonly string[],
): Uint8Array {
  beginMessage(writer, RECEIPT, session);
  writeUint(writer, feed);
  for (const lane of lanes) writeLaneReceipt(writer, lane);
  writeUint(writer, wanted.length);
  for (const fingerprint of wanted) writeText(writer, fingerprint);
  return endMessage(writer);
}

export function readReceipt(reader: Reader): Receipt {
  const feed = readUint(reader);
  const lanes = [readLaneReceipt(reader), readLaneReceipt(reader)];
  const wanted = Array.from({ length: readUint(reader, MAX_WANTED) }, () => readText(reader));
  if (reader.at !== reader.end) throw MALFORMED;
  return { feed, lanes, wanted };
}
