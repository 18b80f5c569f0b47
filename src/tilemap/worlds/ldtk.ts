// Takes the levels of an LDtk project that lie in one world, at one depth.
import { type ListedLevel, listLevels, pickLevel } from "../ldtk/levels.ts";
import { Project } from "../ldtk/schema.ts";
import { check, type Document, joinPath, type Reading, startReading } from "../reading.ts";
import type { TileMapOptions } from "../types.ts";
import type { PlannedMap, ReadMap, WorldPlan } from "./plan.ts";

export function planLdtkWorld(
  { file, chosenNames }: Reading,
  document: Document,
  options: TileMapOptions,
  readMap: ReadMap,
): WorldPlan {
  const project = check(Project, document);
  const levels = listLevels(project);
  const picked = pickLevel(levels, options);
  const first = levels.find(({ level }) => level === picked) as ListedLevel;
  const worlds = (project.worlds.length > 0 ? document.worlds : [document]) as { levels?: unknown[] }[];
  const unchecked = worlds.flatMap((world) => world.levels ?? []);

  const planned = new Map<ListedLevel, PlannedMap>();
  for (const [index, entry] of levels.entries()) {
    if (entry.world !== first.world || entry.depth !== first.depth) continue;
    const { name, x, y, width, height, level } = entry;
    // In a project of its own, so that reading it does not go through every other level again.
    const alone = { ...document, worlds: [], levels: [unchecked[index]] };
    const read = () => readMap({ ...startReading(file), chosenNames }, alone, { ...options, level: 0, world: 0 });
    const path = level.layerInstances ? "" : joinPath("", level.externalRelPath);
    planned.set(entry, { name, x, y, width, height, path, read });
  }
  return {
    name: first.world,
    maps: [...planned.values()],
    start: planned.get(first) as PlannedMap,
    levels: levels.map(({ level: _, worldId: __, ...listed }) => listed),
    properties: {},
  };
}
