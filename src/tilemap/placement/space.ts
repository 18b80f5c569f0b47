// The screen, the grid, and transforms between them. On screen, (0, 0) is the top corner of tile (0, 0).
import { cos, sin } from "../../base/trig.ts";
import type { Point, Rectangle } from "../../grid/maps/map.ts";
import type { TileMap } from "../types.ts";

/** An affine transform, in the order in which a canvas's `transform` takes it. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** The shape of a map's cells on screen. */
export type CellSize = Pick<TileMap, "orientation" | "tileWidth" | "tileHeight">;

const RADIANS_PER_DEGREE = Math.PI / 180;
/** Positions are rounded to this many steps a cell, so that a corner turned onto a grid line is exactly on it. */
const STEPS_PER_CELL = 1 << 30;

export function transform([a, b, c, d, e, f]: Matrix, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** Does each in turn. */
export function chain(...steps: Matrix[]): Matrix {
  return steps.reduce(([a, b, c, d, e, f], next) => {
    const [p, q, r, s] = next;
    const { x, y } = transform(next, { x: e, y: f });
    return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, x, y];
  });
}

export function move(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

export function scale(x: number, y: number): Matrix {
  return [x, 0, 0, y, 0, 0];
}

/** Clockwise on screen. */
export function turn(degrees: number): Matrix {
  const angle = (degrees % 360) * RADIANS_PER_DEGREE;
  return [cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0];
}

export function cellsToScreen({ orientation, tileWidth, tileHeight }: CellSize): Matrix {
  if (orientation === "orthogonal") return scale(tileWidth, tileHeight);
  return [tileWidth / 2, tileHeight / 2, -tileWidth / 2, tileHeight / 2, 0, 0];
}

/** Isometric objects are measured along the grid's axes, `tileHeight` to a cell. */
export function objectsToScreen(map: CellSize): Matrix {
  return map.orientation === "orthogonal"
    ? move(0, 0)
    : [map.tileWidth / map.tileHeight / 2, 0.5, -map.tileWidth / map.tileHeight / 2, 0.5, 0, 0];
}

/** The inverse of `objectsToScreen`. */
export function alongAxes({ orientation, tileWidth, tileHeight }: CellSize, { x, y }: Point): Point {
  const across = (x * tileHeight) / tileWidth;
  return orientation === "isometric" ? { x: y + across, y: y - across } : { x, y };
}

/** Where a pixel of the screen is on the grid, in cells and parts of one. */
export function toCellUnits(map: CellSize, pixel: Point): Point {
  const { x, y } = alongAxes(map, pixel);
  const round = (cells: number): number => Math.round(cells * STEPS_PER_CELL) / STEPS_PER_CELL + 0;
  return {
    x: round(x / (map.orientation === "isometric" ? map.tileHeight : map.tileWidth)),
    y: round(y / map.tileHeight),
  };
}

/** The first cell whose centre is at or after a position. */
export function firstCentre(position: number): number {
  return Math.ceil(position - 0.5) + 0; // Adding 0 turns -0 into 0.
}

export function listCorners({ x, y, width, height }: Rectangle): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

export function findBounds(points: Point[]): Rectangle {
  const extreme = (pick: (a: number, b: number) => number, axis: "x" | "y"): number =>
    points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  const [x, y] = [extreme(Math.min, "x"), extreme(Math.min, "y")];
  return { x, y, width: extreme(Math.max, "x") - x, height: extreme(Math.max, "y") - y };
}

/** Moves each corner towards their middle, by at most `step` along each axis. */
export function shrink(corners: Point[], step: number): Point[] {
  const x = corners.reduce((sum, corner) => sum + corner.x, 0) / corners.length;
  const y = corners.reduce((sum, corner) => sum + corner.y, 0) / corners.length;
  const pull = (from: number, to: number): number => from + Math.max(-step, Math.min(step, to - from));
  return corners.map((corner) => ({ x: pull(corner.x, x), y: pull(corner.y, y) }));
}

export function isWithin(area: Rectangle, x: number, y: number): boolean {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}
