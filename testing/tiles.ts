import { advanceGrid, createGrid, type Grid, type GridEvent, TileFlag, type Walker } from "surefoot/grid";
import type { GridSettings } from "../src/grid/settings.ts";

const LEGEND: Record<string, number> = {
  "#": TileFlag.solid,
  "~": TileFlag.ice,
  _: TileFlag.ledgeDown,
  "^": TileFlag.conveyorUp,
  v: TileFlag.conveyorDown,
  "<": TileFlag.conveyorLeft,
  ">": TileFlag.conveyorRight,
};

/** A grid from rows of text: # is solid, ~ is ice, _ is a ledge hopped downwards, and arrows are conveyors. */
export function drawGrid(rows: string[], options?: Partial<GridSettings>): Grid {
  return createGrid({ width: rows[0].length, height: rows.length, flags: (x, y) => LEGEND[rows[y][x]] ?? 0 }, options);
}

/** Advances in frames, and returns every event. */
export function runGrid(grid: Grid, seconds: number, frame = 0.05): GridEvent[] {
  return Array.from({ length: Math.round(seconds / frame) }, () => {
    advanceGrid(grid, frame);
    return grid.events;
  }).flat();
}

export function tileOf({ state }: Walker): [number, number] {
  return [state.tile.x, state.tile.y];
}

export function resultsOf(events: GridEvent[]): string[] {
  return events.flatMap((event) => (event.type === "finished" ? event.result : []));
}

/** Each step of one walker, as "walk 3,4". */
export function stepsOf(events: GridEvent[], walker: Walker): string[] {
  return events.flatMap((event) =>
    event.type === "step" && event.walker === walker ? `${event.motion} ${event.tile.x},${event.tile.y}` : [],
  );
}
