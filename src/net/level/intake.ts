// Receives a host's edits during one session, and makes each batch once a snapshot has reached its tick.
import type { Client } from "../client/client.ts";
import type { Reader } from "../wire/bytes.ts";
import type { Hello } from "../wire/handshake.ts";
import type { LevelSummary } from "../wire/level.ts";
import { adoptLevel, type Holdings, isPristine, listHoldings, summarizeOwn } from "./joining.ts";
import { createReceiveLane, type ReceiveLane, receivePiece } from "./lane.ts";
import { addWaiting, applyEdit, removeLeaving } from "./mirror.ts";
import { receiveShape } from "./shapes.ts";
import {
  EDIT_LANE,
  type EditParcel,
  MAX_WANTED,
  readEditParcel,
  readPiece,
  readShapeParcel,
  writeReceipt,
} from "./wire.ts";

export interface Intake {
  /** The host's feed, or 0 until a piece has come. */
  feed: number;
  lanes: readonly ReceiveLane[];
  /** Those that have yet to be applied. */
  parcels: EditParcel[];
  readonly holdings: Holdings;
  /** What hellos say of the level. */
  summary: LevelSummary;
  readonly isPristine: boolean;
  /** The steps at which the manifest came, and at which the next receipt is due. Each may be Infinity. */
  manifestAt: number;
  receiptAt: number;
}

/** Seconds for which a joiner waits for shapes, before it plays without them. */
const MAX_SHAPE_WAIT = 2;
/** Seconds after which shapes are asked for again. */
const ASK_AGAIN = 0.1;

export function createIntake({ mirror }: Client): Intake {
  removeLeaving(mirror);
  const holdings = listHoldings(mirror);
  mirror.own = new Map(holdings.plain.map((it) => [it.print, it]));
  return {
    feed: 0,
    lanes: [createReceiveLane(), createReceiveLane()],
    parcels: [],
    holdings,
    summary: summarizeOwn(holdings),
    isPristine: isPristine(mirror, holdings),
    manifestAt: Infinity,
    receiptAt: Infinity,
  };
}

export function describeLevel({ mirror, timing, world }: Client, intake: Intake): Omit<Hello, "stamp"> {
  const { summary: level, feed, manifestAt } = intake;
  const waited = timing.steps - manifestAt;
  if (waited >= 0 && (mirror.wanted.size === 0 || waited > MAX_SHAPE_WAIT * world.tickRate)) {
    return { level, feed, stage: "edited" };
  }
  return { level, feed, stage: intake.isPristine && waited < 0 ? "pristine" : "used" };
}

/** A joiner that reaches another peer, as after a new connection, starts again with that one's feed. */
function changeFeed(client: Client, intake: Intake, feed: number): Intake {
  const fresh = { lanes: [createReceiveLane(), createReceiveLane()], parcels: [] };
  client.intake = intake.manifestAt < Infinity ? createIntake(client) : Object.assign(intake, fresh);
  return Object.assign(client.intake, { feed });
}

/** Throws if it is malformed. */
export function receiveLevelPiece(client: Client, reader: Reader): void {
  const { mirror, timing, stats } = client;
  const piece = readPiece(reader, timing.steps);
  let { intake } = client;
  if (!intake) return;
  if (piece.feed > intake.feed && (intake.feed === 0 || !client.prediction))
    intake = changeFeed(client, intake, piece.feed);
  if (piece.feed !== intake.feed) return;
  intake.receiptAt = timing.steps;
  for (const bytes of receivePiece(intake.lanes[piece.lane], piece)) {
    try {
      if (piece.lane === EDIT_LANE) intake.parcels.push(readEditParcel(bytes));
      else {
        const { fingerprint, shape } = readShapeParcel(bytes);
        receiveShape(mirror.shapes, fingerprint, shape);
        mirror.mayProceed = true;
      }
    } catch {
      stats.rejected++;
    }
  }
}

/**
 * The prediction runs again only from the newest snapshot. So an edit that waits for its own is in the level for just
 * the ticks that had it on the host, and no item needs a history.
 */
export function applyDueEdits(client: Client, intake: Intake): void {
  const { mirror, timing } = client;
  const { parcels } = intake;
  while (parcels.length > 0) {
    const last = parcels.findIndex(({ hasMore }) => !hasMore);
    if (last < 0) break;
    const { tick, manifest } = parcels[last];
    if (!manifest && tick > client.newest) break;
    const edits = parcels.splice(0, last + 1).flatMap((it) => it.edits);
    if (manifest) {
      intake.summary = adoptLevel(mirror, intake.holdings, edits, manifest);
      intake.manifestAt = timing.steps;
    } else for (const edit of edits) applyEdit(mirror, edit);
  }
  client.stats.rejected += addWaiting(mirror);
  for (let mesh = mirror.matched.pop(); mesh; mesh = mirror.matched.pop())
    for (const receiver of client.receivers) receiver.onAddItem?.("mesh", mesh);
  if (mirror.wanted.size > 0 && intake.receiptAt === Infinity) intake.receiptAt = timing.steps;
}

export function writeDueReceipt({ writer, session, mirror, timing, world }: Client, intake: Intake): Uint8Array | null {
  if (timing.steps < intake.receiptAt) return null;
  const wanted = [...mirror.wanted].slice(0, MAX_WANTED);
  intake.receiptAt = wanted.length > 0 ? timing.steps + ASK_AGAIN * world.tickRate : Infinity;
  return writeReceipt(writer, session, intake, wanted);
}
