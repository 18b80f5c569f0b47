// The bytes of a snapshot: a line with the format's name, its version and a checksum, then JSON.

import { createHash, hashBytes, hashToText } from "../../base/hash.ts";
import type { Value } from "../../base/layout.ts";
import type { Label } from "../label.ts";

export type SnapshotBytes = Uint8Array | ArrayBuffer;

/** Under "characters" or the name of a part, and then by id. Empty labels are left out. */
export type SavedLabels = Record<string, Record<number, Label>>;

/** The fields of the characters that share one list of features. */
export interface SavedLayout {
  features: [name: string, version: number][];
  /** Dotted names under `state`, `input` and `settings`. Fields are matched by name, so later versions can add some. */
  fields: string[];
}

export interface Snapshot {
  tick: number;
  tickRate: number;
  nextCharacterId: number;
  layouts: SavedLayout[];
  characters: { id: number; layout: number; values: Value[] }[];
  parts: { name: string; version: number; values: Value[] }[];
  /** Format 1 and captures say nothing of labels, so restoring from those leaves them as they are. */
  labels?: SavedLabels;
}

const FORMAT = "surefoot-snapshot";
const VERSION = 2;
const FIRST_VERSION = 1;
const HEADER = /^(\S+) (\S+) (\S*)\s*/;
/** Bytes that are enough to hold the first line. */
const HEADER_ROOM = 64;

/** JSON has no infinity and no negative zero, so those go as `{ number: "Infinity" }`. */
export function packValue(value: Value): unknown {
  if (Array.isArray(value)) return value.map(packValue);
  if (Object.is(value, -0)) return { number: "-0" };
  return typeof value === "number" && !Number.isFinite(value) ? { number: String(value) } : value;
}

export function unpackValue(packed: unknown): Value {
  if (Array.isArray(packed)) return packed.map(unpackValue) as number[];
  return typeof packed === "object" && packed !== null
    ? Number((packed as { number: string }).number)
    : (packed as Value);
}

function convertValues(snapshot: Snapshot, convert: (value: Value) => unknown): Snapshot {
  for (const owner of [...snapshot.characters, ...snapshot.parts]) owner.values = owner.values.map(convert) as Value[];
  return snapshot;
}

function checksum(bytes: Uint8Array): string {
  return hashToText(hashBytes(createHash(), bytes));
}

/** Uses `snapshot` up. */
export function encodeSnapshot(snapshot: Snapshot): Uint8Array {
  const encoder = new TextEncoder();
  const body = encoder.encode(JSON.stringify(convertValues(snapshot, packValue)));
  const header = encoder.encode(`${FORMAT} ${VERSION} ${checksum(body)}\n`);
  const bytes = new Uint8Array(header.length + body.length);
  bytes.set(header);
  bytes.set(body, header.length);
  return bytes;
}

/** Says what to do about something that does not begin as a snapshot does. */
function findRemedy(given: unknown, text: string): string {
  if (typeof given === "string") return "It is text: pass its bytes, as from new TextEncoder().encode(text).";
  if (text.replaceAll("\0", "").includes(`${FORMAT} `) && text.includes("\0")) return "It is UTF-16: save it as UTF-8.";
  return "Pass the bytes that saveWorld returned.";
}

/** The checksum on the first line, which tells one snapshot from another. */
export function readChecksum(bytes: SnapshotBytes): string {
  const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  const start = new Uint8Array(buffer, byteOffset, Math.min(byteLength, HEADER_ROOM));
  return HEADER.exec(new TextDecoder().decode(start).trim())?.[3] ?? "";
}

export function decodeSnapshot(caller: string, given: SnapshotBytes): Snapshot {
  const isBytes = given instanceof ArrayBuffer || ArrayBuffer.isView(given);
  // It is text, so a tool may have changed its line ends or added a byte order mark.
  const text = isBytes ? new TextDecoder().decode(given).trim() : "";
  const [header = "", format, version, sum] = HEADER.exec(text) ?? [];
  if (format !== FORMAT) throw new TypeError(`${caller}: that is not a snapshot. ${findRemedy(given, text)}`);
  if (Number(version) > VERSION) {
    throw new RangeError(`${caller}: the snapshot is in format ${version}, newer than ${VERSION}. Upgrade surefoot.`);
  }
  const body = text.slice(header.length);
  if (!(Number(version) >= FIRST_VERSION) || sum !== checksum(new TextEncoder().encode(body))) {
    throw new RangeError(
      `${caller}: the snapshot is damaged, edited or cut short: its checksum does not match. Store it as bytes, whole.`,
    );
  }
  return convertValues(JSON.parse(body), unpackValue);
}
