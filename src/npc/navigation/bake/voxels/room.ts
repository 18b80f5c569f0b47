// The floors of a tile, and their distances from its walls. The results are navcat's, in its own records, but each
// floor's neighbours are looked up once and kept in a table, which makes these passes several times faster.
import { type CompactHeightfield, NOT_CONNECTED, NULL_AREA, WALKABLE_AREA } from "navcat";
import { NONE } from "../../mesh.ts";
import { type Field, MAX, MIN, NEXT, NO_SPAN } from "./field.ts";
import { givesFooting, type Stride, type Top } from "./footing.ts";
import type { Grid } from "./voxels.ts";

type Cell = CompactHeightfield["cells"][number];

export interface Room extends CompactHeightfield {
  /** Four for each floor, in navcat's order of directions: the floor beside it, or NONE. */
  readonly neighbours: Int32Array;
}

/** navcat counts headroom in one byte, and gives six bits to each direction's connection. */
const MAX_HEADROOM = 0xff;
const CONNECTION_BITS = 6;
const UNCONNECTED = 0xff_ffff;
/** Its directions. */
const [LESS_X, MORE_Z, MORE_X, LESS_Z] = [0, 1, 2, 3];
/** Distances are in half voxels, which makes a diagonal about 3. */
const STRAIGHT = 2;
const DIAGONAL = 3;
const FAR = 0xffff;

type Floors = Pick<Room, "cells" | "spans">;

const NO_FLOORS: Cell = { index: 0, count: 0 };

function listRowOfFloors({ cells, spans: floors }: Floors, field: Field, z: number, stride: Stride): void {
  const { heads, spans, width } = field;
  const top: Top = { x: 0, z, y: 0 };
  for (; top.x < width; top.x++) {
    const index = floors.length;
    for (let span = heads[top.x + z * width]; span !== NO_SPAN; span = spans[span + NEXT]) {
      const next = spans[span + NEXT];
      top.y = spans[span + MAX];
      const h = next === NO_SPAN ? MAX_HEADROOM : Math.min(spans[next + MIN] - top.y, MAX_HEADROOM);
      if (h < stride.headroom || !givesFooting(field, span, top, stride)) continue;
      floors.push({ y: top.y, region: 0, con: UNCONNECTED, h });
    }
    cells.push(floors.length > index ? { index, count: floors.length - index } : NO_FLOORS);
  }
}

function join({ spans, neighbours }: Room, from: number, direction: number, to: number, layer: number): void {
  if (layer >= NOT_CONNECTED || neighbours[4 * from + direction] !== NONE) return;
  neighbours[4 * from + direction] = to;
  spans[from].con ^= (NOT_CONNECTED ^ layer) << (CONNECTION_BITS * direction);
}

/** Joins the floors of a column, both ways, to those of the next in a direction. */
function connect(room: Room, own: Cell, other: Cell, direction: number): void {
  const { spans, walkableHeightVoxels, walkableClimbVoxels } = room;
  for (let a = own.index; a < own.index + own.count; a++) {
    const { y, h } = spans[a];
    for (let b = other.index; b < other.index + other.count; b++) {
      const beside = spans[b];
      if (Math.abs(beside.y - y) > walkableClimbVoxels) continue;
      if (Math.min(y + h, beside.y + beside.h) - Math.max(y, beside.y) < walkableHeightVoxels) continue;
      join(room, a, direction, b, b - other.index);
      join(room, b, direction ^ 2, a, a - own.index);
    }
  }
}

function connectRow(room: Room, z: number): void {
  const { cells, width } = room;
  for (let column = z * width; column < (z + 1) * width; column++) {
    if (cells[column].count === 0) continue;
    if (column > z * width) connect(room, cells[column], cells[column - 1], LESS_X);
    if (z > 0) connect(room, cells[column], cells[column - width], LESS_Z);
  }
}

/** The tops of a field's spans on which a body can stand, joined where it can step across. */
export function buildRoom(
  field: Field,
  { cells: across, cellSize, cellHeight, bottom, top }: Grid,
  stride: Stride,
): Room {
  const { width, height } = field;
  const floors: Floors = { cells: [], spans: [] };
  for (let z = 0; z < height; z++) listRowOfFloors(floors, field, z, stride);
  const { cells, spans } = floors;
  const room: Room = {
    width,
    height,
    bounds: [0, bottom, 0, across * cellSize, top, across * cellSize],
    cellSize,
    cellHeight,
    walkableHeightVoxels: stride.headroom,
    walkableClimbVoxels: stride.climb,
    spanCount: spans.length,
    borderSize: 0,
    maxDistance: 0,
    maxRegions: 0,
    cells,
    spans,
    areas: Array(spans.length).fill(WALKABLE_AREA),
    distances: [],
    neighbours: new Int32Array(4 * spans.length).fill(NONE),
  };
  for (let z = 0; z < height; z++) connectRow(room, z);
  return room;
}

/** Shortens each floor's distance by way of the neighbours that come before it, going forwards or backwards. */
function spread(distances: Uint16Array, neighbours: Int32Array, isForwards: boolean): void {
  const across = isForwards ? LESS_X : MORE_X;
  const along = isForwards ? LESS_Z : MORE_Z;
  for (let done = 0; done < distances.length; done++) {
    const at = isForwards ? done : distances.length - 1 - done;
    let least = distances[at];
    for (let turn = 0; turn < 2 && least > 0; turn++) {
      const direction = turn === 0 ? across : along;
      const beside = neighbours[4 * at + direction];
      const corner = neighbours[4 * beside + ((direction + 3) & 3)];
      least = Math.min(least, distances[beside] + STRAIGHT, corner === NONE ? FAR : distances[corner] + DIAGONAL);
    }
    distances[at] = least;
  }
}

/** For each floor, the distance to the nearest that lacks a neighbour of its own area. */
function measureDistances({ areas, neighbours }: Room): Uint16Array {
  const distances = new Uint16Array(areas.length);
  for (let at = 0; at < areas.length; at++) {
    let side = 4 * at;
    while (side < 4 * at + 4 && neighbours[side] !== NONE && areas[neighbours[side]] === areas[at]) side++;
    if (side === 4 * at + 4) distances[at] = FAR;
  }
  spread(distances, neighbours, true);
  spread(distances, neighbours, false);
  return distances;
}

/** Takes away the floors within some voxels of an edge. All must be of one area, or none. */
export function erodeRoom(room: Room, voxels: number): void {
  const distances = measureDistances(room);
  for (let at = 0; at < distances.length; at++) if (distances[at] < STRAIGHT * voxels) room.areas[at] = NULL_AREA;
}

/** The mean distance of a floor and the eight round it. */
function blur(distances: Uint16Array, neighbours: Int32Array, at: number): number {
  const own = distances[at];
  if (own <= STRAIGHT) return own;
  let sum = own;
  for (let direction = 0; direction < 4; direction++) {
    const beside = neighbours[4 * at + direction];
    const corner = neighbours[4 * beside + ((direction + 1) & 3)];
    sum += distances[beside] + (corner === NONE ? own : distances[corner]);
  }
  return ((sum + 5) / 9) | 0;
}

/** Writes the distances from which navcat grows regions. */
export function addDistances(room: Room): void {
  const distances = measureDistances(room);
  const blurred: number[] = Array(distances.length);
  let most = 0;
  for (let at = 0; at < distances.length; at++) {
    most = Math.max(most, distances[at]);
    blurred[at] = blur(distances, room.neighbours, at);
  }
  room.distances = blurred;
  room.maxDistance = most;
}
