// Every change to a level is announced here, once it has been made.
import type { World } from "../world.ts";
import type { Item, ItemKindName } from "./items.ts";

export function announceAdded(world: World, kind: ItemKindName, item: Item): void {
  for (const onAddItem of world.hooks.onAddItem) onAddItem(kind, item);
}

export function announceRemoved(world: World, kind: ItemKindName, item: Item): void {
  world.keyRepeats.clear();
  for (const onRemoveItem of world.hooks.onRemoveItem) onRemoveItem(kind, item);
}
