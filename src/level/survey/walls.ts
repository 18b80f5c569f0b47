import type { Vec3 } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";
import type { Spot } from "./floors.ts";
import { type Grid, highest, lowest } from "./grid.ts";

/** Metres above the floor at which a wall is looked for. */
const WAIST = 1;

/** Parts the neighbours that have a wall between them, so that a sealed closet is not counted with the hall. */
export function partAtWalls(columns: Spot[][], grid: Grid, soup: Soup): void {
  for (let at = 0; at < soup.indices.length; at += 3) partAtTriangle(columns, grid, soup, at);
}

function partAtTriangle(columns: Spot[][], grid: Grid, soup: Soup, at: number): void {
  const lowX = (lowest(soup, at, 0) - grid.x) / grid.spacing;
  const highX = (highest(soup, at, 0) - grid.x) / grid.spacing;
  const lowZ = (lowest(soup, at, 2) - grid.z) / grid.spacing;
  const highZ = (highest(soup, at, 2) - grid.z) / grid.spacing;
  // Neighbours are joined along the grid's rows and columns, and most small triangles lie between those.
  if (Math.ceil(lowX) > highX && Math.ceil(lowZ) > highZ) return;
  const low = lowest(soup, at, 1) - WAIST;
  const high = highest(soup, at, 1) - WAIST;
  if (low === high) return;
  const lastX = Math.min(highX, grid.width - 1);
  const lastZ = Math.min(highZ, grid.depth - 1);
  for (let row = Math.max(Math.floor(lowZ), 0); row <= lastZ; row++) {
    for (let column = Math.max(Math.floor(lowX), 0); column <= lastX; column++) {
      const spots = columns[row * grid.width + column];
      for (let i = 0; i < spots.length && spots[i].position.y <= high; i++) {
        if (spots[i].position.y >= low) partFrom(spots[i], soup, at);
      }
    }
  }
}

function partFrom(spot: Spot, soup: Soup, at: number): void {
  for (const next of spot.neighbours) {
    if (!isBetween(spot.position, next.position, soup, at)) continue;
    spot.neighbours = spot.neighbours.filter((other) => other !== next);
    next.neighbours = next.neighbours.filter((other) => other !== spot);
  }
}

/** Whether a triangle meets the level line at waist height from one point towards another (Möller and Trumbore). */
function isBetween(from: Vec3, to: Vec3, { positions: p, indices }: Soup, at: number): boolean {
  const a = indices[at] * 3;
  const b = indices[at + 1] * 3;
  const c = indices[at + 2] * 3;
  const ux = p[b] - p[a];
  const uy = p[b + 1] - p[a + 1];
  const uz = p[b + 2] - p[a + 2];
  const vx = p[c] - p[a];
  const vy = p[c + 1] - p[a + 1];
  const vz = p[c + 2] - p[a + 2];
  const sx = from.x - p[a];
  const sy = from.y + WAIST - p[a + 1];
  const sz = from.z - p[a + 2];
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  const hx = -dz * vy;
  const hy = dz * vx - dx * vz;
  const hz = dx * vy;
  const qx = sy * uz - sz * uy;
  const qy = sz * ux - sx * uz;
  const qz = sx * uy - sy * ux;
  const determinant = ux * hx + uy * hy + uz * hz;
  const alongU = (sx * hx + sy * hy + sz * hz) / determinant;
  const alongV = (dx * qx + dz * qz) / determinant;
  const reach = (vx * qx + vy * qy + vz * qz) / determinant;
  return alongU >= 0 && alongV >= 0 && alongU + alongV <= 1 && reach >= 0 && reach <= 1;
}
