// A coarse survey of where a level can be stood on, by dropping a grid of vertical lines through it.
import { cross, type Vec3, vec3 } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";
import { type Grid, layGrid } from "./grid.ts";
import { partAtWalls } from "./walls.ts";

/** A point on a floor with headroom. */
export interface Spot {
  position: Vec3;
  /** The y of the floor's unit normal. */
  flatness: number;
  /** Whether it is the front of a triangle. */
  facesUp: boolean;
  /** Whether anything is overhead. */
  isCovered: boolean;
  /** Whether there is another floor underneath. */
  isRaised: boolean;
  /** The spots in the four next columns that are about as high, with no wall between. */
  neighbours: Spot[];
}

/** Where a line meets a triangle. `up` is the y of its unit normal. */
export interface Crossing {
  y: number;
  up: number;
}

/** Metres. */
export const HEADROOM = 2;
const STEP = 0.4;
const SAME_HEIGHT = 0.01;

const MIN_FLATNESS = 0.7;

/** Of the column in hand. `top` and `bottom` are the greatest and least `up` at a height, or 0. */
const layers: { y: number; top: number; bottom: number }[] = [];

/** If `trustWinding`, a triangle's back is taken to be the inside of a solid. */
export function surveyFloors(soup: Soup, trustWinding: boolean): Spot[] {
  const grid = layGrid(soup);
  const crossings: Crossing[][] = Array.from({ length: grid.width * grid.depth }, () => []);
  for (let at = 0; at < soup.indices.length; at += 3) crossTriangle(crossings, grid, soup, at);
  const columns = crossings.map((list, column) => findSpots(list, grid, column, trustWinding));

  const reach = Math.max(STEP, grid.spacing);
  columns.forEach((spots, column) => {
    if ((column + 1) % grid.width !== 0) link(spots, columns[column + 1], reach);
    link(spots, columns[column + grid.width] ?? [], reach);
  });
  partAtWalls(columns, grid, soup);
  const spots: Spot[] = [];
  for (const column of columns) spots.push(...column);
  return spots;
}

/** Adds the triangle whose corners begin at `at` to the list of each line that passes through it. */
export function crossTriangle(out: Crossing[][], grid: Grid, { positions: p, indices }: Soup, at: number): void {
  const a = indices[at] * 3;
  const b = indices[at + 1] * 3;
  const c = indices[at + 2] * 3;
  const firstX = Math.max(Math.ceil((Math.min(p[a], p[b], p[c]) - grid.x) / grid.spacing), 0);
  const lastX = Math.min((Math.max(p[a], p[b], p[c]) - grid.x) / grid.spacing, grid.width - 1);
  const firstZ = Math.max(Math.ceil((Math.min(p[a + 2], p[b + 2], p[c + 2]) - grid.z) / grid.spacing), 0);
  const lastZ = Math.min((Math.max(p[a + 2], p[b + 2], p[c + 2]) - grid.z) / grid.spacing, grid.depth - 1);
  if (firstX > lastX || firstZ > lastZ) return;

  const u = vec3(p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]);
  const v = vec3(p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]);
  const normal = cross(vec3(), u, v);
  if (normal.y === 0) return;
  const up = normal.y / Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);

  for (let row = firstZ; row <= lastZ; row++) {
    for (let column = firstX; column <= lastX; column++) {
      const x = grid.x + column * grid.spacing - p[a];
      const z = grid.z + row * grid.spacing - p[a + 2];
      const alongU = (z * v.x - x * v.z) / normal.y;
      const alongV = (x * u.z - z * u.x) / normal.y;
      if (alongU < 0 || alongV < 0 || alongU + alongV > 1) continue;
      out[row * grid.width + column].push({ y: p[a + 1] + alongU * u.y + alongV * v.y, up });
    }
  }
}

function findSpots(crossings: Crossing[], grid: Grid, column: number, trustWinding: boolean): Spot[] {
  const x = grid.x + (column % grid.width) * grid.spacing;
  const z = grid.z + Math.floor(column / grid.width) * grid.spacing;
  const count = mergeLayers(crossings);
  const spots: Spot[] = [];
  for (let index = 0; index < count; index++) {
    const { y, top, bottom } = layers[index];
    const above = index + 1 < count ? layers[index + 1] : undefined;
    const flatness = trustWinding ? top : Math.max(top, -bottom);
    if (flatness < MIN_FLATNESS) continue;
    if (above && (above.y - y < HEADROOM || (trustWinding && above.bottom === 0))) continue;
    // Something rests on this floor here, and the line is inside it.
    if (above && trustWinding && bottom < 0 && above.top > 0) continue;
    spots.push({
      position: vec3(x, y, z),
      flatness,
      facesUp: top > 0,
      isCovered: !!above,
      isRaised: spots.length > 0,
      neighbours: [],
    });
  }
  return spots;
}

/** Joins crossings at one height into `layers`, lowest first, and returns how many there are. */
function mergeLayers(crossings: Crossing[]): number {
  if (crossings.length > 1) crossings.sort(compareHeights);
  let count = 0;
  for (let i = 0; i < crossings.length; i++) {
    const { y, up } = crossings[i];
    const isNew = count === 0 || y - layers[count - 1].y > SAME_HEIGHT;
    if (isNew && ++count > layers.length) layers.push({ y, top: 0, bottom: 0 });
    const layer = layers[count - 1];
    layer.y = y;
    layer.top = Math.max(isNew ? 0 : layer.top, up);
    layer.bottom = Math.min(isNew ? 0 : layer.bottom, up);
  }
  return count;
}

function compareHeights(a: Crossing, b: Crossing): number {
  return a.y - b.y;
}

export function measureRise(a: Spot, b: Spot): number {
  return Math.abs(a.position.y - b.position.y);
}

/** Pairs spots of about the same height in two columns, each sorted from low to high. */
function link(here: Spot[], there: Spot[], reach: number): void {
  let next = 0;
  for (const spot of here) {
    while (next + 1 < there.length && measureRise(spot, there[next + 1]) < measureRise(spot, there[next])) next++;
    if (next >= there.length || measureRise(spot, there[next]) > reach) continue;
    spot.neighbours.push(there[next]);
    there[next].neighbours.push(spot);
  }
}
