// Lists a project's levels, and picks one.
import { quote } from "../../base/files/errors.ts";
import { TileMapError } from "../errors.ts";
import { listNames } from "../names.ts";
import type { MapLevel, TileMapOptions } from "../types.ts";
import type { Level, Project } from "./schema.ts";

export interface ListedLevel extends MapLevel {
  level: Level;
  worldId: string;
}

export function listLevels(project: Project): ListedLevel[] {
  const worlds = project.worlds.length > 0 ? project.worlds : [{ ...project, identifier: "World", iid: "" }];
  return worlds.flatMap(({ identifier: world, iid: worldId, worldLayout, levels }) => {
    // Levels in a row or a column have no stored position.
    const next = { x: 0, y: 0 };
    return levels.map((level) => {
      const { x, y } = worldLayout.startsWith("Linear") ? next : { x: level.worldX, y: level.worldY };
      if (worldLayout === "LinearHorizontal") next.x += level.pxWid;
      else next.y += level.pxHei;
      const neighbours = level.__neighbours.map(({ levelIid, levelUid, dir }) => ({
        id: levelIid || String(levelUid),
        side: dir,
      }));
      const id = level.iid || String(level.uid);
      return {
        name: level.identifier,
        id,
        world,
        x,
        y,
        width: level.pxWid,
        height: level.pxHei,
        depth: level.worldDepth,
        neighbours,
        level,
        worldId,
      };
    });
  });
}

export function pickLevel(levels: ListedLevel[], { level = 0, world }: TileMapOptions): Level {
  if (levels.length === 0) throw new TileMapError("it has no levels. Add one in LDtk.");
  const worlds = Array.from(new Map(levels.map((entry) => [entry.world, entry.worldId])), ([name, id]) => ({
    name,
    id,
  }));
  const chosen = world === undefined ? undefined : pick("world", worlds, world).name;
  return pick(
    "level",
    levels.filter((entry) => chosen === undefined || entry.world === chosen),
    level,
  ).level;
}

export function pick<Entry extends { name: string; id: string }>(
  kind: string,
  entries: Entry[],
  wanted: string | number,
): Entry {
  const key = String(wanted).trim().toLowerCase();
  const found =
    typeof wanted === "number"
      ? entries[wanted]
      : entries.find(({ name, id }) => name.toLowerCase() === key || id === wanted);
  if (found) return found;
  throw new TileMapError(
    `it has no ${kind} ${quote(String(wanted))}. Choose from ${listNames(entries.map(({ name }) => name))}.`,
  );
}
