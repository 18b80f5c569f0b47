// What a snapshot names of its level. Its state holds ids, and beside them it holds their keys.

import { groupBy } from "../../base/group.ts";
import { createKeyed } from "../../base/keys.ts";
import type { Value } from "../../base/layout.ts";
import { type Item, type ItemKindName, listItemKinds } from "../level/items.ts";
import { findCellMap } from "../rooms/map.ts";
import type { World } from "../world.ts";
import { listCellNames, type SavedKeys, type Snapshot } from "./format.ts";
import { migrateFormat1 } from "./format-1.ts";

/** Something that a snapshot names, and that the level which it was restored in lacks. */
export interface MissingItem {
  /** A platform is a "mesh". */
  readonly kind: ItemKindName;
  /** Format 1 has no keys, so from that it is a number in the order of adding, or a portal's name. */
  readonly key: string;
}

type SavedState = Pick<Snapshot, "layouts" | "characters" | "parts">;

/** Any whole number may be an id, since a game's own feature can keep one in any field. */
function listWholeNumbers({ characters, parts }: SavedState): Set<number> {
  const found = new Set<number>();
  const note = (value: unknown): void => {
    if (Array.isArray(value)) value.forEach(note);
    else if (Number.isInteger(value)) found.add(value as number);
  };
  for (const { values } of [...characters, ...parts]) note(values);
  return found;
}

/** State holds a cell's name, and not its id. */
function listCellIds(world: World, saved: SavedState): number[] {
  return listCellNames(saved).flatMap((name) => findCellMap(world)?.cells.get(name)?.id ?? []);
}

/** The keys of the items that saved state names. The replay of a capture in format 1 has only numbers, and gives none. */
export function saveKeys(world: World, saved: SavedState): SavedKeys | undefined {
  const ids = [...listWholeNumbers(saved)];
  const keys: SavedKeys = {};
  for (const kind of listItemKinds(world)) {
    const own = kind.name === "cell" ? new Set([...ids, ...listCellIds(world, saved)]) : ids;
    const named = [...own].flatMap((id): Item | [] => kind.find(world, id) ?? []);
    if (named.some(({ key }) => !key)) return undefined;
    if (named.length > 0) keys[kind.name] = named.map(({ key }) => key).sort();
  }
  return keys;
}

/** What a derived key says of a thing besides its name, or null for any other key. */
function readContent(key: string): string | null {
  return /#[0-9a-f]{16}( \d+)?$/.exec(key)?.[0] ?? null;
}

/** For each lost key, the one item that differs from it only in name, if there is one. `saved` are all that are named. */
function findRenamed(lost: readonly string[], saved: readonly string[], items: Iterable<Item>): Map<string, Item> {
  const named = new Set(saved);
  const others = [...items].filter(({ key }) => !named.has(key));
  const candidates = groupBy(others, ({ key }) => readContent(key));
  const renamed = new Map<string, Item>();
  for (const [content, keys] of groupBy(lost, readContent)) {
    const alike = candidates.get(content);
    if (content && keys.length === 1 && alike?.length === 1) renamed.set(keys[0], alike[0]);
  }
  return renamed;
}

function replaceIds({ characters, layouts, parts }: Snapshot, ids: ReadonlyMap<unknown, number>): void {
  const replace = (value: Value): Value =>
    Array.isArray(value) ? (value.map(replace) as number[]) : (ids.get(value) ?? value);
  for (const owner of [...characters, ...parts]) owner.values = owner.values.map(replace);
  for (const { layout, values } of characters) {
    const triggers = values[layouts[layout].fields.indexOf("state.triggers")];
    if (Array.isArray(triggers)) triggers.sort((a, b) => a - b);
  }
}

/** Makes a stored snapshot name the items of this world's level, and returns those that it lacks. */
export function matchLevel(world: World, snapshot: Snapshot): MissingItem[] {
  if (!snapshot.keys) return migrateFormat1(world, snapshot);
  const kinds = listItemKinds(world);
  const missing: MissingItem[] = [];
  const newIds = new Map<number, number>();
  for (const [name, keys] of Object.entries(snapshot.keys) as [ItemKindName, string[]][]) {
    const kind = kinds.find((it) => it.name === name);
    const lost = keys.filter((key) => !kind?.find(world, createKeyed(key).id));
    if (lost.length === 0) continue;
    const renamed = findRenamed(lost, keys, kind?.list(world) ?? []);
    for (const key of lost) {
      const item = renamed.get(key);
      if (item) newIds.set(createKeyed(key).id, item.id);
      else missing.push({ kind: name, key });
    }
  }
  if (newIds.size > 0) replaceIds(snapshot, newIds);
  return missing;
}
