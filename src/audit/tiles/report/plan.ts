// What the report draws, as data: a sheet for each layer, and a close-up of each finding.
import type { Vec3 } from "../../../base/vector.ts";
import type { Rectangle, Tile } from "../../../grid/maps/map.ts";
import { placeOfCell } from "../../../grid/maps/places.ts";
import { FLAG_MASK } from "../../../grid/maps/read.ts";
import { cellAt, contains, type Floor, PAGE_SIDE, pageKey } from "../../../grid/maps/terrain.ts";
import type { Finding } from "../../findings/finding.ts";
import { boxRound, toPlaced } from "../../points.ts";
import { listFloors } from "../findings/finish.ts";
import type { TileGraph } from "../graph/graph.ts";
import { getInt } from "../graph/ints.ts";
import type { Survey } from "../survey.ts";

/** What a square shows. */
export const GROUNDS = ["nothing", "wall", "missed", "reached", "trapped"] as const;
/** A square's flags are its `TileFlag`s, with this for a warp. */
export const WARP_FLAG = 1 << 16;

/** A rectangle of tiles, as squares of `stride` tiles each way, row by row. */
export interface Raster extends Rectangle {
  stride: number;
  columns: number;
  /** Indices into `GROUNDS`. */
  grounds: Uint8Array;
  flags: Int32Array;
}

export interface TilePlan {
  /** By the z of a position. */
  sheets: { name: string; raster: Raster }[];
  /** By the id of the finding. */
  closeUps: Record<string, { raster: Raster; way: Tile[] }>;
}

/** Squares along a sheet's longer side, beyond which each stands for several tiles. */
const MAX_SQUARES = 200;
/** Tiles across a close-up. */
const MIN_CLOSE_UP = 13;
const MAX_CLOSE_UP = 41;
/** A sheet of more tiles along a side is cut to its spawns and findings. */
const MAX_SHEET = 8192;

function rasterise({ grid: { terrain }, walker }: TileGraph, survey: Survey, floor: Floor, box: Rectangle): Raster {
  const stride = Math.ceil(Math.max(box.width, box.height) / MAX_SQUARES);
  const columns = Math.ceil(box.width / stride);
  const grounds = new Uint8Array(columns * Math.ceil(box.height / stride));
  const flags = new Int32Array(grounds.length);
  for (let at = 0; at < grounds.length; at++) {
    const [x, y] = [box.x + stride * (at % columns), box.y + stride * Math.floor(at / columns)];
    if (!contains(floor.area, x, y) || !floor.pages.has(pageKey(floor.area, x, y))) continue;
    const cell = cellAt(terrain, floor, x, y);
    const open = getInt(survey.trapped, cell) ? "trapped" : getInt(survey.visits, cell) ? "reached" : "missed";
    const isWall = terrain.flags[cell] & walker.solidMask;
    grounds[at] = GROUNDS.indexOf(isWall ? "wall" : open);
    if (!isWall) flags[at] = (terrain.flags[cell] & FLAG_MASK) | (terrain.warps.has(cell) ? WARP_FLAG : 0);
  }
  return { ...box, stride, columns, grounds, flags };
}

function frameSheet({ area }: Floor, points: readonly Vec3[]): Rectangle {
  const whole = { x: area.left, y: area.top, width: area.right - area.left, height: area.bottom - area.top };
  if (Math.max(whole.width, whole.height) <= MAX_SHEET) return whole;
  const { min, max } = boxRound(toPlaced(points));
  const pad = 2 * PAGE_SIDE;
  return { x: min.x - pad, y: min.y - pad, width: max.x - min.x + 2 * pad, height: max.y - min.y + 2 * pad };
}

/** A square round the finding, with as much of its way and its extent as there is room for. */
function frameCloseUp({ position, extent }: Finding, way: readonly Tile[]): Rectangle {
  const half = (MAX_CLOSE_UP - 1) / 2;
  const isNear = ({ x, y }: Tile): boolean => Math.max(Math.abs(x - position.x), Math.abs(y - position.y)) < half;
  const shown = [position, ...extent, ...way].filter(isNear).map(({ x, y }) => ({ x, y, z: 0 }));
  const { min, max } = boxRound(toPlaced(shown));
  const side = Math.max(MIN_CLOSE_UP, max.x - min.x + 3, max.y - min.y + 3);
  const [x, y] = [min.x + max.x, min.y + max.y].map((sum) => Math.round((sum + 1 - side) / 2));
  return { x, y, width: side, height: side };
}

/** The findings are in the order of the survey's drafts. */
export function drawTilePlan(
  graph: TileGraph,
  survey: Survey,
  findings: readonly Finding[],
  spawns: readonly { position: Vec3 }[],
): TilePlan {
  const { grid } = graph;
  const floors = listFloors(grid);
  const points = [...spawns, ...findings].map(({ position }) => position);
  const sheets = floors.map((floor) => ({
    name: grid.areas.size > 1 ? `${floor.area.name}: ${floor.name}` : floor.name,
    raster: rasterise(graph, survey, floor, frameSheet(floor, points)),
  }));
  const closeUps = findings.map((finding, i) => {
    const way = (survey.drafts[i].way ?? []).map((cell) => placeOfCell(grid.terrain, cell));
    return [
      finding.id,
      { raster: rasterise(graph, survey, floors[finding.position.z], frameCloseUp(finding, way)), way },
    ];
  });
  return { sheets, closeUps: Object.fromEntries(closeUps) };
}
