// The floors of a tile, and their distances from its walls. The results are navcat's, in its own records, but each
// floor's neighbours are looked up once and kept in a table, which makes these passes several times faster.
import { type CompactHeightfield, type Heightfield, type HeightfieldSpan, NOT_CONNECTED, NULL_AREA } from "navcat";
import { NONE } from "../mesh.ts";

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

function listFloors({ spans: columns }: Heightfield): Pick<Room, "cells" | "spans" | "areas"> {
  const cells: Room["cells"] = [];
  const spans: Room["spans"] = [];
  const areas: number[] = [];
  for (let column = 0; column < columns.length; column++) {
    const index = spans.length;
    for (let span: HeightfieldSpan | null | undefined = columns[column]; span; span = span.next) {
      if (span.area === NULL_AREA) continue;
      const h = span.next ? Math.min(span.next.min - span.max, MAX_HEADROOM) : MAX_HEADROOM;
      spans.push({ y: span.max, region: 0, con: UNCONNECTED, h });
      areas.push(span.area);
    }
    cells.push({ index, count: spans.length - index });
  }
  return { cells, spans, areas };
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

/** The walkable tops of a field's spans, joined where a body can step across. `headroom` and `climb` are in voxels. */
export function buildRoom(field: Heightfield, headroom: number, climb: number): Room {
  const { width, height, bounds, cellSize, cellHeight } = field;
  const { cells, spans, areas } = listFloors(field);
  const room: Room = {
    width,
    height,
    bounds,
    cellSize,
    cellHeight,
    walkableHeightVoxels: headroom,
    walkableClimbVoxels: climb,
    spanCount: spans.length,
    borderSize: 0,
    maxDistance: 0,
    maxRegions: 0,
    cells,
    spans,
    areas,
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
  room.distances = [];
  for (let at = 0; at < distances.length; at++) {
    room.maxDistance = Math.max(room.maxDistance, distances[at]);
    room.distances.push(blur(distances, room.neighbours, at));
  }
}
