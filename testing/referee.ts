// An independent judge of where a body is in a level. It shares no code with src/ or with any engine.
import {
  advance,
  type Corners,
  faceNormal,
  findCrossing,
  length,
  planeDistance,
  segmentDistance,
  type Vector,
} from "./referee-geometry.ts";

export interface Soup {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

export interface Body {
  radius: number;
  height: number;
  /** Default +y. */
  up?: Vector;
}

export interface FoundSurface {
  y: number;
  /** The upward part of the unit normal, by the triangle's winding: 1 for a floor, -1 for a ceiling. */
  normalY: number;
}

/** A level's triangles, sorted into upright columns. */
export interface Referee {
  readonly soup: Soup;
  readonly min: Vector;
  readonly max: Vector;
  /** Six numbers a triangle: its least x, y and z, then its greatest. */
  readonly boxes: Float64Array;
  readonly columnWidth: number;
  readonly columns: Map<number, number[]>;
}

export const UP: Vector = { x: 0, y: 1, z: 0 };
const DIAGONAL: Vector = { x: 1, y: 1, z: 1 };
const MIN_COLUMN_WIDTH = 0.75;
const MAX_COLUMNS_ACROSS = 256;

export function createReferee(soup: Soup): Referee {
  const { boxes, min, max } = measure(soup);
  const columnWidth = Math.max(MIN_COLUMN_WIDTH, Math.max(max.x - min.x, max.z - min.z) / MAX_COLUMNS_ACROSS);
  const referee: Referee = { soup, min, max, boxes, columnWidth, columns: new Map() };
  for (let at = 0; at < boxes.length; at += 6) {
    const low = { x: boxes[at], y: 0, z: boxes[at + 2] };
    const high = { x: boxes[at + 3], y: 0, z: boxes[at + 5] };
    for (const key of listColumns(referee, low, high)) {
      const column = referee.columns.get(key);
      if (column) column.push(at / 6);
      else referee.columns.set(key, [at / 6]);
    }
  }
  return referee;
}

/** How far (m) a capsule with its soles at `feet` is inside the level's surface; 0 if it is clear. */
export function penetration(referee: Referee, feet: Vector, body: Body): number {
  return Math.max(0, -clearance(referee, feet, body, 0));
}

/** The gap (m) between a capsule and the level, up to `reach`; negative in an overlap. */
export function clearance(referee: Referee, feet: Vector, { radius, height, up = UP }: Body, reach: number): number {
  const lower = advance(feet, up, radius);
  const upper = advance(feet, up, height - radius);
  let nearest = radius + reach;
  for (const triangle of listAlong(referee, lower, upper, nearest)) {
    const corners = cornersOf(referee.soup, triangle);
    if (planeDistance(lower, upper, corners) >= nearest) continue;
    nearest = Math.min(nearest, segmentDistance(lower, upper, corners));
  }
  return nearest - radius;
}

/** Whether the straight line between two points passes through any triangle. */
export function crossesSurface(referee: Referee, from: Vector, to: Vector): boolean {
  return listAlong(referee, from, to, 0).some((triangle) => {
    const share = findCrossing(from, to, cornersOf(referee.soup, triangle));
    return share >= 0 && share <= 1;
  });
}

export function surfaceAbove(referee: Referee, point: Vector): FoundSurface | null {
  return findSurface(referee, point, 1);
}

export function surfaceBelow(referee: Referee, point: Vector): FoundSurface | null {
  return findSurface(referee, point, -1);
}

export function cornersOf({ positions, indices }: Soup, triangle: number): Corners {
  const corner = (at: number): Vector => ({ x: positions[at], y: positions[at + 1], z: positions[at + 2] });
  const first = 3 * triangle;
  return [corner(3 * indices[first]), corner(3 * indices[first + 1]), corner(3 * indices[first + 2])];
}

function findSurface(referee: Referee, point: Vector, direction: 1 | -1): FoundSurface | null {
  const { x, y, z } = point;
  let nearest = Infinity;
  let found: FoundSurface | null = null;
  for (const triangle of listNear(referee, { x, y: -Infinity, z }, { x, y: Infinity, z })) {
    const corners = cornersOf(referee.soup, triangle);
    const distance = findCrossing(point, { x, y: y + direction, z }, corners);
    if (!(distance >= 0 && distance < nearest)) continue;
    const normal = faceNormal(corners);
    nearest = distance;
    found = { y: y + direction * distance, normalY: normal.y / length(normal) };
  }
  return found;
}

/** The triangles whose boxes come within `margin` of the box round a line. */
function listAlong(referee: Referee, from: Vector, to: Vector, margin: number): number[] {
  const low = { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), z: Math.min(from.z, to.z) };
  const high = { x: Math.max(from.x, to.x), y: Math.max(from.y, to.y), z: Math.max(from.z, to.z) };
  return listNear(referee, advance(low, DIAGONAL, -margin), advance(high, DIAGONAL, margin));
}

/** The triangles whose boxes meet the box from `low` to `high`. */
function listNear(referee: Referee, low: Vector, high: Vector): number[] {
  const { boxes, columns } = referee;
  const near: number[] = [];
  for (const key of listColumns(referee, low, high)) {
    for (const triangle of columns.get(key) ?? []) {
      const at = 6 * triangle;
      if (boxes[at + 1] > high.y || boxes[at + 4] < low.y) continue;
      if (boxes[at] > high.x || boxes[at + 3] < low.x || boxes[at + 2] > high.z || boxes[at + 5] < low.z) continue;
      if (!near.includes(triangle)) near.push(triangle);
    }
  }
  return near;
}

function listColumns({ min, max, columnWidth }: Referee, low: Vector, high: Vector): number[] {
  const lastX = (Math.min(high.x, max.x) - min.x) / columnWidth;
  const lastZ = (Math.min(high.z, max.z) - min.z) / columnWidth;
  const firstX = Math.max(0, Math.floor((low.x - min.x) / columnWidth));
  const firstZ = Math.max(0, Math.floor((low.z - min.z) / columnWidth));
  const keys: number[] = [];
  for (let i = firstX; i <= lastX; i++) {
    for (let j = firstZ; j <= lastZ; j++) keys.push(i * (MAX_COLUMNS_ACROSS + 1) + j);
  }
  return keys;
}

function measure({ positions, indices }: Soup): Pick<Referee, "boxes" | "min" | "max"> {
  const boxes = new Float64Array(2 * indices.length);
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let first = 0; first < indices.length; first += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[first] + axis];
      const b = positions[3 * indices[first + 1] + axis];
      const c = positions[3 * indices[first + 2] + axis];
      boxes[2 * first + axis] = Math.min(a, b, c);
      boxes[2 * first + axis + 3] = Math.max(a, b, c);
      min[axis] = Math.min(min[axis], a, b, c);
      max[axis] = Math.max(max[axis], a, b, c);
    }
  }
  return { boxes, min: { x: min[0], y: min[1], z: min[2] }, max: { x: max[0], y: max[1], z: max[2] } };
}
