// Tells tile maps from levels, and finds the files that a map names.
import { stat } from "node:fs/promises";
import { basename, dirname, resolve, sep } from "node:path";
import { type Command, Option } from "commander";
import type { TileMapOptions } from "../tilemap/index.ts";
import type { LevelFile } from "./level-files.ts";

/** What `addMapOptions` adds to a command's options. It can be passed to `loadTileMap` as it is. */
export type MapFlags = Pick<TileMapOptions, "solid" | "empty" | "level" | "world" | "allLevels">;

const MAP_NAME = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtkl?|world)([?#].*)?$/i;
const LEVEL_NAME = /\.(glb|gltf|obj)([?#].*)?$/i;
const MAP_CONTENT = /<map\s|"(tilewidth|jsonVersion|layerInstances)"\s*:/;
const PART_CONTENT = /<(tileset|template)[\s>]|"(tilewidth|template|layerInstances|propertyTypes)"/;
const IMAGE = /\.(png|jpe?g|webp|avif|gif|bmp)$/i;

/** Adds `--solid`, `--empty`, `--level`, `--world` and `--all-levels` to a command that reads a tile map. */
export function addMapOptions(command: Command): Command {
  return command
    .option("--solid <name>", "maps: a layer, property, class or IntGrid value that is solid; may be repeated", collect)
    .addOption(new Option("--empty <kind>", "maps: what a cell with no tile is").choices(["open", "solid"]))
    .option("--level <name>", "LDtk: the level to read, by name or index", parseNameOrIndex)
    .option("--world <name>", "LDtk: the world that it is in", parseNameOrIndex)
    .option("--all-levels", "LDtk: join it to the other levels of its world");
}

function collect(name: string, names: string[] = []): string[] {
  return [...names, name];
}

function parseNameOrIndex(text: string): string | number {
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** The flags to read a file with if it is a tile map, and otherwise undefined. */
export async function findMapFlags(
  file: string,
  { solid, empty, level, world, allLevels }: MapFlags,
): Promise<MapFlags | undefined> {
  const isMap = MAP_NAME.test(file) || (!LEVEL_NAME.test(file) && (await holds(file, MAP_CONTENT)));
  return isMap ? { solid, empty, level, world, allLevels } : undefined;
}

async function holds(file: string, pattern: RegExp): Promise<boolean> {
  const [{ openFile }, { toText }, { MAP_FILE }] = await Promise.all([
    import("../base/files/source.ts"),
    import("../base/files/text.ts"),
    import("../tilemap/load.ts"),
  ]);
  // If it cannot be opened, a loader will say why.
  return openFile(file, MAP_FILE, {}).then(
    ({ bytes }) => pattern.test(toText(bytes)),
    () => false,
  );
}

/** The map itself, then those of the files it names that exist, each by its path from the map's folder. */
export async function listMapFiles(map: string, flags: MapFlags): Promise<LevelFile[]> {
  const { loadTileMap } = await import("../tilemap/index.ts");
  const folder = dirname(resolve(map));
  const files = [{ name: basename(map), path: resolve(map) }];
  for (const name of (await loadTileMap(map, { ...flags, stream: false })).files) {
    const path = resolve(folder, name);
    if (!(await stat(path).catch(() => null))?.isFile()) continue;
    // A map from a stranger could name any file. Outside its own folder, only images and parts of maps are believed.
    if (path.startsWith(folder + sep) || IMAGE.test(path) || (await holds(path, PART_CONTENT)))
      files.push({ name, path });
  }
  return files;
}
