import type { Tile } from "../../../grid/maps/map.ts";
import { columnOf, rowOf, type Terrain } from "../../../grid/maps/terrain.ts";
import type { Finding } from "../../findings/finding.ts";

/** A finding before it is named and ranked. */
export interface TileDraft
  extends Pick<Finding, "kind" | "severity" | "message" | "reason" | "cause" | "size" | "remedy"> {
  /** Where it is. What is off the map has a tile instead. */
  at: number | Tile;
  node?: string;
  extent?: Tile[];
  /** The cells of the way in, or the two ends of the crossing that cannot be made. */
  way?: number[];
}

/** Some tiles: how many they are, and the box round them. */
export interface Patch {
  count: number;
  min: Tile;
  max: Tile;
}

export function createPatch(): Patch {
  return { count: 0, min: { x: Infinity, y: Infinity }, max: { x: -Infinity, y: -Infinity } };
}

export function growPatch(patch: Patch, terrain: Terrain, cell: number): void {
  const { min, max } = patch;
  const [x, y] = [columnOf(terrain, cell), rowOf(terrain, cell)];
  patch.count++;
  min.x = Math.min(min.x, x);
  min.y = Math.min(min.y, y);
  max.x = Math.max(max.x, x);
  max.y = Math.max(max.y, y);
}

export function measurePatch({ count, min, max }: Patch): Pick<TileDraft, "size" | "extent"> {
  return { size: { of: "area", value: count, unit: "tiles" }, extent: [min, max] };
}

export function formatCell(terrain: Terrain, cell: number): string {
  return `(${columnOf(terrain, cell)}, ${rowOf(terrain, cell)})`;
}
