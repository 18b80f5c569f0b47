// Where objects stand, and which cells they cover.

import { cos, sin } from "../base/trig.ts";
import type { Point } from "../grid/maps/map.ts";
import type { Drawing } from "./reading.ts";
import type { MapObject } from "./types.ts";

export type CellSize = Pick<Drawing, "orientation" | "tileWidth" | "tileHeight">;

const RADIANS_PER_DEGREE = Math.PI / 180;
const ELLIPSE_CORNERS = 32;
/** A step along a line takes about as long as filling this many cells. */
const TRACE_COST = 16;

type Unplaced = Omit<MapObject, "topLeft" | "tile">;

export function placeObject(object: Unplaced, map: CellSize): MapObject {
  const { anchor, pivot, width, height } = object;
  // An anchor often lies on the line between two cells, so look up to half a cell into the object.
  const inward = standsUpright(object, map)
    ? { x: -map.tileHeight / 2, y: -map.tileHeight / 2 }
    : { x: (0.5 - pivot.x) * Math.min(width, cellWidth(map)), y: (0.5 - pivot.y) * Math.min(height, map.tileHeight) };
  const { x, y } = toCellUnits(object, inward, map);
  return {
    ...object,
    topLeft: { x: anchor.x - pivot.x * width, y: anchor.y - pivot.y * height },
    tile: { x: Math.floor(x), y: Math.floor(y) },
  };
}

/** On an isometric map a tile object is a picture on a point, with no area on the ground. */
function standsUpright({ shape }: Unplaced, { orientation }: CellSize): boolean {
  return shape === "tile" && orientation === "isometric";
}

function cellWidth({ orientation, tileWidth, tileHeight }: CellSize): number {
  return orientation === "isometric" ? tileHeight : tileWidth;
}

function toCellUnits({ anchor, rotationDegrees }: Unplaced, { x, y }: Point, map: CellSize): Point {
  const angle = (rotationDegrees % 360) * RADIANS_PER_DEGREE;
  return {
    x: (anchor.x + x * cos(angle) - y * sin(angle)) / cellWidth(map),
    y: (anchor.y + x * sin(angle) + y * cos(angle)) / map.tileHeight,
  };
}

function outline({ shape, points, pivot, width, height }: MapObject): Point[] {
  if (points.length > 0) return points;
  const at = (x: number, y: number): Point => ({ x: (x - pivot.x) * width, y: (y - pivot.y) * height });
  if (shape !== "ellipse" && shape !== "capsule") return [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
  // The part of each side that is rounded. A capsule is a circle's two halves, pulled apart along its length.
  const [roundX, roundY] = [width, height].map((side) => (shape === "capsule" && Math.min(width, height) / side) || 1);
  const along = (turn: number, round: number): number => (turn * round + (turn < 0 ? round : 2 - round)) / 2;
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + 0.5)) / ELLIPSE_CORNERS;
    return at(along(cos(angle), roundX), along(sin(angle), roundY));
  });
}

/** Told how much work is about to be done, so that it can refuse. */
type Spend = (steps: number) => void;
type Visit = (x: number, y: number) => void;

/** Visits the cells whose centres an object covers. A line, or a shape too thin for that, takes those that it crosses. */
export function coverCells(object: MapObject, map: Drawing, spend: Spend, visit: Visit): void {
  if (standsUpright(object, map)) {
    visit(object.tile.x, object.tile.y);
    return;
  }
  const corners = outline(object).map((point) => toCellUnits(object, point, map));
  if (object.shape === "polyline") trace(corners, spend, visit);
  else if (fill(corners, map, spend, visit) === 0) trace(shrink([...corners, corners[0]]), spend, visit);
}

function fill(corners: Point[], map: Drawing, spend: Spend, visit: Visit): number {
  const top = Math.max(map.y, firstCentre(corners.reduce((least, { y }) => Math.min(least, y), Infinity)));
  const bottom = Math.min(
    map.y + map.height,
    firstCentre(corners.reduce((most, { y }) => Math.max(most, y), -Infinity)),
  );
  spend(Math.max(0, bottom - top) * corners.length);
  let covered = 0;
  for (let y = top; y < bottom; y++) {
    const crossings = crossRow(corners, y + 0.5);
    for (let i = 0; i < crossings.length; i += 2) {
      const left = Math.max(map.x, firstCentre(crossings[i]));
      const right = Math.min(map.x + map.width, firstCentre(crossings[i + 1]));
      spend(Math.max(0, right - left));
      for (let x = left; x < right; x++, covered++) visit(x, y);
    }
  }
  return covered;
}

/** The first cell whose centre is at or after a position. */
export function firstCentre(position: number): number {
  return Math.ceil(position - 0.5) + 0; // Adding 0 turns -0 into 0.
}

function crossRow(corners: Point[], y: number): number[] {
  const crossings = corners.flatMap((a, i) => {
    const b = corners[(i + 1) % corners.length];
    return a.y > y === b.y > y ? [] : [a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)];
  });
  return crossings.sort((a, b) => a - b);
}

/** Pulls corners in a hair, so that an edge along a grid line does not claim the cell beyond. */
function shrink(corners: Point[]): Point[] {
  const hair = 1e-6;
  const x = corners.reduce((sum, corner) => sum + corner.x, 0) / corners.length;
  const y = corners.reduce((sum, corner) => sum + corner.y, 0) / corners.length;
  const pull = (from: number, to: number): number => from + Math.max(-hair, Math.min(hair, to - from));
  return corners.map((corner) => ({ x: pull(corner.x, x), y: pull(corner.y, y) }));
}

function trace(corners: Point[], spend: Spend, visit: Visit): void {
  const seen = new Set<string>();
  for (let i = 1; i < corners.length; i++) {
    const [a, b] = [corners[i - 1], corners[i]];
    const steps = Math.ceil(2 * (Math.abs(b.x - a.x) + Math.abs(b.y - a.y))) || 1;
    spend(steps * TRACE_COST);
    for (let step = 0; step <= steps; step++) {
      const x = Math.floor(a.x + ((b.x - a.x) * step) / steps);
      const y = Math.floor(a.y + ((b.y - a.y) * step) / steps);
      if (!seen.has(`${x},${y}`)) visit(x, y);
      seen.add(`${x},${y}`);
    }
  }
}
