// A throw-away copy of one map with open ground all round it, for a search that may leave the map.
import type { Tile } from "../maps/map.ts";
import {
  type Area,
  type Bounds,
  CELL_SHIFT,
  cellAt,
  contains,
  createTerrain,
  type Floor,
  PAGE_SHIFT,
  type WriteTile,
} from "../maps/terrain.ts";
import type { Grid } from "../types.ts";
import { createSearch } from "./search.ts";

/** The copy has room to go round the map and to stand on each of `ends`. Returns it with its copy of `floor`. */
export function surround(grid: Grid, floor: Floor, ends: readonly Tile[]): { grid: Grid; floor: Floor } {
  const { area } = floor;
  const [columns, rows] = [ends.map(({ x }) => x), ends.map(({ y }) => y)];
  const wider: Area = {
    ...area,
    left: Math.min(area.left, ...columns) - grid.widest,
    top: Math.min(area.top, ...rows) - grid.widest,
    right: Math.max(area.right, ...columns) + grid.widest,
    bottom: Math.max(area.bottom, ...rows) + grid.widest,
    stream: null,
  };
  const terrain = createTerrain();
  const copyOf = (original: Floor): Floor => wider.floors[area.floors.indexOf(original)];

  function copyPage(original: Floor, { left, top, right, bottom }: Bounds, write: WriteTile): void {
    // A page is read just before it is listed.
    const first = terrain.pageFloor.length << CELL_SHIFT;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (!contains(area, x, y)) {
          write(x, y, 0, 1);
          continue;
        }
        const [from, to] = [cellAt(grid.terrain, original, x, y), first + ((y - top) << PAGE_SHIFT) + x - left];
        const { flags, costs, sideCosts, standing, transitions, warps } = grid.terrain;
        const [next, warp] = [transitions.get(from), warps.get(from)];
        write(x, y, flags[from], costs[from], sideCosts.get(from));
        terrain.standing[to] = standing[from];
        if (next) terrain.transitions.set(to, copyOf(next));
        if (warp) terrain.warps.set(to, warp);
      }
    }
  }
  wider.floors = area.floors.map((original) => ({
    ...original,
    area: wider,
    pages: new Map(),
    read: (part, write) => copyPage(original, part, write),
  }));
  return { grid: { ...grid, terrain, search: createSearch() }, floor: copyOf(floor) };
}
