// Remembers boxes that hold none of a cell's portals, so that most steps test one box and no portal.
// What is remembered is true of anyone in that cell, so bodies that share a slot cost only time.
import type { Box } from "../math/vector.ts";
import type { Portal } from "./portal.ts";

export interface Clearings {
  /** The cell that each slot's box is in. Undefined for an empty slot. */
  readonly cells: (string | null | undefined)[];
  /** The lowest and then the highest corner of each. */
  readonly boxes: Float64Array;
}

/** Metres that a clearing may reach beyond the path that it was made for. */
export const CLEARING_REACH = 4;
const SLOTS = 4096;
const STRIDE = 6;

export function createClearings(): Clearings {
  return { cells: Array.from({ length: SLOTS }, () => undefined), boxes: new Float64Array(SLOTS * STRIDE) };
}

/** Whether a path within `swept` is known to meet no portal of `cell`. */
export function isInClearing({ cells, boxes }: Clearings, body: number, cell: string | null, swept: Box): boolean {
  const { min, max } = swept;
  const at = (body % SLOTS) * STRIDE;
  const isAbove = min.x > boxes[at] && min.y > boxes[at + 1] && min.z > boxes[at + 2];
  const isBelow = max.x < boxes[at + 3] && max.y < boxes[at + 4] && max.z < boxes[at + 5];
  return isAbove && isBelow && cells[body % SLOTS] === cell;
}

/** Moves in the side of `clearing` that leaves `swept` most room. Returns false if the portal touches `swept`. */
function cutOut({ min, max }: Box, swept: Box, { reach }: Portal): boolean {
  const west = swept.min.x - reach.max.x;
  const east = reach.min.x - swept.max.x;
  const below = swept.min.y - reach.max.y;
  const above = reach.min.y - swept.max.y;
  const north = swept.min.z - reach.max.z;
  const south = reach.min.z - swept.max.z;
  const gap = Math.max(west, east, below, above, north, south);
  if (gap === west) min.x = Math.max(min.x, reach.max.x);
  else if (gap === east) max.x = Math.min(max.x, reach.min.x);
  else if (gap === north) min.z = Math.max(min.z, reach.max.z);
  else if (gap === south) max.z = Math.min(max.z, reach.min.z);
  else if (gap === below) min.y = Math.max(min.y, reach.max.y);
  else max.y = Math.min(max.y, reach.min.y);
  return gap > 0;
}

/** Shrinks `clearing` round `swept` until it holds none of the first `count` portals. False if that cannot be. */
export function trimClearing(clearing: Box, swept: Box, portals: readonly Portal[], count: number): boolean {
  for (let i = 0; i < count; i++) if (!cutOut(clearing, swept, portals[i])) return false;
  return true;
}

export function keepClearing({ cells, boxes }: Clearings, body: number, cell: string | null, { min, max }: Box): void {
  const at = (body % SLOTS) * STRIDE;
  cells[body % SLOTS] = cell;
  boxes[at] = min.x;
  boxes[at + 1] = min.y;
  boxes[at + 2] = min.z;
  boxes[at + 3] = max.x;
  boxes[at + 4] = max.y;
  boxes[at + 5] = max.z;
}
