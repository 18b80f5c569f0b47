// A spatial hash of circles on the ground plan, which is filled afresh whenever they have moved.

import type { Vec3 } from "./vector.ts";

export interface HashGrid {
  /** For each bucket, the index of its last circle, or -1. */
  heads: Int32Array;
  /** For each circle, the next in its bucket, and the key of its cell. */
  links: Int32Array;
  /** A record for each circle. A search reads only this, since what the circles stand for lies scattered in memory. */
  circles: Float64Array;
  /** The indices that `findCircles` found. */
  found: Int32Array;
  count: number;
  /** The largest radius, in metres. */
  widest: number;
  cellsPerMetre: number;
}

/** A circle to search. */
export interface Area {
  readonly position: Readonly<Vec3>;
  readonly reach: number;
  /** Circles that are further than this above or below are left out. Default Infinity. */
  readonly rise?: number;
}

// A record. With NaN for its x, a circle is nowhere and is never found.
const X = 0;
const Z = 1;
const RADIUS = 2;
const Y = 3;
const CIRCLE = 4;

export function createHashGrid(capacity = 0): HashGrid {
  return {
    heads: new Int32Array(2 * capacity),
    links: new Int32Array(2 * capacity),
    circles: new Float64Array(CIRCLE * capacity),
    found: new Int32Array(capacity),
    count: 0,
    widest: 0,
    cellsPerMetre: 1,
  };
}

/** Makes room for `count` circles, each of which must then be placed or omitted. */
export function clearCircles(grid: HashGrid, count: number): void {
  if (grid.found.length <= count) Object.assign(grid, createHashGrid(1 << (32 - Math.clz32(count))));
  grid.count = count;
  grid.widest = 0;
}

export function placeCircle(grid: HashGrid, index: number, { position, reach }: Area): void {
  grid.circles[CIRCLE * index + X] = position.x;
  grid.circles[CIRCLE * index + Z] = position.z;
  grid.circles[CIRCLE * index + Y] = position.y;
  grid.circles[CIRCLE * index + RADIUS] = reach;
  grid.widest = Math.max(grid.widest, reach);
}

export function placePoint({ circles }: HashGrid, index: number, { x, z }: Readonly<Vec3>): void {
  circles[CIRCLE * index + X] = x;
  circles[CIRCLE * index + Z] = z;
  circles[CIRCLE * index + RADIUS] = 0;
}

export function omitCircle(grid: HashGrid, index: number): void {
  grid.circles[CIRCLE * index + X] = Number.NaN;
}

function keyOf(column: number, row: number): number {
  return (column + Math.imul(row, 0x9e37_79b1)) | 0;
}

/** Files the circles by their centres, so that they can be searched. Set `cellsPerMetre` first. */
export function fileCircles({ heads, links, circles, count, cellsPerMetre: scale }: HashGrid): void {
  heads.fill(-1);
  for (let i = 0; i < count; i++) {
    if (Number.isNaN(circles[CIRCLE * i + X])) continue;
    const key = keyOf(Math.floor(circles[CIRCLE * i + X] * scale) | 0, Math.floor(circles[CIRCLE * i + Z] * scale) | 0);
    links[2 * i] = heads[key & (heads.length - 1)];
    links[2 * i + 1] = key;
    heads[key & (heads.length - 1)] = i;
  }
}

/** Fills `grid.found` with the circles that touch an area, each once, and returns how many. */
export function findCircles(grid: HashGrid, { position: { x, y, z }, reach, rise = Infinity }: Area): number {
  const { heads, links, circles, found, count, cellsPerMetre: scale } = grid;
  const half = (reach + grid.widest) * scale;
  let total = 0;
  // An area may span more cells than there are circles, or be endless.
  if (!(4 * half * half <= count)) {
    for (let i = 0; i < count; i++) {
      const dx = circles[CIRCLE * i + X] - x;
      const dz = circles[CIRCLE * i + Z] - z;
      const range = reach + circles[CIRCLE * i + RADIUS];
      if (dx * dx + dz * dz <= range * range && Math.abs(circles[CIRCLE * i + Y] - y) <= rise) found[total++] = i;
    }
    return total;
  }
  const firstColumn = Math.floor(x * scale - half);
  const firstRow = Math.floor(z * scale - half);
  const columns = (Math.floor(x * scale + half) - firstColumn) | 0;
  const rows = (Math.floor(z * scale + half) - firstRow) | 0;
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const key = keyOf((firstColumn | 0) + column, (firstRow | 0) + row);
      for (let i = heads[key & (heads.length - 1)]; i >= 0; i = links[2 * i]) {
        const dx = circles[CIRCLE * i + X] - x;
        const dz = circles[CIRCLE * i + Z] - z;
        const range = reach + circles[CIRCLE * i + RADIUS];
        // Several cells share a bucket. Neither test can be foreseen, so they are added up and not branched on.
        found[total] = i;
        total +=
          +(dx * dx + dz * dz <= range * range) &
          +(links[2 * i + 1] === key) &
          +(Math.abs(circles[CIRCLE * i + Y] - y) <= rise);
      }
    }
  }
  return total;
}
