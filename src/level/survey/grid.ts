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

/** The square metres of ground plan in each of many equal stretches of an axis. */
interface Tally {
  from: number;
  step: number;
  bins: Float64Array;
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
  const { min, max } = soup.bounds;
  const [alongX, alongZ] = [createTally(min.x, max.x), createTally(min.z, max.z)];
  let area = 0;
  let length = 0;
  for (let at = 0; at < soup.indices.length; at += 3) {
    const lowX = lowest(soup, at, 0);
    const highX = highest(soup, at, 0);
    const lowZ = lowest(soup, at, 2);
    const highZ = highest(soup, at, 2);
    const own = (highX - lowX) * (highZ - lowZ);
    area += own;
    length += highX - lowX + (highZ - lowZ);
    alongX.bins[findBin(alongX, lowX)] += own / 2;
    alongX.bins[findBin(alongX, highX)] += own / 2;
    alongZ.bins[findBin(alongZ, lowZ)] += own / 2;
    alongZ.bins[findBin(alongZ, highZ)] += own / 2;
  }
  const x = trim(alongX, area * STRAY_SHARE);
  const z = trim(alongZ, area * STRAY_SHARE);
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

function createTally(from: number, to: number): Tally {
  return { from, step: (to - from) / BINS, bins: new Float64Array(BINS) };
}

function findBin({ from, step }: Tally, value: number): number {
  return Math.min((value - from) / step, BINS - 1) | 0;
}

/** The stretch of an axis that holds all the ground plan but `spare` square metres at each end. */
function trim({ from, step, bins }: Tally, spare: number): Stretch {
  const first = countSpare(bins, spare);
  return { start: from + first * step, size: (BINS - first - countSpare(bins.reverse(), spare)) * step };
}

function countSpare(bins: Float64Array, spare: number): number {
  let count = 0;
  for (let sum = bins[0]; sum < spare; sum += bins[count]) count++;
  return count;
}
