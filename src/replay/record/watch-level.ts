// Notes each edit of a level as it is made, so that recording one costs the same in a level of any size.
import { asMesh, describeMotion, type MotionData } from "../../world/level/edits.ts";
import { type Item, type LevelItem, listLevelItems } from "../../world/level/items.ts";
import { standIns } from "../../world/level/keys.ts";
import type { World } from "../../world/world.ts";

/** The rest of its entry can wait for a capture to be saved, but a mesh that has gone no longer says how it moved. */
export interface WatchedItem extends LevelItem {
  readonly motion: MotionData | undefined;
  /** It came while recording, or from a host, so the game's level cannot be expected to have it. */
  readonly inPlay: boolean;
}

export type WatchedLevel = Map<Item, WatchedItem>;

/** What happened between two ticks. The removals come first. */
export interface LevelChange {
  readonly removed: LevelItem[];
  readonly added: WatchedLevel;
}

export function createLevelChange(): LevelChange {
  return { removed: [], added: new Map() };
}

export function watchItem(world: World, it: LevelItem, inPlay: boolean): WatchedItem {
  const mesh = asMesh(it);
  // Every platform's poses are recorded, so its track is not.
  const motion = mesh?.motion ? { ...describeMotion(world, mesh), track: undefined } : undefined;
  return { kind: it.kind, item: it.item, motion, inPlay };
}

export function watchLevel(world: World): WatchedLevel {
  return new Map(listLevelItems(world).map((it) => [it.item, watchItem(world, it, standIns.has(it.item))]));
}

/** What comes and goes between two ticks leaves no trace. */
export function noteRemoval({ removed, added }: LevelChange, it: LevelItem): void {
  if (!added.delete(it.item)) removed.push(it);
}

export function applyChange(level: WatchedLevel, { removed, added }: LevelChange): void {
  for (const { item } of removed) level.delete(item);
  for (const [item, watched] of added) level.set(item, watched);
}
