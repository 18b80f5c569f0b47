import { show } from "../../base/check.ts";
import { between, checkFunction, checkText, isObject, listOf, oneOf, refuse, shape, whole } from "../../base/kinds.ts";
import { checkNames, type OptionTable, readOptions } from "../../base/options.ts";
import { byDirection, coordinate, MAX_TILE } from "../checks.ts";
import type { GridSettings } from "../settings.ts";
import { type FunctionMap, type GridChunk, type GridMap, type MapShape, type Rectangle, TileFlag } from "./map.ts";
import { startStreaming } from "./streaming/stream.ts";
import {
  type Area,
  type Bounds,
  type Floor,
  GROUP_SHIFT,
  PAGE_MASK,
  PAGE_SIDE,
  pageKey,
  type WriteTile,
} from "./terrain.ts";

export const FLAG_MASK = 0xffff;
export const MAX_GROUPS = 16;
export const MAX_COST = 1e9;
export const tileCost = between(1e-6, MAX_COST, "Make a tile solid to forbid it.");
export const sideCosts = byDirection(tileCost);

/** A function map is told from another by at most this many pages along each side, evenly spread. */
const SURVEYED_PAGES = 32;
const SIDE_FLAGS = 0xff;
const DEFAULT_TILE_SIZE = 16;
const side = whole(1, MAX_TILE, "It counts tiles.");
const pixels = between(1e-6, 1e6);

const MAP_SHAPE: OptionTable<MapShape> = {
  width: { aka: "columns|cols" },
  height: { aka: "rows" },
  x: { check: coordinate },
  y: { check: coordinate },
  orientation: { check: oneOf("orthogonal", "isometric"), aka: "isometric" },
  tileWidth: { check: pixels, aka: "tileSize" },
  tileHeight: { check: pixels },
};

const FUNCTION_MAP: OptionTable<FunctionMap> = {
  ...MAP_SHAPE,
  solid: {
    check: checkFunction,
    aka: "is(Solid|Blocked|Wall)|blocked|collides?|(is)?(Walkable|Passable)",
    hint: "It is a function (x, y) that is true for a wall.",
  },
  flags: { check: checkFunction },
  cost: { check: checkFunction, aka: "(get)?TileCost|weight" },
  sideCosts: { check: checkFunction },
  tileClass: { check: checkFunction },
};

const DATA_MAP: OptionTable<GridMap> = {
  ...MAP_SHAPE,
  layers: {},
  formerLayers: {},
  legend: {},
  stream: {},
  transitions: { check: listOf(shape({ x: coordinate, y: coordinate, from: checkText, to: checkText })) },
  groups: { check: listOf(checkText, 0, MAX_GROUPS), aka: "collisionGroups" },
  gaps: { check: oneOf("open", "solid"), aka: "empty|ignoreMissingTiles" },
};

const CHUNK_LISTS = { flags: {}, costs: {}, sideCosts: {}, groups: {}, classes: {} };

const checkLayers = listOf(shape({ name: checkText, chunks: listOf(checkChunk) }), 1);
const checkFunctionCosts = byDirection(between(1, MAX_COST));

/** Checks a map and prepares to read it. No tile is read yet. */
export function createArea(caller: string, name: string, map: GridMap | FunctionMap, settings: GridSettings): Area {
  const where = `${caller}: map`;
  if (map instanceof Promise) throw new TypeError(`${where} is a promise. Await it first.`);
  readOptions(where, map, "layers" in Object(map) ? DATA_MAP : FUNCTION_MAP);
  shape({ width: side, height: side })(where, map);
  const { x: left = 0, y: top = 0 } = map;
  coordinate(`${where}.x + width`, left + map.width);
  coordinate(`${where}.y + height`, top + map.height);
  const area: Area = {
    left,
    top,
    right: left + map.width,
    bottom: top + map.height,
    name,
    floors: [],
    groups: [],
    isometric: map.orientation === "isometric",
    tileWidth: settings.tileSize?.width ?? map.tileWidth ?? DEFAULT_TILE_SIZE,
    tileHeight: settings.tileSize?.height ?? map.tileHeight ?? DEFAULT_TILE_SIZE,
    leastCost: 1,
    leastMapCost: 1,
    digest: null,
    wallDigest: null,
    former: null,
    legend: "legend" in map ? map.legend : undefined,
    stream: null,
  };
  const classify = createClassifier(settings);
  if ("layers" in map && map.stream) {
    startStreaming(area, map.stream, {
      readChunks: (chunks) => readChunks(area, chunks, TileFlag.solid, classify, () => chunks).read,
      findLeastCost: (part) => findLeastMapCost(where, part),
    }).findLayer(map.layers[0].name);
  } else if ("layers" in map) {
    checkLayers(`${where}.layers`, map.layers);
    area.groups = [...(map.groups ?? [])];
    area.leastCost = findLeastMapCost(where, map);
    for (const layer of map.layers) {
      addFloor(area, layer.name, readChunks(area, layer.chunks, map.gaps === "solid" ? TileFlag.solid : 0, classify));
    }
    const { formerLayers, ...rest } = map;
    if (formerLayers) area.former = createArea(caller, name, { ...rest, layers: formerLayers }, settings);
  } else {
    addFloor(area, "ground", readFunctions(area, map, classify));
  }
  area.leastMapCost = area.leastCost;
  return area;
}

type Reader = Pick<Floor, "read" | "survey">;

function addFloor(area: Area, name: string, reader: Reader): void {
  if (area.floors.some((floor) => floor.name === name)) {
    throw new RangeError(`Map ${show(area.name)} has two layers called ${show(name)}. Rename one.`);
  }
  area.floors.push({ name, area, pages: new Map(), ...reader });
}

