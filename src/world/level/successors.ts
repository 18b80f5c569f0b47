// Finds the item that a stored key meant, once a patch has given that item another key.
import { groupBy } from "../../base/group.ts";
import type { Item } from "./items.ts";
import { coversPlace, stripPlace } from "./node-keys.ts";

/** What a key from content says of a thing besides its name and traits, or undefined for any other key. */
function readContent(key: string): string | undefined {
  return /#[0-9a-f]{16}( \d+)?$/.exec(key)?.[0];
}

/**
 * For each of the `stored` keys that no item has, the item that is plainly the same thing: one that has only been
 * renamed or given another surface or route, or the same node of a file that has grown. It never picks among several.
 */
export function findSuccessors(stored: readonly string[], items: readonly Item[]): Map<string, Item> {
  const present = new Set(items.map(({ key }) => key));
  const readStem = (key: string): string => readContent(key) ?? stripPlace(key);
  const itemsByStem = groupBy(items, ({ key }) => readStem(key));
  const successors = new Map<string, Item>();
  for (const [stem, keys] of groupBy(stored, readStem)) {
    const alike = itemsByStem.get(stem) ?? [];
    for (const key of keys.filter((it) => !present.has(it))) {
      const fits = (item: Item, other: string): boolean => readContent(key) !== undefined || coversPlace(item, other);
      const [item, rival] = alike.filter((it) => fits(it, key));
      if (item && !rival && !keys.some((it) => it !== key && fits(item, it))) successors.set(key, item);
    }
  }
  return successors;
}
