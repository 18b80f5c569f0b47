// Marks as the grid has them: its warps, and the cells from which each mark counts as reached.
import { HEADINGS } from "../../../grid/directions.ts";
import type { Tile } from "../../../grid/maps/map.ts";
import { placeOfCell } from "../../../grid/maps/places.ts";
import { cellAt, fits, flagsAt } from "../../../grid/maps/terrain.ts";
import type { TileGraph } from "../graph/graph.ts";
import { getInt } from "../graph/ints.ts";
import { PASSES, type Reach, STANDS, WARPS } from "../graph/reach.ts";
import type { Mark } from "./marks.ts";

export interface Goal extends Mark {
  /** Where it is, or -1 if that is off the map. */
  cell: number;
  /** The cells on which a walker covers it, on any layer. */
  on: number[];
  /** Those from which a walker faces a solid part of it. */
  beside: number[];
  /** Whether it is one of the grid's warps, which only a walker's top-left tile takes. */
  isWired: boolean;
}

type Scene = Pick<TileGraph, "grid" | "walker" | "chart">;

/** Whether a tile is solid on every layer. */
export function isWall({ grid, walker, chart }: Scene, { x, y }: Tile): boolean {
  return chart.area.floors.every((floor) => flagsAt(grid.terrain, floor, x, y) & walker.solidMask);
}

/** The cells that a walker's top-left tile is on while it covers one of the tiles. */
function listStances({ grid, walker, chart: { area } }: Scene, tiles: readonly Tile[]): number[] {
  const { width, height } = walker.settings.footprint;
  const cells = new Set<number>();
  for (const tile of tiles) {
    for (let y = tile.y - height + 1; y <= tile.y; y++) {
      for (let x = tile.x - width + 1; x <= tile.x; x++) {
        if (fits(area, walker, x, y)) for (const floor of area.floors) cells.add(cellAt(grid.terrain, floor, x, y));
      }
    }
  }
  return [...cells];
}

/** Makes the warps that lead within the map the grid's own. One in a wall is left as a way out. */
export function wireWarps(scene: Scene, marks: readonly Mark[]): void {
  const { terrain } = scene.grid;
  const [floor] = scene.chart.area.floors;
  for (const { tiles, target } of marks) {
    if (!target) continue;
    for (const { x, y } of tiles.filter((tile) => !isWall(scene, tile))) {
      terrain.warps.set(cellAt(terrain, floor, x, y), { ...target, floor, facing: undefined });
    }
  }
}

/** The marks, and any other warp that the game has set. */
export function listGoals(scene: Scene, marks: readonly Mark[]): Goal[] {
  const { terrain } = scene.grid;
  const [floor] = scene.chart.area.floors;
  const goals = marks.map((mark): Goal => {
    const { role, tiles } = mark;
    const walls = tiles.filter((tile) => isWall(scene, tile));
    const sides = walls.flatMap(({ x, y }) => HEADINGS.slice(0, 4).map((way) => ({ x: x + way.x, y: y + way.y })));
    const on = listStances(scene, tiles);
    return {
      ...mark,
      cell: tiles.length > 0 ? cellAt(terrain, floor, tiles[0].x, tiles[0].y) : -1,
      on,
      beside: listStances(scene, sides),
      isWired: role === "warp" && on.some((cell) => terrain.warps.has(cell)),
    };
  });
  const named = new Set(goals.flatMap(({ isWired, on }) => (isWired ? on : [])));
  for (const cell of terrain.warps.keys()) {
    if (named.has(cell)) continue;
    const tile = placeOfCell(terrain, cell);
    goals.push({ role: "warp", name: "", tile, tiles: [tile], cell, on: [cell], beside: [], isWired: true });
  }
  return goals;
}

export function isReached({ visits }: Reach, { on, beside, isWired }: Goal): boolean {
  if (isWired) return on.some((cell) => getInt(visits, cell) & WARPS);
  return on.some((cell) => getInt(visits, cell) & PASSES) || beside.some((cell) => getInt(visits, cell) & STANDS);
}
