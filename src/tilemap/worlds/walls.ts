// Moves a map's collision into its world, where every tile of the map needs a chunk because the gaps are solid.
import { type GridChunk, type GridLayer, type Rectangle, type Tile, TileFlag } from "../../grid/maps/map.ts";
import { checkLimit, MAX_CELLS } from "../errors.ts";
import { listTilesAt } from "../lookup.ts";
import { isWithin } from "../placement/space.ts";
import { isOnMap } from "../placement/stagger.ts";
import type { TileMap } from "../types.ts";

interface Sheet extends GridChunk {
  flags: Uint16Array;
  costs?: Float64Array;
  sideCosts?: NonNullable<GridChunk["sideCosts"]>[number][];
}

/** `beneath` are the world's earlier maps, which show through wherever this one has nothing. */
export function moveWalls(map: TileMap, by: Tile, beneath: readonly Rectangle[]): GridLayer[] {
  checkLimit(map.width * map.height * map.layers.length, MAX_CELLS, "cells in one map of a world");
  return map.layers.map(({ name, chunks }, index) => {
    const sheet = flatten(map, chunks, index > 0 || map.gaps === "solid" ? TileFlag.solid : 0);
    const blank = map.gaps === "solid" ? TileFlag.solid : 0;
    function isOwn(x: number, y: number, at: number): boolean {
      if (!isOnMap(map, x, y)) return false;
      if (!beneath.some((other) => isWithin(other, x + by.x, y + by.y))) return true;
      return sheet.flags[at] !== blank || listTilesAt(map, { x, y }).length > 0;
    }
    const parts = map.stagger || beneath.length > 0 ? cutRuns(sheet, isOwn) : [sheet];
    return { name, chunks: parts.map((part) => ({ ...part, x: part.x + by.x, y: part.y + by.y })) };
  });
}

/** One chunk of exactly the map's size. */
function flatten(map: TileMap, chunks: readonly GridChunk[], gap: number): Sheet {
  const { x, y, width, height } = map;
  const sheet: Sheet = { x, y, width, height, flags: new Uint16Array(width * height).fill(gap) };
  for (const chunk of chunks) {
    if (chunk.costs) sheet.costs ??= new Float64Array(width * height).fill(1);
    if (chunk.sideCosts) sheet.sideCosts ??= Array.from({ length: width * height });
    for (let from = 0; from < chunk.flags.length; from++) {
      const column = chunk.x + (from % chunk.width);
      const row = chunk.y + Math.floor(from / chunk.width);
      if (!isWithin(map, column, row)) continue;
      const to = (row - y) * width + column - x;
      sheet.flags[to] = chunk.flags[from];
      if (sheet.costs && chunk.costs) sheet.costs[to] = chunk.costs[from];
      if (sheet.sideCosts && chunk.sideCosts) sheet.sideCosts[to] = chunk.sideCosts[from];
    }
  }
  return sheet;
}

/** A chunk for each unbroken run of tiles to keep in a row. */
function cutRuns(sheet: Sheet, isKept: (x: number, y: number, at: number) => boolean): Sheet[] {
  const { x, y, width, height, flags, costs, sideCosts } = sheet;
  const runs: Sheet[] = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0, first = 0; column <= width; column++) {
      if (column < width && isKept(x + column, y + row, row * width + column)) continue;
      const [from, to] = [row * width + first, row * width + column];
      if (to > from) {
        runs.push({
          x: x + first,
          y: y + row,
          width: to - from,
          height: 1,
          flags: flags.subarray(from, to),
          ...(costs && { costs: costs.subarray(from, to) }),
          ...(sideCosts && { sideCosts: sideCosts.slice(from, to) }),
        });
      }
      first = column + 1;
    }
  }
  return runs;
}
