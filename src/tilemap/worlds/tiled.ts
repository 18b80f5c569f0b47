// Reads Tiled's .world files, which list maps or match their names by patterns.
import * as v from "valibot";
import { messageOf, quote } from "../../base/files/errors.ts";
import { decodePath, type OpenFile } from "../../base/files/source.ts";
import { memoize } from "../../base/memoize.ts";
import type { Rectangle } from "../../grid/maps/map.ts";
import { damaged, TileMapError, within } from "../errors.ts";
import { pick } from "../ldtk/levels.ts";
import {
  check,
  count,
  type Document,
  joinPath,
  listOf,
  number,
  parseDocument,
  type Reading,
  startReading,
  toUri,
} from "../reading.ts";
import { PROJECT_NAME } from "../tiled/project.ts";
import { properties } from "../tiled/schema.ts";
import type { MapImage, TileMap, TileMapOptions } from "../types.ts";
import type { PlannedMap, ReadMap, WorldPlan } from "./plan.ts";

const zero = v.nullish(number, 0);
const one = v.nullish(number, 1);
const WorldFile = v.object({
  maps: listOf(
    v.object({ fileName: v.string(), x: zero, y: zero, width: v.nullish(count, 0), height: v.nullish(count, 0) }),
  ),
  patterns: listOf(
    v.object({
      regexp: v.string(),
      multiplierX: one,
      multiplierY: one,
      offsetX: zero,
      offsetY: zero,
      mapWidth: v.nullish(count),
      mapHeight: v.nullish(count),
    }),
  ),
  properties,
});
type Pattern = v.InferOutput<typeof WorldFile>["patterns"][number];
type Listed = Rectangle & { path: string };

/** Tilesets and templates that are kept for the next map. */
const MAX_SHARED_FILES = 64;

export function isTiledWorld(document: Document): boolean {
  return document.type === "world" || (!("layers" in document) && ("maps" in document || "patterns" in document));
}

export async function planTiledWorld(
  reading: Reading,
  document: Document,
  options: TileMapOptions,
  readMap: ReadMap,
): Promise<WorldPlan> {
  const world = check(WorldFile, document);
  if (world.maps.some(({ fileName }) => fileName === "")) throw damaged("one of its maps has an empty fileName");
  const listed: Listed[] = world.maps.map(({ fileName, ...area }) => ({ ...area, path: joinPath("", fileName) }));
  const names = world.patterns.length > 0 ? await listFolder(reading.file, options) : [];
  const matched = world.patterns.flatMap((pattern) => matchPattern(reading, pattern, names));
  // As in Tiled, a map that is named twice is where it is named first.
  const byPath = new Map<string, Listed>();
  for (const entry of [...listed, ...matched]) if (!byPath.has(entry.path)) byPath.set(entry.path, entry);
  if (byPath.size === 0) {
    const [unmatched] = world.patterns;
    throw new TileMapError(
      unmatched
        ? `it has no maps: the pattern ${quote(unmatched.regexp)} matches no file. Put the maps in the world's folder.`
        : "it has no maps. Add one with Tiled's World Tool.",
    );
  }

  const openMap = createMapOpener(reading.file, options);
  async function read(path: string): Promise<TileMap> {
    const own = { ...startReading(await openMap(path)), chosenNames: reading.chosenNames };
    const map = await readMap(own, parseDocument(own.file.bytes, own.warnings), { ...options, level: 0 });
    if (map.format !== "tiled") throw new TileMapError("it is an LDtk file. Take it out of the world.");
    return movePaths(map, path);
  }
  const maps = Array.from(
    byPath.values(),
    (entry): PlannedMap => ({
      ...entry,
      name: entry.path,
      read: () => within(`map ${quote(entry.path)}`, () => read(entry.path)),
    }),
  );
  const named = maps.map((map) => ({ map, name: map.name, id: map.name.replace(/^.*\/|\.\w+$/g, "") }));
  const start = pick("map", named, options.level ?? 0).map;
  return { name: "", maps, start, levels: [], properties: world.properties };
}

