// The recorded level, as the entries that a capture's `level` lines have added and not removed.
import { compareEntries, type ItemEntry, type ItemName } from "../world/level/edits.ts";
import { addPrint, fingerprintData, fingerprintDescription, toPrint } from "../world/level/fingerprint.ts";
import type { MeshData } from "../world/level/meshes.ts";
import { CaptureError, type LineOf } from "./lines.ts";

export interface RecordedLevel {
  /** By `joinName`. */
  readonly entries: Map<string, ItemEntry>;
  /** Of their prints. */
  sum: number;
}

const fingerprints: WeakMap<ItemEntry, string> = /* @__PURE__ */ new WeakMap();

export function createRecordedLevel(): RecordedLevel {
  return { entries: new Map(), sum: 0 };
}

export function joinName({ kind, id }: ItemName): string {
  return `${kind} ${id}`;
}

export function nameEntry({ kind, data }: ItemEntry): ItemName {
  return { kind, id: data.id };
}

export function asMeshData({ kind, data }: ItemEntry): MeshData | null {
  return kind === "mesh" ? (data as MeshData) : null;
}

export function fingerprintEntry(entry: ItemEntry): string {
  const fingerprint = fingerprints.get(entry) ?? fingerprintDescription(entry.kind, entry.data);
  fingerprints.set(entry, fingerprint);
  return fingerprint;
}

/** What `fingerprintLevel` gives for a world that has these. */
export function fingerprintEntries(entries: Iterable<ItemEntry>): string {
  return fingerprintData([...entries].sort(compareEntries).map(fingerprintEntry));
}

export function sumEntries(entries: readonly ItemEntry[]): number {
  return entries.reduce((sum, entry) => addPrint(sum, toPrint(fingerprintEntry(entry))), 0);
}

export function refuseEditedLevel(): CaptureError {
  return new CaptureError("the level does not match its fingerprint, so it was edited");
}

export function editLevel(level: RecordedLevel, { remove, add, sum }: LineOf<"level">): void {
  const { entries } = level;
  for (const name of remove.map(joinName)) {
    const entry = entries.get(name);
    if (!entry) throw new CaptureError(`it removes ${name}, which the level lacks`);
    entries.delete(name);
    level.sum = addPrint(level.sum, sumEntries([entry]), -1);
  }
  for (const entry of add) {
    const name = joinName(nameEntry(entry));
    if (entries.has(name)) throw new CaptureError(`it adds ${name}, which the level has`);
    entries.set(name, entry);
  }
  level.sum = addPrint(level.sum, sumEntries(add));
  if (level.sum !== sum) throw refuseEditedLevel();
}
