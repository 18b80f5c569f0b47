// Turns a triangle into spans of solid voxels. Unlike navcat's own, it can leave out lines of a grid, and it finds a
// span's heights from the triangle's outline, with no clipping for each voxel.
import { addSpan, type Field } from "./field.ts";
import type { Grid } from "./voxels.ts";

/** navcat's limit on a span's top, in voxels. */
const MAX_TOP = 0x1fff;

/** The part of a triangle in one row: x and y at both ends of each of its edges. */
const outline = /* @__PURE__ */ new Float64Array(4 * 5);
/** x and y where the triangle's edges cross the row's near side, and then its far side. */
const cuts = /* @__PURE__ */ new Float64Array(4 * 2 + 2);
/** The triangle's least and greatest heights in each column of the row. No grid is wider. */
const MAX_COLUMNS = 2048;
const lows = /* @__PURE__ */ new Float64Array(MAX_COLUMNS);
const highs = /* @__PURE__ */ new Float64Array(MAX_COLUMNS);
/** The row's sides, and the box of the outline. */
const row = { near: 0.5, far: 0.5, minX: 0.5, maxX: 0.5, end: 0 };

/** Writes `outline` for the triangle that starts at `first`. What lies on a row's near side belongs to the row before. */
function clipToRow(points: number[], first: number): void {
  const { near, far } = row;
  let end = 0;
  let nearCut = 0;
  let farCut = 4;
  for (let b = first, a = first + 6; b < first + 9; a = b, b += 3) {
    const low = points[a + 2] < points[b + 2] ? a : b;
    const high = a + b - low;
    const lowZ = points[low + 2];
    const highZ = points[high + 2];
    if (highZ <= near || lowZ > far) continue;
    for (let side = 0; side < 2; side++, end += 2) {
      const isCut = side === 0 ? lowZ <= near : highZ > far;
      const corner = side === 0 ? low : high;
      const share = isCut ? ((side === 0 ? near : far) - lowZ) / (highZ - lowZ) : 0;
      outline[end] = isCut ? points[low] + share * (points[high] - points[low]) : points[corner];
      outline[end + 1] = isCut ? points[low + 1] + share * (points[high + 1] - points[low + 1]) : points[corner + 1];
      if (!isCut) continue;
      const cut = side === 0 ? nearCut : farCut;
      cuts[cut] = outline[end];
      cuts[cut + 1] = outline[end + 1];
      if (side === 0) nearCut += 2;
      else farCut += 2;
    }
  }
  for (let at = 0; at < nearCut; at++) outline[end++] = cuts[at];
  for (let at = 4; at < farCut; at++) outline[end++] = cuts[at];
  row.end = end;
  row.minX = Infinity;
  row.maxX = -Infinity;
  for (let at = 0; at < end; at += 2) {
    if (outline[at] < row.minX) row.minX = outline[at];
    if (outline[at] > row.maxX) row.maxX = outline[at];
  }
}

/** The place in `lines` of the first that is at least `line`. */
function findLine(lines: readonly number[], line: number): number {
  let at = line > lines.length ? lines.length : line > 0 ? line | 0 : 0;
  while (at > 0 && lines[at - 1] >= line) at--;
  return at;
}

/** Widens the heights of each column to hold the part of one of the outline's edges that is in it. */
function addEdge({ columns, cellSize }: Grid, at: number, first: number, last: number): void {
  const a = outline[at] < outline[at + 2] ? at : at + 2;
  const b = 2 * at + 2 - a;
  const start = outline[a];
  const end = outline[b];
  const grade = start < end ? (outline[b + 1] - outline[a + 1]) / (end - start) : 0;
  const isWide = row.minX < row.maxX;
  for (let x = Math.max(first, findLine(columns, Math.floor(start / cellSize) - 1)); x < last; x++) {
    const left = columns[x] * cellSize;
    const right = left + cellSize;
    if (isWide && end < left) break;
    if (isWide && start > right) continue;
    const from = start < left ? outline[a + 1] + grade * (left - start) : outline[a + 1];
    const to = end > right ? outline[b + 1] + grade * (right - end) : outline[b + 1];
    if (from < lows[x]) lows[x] = from;
    if (to < lows[x]) lows[x] = to;
    if (from > highs[x]) highs[x] = from;
    if (to > highs[x]) highs[x] = to;
  }
}

/** Adds the spans under `outline`, and returns how many. */
function fillRow(field: Field, grid: Grid, z: number, area: number, isLevel: boolean): number {
  const { columns, cellSize, cellHeight, bottom, top } = grid;
  const { minX, maxX } = row;
  const first = findLine(columns, Math.floor(minX / cellSize));
  let last = findLine(columns, Math.floor(maxX / cellSize) + 1);
  if (last > first && minX < maxX && maxX <= columns[last - 1] * cellSize) last--;
  for (let x = first; x < last; x++) {
    lows[x] = isLevel ? outline[1] : Infinity;
    highs[x] = isLevel ? outline[1] : -Infinity;
  }
  for (let at = 0; at < row.end && !isLevel; at += 4) addEdge(grid, at, first, last);
  for (let x = first; x < last; x++) {
    if (highs[x] < bottom || lows[x] > top) continue;
    const low = lows[x] > bottom ? (lows[x] - bottom) / cellHeight : 0;
    const high = Math.ceil((Math.min(highs[x], top) - bottom) / cellHeight);
    const min = Math.min(MAX_TOP, low | 0);
    addSpan(field, x + z * field.width, min, Math.min(MAX_TOP, Math.max(min + 1, high | 0)), area);
  }
  return last - first;
}

/** `points` has nine numbers a triangle. Returns how many spans it took. */
export function rasterizeTriangle(field: Field, grid: Grid, points: number[], triangle: number, area: number): number {
  const { rows, cellSize } = grid;
  const at = 9 * triangle;
  const isLevel = points[at + 1] === points[at + 4] && points[at + 1] === points[at + 7];
  const minZ = Math.min(points[at + 2], points[at + 5], points[at + 8]);
  const maxZ = Math.max(points[at + 2], points[at + 5], points[at + 8]);
  const firstRow = Math.floor(minZ / cellSize);
  const lastRow = Math.floor(maxZ / cellSize);
  let count = 0;
  for (let z = findLine(rows, firstRow); z < rows.length && rows[z] <= lastRow; z++) {
    // Rounding must not lose a wall that lies along the side of a row.
    row.near = rows[z] === firstRow ? -Infinity : rows[z] * cellSize;
    row.far = rows[z] === lastRow ? Infinity : (rows[z] + 1) * cellSize;
    clipToRow(points, at);
    if (row.end > 0) count += fillRow(field, grid, z, area, isLevel);
  }
  return count;
}