/** The names that patterns are tried on. */
async function listFolder(file: OpenFile, { mapFiles = [] }: TileMapOptions): Promise<string[]> {
  const supplied = file.supplied.map((path) => path.replace(/^.*[/\\]/, ""));
  const names = [...new Set([...mapFiles, ...supplied, ...(await file.listFolder(""))])];
  if (names.length > 0) return names.filter((name) => /\.(tmx|tmj|json|xml)$/i.test(name)).sort();
  throw new TileMapError(
    "it finds its maps by `patterns`, and only a folder on disk can be listed. Name them in the `mapFiles` option.",
  );
}

function matchPattern({ warnings }: Reading, pattern: Pattern, names: string[]): Listed[] {
  const { multiplierX, multiplierY, offsetX, offsetY, mapWidth, mapHeight } = pattern;
  const regexp = compile(pattern);
  const found = names.flatMap((path) => {
    const [column, row] = regexp.exec(path.normalize())?.slice(1).map(Number) ?? [];
    if (!Number.isInteger(column) || !Number.isInteger(row)) return [];
    const [x, y] = [column * multiplierX + offsetX, row * multiplierY + offsetY];
    return { path, x, y, width: mapWidth ?? Math.abs(multiplierX), height: mapHeight ?? Math.abs(multiplierY) };
  });
  if (found.length === 0) warnings.add(`The pattern ${quote(pattern.regexp)} matches no map in the world's folder.`);
  return found;
}

function compile({ regexp, multiplierX, multiplierY }: Pattern): RegExp {
  const refuse = (cause: string): TileMapError => new TileMapError(`pattern ${quote(regexp)}: ${cause}`);
  let compiled: RegExp;
  try {
    compiled = new RegExp(regexp.normalize());
  } catch (error) {
    throw refuse(`it is not a regular expression that JavaScript reads (${messageOf(error)}). Correct it.`);
  }
  // An empty alternative always matches, and so shows how many groups there are.
  const groups = (new RegExp(`|${regexp}`).exec("") as string[]).length - 1;
  if (groups !== 2) throw refuse(`it needs two groups in brackets, for the column and the row, but has ${groups}.`);
  if (multiplierX * multiplierY === 0) throw refuse("a multiplier is 0. Set them to a map's size in pixels.");
  return compiled;
}

/** Returns what opens a map as if it had been given to the loader itself. */
function createMapOpener(world: OpenFile, { project }: TileMapOptions): (path: string) => Promise<OpenFile> {
  const projects = world.supplied.filter((path) => PROJECT_NAME.test(path));
  const fromWorld = new Set(project ? [joinPath("", project)] : projects);
  const listProjects = memoize(async (folder: string) =>
    (await world.listFolder(folder)).filter((name) => PROJECT_NAME.test(name)),
  );
  const shared = new Map<string, Promise<Uint8Array>>();
  function readShared(uri: string): Promise<Uint8Array> {
    if (shared.size > MAX_SHARED_FILES) shared.clear();
    const bytes = shared.get(uri) ?? world.readSibling(uri);
    shared.set(uri, bytes);
    bytes.catch(() => shared.delete(uri));
    return bytes;
  }
  return async (path) => {
    const uri = toUri(path);
    return {
      bytes: await world.readSibling(uri),
      url: world.url && new URL(uri, world.url),
      readSibling: (other) => readShared(fromWorld.has(decodePath(other)) ? other : joinPath(uri, other)),
      supplied: projects,
      listFolder: (folder) => listProjects(joinPath(uri, folder)),
    };
  };
}

/** Makes the paths of a map's files start from the world's folder. */
function movePaths(map: TileMap, path: string): TileMap {
  const images = new Set<MapImage | null | undefined>([
    ...map.tilesets.flatMap(({ image, tiles }) => [image, ...Object.values(tiles).map((tile) => tile?.image)]),
    ...map.drawLayers.map((layer) => (layer.kind === "image" ? layer.image : null)),
  ]);
  for (const image of images) if (image) image.path = joinPath(path, image.path);
  return { ...map, name: path, files: map.files.map((file) => joinPath(path, file)) };
}
