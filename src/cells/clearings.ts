// Remembers boxes that hold none of a cell's portals, so that most steps test one box and no portal.
// What is remembered is true of anyone in that cell, so bodies that share a slot cost only time.

import { type Box, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, type Vec3 } from "../base/vector.ts";
import { DOORWAY, type Doorways } from "./doorways.ts";

export interface Clearings {
  /** The cell that each slot's box is in. Undefined for an empty slot. */
  readonly cells: (string | null | undefined)[];
  /** The lowest and then the highest corner of each. */
  readonly boxes: Float64Array;
}

interface Body {
  readonly id: number;
  readonly state: { readonly up: Vec3 };
  readonly settings: { readonly radius: number };
}

/** x, y and z of each corner. */
export interface Path {
  readonly path: ArrayLike<number>;
  readonly pathEnd: number;
}

/** Metres that a clearing may reach beyond the path that it was made for. */
export const CLEARING_REACH = 4;
/** A power of two. */
const SLOTS = 4096;
const STRIDE = 6;

export function createClearings(): Clearings {
  return { cells: Array.from({ length: SLOTS }, () => undefined), boxes: new Float64Array(SLOTS * STRIDE) };
}

/** Whether a move is known to meet no portal of `cell`. Its path is of a sphere's centre, and `position` is under that. */
export function isInClearing(
  { cells, boxes }: Clearings,
  { id, state: { up }, settings }: Body,
  cell: string | null,
  { path, pathEnd, position }: Path & { readonly position: Vec3 },
): boolean {
  const slot = id & (SLOTS - 1);
  const at = slot * STRIDE;
  const minX = boxes[at];
  const minY = boxes[at + 1];
  const minZ = boxes[at + 2];
  const maxX = boxes[at + 3];
  const maxY = boxes[at + 4];
  const maxZ = boxes[at + 5];
  for (let next = 0; next < pathEnd; next += 3) {
    const x = path[next];
    const y = path[next + 1];
    const z = path[next + 2];
    if (!(x > minX && x < maxX && z > minZ && z < maxZ && y > minY && y < maxY)) return false;
  }
  const x = position.x + up.x * settings.radius;
  const y = position.y + up.y * settings.radius;
  const z = position.z + up.z * settings.radius;
  return x > minX && x < maxX && z > minZ && z < maxZ && y > minY && y < maxY && cells[slot] === cell;
}

/**
 * Moves in one side of `clearing`. Returns false if the portal touches `swept`. Gaps count for more towards a portal's
 * broad side, where its wall is likely to be, so that one clearing tends to fill a whole room.
 */
function cutOut({ min, max }: Box, swept: Box, numbers: readonly number[], at: number): boolean {
  const width = numbers[at + MAX_X] - numbers[at + MIN_X];
  const height = numbers[at + MAX_Y] - numbers[at + MIN_Y];
  const depth = numbers[at + MAX_Z] - numbers[at + MIN_Z];
  const west = (swept.min.x - numbers[at + MAX_X]) / width;
  const east = (numbers[at + MIN_X] - swept.max.x) / width;
  const below = (swept.min.y - numbers[at + MAX_Y]) / height;
  const above = (numbers[at + MIN_Y] - swept.max.y) / height;
  const north = (swept.min.z - numbers[at + MAX_Z]) / depth;
  const south = (numbers[at + MIN_Z] - swept.max.z) / depth;
  const gap = Math.max(west, east, below, above, north, south);
  if (gap === west) min.x = Math.max(min.x, numbers[at + MAX_X]);
  else if (gap === east) max.x = Math.min(max.x, numbers[at + MIN_X]);
  else if (gap === north) min.z = Math.max(min.z, numbers[at + MAX_Z]);
  else if (gap === south) max.z = Math.min(max.z, numbers[at + MIN_Z]);
  else if (gap === below) min.y = Math.max(min.y, numbers[at + MAX_Y]);
  else max.y = Math.min(max.y, numbers[at + MIN_Y]);
  return gap > 0;
}

/** Shrinks `clearing` round `swept` until it holds none of the doorways. False if that cannot be. */
export function trimClearing(clearing: Box, swept: Box, { numbers, count }: Doorways): boolean {
  for (let i = 0; i < count; i++) if (!cutOut(clearing, swept, numbers, i * DOORWAY)) return false;
  return true;
}

export function keepClearing({ cells, boxes }: Clearings, body: number, cell: string | null, { min, max }: Box): void {
  const at = (body & (SLOTS - 1)) * STRIDE;
  cells[body & (SLOTS - 1)] = cell;
  boxes[at] = min.x;
  boxes[at + 1] = min.y;
  boxes[at + 2] = min.z;
  boxes[at + 3] = max.x;
  boxes[at + 4] = max.y;
  boxes[at + 5] = max.z;
}
