import type { Box } from "../base/vector.ts";
import { MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from "../base/vector.ts";
import type { Mesh } from "./mesh.ts";
import type { Soup } from "./soup.ts";
import { findSlots, OFFSETS, releaseSlots } from "./tree.ts";

/** World-space triangles, unpacked with what every test needs. */
export interface TriangleList {
  data: Float64Array;
  /** Offset just past the last record. */
  end: number;
}

// A record: bounds, unit normal, three corners, origin. The normal never points down, and is zero for a triangle
// with no area. The corners run anticlockwise about it.
export const NORMAL = 6;
export const A = 9;
export const B = 12;
export const C = 15;
export const MESH = 18;
export const TRIANGLE = 19;
export const ONE_WAY = 20;
/** 1 if the triangle was wound to face down, as the underside of a solid is. Collision never asks. */
export const FACES_DOWN = 21;
export const RECORD = 22;

const FIRST_CAPACITY = 32;
/** Records that a list which outlives every world may keep between uses: under a megabyte. */
const KEPT_CAPACITY = 4096;
const MIN_AREA_SQUARED = 1e-24;

export function createTriangleList(): TriangleList {
  return { data: new Float64Array(FIRST_CAPACITY * RECORD), end: 0 };
}

/** Empties a list, and gives back the memory that an unusually wide search took. */
export function releaseTriangles(list: TriangleList): void {
  list.end = 0;
  if (list.data.length > KEPT_CAPACITY * RECORD) list.data = new Float64Array(FIRST_CAPACITY * RECORD);
  releaseSlots();
}

function grow(list: TriangleList): void {
  const data = new Float64Array(2 * list.data.length);
  data.set(list.data);
  list.data = data;
}

// Math.min and Math.max branch, and on a triangle's corners the processor guesses wrong. These may be a rounding out.
const lesser = (a: number, b: number): number => (a + b - Math.abs(a - b)) / 2;
const greater = (a: number, b: number): number => (a + b + Math.abs(a - b)) / 2;

/** Completes the record at an offset from its corners. */
export function finishRecord(data: Float64Array, offset: number): void {
  const at = offset & OFFSETS;
  const ax = data[at + A];
  const ay = data[at + A + 1];
  const az = data[at + A + 2];
  const bx = data[at + B];
  const by = data[at + B + 1];
  const bz = data[at + B + 2];
  const cx = data[at + C];
  const cy = data[at + C + 1];
  const cz = data[at + C + 2];
  data[at + MIN_X] = lesser(lesser(ax, bx), cx);
  data[at + MIN_Y] = lesser(lesser(ay, by), cy);
  data[at + MIN_Z] = lesser(lesser(az, bz), cz);
  data[at + MAX_X] = greater(greater(ax, bx), cx);
  data[at + MAX_Y] = greater(greater(ay, by), cy);
  data[at + MAX_Z] = greater(greater(az, bz), cz);

  const nx = (by - ay) * (cz - az) - (bz - az) * (cy - ay);
  const ny = (bz - az) * (cx - ax) - (bx - ax) * (cz - az);
  const nz = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  const square = nx * nx + ny * ny + nz * nz;
  const scale = square > MIN_AREA_SQUARED ? (ny < 0 ? -1 : 1) / Math.sqrt(square) : 0;
  data[at + NORMAL] = nx * scale;
  data[at + NORMAL + 1] = ny * scale;
  data[at + NORMAL + 2] = nz * scale;
  data[at + FACES_DOWN] = +(ny < 0);
  if (ny < 0) flipRecord(data, at);
}

/** Completes every record from an offset on. */
export function finishRecords({ data, end }: TriangleList, first: number): void {
  for (let at = first; at < end; at += RECORD) finishRecord(data, at);
}

/** Winds a record's corners the other way. */
export function flipRecord(data: Float64Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = data[at + B + axis];
    data[at + B + axis] = data[at + C + axis];
    data[at + C + axis] = value;
  }
}

/** Makes room for one more record, and returns its offset. */
export function reserveRecord(list: TriangleList): number {
  const at = list.end & OFFSETS;
  if (at === list.data.length) grow(list);
  return at;
}

/** Makes room for one more record, and notes where it is from. Returns its offset, for the caller to write its corners. */
export function addRecord(list: TriangleList, mesh: Mesh, triangle: number): number {
  const at = reserveRecord(list);
  const { data } = list;
  data[at + MESH] = mesh.id;
  data[at + TRIANGLE] = triangle;
  data[at + ONE_WAY] = mesh.oneWay ? 1 : 0;
  list.end = at + RECORD;
  return at;
}

/** Appends the corners of every triangle that may touch a box, all in the shape's own frame, in its fixed order. */
export function appendCorners(list: TriangleList, mesh: Mesh, box: Box): void {
  const { source } = mesh;
  if (source.generator) source.generator.append(list, mesh, box);
  else appendSoup(list, mesh, box, source);
}

function appendSoup(list: TriangleList, mesh: Mesh, box: Box, { positions, corners, tree }: Soup): void {
  const { x: minX, y: minY, z: minZ } = box.min;
  const { x: maxX, y: maxY, z: maxZ } = box.max;
  const { slots, count } = findSlots(tree, box);

  for (let i = 0; i < count; i++) {
    const slot = slots[i] & OFFSETS;
    const a = corners[3 * slot] & OFFSETS;
    const b = corners[3 * slot + 1] & OFFSETS;
    const c = corners[3 * slot + 2] & OFFSETS;
    const ax = positions[a];
    const bx = positions[b];
    const cx = positions[c];
    if ((ax < minX && bx < minX && cx < minX) || (ax > maxX && bx > maxX && cx > maxX)) continue;
    const az = positions[a + 2];
    const bz = positions[b + 2];
    const cz = positions[c + 2];
    if ((az < minZ && bz < minZ && cz < minZ) || (az > maxZ && bz > maxZ && cz > maxZ)) continue;
    const ay = positions[a + 1];
    const by = positions[b + 1];
    const cy = positions[c + 1];
    if ((ay < minY && by < minY && cy < minY) || (ay > maxY && by > maxY && cy > maxY)) continue;

    const at = addRecord(list, mesh, tree.order[slot]);
    const { data } = list;
    data[at + A] = ax;
    data[at + A + 1] = ay;
    data[at + A + 2] = az;
    data[at + B] = bx;
    data[at + B + 1] = by;
    data[at + B + 2] = bz;
    data[at + C] = cx;
    data[at + C + 1] = cy;
    data[at + C + 2] = cz;
  }
}
