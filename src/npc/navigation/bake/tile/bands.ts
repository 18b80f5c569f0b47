// navcat joins only 63 floors over one another, and counts only 8,191 voxels of height. So a tall tile is baked in
// bands, each with a margin of its neighbours, and they are joined where stairs and ramps cross from one to the next.
import { BORDER_REG } from "navcat";
import { NONE, type TilePolygon } from "../../mesh.ts";
import type { Room } from "../voxels/room.ts";
import type { Grid } from "../voxels/voxels.ts";

/** The standing room of one band. */
export interface Band {
  readonly room: Room;
  readonly grid: Grid;
  /** The heights of the floors that are its own, from the first up to the second. The others are its margin. */
  readonly range: readonly [low: number, high: number];
}

/** In body heights. Floors are at least one apart, so a band and its margins never hold too many. */
const BAND_HEIGHT = 42;
export const BAND_MARGIN = 6;
/** navcat's area for floors that belong to another band. It differs from every terrain's. */
export const FOREIGN_AREA = 0xffff;

/** Cuts the heights from `low` to `high` into bands. Cuts lie halfway up a voxel, where no floor's height does. */
export function listRanges(low: number, high: number, height: number, cellHeight: number): Band["range"][] {
  const cuts = [-Infinity];
  for (let y = low + BAND_HEIGHT * height; y < high - BAND_MARGIN * height; y += BAND_HEIGHT * height) {
    cuts.push((Math.floor(y / cellHeight) + 0.5) * cellHeight);
  }
  return cuts.map((cut, i) => [cut, cuts[i + 1] ?? Infinity]);
}

function findHeight({ room, grid }: Band, index: number): number {
  return grid.bottom + room.spans[index].y * grid.cellHeight;
}

export function isOwnFloor(band: Band, index: number): boolean {
  const y = findHeight(band, index);
  return y >= band.range[0] && y < band.range[1];
}

/** Copies a neighbour's regions into a band's margin, so that both draw the same outline where they meet. */
export function borrowRegions(band: Band, other: Band): void {
  const { room, grid } = band;
  const offset = room.maxRegions + 1;
  for (const [column, own] of room.cells.entries()) {
    const { index, count } = other.room.cells[column];
    for (let theirs = index; theirs < index + count; theirs++) {
      const { region } = other.room.spans[theirs];
      if (region === 0 || !isOwnFloor(other, theirs)) continue;
      for (let ours = own.index; ours < own.index + own.count; ours++) {
        if (Math.abs(findHeight(band, ours) - findHeight(other, theirs)) > 2 * grid.cellHeight) continue;
        room.spans[ours].region = region & BORDER_REG ? region : region + offset;
        room.areas[ours] = FOREIGN_AREA;
        if (!(region & BORDER_REG)) room.maxRegions = Math.max(room.maxRegions, region + offset);
      }
    }
  }
}

/** Makes neighbours of polygons whose open edges coincide, to within `slack` millimetres of height. */
export function joinBands(polygons: readonly TilePolygon[], slack: number): void {
  const open = new Map<string, { polygon: number; edge: number; y: number }[]>();
  for (const [polygon, { corners, neighbours }] of polygons.entries()) {
    for (const edge of neighbours.keys()) {
      if (neighbours[edge] !== NONE) continue;
      const [a, b] = [3 * edge, (3 * edge + 3) % corners.length];
      const [from, to] = [a, b].map((at) => `${corners[at]} ${corners[at + 2]}`);
      const y = (corners[a + 1] + corners[b + 1]) / 2;
      const match = open.get(`${to} ${from}`)?.find((it) => Math.abs(it.y - y) <= slack);
      if (match) {
        neighbours[edge] = match.polygon;
        polygons[match.polygon].neighbours[match.edge] = polygon;
      } else open.set(`${from} ${to}`, [...(open.get(`${from} ${to}`) ?? []), { polygon, edge, y }]);
    }
  }
}
