// What a snapshot names of its level. Its state holds ids, and beside them it holds their keys.
import { createKeyed } from "../../base/keys.ts";
import { type Item, type ItemKindName, listItemKinds } from "../level/items.ts";
import type { World } from "../world.ts";
import type { SavedKeys, Snapshot } from "./format.ts";
import { migrateFormat1 } from "./format-1.ts";

/** Something that a snapshot names, and that the level which it was restored in lacks. */
export interface MissingItem {
  /** A platform is a "mesh". */
  readonly kind: ItemKindName;
  /** Format 1 has no keys, so from that it is a number in the order of adding, or a portal's name. */
  readonly key: string;
}

type SavedState = Pick<Snapshot, "characters" | "parts">;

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

/** The keys of the items that saved state names. The replay of a capture in format 1 has only numbers, and gives none. */
export function saveKeys(world: World, saved: SavedState): SavedKeys | undefined {
  const ids = [...listWholeNumbers(saved)];
  const keys: SavedKeys = {};
  for (const kind of listItemKinds(world)) {
    const named = ids.flatMap((id): Item | [] => kind.find(world, id) ?? []);
    if (named.some(({ key }) => !key)) return undefined;
    if (named.length > 0) keys[kind.name] = named.map(({ key }) => key).sort();
  }
  return keys;
}

/** Makes a stored snapshot name the items of this world's level, and returns those that it lacks. */
export function matchLevel(world: World, snapshot: Snapshot): MissingItem[] {
  if (!snapshot.keys) return migrateFormat1(world, snapshot);
  const kinds = listItemKinds(world);
  return (Object.entries(snapshot.keys) as [ItemKindName, string[]][]).flatMap(([name, keys]) => {
    const kind = kinds.find((it) => it.name === name);
    return keys.filter((key) => !kind?.find(world, createKeyed(key).id)).map((key) => ({ kind: name, key }));
  });
}
