// Reads the maps of a world into one map: all of them now or, of a large world, each as a grid asks for it.
import { quote } from "../../base/files/errors.ts";
import type { Rectangle } from "../../grid/maps/map.ts";
import { indexRectangles } from "../../grid/maps/streaming/rectangles.ts";
import { NOTHING_SOLID } from "../collision/collision.ts";
import { createRules, judgeTile } from "../collision/rules.ts";
import { checkLimit, MAX_CELLS, TileMapError, within } from "../errors.ts";
import { toKey } from "../names.ts";
import { findBounds, isWithin, listCorners } from "../placement/space.ts";
import { findMarkedStart } from "../places.ts";
import type { Reading } from "../reading.ts";
import type { TileMap, TileMapOptions, WorldMap } from "../types.ts";
import { joinMaps } from "./join.ts";
import { createFrame, type Frame, findExtent, findWorldTile, placeMap } from "./place.ts";
import type { PlannedMap, WorldPlan } from "./plan.ts";

/** A world with no more maps and tiles than this is read whole. */
const FEW_MAPS = 64;
const FEW_TILES = 1024 * 1024;
/** Tiles round the first map of a streamed world that are read with it: the width of a grid's default view. */
const IN_VIEW = 40;
/** Files that are asked for at once. */
const BATCH = 16;
/** Milliseconds before each further try at a download that failed during play. */
const RETRY_PAUSES = [250, 1000];

interface Job {
  plan: WorldPlan;
  frame: Frame;
  /** The map to start on, in its own coordinates. */
  first: TileMap;
  options: TileMapOptions;
}

/** `name` is what errors call the world. */
export async function readWorld(
  name: string,
  reading: Reading,
  plan: WorldPlan,
  options: TileMapOptions,
): Promise<TileMap> {
  const first = await plan.start.read();
  const job = { plan, frame: createFrame(plan.start, first), first, options };
  const world = await (shouldStream(job) ? openStream(name, job) : readWhole(job));
  const loaded = world.maps.flatMap(({ map }) => map ?? []);
  const warnings = loaded.flatMap((map) =>
    map.warnings.filter((text) => text !== NOTHING_SOLID).map((text) => `${quote(map.name)}: ${text}`),
  );
  if (loaded.every((map) => map.warnings.includes(NOTHING_SOLID))) warnings.push(NOTHING_SOLID);
  for (const unknown of (options.solid ?? []).map(String).filter((it) => !reading.chosenNames?.has(toKey(it)))) {
    const doubt = `${quote(unknown)} is to be solid, but no layer, property, class or IntGrid value has that name`;
    if (!world.stream) throw new TileMapError(`${doubt} in any of its maps.`);
    warnings.push(`${doubt} in the maps round the start.`);
  }
  const files = [...plan.maps.map(({ path }) => path), ...loaded.flatMap((map) => map.files)];
  return { ...world, files: [...new Set(files.filter(Boolean))], warnings: [...reading.warnings, ...warnings] };
}

function shouldStream({ plan: { maps, start }, frame, first, options }: Job): boolean {
  if (options.stream === false) return false;
  // Before a map is read, only the world's file can say which tiles it holds.
  const isForetold =
    frame.orientation === "orthogonal" &&
    maps.every(({ width, height }) => width > 0 && height > 0) &&
    encloses(foretellExtent(frame, start), findExtent(frame, start, first));
  if (options.stream && !isForetold) {
    throw new TileMapError(
      "it can stream only if its maps are orthogonal, and lie within the width and height that it gives for each. " +
        "Save the world again in its editor, or leave out the `stream` option.",
    );
  }
  const pixels = maps.reduce((sum, { width, height }) => sum + width * height, 0);
  const isLarge = maps.length > FEW_MAPS || pixels > FEW_TILES * frame.tileWidth * frame.tileHeight;
  // The world's file does not say how far an infinite map reaches above and to the left of its origin.
  return options.stream ?? (isForetold && isLarge && !first.isInfinite && maps.some(({ path }) => path !== ""));
}

function foretellExtent(frame: Frame, planned: PlannedMap): Rectangle {
  const [width, height] = [planned.width / frame.tileWidth, planned.height / frame.tileHeight].map(Math.ceil);
  return { ...findWorldTile(frame, planned), width, height };
}

function encloses(outer: Rectangle, { x, y, width, height }: Rectangle): boolean {
  return isWithin(outer, x, y) && isWithin(outer, x + width - 1, y + height - 1);
}

