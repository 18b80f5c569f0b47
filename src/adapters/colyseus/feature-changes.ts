// Each room chooses the features that it spawns a player with. What play has added or taken away since goes with it.

import { addFeature, type Character, type Feature, removeFeature, type World } from "../../index.ts";
import { findSuccessor } from "../../world/snapshot/migration.ts";

/** What `addFeature` and `removeFeature` have done to a player, by the names of the features. */
export interface FeatureChanges {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

export interface FeatureHistory {
  /** From earlier rooms. They go on to the next, even if this one could not make them. */
  readonly earlier: FeatureChanges;
  readonly onArrival: readonly Feature[];
}

export function beginFeatureHistory(
  { features }: Character,
  earlier: FeatureChanges = { added: [], removed: [] },
): FeatureHistory {
  return { earlier, onArrival: features };
}

export function listFeatureChanges({ features }: Character, { earlier, onArrival }: FeatureHistory): FeatureChanges {
  const gained = features.filter((it) => !onArrival.includes(it)).map(({ name }) => name);
  const lost = onArrival.filter((it) => !features.includes(it)).map(({ name }) => name);
  const merge = (before: readonly string[], more: string[], undone: string[]): string[] => [
    ...new Set([...before.filter((name) => !undone.includes(name)), ...more]),
  ];
  return { added: merge(earlier.added, gained, lost), removed: merge(earlier.removed, lost, gained) };
}

/** Makes the same changes to a newly spawned character. It gains only features that its world knows. */
export function applyFeatureChanges(world: World, character: Character, changes: FeatureChanges): FeatureHistory {
  const names = [...changes.added, ...changes.removed];
  const find = (wanted: readonly string[]): Feature[] =>
    wanted.flatMap((name) => findSuccessor(name, world.features.values(), names) ?? []);
  for (const feature of find(changes.removed)) removeFeature(world, character, feature);
  for (const feature of find(changes.added)) addFeature(world, character, feature);
  return beginFeatureHistory(character, changes);
}
