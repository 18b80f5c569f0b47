// Sends one peer the edits and shapes that it lacks, a little on each tick.
import { describeShape } from "../../collision/shapes/create.ts";
import type { MeshData } from "../../world/level/meshes.ts";
import { ITEM_KINDS } from "../../world/registry.ts";
import { createDataWriter, type DataWriter, writeData } from "../wire/data.ts";
import type { LevelSummary } from "../wire/level.ts";
import { confirmPieces, createSendLane, PIECE_SIZE, type SendLane, takePiece } from "./lane.ts";
import { type LevelLedger, listPresentEdits } from "./ledger.ts";
import { isSmall, type StockedShape } from "./shared.ts";
import { EDIT_LANE, type Edit, type LanePiece, MAX_WANTED, type Manifest, type Receipt, SHAPE_LANE } from "./wire.ts";

export interface Feed {
  /** The client's count of steps in the hello that opened it. */
  readonly id: number;
  /** The fingerprint in that hello, until the manifest has been made. It is null if there is to be none. */
  held: number | null;
  /** The meshes whose `ordinal` is up to this are known to be the client's game's own. */
  readonly heldMeshes: number;
  /** What the manifest asked for. */
  expected: LevelSummary | null;
  /** The newest edit of each print since the last batch, and the prints among them that the client has never heard of. */
  readonly owed: Map<number, Edit>;
  readonly unheard: Set<number>;
  /** The edits that are being sent. The last goes first. */
  batch: { readonly tick: number; readonly edits: Edit[]; readonly manifest?: Manifest } | null;
  readonly lanes: readonly SendLane[];
  /** The small shapes that have gone with an edit. */
  readonly told: WeakSet<StockedShape>;
  /** The shapes that were asked for and are not confirmed: the number of the piece after each, once that is known. */
  readonly asked: Map<string, number>;
  shapesConfirmed: number;
  /** Ticks, or 0 until it is known. */
  roundTrip: number;
  /** Bytes that may be sent. */
  allowance: number;
  /** The tick of the first receipt, or Infinity. */
  answeredAt: number;
}

/** Bytes a second. A joiner has no snapshots yet to be held up. */
const PLAYER_RATE = 128_000;
const JOINER_RATE = 512_000;
/** The seconds' worth that may go at once. */
const BURST = 0.05;
/** Bytes of edits after which a parcel is closed. */
const PARCEL_SIZE = 32_000;
/** Seconds for which a piece waits for its receipt while the round trip is unknown. */
const FIRST_PATIENCE = 0.4;

export function createFeed(id: number, held: number | null): Feed {
  return {
    id,
    held,
    heldMeshes: 0,
    expected: null,
    owed: new Map(),
    unheard: new Set(),
    batch: null,
    lanes: [createSendLane(), createSendLane()],
    told: new WeakSet(),
    asked: new Map(),
    shapesConfirmed: 0,
    roundTrip: 0,
    allowance: 0,
    answeredAt: Infinity,
  };
}

/** What comes and goes before a peer has been told of it leaves no trace, so a peer that stalls costs no more memory. */
export function oweEdit({ held, owed, unheard }: Feed, edit: Edit): void {
  if (held !== null) return;
  if (edit.entry && !owed.has(edit.print)) unheard.add(edit.print);
  if (!edit.entry && unheard.delete(edit.print)) owed.delete(edit.print);
  else owed.set(edit.print, edit);
}

/** Removals go first, as they free keys. A volume goes before its mesh, and comes after it. */
function rankEdit({ kind, entry }: Edit): number {
  return (entry ? 1 : -1) * (1 + ITEM_KINDS.indexOf(kind));
}

function sortEdits(edits: Edit[]): Edit[] {
  return edits.sort((a, b) => rankEdit(a) - rankEdit(b)).reverse();
}

/** `held` is the fingerprint of the joiner's level. */
export function startManifest(feed: Feed, ledger: LevelLedger, held: number): void {
  const manifest = { fingerprint: ledger.base.fingerprint, big: [...ledger.big] };
  feed.batch = { tick: ledger.world.tick, edits: sortEdits(listPresentEdits(ledger, held)), manifest };
  feed.expected = structuredClone(ledger.base);
  feed.held = null;
}

