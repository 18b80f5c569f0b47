// Says which spans have a top that a body can stand on.

import { NULL_AREA } from "navcat";
import { AREA, type Field, findSpanNear, MAX, NO_SPAN } from "./field.ts";

/** What a body can do, in voxels of height. */
export interface Stride {
  readonly headroom: number;
  readonly step: number;
  /** What the steepest ramp rises from one voxel to the next. */
  readonly slopeRise: number;
  /** The greater of those two. A ramp is a staircase of voxels, which even a body that takes no steps must climb. */
  readonly climb: number;
}

/** The top of a span, in voxels. */
export interface Top {
  x: number;
  z: number;
  y: number;
}

/** The top within a climb of `y`, some columns away, or else `y`. */
function findTopNear(field: Field, { x, z }: Top, dx: number, dz: number, y: number, climb: number): number {
  const span = findSpanNear(field, x + dx, z + dz, y, climb);
  return span === NO_SPAN ? y : field.spans[span + MAX];
}

/** The nearest walkable span along a line, within two voxels, or NO_SPAN. */
function findFloorAlong(field: Field, { x, z, y }: Top, dx: number, dz: number, step: number): number {
  for (let far = 1; far <= 2; far++) {
    const span = findSpanNear(field, x + far * dx, z + far * dz, y, step);
    if (span === NO_SPAN || field.spans[span + AREA] !== NULL_AREA) return span;
  }
  return NO_SPAN;
}

/** What is lower than a step is walked over whatever its shape, so a steep strip between two floors is floor too. */
function isBevel(field: Field, top: Top, dx: number, dz: number, { step }: Stride): boolean {
  const after = findFloorAlong(field, top, dx, dz, step);
  const before = after === NO_SPAN ? NO_SPAN : findFloorAlong(field, top, 0 - dx, 0 - dz, step);
  return before !== NO_SPAN && Math.abs(field.spans[after + MAX] - field.spans[before + MAX]) <= step;
}

/** Two rises with no tread between them are one rise, and may be too high. */
function isNarrowTread(field: Field, top: Top, dx: number, dz: number, { climb, slopeRise }: Stride): boolean {
  const { y } = top;
  const before = y - findTopNear(field, top, 0 - dx, 0 - dz, y, climb);
  // The rise after it is a climb at most.
  if (Math.abs(before) <= slopeRise) return false;
  return Math.abs(before + findTopNear(field, top, dx, dz, y, climb) - y) > climb + slopeRise;
}

/** Where ramps need more climb than a step gives, tells a riser from a ramp by the level ground on both its sides. */
function isOverRiser(field: Field, top: Top, dx: number, dz: number, { step, climb }: Stride): boolean {
  const { y } = top;
  const below = findTopNear(field, top, dx, dz, y, climb);
  if (y - below <= step) return false;
  const behind = findTopNear(field, top, 0 - dx, 0 - dz, y, climb) - y;
  const slope = Math.max(behind, below - findTopNear(field, top, 2 * dx, 2 * dz, below, climb), 0);
  return y - below > step + 2 * slope + (step === 0 ? 1 : 0);
}

function isTooSteep(field: Field, top: Top, dx: number, dz: number, stride: Stride): boolean {
  if (isNarrowTread(field, top, dx, dz, stride)) return true;
  if (stride.climb === stride.step) return false;
  return isOverRiser(field, top, dx, dz, stride) || isOverRiser(field, top, 0 - dx, 0 - dz, stride);
}

/** Whether a body can stand on a span that has room over it. */
export function givesFooting(field: Field, span: number, top: Top, stride: Stride): boolean {
  const isWalkable =
    field.spans[span + AREA] !== NULL_AREA || isBevel(field, top, 1, 0, stride) || isBevel(field, top, 0, 1, stride);
  return isWalkable && !isTooSteep(field, top, 1, 0, stride) && !isTooSteep(field, top, 0, 1, stride);
}
