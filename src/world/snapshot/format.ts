// The bytes of a snapshot: JSON in an envelope.

import { openEnvelope, type StoredBytes, type StoredFormat, sealEnvelope } from "../../base/envelope.ts";
import type { Value } from "../../base/layout.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Label } from "../label.ts";
import type { ItemKindName } from "../level/items.ts";

export type SnapshotBytes = StoredBytes;

/** Under "characters" or the name of a part, and then by id. Empty labels are left out. */
export type SavedLabels = Record<string, Record<number, Label>>;

/** By kind, the keys of the level's items whose ids are in saved state. */
export type SavedKeys = Partial<Record<ItemKindName, string[]>>;

/** The fields of the characters that share one list of features. */
export interface SavedLayout {
  features: [name: string, version: number][];
  /** Dotted names under `state`, `input` and `settings`. Fields are matched by name, so later versions can add some. */
  fields: string[];
}

export interface Snapshot {
  tick: number;
  tickRate: number;
  /** The world's. Without it, +y. */
  up?: Readonly<Vec3>;
  nextCharacterId: number;
  layouts: SavedLayout[];
  characters: { id: number; layout: number; values: Value[] }[];
  parts: { name: string; version: number; values: Value[] }[];
  /** Format 1 and captures say nothing of labels, so restoring from those leaves them as they are. */
  labels?: SavedLabels;
  /** Format 1 has none, as its ids count in the order of adding. A capture has its own level, and needs none. */
  keys?: SavedKeys;
}

const FORMAT: StoredFormat = { name: "surefoot-snapshot", version: 2, noun: "a snapshot", writer: "saveWorld" };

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

/** Uses `snapshot` up. */
export function encodeSnapshot(snapshot: Snapshot): Uint8Array {
  return sealEnvelope(FORMAT, JSON.stringify(convertValues(snapshot, packValue)));
}

export function decodeSnapshot(caller: string, given: SnapshotBytes): Snapshot {
  return convertValues(JSON.parse(openEnvelope(caller, FORMAT, given)), unpackValue);
}
