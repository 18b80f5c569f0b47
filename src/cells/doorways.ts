// A cell's portals, with the numbers that rule most of them out packed side by side. Read from the portals themselves,
// each number is a cache miss, and in a building of a thousand rooms that was a tenth of a step.

import { type Box, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from "../base/vector.ts";
import type { Portal } from "./portal.ts";

export interface Doorways {
  /** In id order. Only the first `count` are valid. */
  readonly portals: Portal[];
  count: number;
  /** For each: its reach, then its plane, facing out of the cell. */
  readonly numbers: number[];
}

const NORMAL = 6;
const CONSTANT = 9;
export const DOORWAY = 10;

export function createDoorways(): Doorways {
  return { portals: [], count: 0, numbers: [] };
}

/** Fills `out` with those of the first `count` portals that lead out of `cell`. */
export function packDoorways(out: Doorways, cell: string | null, portals: readonly Portal[], count: number): Doorways {
  const { numbers } = out;
  out.count = 0;
  for (let i = 0; i < count; i++) {
    const { between, reach, normal, constant } = portals[i];
    if (between[0] !== cell && between[1] !== cell) continue;
    const outward = between[0] === cell ? 1 : -1;
    const at = out.count * DOORWAY;
    out.portals[out.count++] = portals[i];
    numbers[at + MIN_X] = reach.min.x;
    numbers[at + MIN_Y] = reach.min.y;
    numbers[at + MIN_Z] = reach.min.z;
    numbers[at + MAX_X] = reach.max.x;
    numbers[at + MAX_Y] = reach.max.y;
    numbers[at + MAX_Z] = reach.max.z;
    numbers[at + NORMAL] = outward * normal.x;
    numbers[at + NORMAL + 1] = outward * normal.y;
    numbers[at + NORMAL + 2] = outward * normal.z;
    numbers[at + CONSTANT] = outward * constant;
  }
  return out;
}

function touches(numbers: readonly number[], at: number, { min, max }: Box): boolean {
  const isAcross = numbers[at + MIN_X] <= max.x && numbers[at + MAX_X] >= min.x;
  const isAlong = numbers[at + MIN_Z] <= max.z && numbers[at + MAX_Z] >= min.z;
  return isAcross && isAlong && numbers[at + MIN_Y] <= max.y && numbers[at + MAX_Y] >= min.y;
}

/** Whether a path within `swept` can get into the far half of a doorway, as it must to leave by it. */
export function mayLeave({ numbers, count }: Doorways, swept: Box): boolean {
  const { min, max } = swept;
  for (let at = 0; at < count * DOORWAY; at += DOORWAY) {
    if (!touches(numbers, at, swept)) continue;
    const x = numbers[at + NORMAL];
    const y = numbers[at + NORMAL + 1];
    const z = numbers[at + NORMAL + 2];
    const farthest = x * (x > 0 ? max.x : min.x) + y * (y > 0 ? max.y : min.y) + z * (z > 0 ? max.z : min.z);
    if (farthest + numbers[at + CONSTANT] > 0) return true;
  }
  return false;
}

/** Fills `out` with the portals whose reach touches the box, and returns how many. */
export function selectPortals(out: Portal[], { numbers, portals, count }: Doorways, box: Box): number {
  let selected = 0;
  for (let i = 0; i < count; i++) if (touches(numbers, i * DOORWAY, box)) out[selected++] = portals[i];
  return selected;
}
