// What a world's file says of its maps, before any of them is read.
import type { Point } from "../../grid/maps/map.ts";
import type { Document, Reading } from "../reading.ts";
import type { MapLevel, TileMap, TileMapOptions } from "../types.ts";

/** Reads one map from its parsed file. */
export type ReadMap = (reading: Reading, document: Document, options: TileMapOptions) => Promise<TileMap>;

/** One map, placed in the editor's pixels. */
export interface PlannedMap extends Point {
  name: string;
  /** In pixels. 0 if the world does not say. */
  width: number;
  height: number;
  /** Its file, from the world's folder. Empty if it is inside the world's own. */
  path: string;
  /** Gives it in its own coordinates, with paths from the world's folder. */
  read(): Promise<TileMap>;
}

export interface WorldPlan {
  name: string;
  /** At least one. Later ones lie over earlier ones. */
  maps: PlannedMap[];
  /** The one that the `level` option names, or else the first. */
  start: PlannedMap;
  levels: MapLevel[];
  /** The world's own, if its editor has such. */
  properties: TileMap["properties"];
}
