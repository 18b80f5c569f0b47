// The part of a map that is worth walking. Between the chunks of an infinite map there may be next to endless space.
import { HEADINGS } from "../../../grid/directions.ts";
import type { Rectangle, Tile } from "../../../grid/maps/map.ts";
import { type Area, type Bounds, contains, PAGE_SIDE, pageKey } from "../../../grid/maps/terrain.ts";
import type { TileMap } from "../../../tilemap/types.ts";

export interface Chart {
  area: Area;
  /** The pages that hold anything, and those round them, by `pageKey`. Null if the whole map is walked. */
  pages: Map<number, Bounds> | null;
  /** An open tile in each page that borders the space beyond. That space is taken to join them all. */
  rim: Tile[];
}

/** Tiles up to which a map is walked all over. */
const SMALL_MAP = 1 << 20;

function addPages(pages: Map<number, Bounds>, area: Area, { x, y, width, height }: Rectangle): void {
  const snap = (at: number, first: number): number => Math.max(at - ((at - first) % PAGE_SIDE), first);
  for (let top = snap(y, area.top); top < Math.min(y + height, area.bottom); top += PAGE_SIDE) {
    for (let left = snap(x, area.left); left < Math.min(x + width, area.right); left += PAGE_SIDE) {
      const [right, bottom] = [Math.min(left + PAGE_SIDE, area.right), Math.min(top + PAGE_SIDE, area.bottom)];
      pages.set(pageKey(area, left, top), { left, top, right, bottom });
    }
  }
}

/** `marked` are tiles that must be in it. */
export function createChart(map: TileMap, area: Area, marked: readonly Tile[]): Chart {
  if (map.width * map.height <= SMALL_MAP) return { area, pages: null, rim: [] };
  const pages = new Map<number, Bounds>();
  for (const layer of [...map.layers, ...map.drawLayers.filter((it) => it.kind === "tiles")]) {
    for (const chunk of layer.chunks) addPages(pages, area, chunk);
  }
  for (const { x, y } of marked) addPages(pages, area, { x, y, width: 1, height: 1 });
  for (const { left, top } of [...pages.values()]) {
    addPages(pages, area, { x: left - PAGE_SIDE, y: top - PAGE_SIDE, width: 3 * PAGE_SIDE, height: 3 * PAGE_SIDE });
  }
  const chart: Chart = { area, pages, rim: [] };
  for (const { left, top } of map.gaps === "solid" ? [] : pages.values()) {
    const isOnRim = HEADINGS.some(({ x, y }) => isBeyond(chart, left + x * PAGE_SIDE, top + y * PAGE_SIDE));
    if (isOnRim) chart.rim.push({ x: left, y: top });
  }
  return chart;
}

/** Whether a tile is on the map, but off the chart. */
export function isBeyond({ area, pages }: Chart, x: number, y: number): boolean {
  return pages !== null && contains(area, x, y) && !pages.has(pageKey(area, x, y));
}

export function listParts({ area, pages }: Chart): Bounds[] {
  return pages ? [...pages.values()] : [area];
}