/** The world with no map's contents. */
function outline({ plan, frame, first }: Job, maps: WorldMap[]): TileMap {
  return {
    ...first,
    ...findBounds(maps.flatMap(listCorners)),
    name: plan.name,
    type: "",
    stagger: null,
    origin: frame.origin,
    properties: plan.properties,
    levels: plan.levels,
    maps,
    gaps: "solid",
    layers: [{ name: frame.ground, chunks: [] }],
    transitions: [],
    drawLayers: [],
    tilesets: [],
    objects: [],
    solidTiles: 0,
    reasons: [],
  };
}

/** Returns what puts the map with some index in its place. */
function createPlacer({ plan, frame }: Job, maps: WorldMap[]): (index: number, map: TileMap) => TileMap {
  const findOverlaps = indexRectangles(maps);
  return (index, map) => {
    const beneath = findOverlaps(maps[index]).flatMap((other) => (other < index ? maps[other] : []));
    return placeMap(frame, plan.maps[index], map, beneath);
  };
}

async function readWhole(job: Job): Promise<TileMap> {
  const { plan, frame, first, options } = job;
  const unplaced: TileMap[] = [];
  let cells = 0;
  for (let from = 0; from < plan.maps.length; from += BATCH) {
    const batch = plan.maps
      .slice(from, from + BATCH)
      .map((planned) => (planned === plan.start ? first : planned.read()));
    // Of several broken maps the first is named, whichever arrives first.
    await Promise.allSettled(batch);
    for (const reading of batch) {
      const map = await reading;
      cells += map.width * map.height * map.layers.length;
      checkLimit(cells, MAX_CELLS, "cells in a world that is read whole");
      unplaced.push(map);
    }
  }
  const maps = plan.maps.map(
    (planned, i): WorldMap => ({ name: planned.name, ...findExtent(frame, planned, unplaced[i]), map: null }),
  );
  const place = createPlacer(job, maps);
  const placed = unplaced.map((map, index) => (maps[index].map = place(index, map)));
  // The rectangles round staggered maps overlap even where their tiles do not.
  const isStacked = !first.stagger && maps.map(indexRectangles(maps)).some((overlaps) => overlaps.length > 1);
  const world = { ...outline(job, maps), ...joinMaps(placed, frame.ground, isStacked) };
  const marked = options.level === undefined ? findMarkedStart(world, world.objects) : undefined;
  const start = marked && placed.findLast((map) => isWithin(map, marked.x, marked.y));
  return { ...world, spawn: (start ?? placed[plan.maps.indexOf(plan.start)]).spawn };
}

async function openStream(name: string, job: Job): Promise<TileMap> {
  const { plan, frame, first } = job;
  const maps = plan.maps.map(
    (planned): WorldMap => ({ name: planned.name, ...foretellExtent(frame, planned), map: null }),
  );
  const place = createPlacer(job, maps);
  async function read(index: number): Promise<TileMap> {
    const map = place(index, await plan.maps[index].read());
    if (encloses(maps[index], map)) return map;
    throw new TileMapError(
      `${quote(map.name)} reaches beyond the width and height that the world gives for it. ` +
        "Save the world again in its editor, or pass { stream: false }.",
    );
  }
  const startIndex = plan.maps.indexOf(plan.start);
  const start = place(startIndex, first);
  maps[startIndex].map = start;
  const { x, y, width, height } = maps[startIndex];
  const around = indexRectangles(maps)({
    x: x - IN_VIEW,
    y: y - IN_VIEW,
    width: width + 2 * IN_VIEW,
    height: height + 2 * IN_VIEW,
  });
  await Promise.all(around.map(async (index) => (maps[index].map ??= await read(index))));
  const load = (index: number): Promise<TileMap> => within(name, () => retry(() => read(index)));
  const stream = { parts: maps, holders: new Map(), leastCost: foretellLeastCost(job), load };
  return { ...outline(job, maps), spawn: start.spawn, stream };
}

async function retry(read: () => Promise<TileMap>): Promise<TileMap> {
  for (const pause of RETRY_PAUSES) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof TileMapError && error.isTemporary)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return read();
}

/** Maps share their tilesets, so those of the first tell of cheap roads on maps that have not been read. */
function foretellLeastCost({ first, options }: Job): number {
  const rules = createRules(options);
  const marks = first.tilesets.flatMap(({ tiles }) =>
    Object.values(tiles).map((tile) => judgeTile(rules, tile ?? null)),
  );
  return marks.reduce((least, { cost, sideCosts }) => Math.min(least, cost || 1, ...Object.values(sideCosts ?? {})), 1);
}
