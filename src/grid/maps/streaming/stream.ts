// Reads a grid's pages from a world whose maps come and go.
import { createHash, hashNumbers, hashToText } from "../../../base/hash.ts";
import { CONVEYOR } from "../../directions.ts";
import type { Grid, Walker } from "../../types.ts";
import { type GridChunk, type GridMap, type MapStream, type Rectangle, TileFlag } from "../map.ts";
import {
  type Area,
  addPage,
  type Bounds,
  blankKey,
  cellAt,
  contains,
  type Floor,
  fillPage,
  getGround,
  PAGE_CELLS,
  PAGE_MASK,
  PAGE_SHIFT,
  PAGE_SIDE,
  pageKey,
  setGround,
  type Terrain,
} from "../terrain.ts";
import { createParts, needParts, type Parts } from "./parts.ts";

/** What an area has if it is a streamed world. */
export interface Streaming {
  parts: Parts;
  /** Seconds of the grid's time until the next look at which maps are wanted. */
  untilSweep: number;
  /** Whether a map in a walker's view was missing at the last look. */
  isBehind: boolean;
  /** With `mayBeBlank` it reads no tile, and gives a page that can hold walkers, warps and changes until one is read. */
  readPage(terrain: Terrain, floor: Floor, left: number, top: number, mayBeBlank: boolean): number;
  /** Which layers the world has is not known until all its maps are read, so each is made when it is first named. */
  findLayer(name: string): Floor;
}

/** How a grid reads any map. */
interface MapReader {
  /** Makes what reads a layer from chunks, with solid gaps. */
  readChunks(chunks: GridChunk[]): Floor["read"];
  findLeastCost(map: GridMap): number;
}

/** Tiles round a walker that one turn may read, besides its footprint and a block's: enough for a hop or a sidestep. */
const REACH = 4;
/** A conveyor wakes an idle walker, whose turn then reads the real page. */
const BLANK = TileFlag.solid | CONVEYOR;

export function startStreaming(area: Area, stream: MapStream, { readChunks, findLeastCost }: MapReader): Streaming {
  const parts = createParts(stream, findLeastCost);
  function findLayer(name: string): Floor {
    const known = area.floors.find((floor) => floor.name === name);
    if (known) return known;
    const read: Floor["read"] = (page, write) => {
      const layers = needParts(parts, toRectangle(page)).flatMap((map) => map.layers);
      readChunks(layers.flatMap((layer) => (layer.name === name ? layer.chunks : [])))(page, write);
    };
    return area.floors[area.floors.push({ name, area, pages: new Map(), read, survey() {} }) - 1];
  }
  area.stream = { parts, untilSweep: 0, isBehind: false, readPage, findLayer };
  // Saves are matched by where the maps lie, as their walls are not all at hand.
  const layout = stream.parts.flatMap(({ x, y, width, height }) => [x, y, width, height]);
  area.digest = hashToText(hashNumbers(createHash(), layout));
  area.leastCost = stream.leastCost;
  return area.stream;
}

function toRectangle({ left, top, right, bottom }: Bounds): Rectangle {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function readPage(terrain: Terrain, floor: Floor, left: number, top: number, mayBeBlank: boolean): number {
  const { area, pages } = floor;
  const key = pageKey(area, left, top);
  const blank = pages.get(blankKey(key));
  if (mayBeBlank) return blank ?? addBlankPage(terrain, floor, left, top);
  const page = { x: left, y: top, width: PAGE_SIDE, height: PAGE_SIDE };
  const maps = needParts((area.stream as Streaming).parts, page);
  const first = blank ?? addBlankPage(terrain, floor, left, top);

  const cells = blank === undefined ? [] : Array.from({ length: PAGE_CELLS }, (_, at) => first + at);
  const edits = cells
    .filter((cell) => terrain.edits.has(cell))
    .map((cell) => [cell, getGround(terrain, cell)] as const);
  fillPage(terrain, floor, left, top, first);
  for (const [cell, ground] of edits) {
    terrain.edits.set(cell, getGround(terrain, cell));
    setGround(terrain, cell, ground);
  }
  addTransitions(terrain, floor, maps, { left, top, right: left + PAGE_SIDE, bottom: top + PAGE_SIDE }, first);
  pages.delete(blankKey(key));
  pages.set(key, first);
  return first;
}

function addBlankPage(terrain: Terrain, floor: Floor, left: number, top: number): number {
  const first = addPage(terrain, floor, left, top, blankKey(pageKey(floor.area, left, top)));
  terrain.flags.fill(BLANK, first, first + PAGE_CELLS);
  terrain.costs.fill(1, first, first + PAGE_CELLS);
  return first;
}

function addTransitions(terrain: Terrain, floor: Floor, maps: GridMap[], page: Bounds, first: number): void {
  const { findLayer } = floor.area.stream as Streaming;
  for (const { layers, transitions = [] } of maps) {
    for (const { name } of layers) findLayer(name);
    for (const { x, y, from, to } of transitions) {
      if (from !== floor.name || !contains(page, x, y)) continue;
      terrain.transitions.set(first + ((y - page.top) << PAGE_SHIFT) + x - page.left, findLayer(to));
    }
  }
}

/** Reads the pages that a walker's turn may, so that a turn which has to wait has not yet changed anything. */
export function readAround({ terrain, widest }: Grid, { floor: { area }, state: { tile } }: Walker): void {
  const reach = 2 * widest + REACH;
  const left = Math.max(tile.x - reach, area.left);
  const top = Math.max(tile.y - reach, area.top);
  const right = Math.min(tile.x + reach + 1, area.right);
  const bottom = Math.min(tile.y + reach + 1, area.bottom);
  for (const floor of area.floors) {
    for (let y = top - ((top - area.top) & PAGE_MASK); y < bottom; y += PAGE_SIDE) {
      for (let x = left - ((left - area.left) & PAGE_MASK); x < right; x += PAGE_SIDE) cellAt(terrain, floor, x, y);
    }
  }
}
