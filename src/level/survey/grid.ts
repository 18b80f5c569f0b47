import type { Box } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";

/** Vertical lines in rows, the first at x, z. Lengths are in metres. */
export interface Grid {
  x: number;
  z: number;
  spacing: number;
  width: number;
  depth: number;
}

interface Stretch {
  start: number;
  size: number;
}

const MIN_SPACING = 0.25;
const MAX_COLUMNS = 16_000;
/** Bounds the work on a level of many large, overlapping triangles. */
const MAX_LINE_TESTS = 2_000_000;
/** Where in its square each line falls: off centre, so as to miss the edges of tiled floors. */
const OFFSET_X = 0.4871;
const OFFSET_Z = 0.5213;
const BINS = 256;
/** The share of the ground plan that may be left out on each side, so that a stray object cannot coarsen the grid. */
const STRAY_SHARE = 0.002;

/** As fine a grid over the level as can be surveyed quickly. */
export function layGrid(soup: Soup): Grid {
  let area = 0;
  let length = 0;
  for (let at = 0; at < soup.indices.length; at += 3) {
    area += span(soup, at, 0) * span(soup, at, 2);
    length += span(soup, at, 0) + span(soup, at, 2);
  }
  const { min, max } = soup.bounds;
  const x = trim(soup, 0, [min.x, max.x], area * STRAY_SHARE);
  const z = trim(soup, 2, [min.z, max.z], area * STRAY_SHARE);
  const least = Math.max(Math.sqrt(area / MAX_LINE_TESTS), length / (MAX_LINE_TESTS + soup.indices.length));
  return fill(x, z, MAX_COLUMNS, least);
}

/** A grid of about that many lines over a box, or of fewer if that is fine enough. */
export function layGridOver({ min, max }: Box, columns: number): Grid {
  return fill({ start: min.x, size: max.x - min.x }, { start: min.z, size: max.z - min.z }, columns, 0);
}

function fill(x: Stretch, z: Stretch, columns: number, leastSpacing: number): Grid {
  const spacing = Math.max(
    MIN_SPACING,
    Math.sqrt((x.size * z.size) / columns),
    Math.max(x.size, z.size) / columns,
    leastSpacing,
  );
  return {
    x: x.start + Math.min(spacing, x.size) * OFFSET_X,
    z: z.start + Math.min(spacing, z.size) * OFFSET_Z,
    spacing,
    width: Math.ceil(x.size / spacing),
    depth: Math.ceil(z.size / spacing),
  };
}

/** The least coordinate on an axis of the triangle whose corners begin at `at`. */
export function lowest({ positions: p, indices }: Soup, at: number, axis: number): number {
  return Math.min(p[indices[at] * 3 + axis], p[indices[at + 1] * 3 + axis], p[indices[at + 2] * 3 + axis]);
}

export function highest({ positions: p, indices }: Soup, at: number, axis: number): number {
  return Math.max(p[indices[at] * 3 + axis], p[indices[at + 1] * 3 + axis], p[indices[at + 2] * 3 + axis]);
}

function span(soup: Soup, at: number, axis: number): number {
  return highest(soup, at, axis) - lowest(soup, at, axis);
}

/** The stretch of an axis that holds all the ground plan but `spare` square metres at each end. */
function trim(soup: Soup, axis: number, [from, to]: number[], spare: number): Stretch {
  const step = (to - from) / BINS;
  const bins = new Float64Array(BINS);
  const binOf = (value: number): number => Math.min(Math.floor((value - from) / step), BINS - 1) || 0;
  for (let at = 0; at < soup.indices.length; at += 3) {
    const area = span(soup, at, 0) * span(soup, at, 2);
    bins[binOf(lowest(soup, at, axis))] += area / 2;
    bins[binOf(highest(soup, at, axis))] += area / 2;
  }
  const first = countSpare(bins, spare);
  return { start: from + first * step, size: (BINS - first - countSpare(bins.reverse(), spare)) * step };
}

function countSpare(bins: Float64Array, spare: number): number {
  let count = 0;
  for (let sum = bins[0]; sum < spare; sum += bins[count]) count++;
  return count;
}
