// The bytes of a snapshot: JSON in an envelope.

import { openEnvelope, type StoredBytes, type StoredFormat, sealEnvelope } from "../../base/envelope.ts";
import { isIdentical, type Value } from "../../base/layout.ts";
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

/** A character as it is stored. `changes` has the place and the value of each field in which it differs from the last of its layout. */
export type StoredCharacter = { id: number; layout: number } & ({ values: unknown[] } | { changes: unknown[] });

export type StoredSnapshot = Omit<Snapshot, "characters"> & { characters: StoredCharacter[] };

/** This many characters are written in full, so that a small snapshot is easy to read. In a crowd, most fields repeat. */
const WRITTEN_IN_FULL = 32;

/** A character's values, in lists that follow one another. */
export type Runs = readonly (readonly Value[])[];

export type PackCharacter<Packed> = (id: number, layout: number, runs: Runs) => Packed;

export function joinRuns(runs: Runs): Value[] {
  return ([] as Value[]).concat(...runs);
}

/** Returns what packs one character after another. It keeps only the last of each layout, so the rest is soon freed. */
export function createCharacterPacker(): PackCharacter<StoredCharacter> {
  const lastOfLayout: Runs[] = [];
  let count = 0;
  return (id, layout, runs) => {
    const last = lastOfLayout[layout];
    lastOfLayout[layout] = runs;
    if (count++ < WRITTEN_IN_FULL || !last) return { id, layout, values: joinRuns(runs).map(packValue) };
    return { id, layout, changes: listChanges(runs, last) };
  };
}

function listChanges(runs: Runs, lastRuns: Runs): unknown[] {
  const changes: unknown[] = [];
  for (let run = 0, start = 0; run < runs.length; start += runs[run++].length) {
    const values = runs[run];
    const last = lastRuns[run];
    if (values === last) continue;
    for (let at = 0; at < values.length; at++) {
      if (!isIdentical(values[at], last[at])) changes.push(start + at, packValue(values[at]));
    }
  }
  return changes;
}

/** Visits each value that is written for a character. */
export function forEachStoredValue(stored: StoredCharacter, visit: (value: unknown) => void): void {
  if ("values" in stored) stored.values.forEach(visit);
  else for (let at = 1; at < stored.changes.length; at += 2) visit(stored.changes[at]);
}

function unpackCharacters(characters: readonly StoredCharacter[]): Snapshot["characters"] {
  const lastOfLayout: Value[][] = [];
  return characters.map((stored) => {
    const { id, layout } = stored;
    const values = "values" in stored ? stored.values.map(unpackValue) : lastOfLayout[layout].slice();
    if ("changes" in stored) {
      const { changes } = stored;
      for (let at = 0; at < changes.length; at += 2) values[changes[at] as number] = unpackValue(changes[at + 1]);
    }
    lastOfLayout[layout] = values;
    return { id, layout, values };
  });
}

function convertParts(parts: Snapshot["parts"], convert: (value: Value) => unknown): Snapshot["parts"] {
  return parts.map((part) => ({ ...part, values: part.values.map(convert) as Value[] }));
}

export function encodeSnapshot(snapshot: StoredSnapshot): Uint8Array {
  return sealEnvelope(FORMAT, JSON.stringify({ ...snapshot, parts: convertParts(snapshot.parts, packValue) }));
}

export function decodeSnapshot(caller: string, given: SnapshotBytes): Snapshot {
  const stored: StoredSnapshot = JSON.parse(openEnvelope(caller, FORMAT, given));
  return { ...stored, characters: unpackCharacters(stored.characters), parts: convertParts(stored.parts, unpackValue) };
}
