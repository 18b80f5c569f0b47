// A throw-away copy of one map with open ground all round it, for a search that may leave the map.
import type { Tile } from "../maps/map.ts";
import {
  type Area,
  cellAt,
  columnOf,
  contains,
  createTerrain,
  type Floor,
  floorOf,
  getGround,
  rowOf,
  type Terrain,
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
  };
  wider.floors = area.floors.map((original) => copyFloor(grid.terrain, original, wider));
  const terrain = createTerrain();
  const copyOf = (original: Floor): Floor => wider.floors[area.floors.indexOf(original)];
  function copyCells<Value>(entries: Iterable<[number, Value]>, put: (cell: number, value: Value) => unknown): void {
    for (const [cell, value] of entries) {
      const owner = copyOf(floorOf(grid.terrain, cell));
      if (owner) put(cellAt(terrain, owner, columnOf(grid.terrain, cell), rowOf(grid.terrain, cell)), value);
    }
  }
  copyCells(grid.terrain.transitions, (cell, to) => terrain.transitions.set(cell, copyOf(to)));
  copyCells(grid.terrain.warps, (cell, warp) => terrain.warps.set(cell, warp));
  copyCells(
    grid.walkers.map(({ cell }) => [cell, grid.terrain.standing[cell]]),
    (cell, id) => terrain.standing.fill(id, cell, cell + 1),
  );
  return { grid: { ...grid, terrain, search: createSearch() }, floor: copyOf(floor) };
}

function copyFloor(terrain: Terrain, floor: Floor, area: Area): Floor {
  return {
    ...floor,
    area,
    pages: new Map(),
    read({ left, top, right, bottom }, write): void {
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const ground = contains(floor.area, x, y) ? getGround(terrain, cellAt(terrain, floor, x, y)) : undefined;
          write(x, y, ground?.flags ?? 0, ground?.cost ?? 1, ground?.sideCosts ?? undefined);
        }
      }
    },
  };
}
