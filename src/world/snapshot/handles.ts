// What a snapshot does for characters and projectiles besides saving their state: it keeps their labels, and while the
// game holds its bytes, the handles themselves, with the `userData` that cannot be written down.
import { readChecksum } from "../../base/envelope.ts";
import type { Handle } from "../handles.ts";
import { adoptLabel, checkLabel, NO_LABEL, readLabel } from "../label.ts";
import { listPartStates } from "../part.ts";
import type { World } from "../world.ts";
import type { SavedLabels, SnapshotBytes } from "./format.ts";

/** A world's handles at one moment: under "characters" or the name of a part, and then by id. */
export type Handles = Readonly<Record<string, ReadonlyMap<number, Handle> | undefined>>;

type HandleLists = [kind: string, handles: readonly Handle[]][];

/** Weak in both keys, so the handles are let go with the bytes or with the world, whichever is dropped first. */
const kept: WeakMap<World, WeakMap<object, { checksum: string; handles: HandleLists }>> = /* @__PURE__ */ new WeakMap();

type WeakHandles = Record<string, readonly WeakRef<Handle>[]>;

/**
 * Who was in a world's last snapshots, by checksum and oldest first. A rewind gives ids out again, so only this can tell
 * whose they are in a copy of the bytes, as comes back from storage. It keeps nobody alive.
 */
const remembered: WeakMap<World, Map<string, WeakHandles>> = /* @__PURE__ */ new WeakMap();
const MAX_REMEMBERED = 256;
const refs: WeakMap<Handle, WeakRef<Handle>> = /* @__PURE__ */ new WeakMap();

function listHandles(world: World): HandleLists {
  const all: HandleLists = [["characters", world.characters]];
  for (const [name, { handles }] of listPartStates(world)) if (handles) all.push([name, handles]);
  return all;
}

function byId(handles: readonly Handle[]): Map<number, Handle> {
  const map = new Map<number, Handle>();
  for (const handle of handles) map.set(handle.id, handle);
  return map;
}

function referTo(handle: Handle): WeakRef<Handle> {
  const ref = refs.get(handle) ?? new WeakRef(handle);
  refs.set(handle, ref);
  return ref;
}

/** A game may hold the array or only its buffer. A view of part of a buffer, as Node's are, stands for itself. */
function findHolder(bytes: SnapshotBytes): object {
  return ArrayBuffer.isView(bytes) && bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : bytes;
}

function rememberHandles(world: World, checksum: string): void {
  const byChecksum = remembered.get(world) ?? new Map<string, WeakHandles>();
  const last = [...byChecksum.values()].at(-1);
  const byKind = listHandles(world).map(([kind, all]) => {
    const before = last?.[kind];
    // A game that saves on every tick has the same characters in most of its snapshots.
    const isSame = before?.length === all.length && all.every((handle, i) => before[i] === refs.get(handle));
    return [kind, isSame ? before : all.map(referTo)];
  });
  byChecksum.delete(checksum);
  byChecksum.set(checksum, Object.fromEntries(byKind));
  if (byChecksum.size > MAX_REMEMBERED) byChecksum.delete([...byChecksum.keys()][0]);
  remembered.set(world, byChecksum);
}

function recallHandles(world: World, checksum: string): Handles {
  const byKind = Object.entries(remembered.get(world)?.get(checksum) ?? {});
  return Object.fromEntries(byKind.map(([kind, all]) => [kind, byId(all.flatMap((ref) => ref.deref() ?? []))]));
}

/** Keeps the world's handles for as long as the game holds `bytes`, a snapshot of the world as it is now. */
export function keepHandles(world: World, bytes: SnapshotBytes): void {
  const handles: HandleLists = listHandles(world).map(([kind, all]) => [kind, all.slice()]);
  const byBytes = kept.get(world) ?? new WeakMap();
  const checksum = readChecksum(bytes);
  byBytes.set(findHolder(bytes), { checksum, handles });
  kept.set(world, byBytes);
  rememberHandles(world, checksum);
}

/** Those of a snapshot's handles that still exist. A kind is missing if it is not known who they were. */
export function findKeptHandles(world: World, bytes: SnapshotBytes): Handles {
  const found = kept.get(world)?.get(findHolder(bytes));
  const checksum = readChecksum(bytes);
  // The game may since have filled the same bytes with another snapshot.
  if (found?.checksum !== checksum) return recallHandles(world, checksum);
  return Object.fromEntries(found.handles.map(([kind, all]) => [kind, byId(all)]));
}

export function saveLabels(world: World): SavedLabels {
  const labels: SavedLabels = {};
  for (const [kind, handles] of listHandles(world)) {
    const labelled = handles.filter((it) => readLabel(it) !== NO_LABEL && Object.keys(readLabel(it)).length > 0);
    if (labelled.length > 0) labels[kind] = Object.fromEntries(labelled.map((it) => [it.id, readLabel(it)]));
  }
  return labels;
}

/** Checks what `saveLabels` gave. Returns what puts it in place, once the world has the handles that were saved. */
export function prepareLabels(world: World, labels: SavedLabels): () => void {
  for (const ofKind of Object.values(labels))
    for (const label of Object.values(ofKind)) checkLabel(label, "restoreWorld");
  return (): void => {
    for (const [kind, handles] of listHandles(world)) {
      for (const handle of handles) adoptLabel(handle, labels[kind]?.[handle.id] ?? NO_LABEL);
    }
  };
}
