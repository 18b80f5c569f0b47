import type { Vec3 } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";
import type { Spot } from "./floors.ts";
import { type Grid, highest, lowest } from "./grid.ts";

/** Metres above the floor at which a wall is looked for. */
const WAIST = 1;

/** Parts the neighbours that have a wall between them, so that a sealed closet is not counted with the hall. */
export function partAtWalls(columns: Spot[][], grid: Grid, soup: Soup): void {
  for (let at = 0; at < soup.indices.length; at += 3) {
    const firstX = Math.max(Math.floor((lowest(soup, at, 0) - grid.x) / grid.spacing), 0);
    const lastX = Math.min((highest(soup, at, 0) - grid.x) / grid.spacing, grid.width - 1);
    const firstZ = Math.max(Math.floor((lowest(soup, at, 2) - grid.z) / grid.spacing), 0);
    const lastZ = Math.min((highest(soup, at, 2) - grid.z) / grid.spacing, grid.depth - 1);
    const low = lowest(soup, at, 1) - WAIST;
    const high = highest(soup, at, 1) - WAIST;
    for (let row = firstZ; row <= lastZ; row++) {
      for (let column = firstX; column <= lastX; column++) {
        for (const spot of columns[row * grid.width + column]) {
          if (spot.position.y > high) break;
          if (spot.position.y >= low) partFrom(spot, soup, at);
        }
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
  const [a, b, c] = [indices[at] * 3, indices[at + 1] * 3, indices[at + 2] * 3];
  const [ux, uy, uz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
  const [vx, vy, vz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
  const [sx, sy, sz] = [from.x - p[a], from.y + WAIST - p[a + 1], from.z - p[a + 2]];
  const [dx, dz] = [to.x - from.x, to.z - from.z];
  const [hx, hy, hz] = [-dz * vy, dz * vx - dx * vz, dx * vy];
  const [qx, qy, qz] = [sy * uz - sz * uy, sz * ux - sx * uz, sx * uy - sy * ux];
  const determinant = ux * hx + uy * hy + uz * hz;
  const alongU = (sx * hx + sy * hy + sz * hz) / determinant;
  const alongV = (dx * qx + dz * qz) / determinant;
  const reach = (vx * qx + vy * qy + vz * qz) / determinant;
  return alongU >= 0 && alongV >= 0 && alongU + alongV <= 1 && reach >= 0 && reach <= 1;
}