/** Call it on the tick of a snapshot, from which the edits will hold. */
export function startBatch(feed: Feed, tick: number): void {
  if (feed.owed.size === 0 || feed.batch || feed.lanes[EDIT_LANE].parcels.length > 0) return;
  feed.batch = { tick, edits: sortEdits([...feed.owed.values()]) };
  feed.owed.clear();
  feed.unheard.clear();
}

function writeEdit(writer: DataWriter, { told }: Feed, { shapes }: LevelLedger, edit: Edit): void {
  const stocked = edit.entry?.kind === "mesh" ? shapes.get((edit.entry.data as MeshData).shape) : undefined;
  const hasShape = stocked && !told.has(stocked) && isSmall(stocked.shape);
  if (hasShape) told.add(stocked);
  writeData(writer, hasShape ? { ...edit, shape: describeShape(stocked.shape) } : edit);
}

function packEdits(feed: Feed, ledger: LevelLedger): void {
  const { parcels } = feed.lanes[EDIT_LANE];
  if (!feed.batch || parcels.length > 0) return;
  const { tick, edits, manifest } = feed.batch;
  const writer = createDataWriter();
  while (edits.length > 0 && writer.at < PARCEL_SIZE) writeEdit(writer, feed, ledger, edits.pop() as Edit);
  const hasMore = edits.length > 0;
  writeData(writer, { tick, hasMore, manifest: hasMore ? undefined : manifest });
  parcels.push(writer.bytes.subarray(0, writer.at));
  if (!hasMore) feed.batch = null;
}

function packShape({ asked, lanes }: Feed, { shapes }: LevelLedger): void {
  const { parcels, next } = lanes[SHAPE_LANE];
  if (asked.size === 0 || parcels.length > 0) return;
  for (const [fingerprint, end] of asked) {
    const stocked = shapes.get(fingerprint);
    if (!stocked) asked.delete(fingerprint);
    if (!stocked || end < Infinity) continue;
    if (!stocked.parcel) {
      const writer = createDataWriter();
      writeData(writer, { fingerprint, shape: describeShape(stocked.shape) });
      stocked.parcel = writer.bytes.slice(0, writer.at);
    }
    parcels.push(stocked.parcel);
    asked.set(fingerprint, next + Math.ceil(stocked.parcel.length / PIECE_SIZE));
    return;
  }
}

/** Call it once a tick, before the pieces are taken. */
export function refillAllowance(feed: Feed, tickRate: number, isJoined: boolean): void {
  const rate = isJoined ? PLAYER_RATE : JOINER_RATE;
  feed.allowance = Math.min(feed.allowance + rate / tickRate, rate * Math.max(BURST, 1 / tickRate));
}

/** The next piece that may be sent on this tick, if any. */
export function takeFeedPiece(feed: Feed, ledger: LevelLedger): LanePiece | null {
  const { tick, tickRate } = ledger.world;
  if (feed.allowance <= 0) return null;
  const patience = feed.roundTrip > 0 ? 1.5 * feed.roundTrip + 2 : FIRST_PATIENCE * tickRate;
  packEdits(feed, ledger);
  packShape(feed, ledger);
  for (let lane = EDIT_LANE; lane <= SHAPE_LANE; lane++) {
    const piece = takePiece(feed.lanes[lane], tick, patience);
    if (!piece) continue;
    feed.allowance -= piece.bytes.length;
    return { ...piece, feed: feed.id, lane };
  }
  return null;
}

export function receiveReceipt(feed: Feed, { lanes, wanted }: Receipt, tick: number): void {
  const { asked } = feed;
  feed.answeredAt = Math.min(feed.answeredAt, tick);
  for (const { firstAt, lastAt } of feed.lanes.flatMap((lane, i) => confirmPieces(lane, lanes[i]))) {
    // For a piece that went twice, there is no telling which arrived. It may then only raise the estimate, a little.
    const taken = Math.max(1, tick - firstAt);
    if (feed.roundTrip === 0) feed.roundTrip = taken;
    else feed.roundTrip += (Math.min(taken, 2 * feed.roundTrip) - feed.roundTrip) / (firstAt === lastAt ? 4 : 16);
  }
  const { next } = lanes[SHAPE_LANE];
  // A receipt that was overtaken may ask for what has come since.
  if (next < feed.shapesConfirmed) return;
  feed.shapesConfirmed = next;
  for (const [fingerprint, end] of asked) if (end <= next) asked.delete(fingerprint);
  for (const it of wanted) if (!asked.has(it) && asked.size < 2 * MAX_WANTED) asked.set(it, Infinity);
}
