import { checkFlag } from "../base/check.ts";
import { describeFile, FILE_OPTIONS, type FileKind, type FileSource, openFile } from "../base/files/source.ts";
import { checkText, listOf, oneOf, refuse } from "../base/kinds.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { findCollision, NOTHING_SOLID } from "./collision/collision.ts";
import { countSolid, finishFloor } from "./collision/floor.ts";
import { findFormerLayers, haveSameFlags, mayDiffer } from "./collision/former.ts";
import { createLegend } from "./collision/legend.ts";
import { checkLimit, MAX_FILE_BYTES, TileMapError, within } from "./errors.ts";
import { readLdtk } from "./ldtk/read.ts";
import { findSpawn, findTransitions } from "./places.ts";
import { type Document, type Drawing, parseDocument, type Reading, startReading } from "./reading.ts";
import { readTiled } from "./tiled/read.ts";
import type { TileMap, TileMapOptions } from "./types.ts";
import { planLdtkWorld } from "./worlds/ldtk.ts";
import type { ReadMap } from "./worlds/plan.ts";
import { isTiledWorld, planTiledWorld } from "./worlds/tiled.ts";
import { readWorld } from "./worlds/world.ts";

const MAP_OPTIONS = {
  solid: { check: checkSolid, aka: "collides|collision(Layer|Property|TilePropertyName)?|solidLayer" },
  shapes: { check: checkFlag, aka: "collisionShapes" },
  empty: { check: oneOf("open", "solid"), aka: "ignoreMissingTiles|gaps", hint: 'It is "open" or "solid".' },
  level: { aka: "level(Name|Id|Index)" },
  world: { aka: "world(Name|Id|Index)" },
  allLevels: { check: checkFlag, aka: "(with)?Neighbou?rs|(join|merge|stitch)(Levels)?|wholeWorld" },
  stream: { check: checkFlag, aka: "lazy|streaming" },
  mapFiles: { check: listOf(checkText), aka: "maps|fileNames" },
  project: { check: checkProject, aka: "tiledProject", hint: "It is a path from the map's folder." },
  ...FILE_OPTIONS,
} satisfies OptionTable<TileMapOptions>;

export const MAP_FILE: FileKind = {
  noun: "map",
  supplyAdvice: "Supply it with the map, in the `files` option.",
  checkSize: (bytes) => checkLimit(bytes, MAX_FILE_BYTES, "bytes"),
};

/**
 * Reads a Tiled map or world, or one level or all of an LDtk project, as its content shows, ready for `createGrid`.
 * Rejects with a `TileMapError` if it cannot be read. Images are named, not loaded.
 */
export async function loadTileMap(source: FileSource, options: TileMapOptions = {}): Promise<TileMap> {
  readOptions("loadTileMap", options, MAP_OPTIONS);
  const { signal } = options;
  // A streamed world goes on downloading, which a time limit that was meant for this call must not cancel.
  const call = new AbortController();
  const abort = (): void => call.abort(signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  try {
    return await readSource(source, { ...options, signal: call.signal });
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}

function readSource(source: FileSource, options: TileMapOptions): Promise<TileMap> {
  const name = describeFile(source, MAP_FILE, options.name);
  return within(name, async () => {
    const file = await openFile(source, MAP_FILE, options);
    const reading = startReading(file);
    const document = parseDocument(file.bytes, reading.warnings);
    const joinsLevels = options.allLevels && ("levels" in document || "worlds" in document);
    if (joinsLevels || isTiledWorld(document)) {
      reading.chosenNames = new Set();
      const plan = await (joinsLevels ? planLdtkWorld : planTiledWorld)(reading, document, options, readPart);
      return readWorld(name, reading, plan, options);
    }
    const drawing = await readDrawing(reading, document, options);
    const map = assemble(drawing, reading, options);
    if (map.format === "tiled") map.legend = createLegend(drawing, options);
    if (drawing.stagger || !(reading.hasChanged || mayDiffer(drawing, options))) return map;
    const again = { ...startReading(file), documents: reading.documents, isFormer: true };
    return addFormerLayers(
      map,
      async () => (reading.hasChanged ? readDrawing(again, document, options) : drawing),
      options,
    );
  });
}

const readPart: ReadMap = async (reading, document, options) =>
  assemble(await readDrawing(reading, document, options), reading, options);

/** Lets the saves of release 1.0.0 know a map whose walls have moved since. */
async function addFormerLayers(map: TileMap, read: () => Promise<Drawing>, options: TileMapOptions): Promise<TileMap> {
  try {
    const formerLayers = findFormerLayers(await read(), options);
    return haveSameFlags(formerLayers, map.layers) ? map : { ...map, formerLayers };
  } catch (error) {
    // That release refused the map, so it made no save on it.
    if (error instanceof TileMapError) return map;
    throw error;
  }
}

function checkSolid(name: string, value: unknown): void {
  if (!Array.isArray(value)) refuse(name, 'a list of names, such as ["Walls"]', value);
}

function checkProject(name: string, value: unknown): void {
  if (typeof value !== "string" && value !== false)
    refuse(name, "a path from the map's folder, or false", value, "Pass contents in files.");
}

function readDrawing(reading: Reading, document: Document, options: TileMapOptions): Promise<Drawing> {
  // LDtk spells it so.
  if ("uniqueIdentifer" in document)
    throw new TileMapError("it is LDtk's super simple export. Give the .ldtk project.");
  if (document.type === "map" || "layers" in document) return readTiled(reading, document, options.project);
  if (["levels", "worlds", "layerInstances"].some((key) => key in document))
    return readLdtk(reading, document, options);
  if (document.type === "tileset" || document.type === "template" || document.type === "world") {
    throw new TileMapError(`it is a Tiled ${document.type}, not a map. Give the .tmx or .tmj file that goes with it.`);
  }
  throw new TileMapError(
    "it is JSON with neither Tiled's `layers` nor LDtk's `levels`. Give a map saved by one of them.",
  );
}

function assemble(drawing: Drawing, { paths, warnings, chosenNames }: Reading, options: TileMapOptions): TileMap {
  const objects = drawing.drawLayers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
  const { floors, reasons } = findCollision(drawing, options, warnings, chosenNames);
  if (reasons.length === 0 && !options.solid) warnings.add(NOTHING_SOLID);
  const solidTiles = countSolid(floors);
  return {
    ...drawing,
    objects,
    spawn: findSpawn(drawing, objects, floors[0]),
    layers: floors.map((floor) => finishFloor(drawing, floor)),
    transitions: findTransitions(drawing, objects, floors),
    gaps: drawing.stagger ? "solid" : (options.empty ?? "open"),
    solidTiles,
    reasons,
    maps: [],
    files: [...paths],
    warnings: [...warnings],
  };
}
