// What a hello says of a level: a fingerprint to compare, and counts that tell a developer where to look.
import { asMesh } from "../../world/level/edits.ts";
import { addPrint, fingerprintItem, PRINT_DIGITS, PRINT_RANGE, toPrint } from "../../world/level/fingerprint.ts";
import type { LevelItem } from "../../world/level/items.ts";
import { ITEM_KINDS } from "../../world/registry.ts";
import { type Reader, readUint, type Writer, writeUint } from "./bytes.ts";

/** An item with a 52-bit hash of its key and of all that it is. */
export interface PrintedItem extends LevelItem {
  readonly print: number;
}

/** Sums over items, so that one can be added or taken away at no cost for the rest. */
export interface LevelSummary {
  fingerprint: number;
  /** In the order of `COUNTED`. */
  readonly counts: number[];
}

const COUNTED = [...ITEM_KINDS, "triangle"];

export function printItem({ kind, item }: LevelItem): PrintedItem {
  return { kind, item, print: toPrint(fingerprintItem({ kind, item })) };
}

export function countItem(summary: LevelSummary, it: PrintedItem, sign: 1 | -1): void {
  summary.fingerprint = addPrint(summary.fingerprint, it.print, sign);
  summary.counts[ITEM_KINDS.indexOf(it.kind.name)] += sign;
  summary.counts[ITEM_KINDS.length] += sign * (asMesh(it)?.source.triangleCount ?? 0);
}

export function summarize(items: readonly PrintedItem[]): LevelSummary {
  const summary = { fingerprint: 0, counts: COUNTED.map(() => 0) };
  for (const it of items) countItem(summary, it, 1);
  return summary;
}

export function writeLevel(writer: Writer, { fingerprint, counts }: LevelSummary): void {
  for (const number of [fingerprint, ...counts]) writeUint(writer, number);
}

export function readLevel(reader: Reader): LevelSummary {
  return { fingerprint: readUint(reader, PRINT_RANGE - 1), counts: COUNTED.map(() => readUint(reader)) };
}

export function formatFingerprint({ fingerprint }: LevelSummary): string {
  return fingerprint.toString(16).padStart(PRINT_DIGITS, "0");
}

export function formatLevelDifference(client: LevelSummary, host: LevelSummary): string {
  const differences = COUNTED.flatMap((kind, i) =>
    client.counts[i] === host.counts[i] ? [] : `${kind} count is ${client.counts[i]} and the host's ${host.counts[i]}`,
  );
  if (differences.length > 0) return `Its ${differences.join("; its ")}.`;
  return "They have as many of each thing, so one differs in shape, place, options or key.";
}
