// Columns of solid voxels, as spans from the bottom up. A tile has tens of thousands, so they share one array.

/** A span's numbers: its bottom and top in voxels, its area, and where the one above it starts, or NO_SPAN. */
export const MIN = 0;
export const MAX = 1;
export const AREA = 2;
export const NEXT = 3;
const SPAN = 4;
export const NO_SPAN = 0;

export interface Field {
  /** In columns, along x and z. */
  readonly width: number;
  readonly height: number;
  /** For each column, row by row: where its lowest span starts, or NO_SPAN. */
  readonly heads: Int32Array;
  spans: Int32Array;
  /** How much of `spans` is in use. */
  length: number;
}

/** Voxels within which the tops of two spans are one surface, which is walkable if either is. */
const SAME_TOP = 1;
const USUAL_SPANS_A_COLUMN = 2;

export function createField(width: number, height: number): Field {
  const spans = new Int32Array(SPAN * (1 + USUAL_SPANS_A_COLUMN * width * height));
  return { width, height, heads: new Int32Array(width * height), spans, length: SPAN };
}

function claimSpan(field: Field): number {
  const { spans, length } = field;
  if (length === spans.length) {
    field.spans = new Int32Array(2 * length);
    field.spans.set(spans);
  }
  field.length += SPAN;
  return length;
}

/** Adds a span, and merges into it those that it touches. */
export function addSpan(field: Field, column: number, min: number, max: number, area: number): void {
  let { spans } = field;
  let below = NO_SPAN;
  let next = field.heads[column];
  while (next !== NO_SPAN && spans[next + MAX] < min) {
    below = next;
    next = spans[next + NEXT];
  }
  const span = next !== NO_SPAN && spans[next + MIN] <= max ? next : claimSpan(field);
  spans = field.spans;
  for (; next !== NO_SPAN && spans[next + MIN] <= max; next = spans[next + NEXT]) {
    min = Math.min(min, spans[next + MIN]);
    max = Math.max(max, spans[next + MAX]);
    if (max - spans[next + MAX] <= SAME_TOP) area = Math.max(area, spans[next + AREA]);
  }
  spans[span + MIN] = min;
  spans[span + MAX] = max;
  spans[span + AREA] = area;
  spans[span + NEXT] = next;
  if (below === NO_SPAN) field.heads[column] = span;
  else spans[below + NEXT] = span;
}

/** The highest span of a column whose top is within `climb` voxels of `y`, or NO_SPAN. */
export function findSpanNear(field: Field, x: number, z: number, y: number, climb: number): number {
  if (x < 0 || z < 0 || x >= field.width || z >= field.height) return NO_SPAN;
  const { spans } = field;
  let found = NO_SPAN;
  for (let span = field.heads[x + z * field.width]; span !== NO_SPAN; span = spans[span + NEXT]) {
    if (spans[span + MAX] > y + climb) break;
    if (spans[span + MAX] >= y - climb) found = span;
  }
  return found;
}
