// What a snapshot names of its level. Its state holds ids, and beside them it holds their keys.

import { createKeyed } from "../../base/keys.ts";
import type { Value } from "../../base/layout.ts";
import { findItemKind, type Item, type ItemKindName, listItemKinds } from "../level/items.ts";
import { findSuccessors } from "../level/successors.ts";
import { findMovedMeshes } from "../moving/moved.ts";
import { listOccupiedCells } from "../rooms/edit.ts";
import type { World } from "../world.ts";
import { forEachStoredValue, type SavedKeys, type Snapshot, type StoredSnapshot } from "./format.ts";
import { migrateFormat1 } from "./format-1.ts";

/** Something that a snapshot names, and that the level which it was restored in lacks. */
export interface MissingItem {
  /** A platform is a "mesh". */
  readonly kind: ItemKindName;
  /** Format 1 has no keys, so from that it is a number in the order of adding, or a portal's name. */
  readonly key: string;
}

type SavedState = Pick<StoredSnapshot, "characters" | "parts">;

/** Any whole number may be an id, since a game's own feature can keep one in any field. */
function listWholeNumbers({ characters, parts }: SavedState): Set<number> {
  const found = new Set<number>();
  const note = (value: unknown): void => {
    if (Array.isArray(value)) value.forEach(note);
    else if (Number.isInteger(value)) found.add(value as number);
  };
  for (const stored of characters) forEachStoredValue(stored, note);
  for (const { values } of parts) note(values);
  return found;
}

/** The keys of the items that saved state names. The replay of a capture in format 1 has only numbers, and gives none. */
export function saveKeys(world: World, saved: SavedState): SavedKeys | undefined {
  const ids = [...listWholeNumbers(saved)];
  const keys: SavedKeys = {};
  for (const kind of listItemKinds(world)) {
    // State holds a cell's name, and not its id.
    const named =
      kind.name === "cell" ? [...listOccupiedCells(world)] : ids.flatMap((id): Item | [] => kind.find(world, id) ?? []);
    if (named.some(({ key }) => !key)) return undefined;
    if (named.length > 0) keys[kind.name] = named.map(({ key }) => key).sort();
  }
  return keys;
}

function replaceIds({ characters, parts }: Snapshot, ids: ReadonlyMap<unknown, number>): void {
  const replace = (value: Value): Value =>
    Array.isArray(value) ? (value.map(replace) as number[]) : (ids.get(value) ?? value);
  for (const owner of [...characters, ...parts]) owner.values = owner.values.map(replace);
}

function matchKeys(world: World, snapshot: Snapshot, saved: SavedKeys): MissingItem[] {
  const missing: MissingItem[] = [];
  const newIds = new Map<number, number>();
  for (const [name, keys] of Object.entries(saved) as [ItemKindName, string[]][]) {
    const kind = findItemKind(world, name);
    const lost = keys.filter((key) => !kind?.find(world, createKeyed(key).id));
    if (lost.length === 0) continue;
    const successors = findSuccessors(keys, [...(kind?.list(world) ?? [])]);
    for (const key of lost) {
      const item = successors.get(key);
      if (item) newIds.set(createKeyed(key).id, item.id);
      else missing.push({ kind: name, key });
    }
  }
  if (newIds.size > 0) replaceIds(snapshot, newIds);
  return missing;
}

/** Nobody is in a trigger that has gone, so one that is added later under its key is entered afresh. */
function dropLostTriggers(world: World, { characters, layouts }: Snapshot): void {
  const kind = findItemKind(world, "trigger");
  const places = layouts.map(({ fields }) => fields.indexOf("state.triggers"));
  for (const { layout, values } of characters) {
    const ids = values[places[layout]];
    if (Array.isArray(ids) && ids.length > 0)
      values[places[layout]] = ids.filter((id) => kind?.find(world, id)).sort((a, b) => a - b);
  }
}

/** The meshes with a saved pose that are in the level, but that game code can no longer move. */
function listUnmovable(world: World, { parts }: Snapshot): MissingItem[] {
  const saved = parts.find(({ name }) => name === "movingMeshes")?.values ?? [];
  return saved
    .flatMap((value) => (Array.isArray(value) && world.meshes.get(value[0])) || [])
    .filter(({ id }) => !findMovedMeshes(world).has(id))
    .map(({ key }) => ({ kind: "mesh", key }));
}

/** Makes a stored snapshot name the items of this world's level, and returns those that it lacks. */
export function matchLevel(world: World, snapshot: Snapshot): MissingItem[] {
  const missing = snapshot.keys ? matchKeys(world, snapshot, snapshot.keys) : migrateFormat1(world, snapshot);
  dropLostTriggers(world, snapshot);
  return [...missing, ...listUnmovable(world, snapshot)];
}
