// How often the two ends speak. The host decides, and tells each client as it joins.
import { MALFORMED, type Reader, readUint, type Writer, writeUint } from "./bytes.ts";
import { MAX_COMMANDS } from "./limits.ts";

/** All in ticks. */
export interface Cadence {
  /** Between snapshots, which are of the ticks that are its multiples. */
  readonly interval: number;
  /** Between a client's messages, which end with the ticks that are its multiples. */
  readonly batch: number;
  /** By which the last command of a batch must be early, so that the first is in time. */
  headStart: number;
}

const MAX_INTERVAL = 500;
/** A message has room to repeat the one before it. */
const MAX_BATCH = MAX_COMMANDS / 2;

export function createCadence(tickRate: number, snapshotRate: number, inputRate: number): Cadence {
  const batch = Math.min(Math.max(1, Math.round(tickRate / inputRate)), MAX_BATCH);
  return { interval: Math.max(1, Math.round(tickRate / snapshotRate)), batch, headStart: batch - 1 };
}

export function writeCadence(writer: Writer, { interval, batch, headStart }: Cadence): void {
  writeUint(writer, interval);
  writeUint(writer, batch);
  writeUint(writer, headStart);
}

export function readCadence(reader: Reader): Cadence {
  const interval = readUint(reader, MAX_INTERVAL);
  const batch = readUint(reader, MAX_BATCH);
  if (interval === 0 || batch === 0) throw MALFORMED;
  return { interval, batch, headStart: readUint(reader, batch - 1) };
}
