// A rebuild keeps the volumes and rooms that it does not change. Otherwise everyone in a trigger would leave it and
// enter it again, and a portal that the game has closed would open.
import { type AddedLevel, addLevel, type LevelContents, removeLevel, type World } from "../../../index.ts";
import { VOLUME_FIELDS } from "../../../world/registry.ts";
import { describeProperties } from "./changes.ts";
import { type Kept, updateKept } from "./kept.ts";

const VOLUME_LISTS = Object.values(VOLUME_FIELDS);
const ADDED_LISTS = ["meshes", "platforms", ...VOLUME_LISTS, "cells", "portals"] as const;

/** Each of a level's volumes, as a level of its own. */
function splitVolumes(level: LevelContents): LevelContents[] {
  return VOLUME_LISTS.flatMap((field) => (level[field] ?? []).map((it) => ({ [field]: [it] })));
}

function split(level: LevelContents): LevelContents[] {
  const { cells = [], portals = [] } = level;
  return [...splitVolumes(level), ...(cells.length > 0 ? [{ cells, portals }] : [])];
}

export function hasVolumes(level: LevelContents): boolean {
  return VOLUME_LISTS.some((field) => level[field]?.length);
}

/** A level's volumes alone, each as `change` makes it. */
export function mapVolumes(level: LevelContents, change: (volume: object) => object): LevelContents {
  return Object.fromEntries(VOLUME_LISTS.map((field) => [field, level[field]?.map(change)]));
}

/** `fromNode` follows the bounds of the whole level, and a volume stays the same when those change. */
function describe(contents: LevelContents): string {
  return JSON.stringify(contents, (key, value) => {
    if (key === "fromNode") return undefined;
    return key === "userData" ? describeProperties(value) : value;
  });
}

/** Makes `kept` hold a level's volumes and rooms, none of which may ride a platform. */
export function updateVolumes(world: World, kept: Kept<AddedLevel>[], level: LevelContents): void {
  const wanted = split(level).map((it) => ({ description: describe(it), add: (): AddedLevel => addLevel(world, it) }));
  updateKept(kept, wanted, (added) => removeLevel(world, added));
}

export function joinLevels(levels: readonly Partial<AddedLevel>[]): AddedLevel {
  const lists = ADDED_LISTS.map((field) => [field, levels.flatMap<unknown>((it) => it[field] ?? [])]);
  return Object.fromEntries(lists);
}