function checkChunk(name: string, value: unknown): void {
  shape({ x: coordinate, y: coordinate, width: whole(0, MAX_TILE), height: whole(0, MAX_TILE) })(name, value);
  const chunk = value as GridChunk;
  checkNames(name, chunk, CHUNK_LISTS);
  for (const key of Object.keys(CHUNK_LISTS) as (keyof typeof CHUNK_LISTS)[]) {
    const list: unknown = chunk[key];
    if (list === undefined && key !== "flags") continue;
    const length = Array.isArray(list) || isObject(list) ? list.length : undefined;
    if (length !== chunk.width * chunk.height)
      refuse(`${name}.${key}.length`, `${chunk.width} x ${chunk.height}`, length);
  }
}

function findLeastMapCost(where: string, { layers }: GridMap): number {
  const chunks = layers.flatMap((layer) => layer.chunks);
  return chunks.reduce((least, chunk) => Math.min(least, findLeastCost(where, chunk)), 1);
}

function findLeastCost(where: string, chunk: GridChunk): number {
  const { x, y, width, costs = [] } = chunk;
  const tileName = (i: number): string => `(${x + (i % width)}, ${y + Math.floor(i / width)})`;
  let least = 1;
  for (let i = 0; i < costs.length; i++) {
    if (costs[i] >= least && costs[i] <= MAX_COST) continue;
    tileCost(`${where}: the cost of ${tileName(i)}`, costs[i]);
    least = costs[i];
  }
  for (const [i, sides] of Array.from(chunk.sideCosts ?? []).entries()) {
    if (!sides) continue;
    sideCosts(`${where}: at ${tileName(i)}, sideCosts`, sides);
    least = Math.min(least, ...Object.values(sides));
  }
  return least;
}

/** Gives a tile's flags under the grid's collision mode. */
type Classifier = (flags: number, tileClass: number | undefined) => number;

function createClassifier({ collision, solidClasses }: GridSettings): Classifier {
  if (collision === "flags") return (flags) => flags & FLAG_MASK;
  const solid = new Set<number | undefined>(solidClasses);
  return (flags, tileClass) => (flags & FLAG_MASK & ~SIDE_FLAGS) | (solid.has(tileClass) ? TileFlag.solid : 0);
}

function readFunctions(area: Area, map: FunctionMap, classify: Classifier): Reader {
  function read({ left, top, right, bottom }: Bounds, write: WriteTile): void {
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const flags = (map.flags?.(x, y) ?? 0) | (map.solid?.(x, y) ? TileFlag.solid : 0);
        const cost = flags & TileFlag.solid ? 1 : (map.cost?.(x, y) ?? 1);
        const sides = map.sideCosts?.(x, y);
        if (!(cost >= 1 && cost <= MAX_COST)) between(1, MAX_COST)(`The map's cost(${x}, ${y})`, cost);
        if (sides) checkFunctionCosts(`The map's sideCosts(${x}, ${y})`, sides);
        write(x, y, classify(flags, map.tileClass?.(x, y)), cost, sides);
      }
    }
  }
  function survey(write: WriteTile): void {
    const stride = (tiles: number): number => Math.max(PAGE_SIDE, Math.ceil(tiles / SURVEYED_PAGES));
    for (let y = area.top; y < area.bottom; y += stride(map.height)) {
      for (let x = area.left; x < area.right; x += stride(map.width)) {
        read(clip({ x, y, width: PAGE_SIDE, height: PAGE_SIDE }, area), write);
      }
    }
  }
  return { read, survey };
}

function readChunks(
  area: Area,
  chunks: readonly GridChunk[],
  gap: number,
  classify: Classifier,
  near = indexChunks(area, chunks),
): Reader {
  function readChunk(chunk: GridChunk, part: Bounds, write: WriteTile): void {
    const { left, top, right, bottom } = clip(chunk, part);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const at = (y - chunk.y) * chunk.width + x - chunk.x;
        const flags = classify(chunk.flags[at], chunk.classes?.[at]) | ((chunk.groups?.[at] ?? 0) << GROUP_SHIFT);
        write(x, y, flags, chunk.costs?.[at] ?? 1, chunk.sideCosts?.[at]);
      }
    }
  }
  return {
    read(part, write) {
      for (let y = part.top; y < part.bottom; y++) {
        for (let x = part.left; x < part.right; x++) write(x, y, gap, 1);
      }
      for (const chunk of near(part)) readChunk(chunk, part, write);
    },
    survey(write) {
      for (const chunk of chunks) readChunk(chunk, area, write);
    },
  };
}

/** Returns what finds the chunks that may touch a page, in their order. */
function indexChunks(area: Area, chunks: readonly GridChunk[]): (page: Bounds) => readonly GridChunk[] {
  if (chunks.length <= 1) return () => chunks;
  const byPage = new Map<number, GridChunk[]>();
  for (const chunk of chunks) {
    const { left, top, right, bottom } = clip(chunk, area);
    for (let y = top - ((top - area.top) & PAGE_MASK); y < bottom; y += PAGE_SIDE) {
      for (let x = left - ((left - area.left) & PAGE_MASK); x < right; x += PAGE_SIDE) {
        const key = pageKey(area, x, y);
        if (!byPage.get(key)?.push(chunk)) byPage.set(key, [chunk]);
      }
    }
  }
  return (page) => byPage.get(pageKey(area, page.left, page.top)) ?? [];
}

function clip({ x, y, width, height }: Rectangle, bounds: Bounds): Bounds {
  return {
    left: Math.max(x, bounds.left),
    top: Math.max(y, bounds.top),
    right: Math.min(x + width, bounds.right),
    bottom: Math.min(y + height, bounds.bottom),
  };
}
