// A snapshot that must be longer than its budget goes in several messages. If one is lost, so is the snapshot.
import {
  beginMessage,
  endMessage,
  FRAGMENT,
  joinBytes,
  MALFORMED,
  type Reader,
  readUint,
  type Writer,
  writeBytes,
  writeUint,
} from "./bytes.ts";
import { MAX_HOST_BYTES, MAX_TICK } from "./limits.ts";

/** The fragments that have come of one snapshot, by place. */
interface Assembly {
  readonly parts: Map<number, Uint8Array>;
  readonly count: number;
  size: number;
}

/** By the snapshot's tick, in the order in which they were begun. */
export type Assemblies = Map<number, Assembly>;

/** The most bytes that a fragment adds to what it carries, with the end of a snapshot. */
export const FRAGMENT_OVERHEAD = 24;
const END_SIZE = 5;
const MAX_FRAGMENTS = 16_383;
const MAX_ASSEMBLIES = 8;

/** Cuts a finished message into messages of at most `budget` bytes. */
export function cutMessage(writer: Writer, message: Uint8Array, tick: number, budget: number): Uint8Array[] {
  const size = budget - FRAGMENT_OVERHEAD + END_SIZE;
  const count = Math.ceil(message.length / size);
  return Array.from({ length: count }, (_, place) => {
    beginMessage(writer, FRAGMENT, message[1]);
    for (const number of [tick, count, place]) writeUint(writer, number);
    writeBytes(writer, message.subarray(place * size, (place + 1) * size));
    return endMessage(writer);
  });
}

/** Returns the message that a fragment completes, if any. It keeps the reader's bytes, and throws if they are malformed. */
export function receiveFragment(assemblies: Assemblies, reader: Reader): Uint8Array | null {
  const tick = readUint(reader, MAX_TICK);
  const count = readUint(reader, MAX_FRAGMENTS);
  const place = readUint(reader, count - 1);
  const part = reader.bytes.subarray(reader.at, reader.end);
  const assembly = assemblies.get(tick) ?? { parts: new Map(), count, size: 0 };
  if (assembly.count !== count || assembly.size + part.length > MAX_HOST_BYTES) throw MALFORMED;
  if (assembly.parts.has(place)) return null;
  assembly.parts.set(place, part);
  assembly.size += part.length;
  assemblies.set(tick, assembly);
  if (assemblies.size > MAX_ASSEMBLIES) assemblies.delete(assemblies.keys().next().value as number);
  if (assembly.parts.size < count) return null;
  assemblies.delete(tick);
  return joinBytes([...assembly.parts].sort(([a], [b]) => a - b).map(([, bytes]) => bytes));
}
