import { readOptions } from "../../base/options.ts";
import { hashWorld } from "../../world/snapshot/snapshot.ts";
import { checkTick, TRIM_OPTIONS, type TrimOptions } from "../capture.ts";
import {
  checkFrame,
  createFlickerCheck,
  FLICKER_OPTIONS,
  type FlickerOptions,
  type FlickerReport,
} from "../flicker.ts";
import { fingerprintEntries } from "../level.ts";
import type { Header, Line } from "../lines.ts";
import { createReader, finishReading, readChunk, refuseSource } from "../read.ts";
import type { Mismatch } from "./compare.ts";
import { createPlayer, jumpTo, type Player, playLine, REPLAY_OPTIONS, type ReplayOptions } from "./player.ts";

/** A capture's text or bytes, whole or in pieces: a file's stream, say, or what `streamCapture` gives. */
export type CaptureSource =
  string | Uint8Array | ArrayBuffer | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** What `verifyCapture` takes. */
export interface VerifyOptions extends ReplayOptions, TrimOptions, FlickerOptions {}

/** What `verifyCapture` found. */
export interface Verdict extends FlickerReport {
  /** Whether every tick gave exactly what was recorded. */
  verified: boolean;
  /** The first difference. Nothing after it is simulated. */
  mismatch: Mismatch | null;
  /** Why the capture cannot be verified, or null. */
  unverifiable: string | null;
  /** A sentence that says where it is cut off, or null if it is whole. */
  cutOff: string | null;
  /** The tick that it started from. */
  firstTick: number;
  /** The last tick that it read. */
  lastTick: number;
  /** Ticks a second. */
  tickRate: number;
  /** The sum of the number of characters over the ticks. */
  characterSteps: number;
  /** What `fingerprintLevel` gave at the start of the capture. */
  levelFingerprint: string;
  /** What `hashWorld` gives at the last tick, if it is verified. */
  hash: string | null;
}

function listChunks(source: CaptureSource): Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array> {
  if (source instanceof ArrayBuffer) return [new Uint8Array(source)];
  if (typeof source === "string" || ArrayBuffer.isView(source)) return [source as string | Uint8Array];
  if (Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source)) return source;
  throw refuseSource("verifyCapture", "text, bytes or stream", source);
}

/**
 * Replays a capture, compares every tick with what was recorded, and runs the flicker check. It holds one line at a
 * time. It rejects with a `CaptureError` if the capture cannot be used.
 */
export async function verifyCapture(source: CaptureSource, options: VerifyOptions = {}): Promise<Verdict> {
  const given = readOptions("verifyCapture", options, { ...TRIM_OPTIONS, ...REPLAY_OPTIONS, ...FLICKER_OPTIONS });
  const { from = 0, to = Infinity } = given;
  const flicker = createFlickerCheck(given);
  let opening: { player: Player; tick: number; levelFingerprint: string } | undefined;
  let seenTick = -1;
  let characterSteps = 0;

  function visit(line: Line, header: Header): void {
    const { frame } = reader;
    if (frame.tick < 0) return;
    opening ??= {
      player: createPlayer(header, frame, options),
      tick: frame.tick,
      levelFingerprint: fingerprintEntries(frame.level.entries.values()),
    };
    const isPast = frame.tick > to || (frame.tick === to && (line.type === "change" || line.type === "level"));
    if (frame.tick < from || isPast) return;

    const { player } = opening;
    const isFirst = seenTick < 0;
    if (isFirst) jumpTo(player, frame);
    else if (line.type === "tick") characterSteps += frame.characters.size;
    if (frame.tick > seenTick) checkFrame(flicker, frame);
    seenTick = frame.tick;
    if (!player.mismatch && !player.unverifiable && !(isFirst && line.type === "tick")) playLine(player, frame, line);
  }

  const reader = createReader(visit);
  for await (const chunk of listChunks(source)) readChunk(reader, chunk);
  const { header, cutOff } = finishReading(reader);
  const { player, tick, levelFingerprint } = opening as NonNullable<typeof opening>;
  const firstTick = checkTick("from", options.from ?? tick, tick, reader.frame.tick);
  const lastTick = checkTick("to", options.to ?? reader.frame.tick, firstTick, reader.frame.tick);
  const { mismatch, unverifiable } = player;
  const verified = !mismatch && !unverifiable;
  const hash = verified ? hashWorld(player.built.world) : null;
  const extent = { firstTick, lastTick, tickRate: header.tickRate, characterSteps };
  return { verified, mismatch, unverifiable, cutOff, ...extent, levelFingerprint, hash, ...flicker.report };
}
