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

/** Weak in both keys, so the handles are let go with the bytes or with the world, whichever is dropped first. */
const kept: WeakMap<World, WeakMap<object, { checksum: string; handles: Handles }>> = /* @__PURE__ */ new WeakMap();

function listHandles(world: World): [kind: string, handles: readonly Handle[]][] {
  const all: [string, readonly Handle[]][] = [["characters", world.characters]];
  for (const [name, { handles }] of listPartStates(world)) if (handles) all.push([name, handles]);
  return all;
}

/** A game may hold the array or only its buffer. A view of part of a buffer, as Node's are, stands for itself. */
function findHolder(bytes: SnapshotBytes): object {
  return ArrayBuffer.isView(bytes) && bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : bytes;
}

/** Keeps the world's handles for as long as the game holds `bytes`, a snapshot of the world as it is now. */
export function keepHandles(world: World, bytes: SnapshotBytes): void {
  const byKind = listHandles(world).map(([kind, all]) => [kind, new Map(all.map((handle) => [handle.id, handle]))]);
  const byBytes = kept.get(world) ?? new WeakMap();
  byBytes.set(findHolder(bytes), { checksum: readChecksum(bytes), handles: Object.fromEntries(byKind) });
  kept.set(world, byBytes);
}

/** What `keepHandles` kept, or none. The game may since have filled the same bytes with another snapshot. */
export function findKeptHandles(world: World, bytes: SnapshotBytes): Handles {
  const found = kept.get(world)?.get(findHolder(bytes));
  return found?.checksum === readChecksum(bytes) ? found.handles : {};
}

export function saveLabels(world: World): SavedLabels {
  const labels: SavedLabels = {};
  for (const [kind, handles] of listHandles(world)) {
    const labelled = handles.filter((handle) => Object.keys(readLabel(handle)).length > 0);
    if (labelled.length > 0) labels[kind] = Object.fromEntries(labelled.map((it) => [it.id, readLabel(it)]));
  }
  return labels;
}

/** Checks what `saveLabels` gave. Returns what puts it in place, once the world has the handles that were saved. */
export function prepareLabels(world: World, labels: SavedLabels): () => void {
  for (const byId of Object.values(labels)) for (const label of Object.values(byId)) checkLabel(label, "restoreWorld");
  return (): void => {
    for (const [kind, handles] of listHandles(world)) {
      for (const handle of handles) adoptLabel(handle, labels[kind]?.[handle.id] ?? NO_LABEL);
    }
  };
}
