import { type Box, cos, sin } from "surefoot";
import type { Builder, Point, Span } from "./builder.ts";

const AXES = ["x", "y", "z"] as const;

/** A convex outline in a vertical plane: pairs of a distance along the ground and a height. */
export type Profile = readonly (readonly [along: number, y: number])[];

export interface Column {
  /** The middle of its base. */
  readonly at: Point;
  readonly height: number;
  readonly radius: number;
  readonly topRadius?: number;
  readonly sides?: number;
}

/** Adds a box, less any holes: doorways, hatches, pits. */
export function addBox(builder: Builder, solid: Box, holes: readonly Box[] = []): void {
  const pieces = holes.reduce((left, hole) => left.flatMap((piece) => subtract(piece, hole)), [solid]);
  for (const { min, max } of pieces) {
    addPrismAlongX(
      builder,
      [min.x, max.x],
      [
        [min.z, min.y],
        [max.z, min.y],
        [max.z, max.y],
        [min.z, max.y],
      ],
    );
  }
}

/** Stretches a profile of (z, y) pairs from west to east. */
export function addPrismAlongX(builder: Builder, [from, to]: Span, profile: Profile): void {
  const ringAt = (x: number): Point[] => profile.map(([z, y]) => [x, y, z]);
  addLoft(builder, ringAt(from), ringAt(to));
}

/** Stretches a profile of (x, y) pairs from north to south. */
export function addPrismAlongZ(builder: Builder, [from, to]: Span, profile: Profile): void {
  const ringAt = (z: number): Point[] => profile.map(([x, y]) => [x, y, z]);
  addLoft(builder, ringAt(from), ringAt(to));
}

/** Adds an upright cylinder or, with a small top radius, a cone. */
export function addColumn(builder: Builder, { at, height, radius, topRadius = radius, sides = 8 }: Column): void {
  const ringAt = (y: number, reach: number): Point[] =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * side) / sides;
      return [at[0] + reach * cos(angle), y, at[2] + reach * sin(angle)];
    });
  addLoft(builder, ringAt(at[1], radius), ringAt(at[1] + height, topRadius));
}

/** Adds a flight whose first riser is at `z[0]`, `y[0]` and whose top tread ends at `z[1]`, `y[1]`. */
export function addFlight(builder: Builder, flight: { x: Span; y: Span; z: Span; steps: number }): void {
  const { x, y, z, steps } = flight;
  const along = ([from, to]: Span, step: number): number => from + ((to - from) * step) / steps;
  for (let step = 0; step < steps; step++) {
    const [front, back, top] = [along(z, step), along(z, step + 1), along(y, step + 1)];
    addPrismAlongX(builder, x, [
      [front, y[0]],
      [back, y[0]],
      [back, top],
      [front, top],
    ]);
  }
}

/** How far along the ground a slope goes while it climbs `rise`. */
export function runOf(rise: number, degrees: number): number {
  const angle = (degrees * Math.PI) / 180;
  return (rise * cos(angle)) / sin(angle);
}

/** Closes the solid between two convex rings of equal length. Its triangles face outward. */
function addLoft({ positions, indices }: Builder, near: Point[], far: Point[]): void {
  const nearAt = positions.length / 3;
  const farAt = nearAt + near.length;
  const rings = windsToward(near, far[0]) ? [near, far] : [far, near];
  positions.push(...rings.flat(2));
  for (let corner = 0; corner < near.length; corner++) {
    const next = (corner + 1) % near.length;
    indices.push(nearAt + corner, nearAt + next, farAt + next, nearAt + corner, farAt + next, farAt + corner);
    if (corner < 2) continue;
    indices.push(nearAt, nearAt + corner, nearAt + corner - 1, farAt, farAt + corner - 1, farAt + corner);
  }
}

/** Whether a ring runs anticlockwise as seen from a point. */
function windsToward([origin, ...ring]: Point[], point: Point): boolean {
  const [a, b, c] = [ring[0], ring[1], point].map((to) => to.map((value, axis) => value - origin[axis]));
  return (
    (a[1] * b[2] - a[2] * b[1]) * c[0] + (a[2] * b[0] - a[0] * b[2]) * c[1] + (a[0] * b[1] - a[1] * b[0]) * c[2] > 0
  );
}

/** What is left of a box around a hole, as at most six boxes. */
function subtract(solid: Box, hole: Box): Box[] {
  if (AXES.some((axis) => hole.min[axis] >= solid.max[axis] || hole.max[axis] <= solid.min[axis])) return [solid];
  const pieces: Box[] = [];
  const min = { ...solid.min };
  const max = { ...solid.max };
  for (const axis of AXES) {
    if (hole.min[axis] > min[axis]) pieces.push({ min: { ...min }, max: { ...max, [axis]: hole.min[axis] } });
    if (hole.max[axis] < max[axis]) pieces.push({ min: { ...min, [axis]: hole.max[axis] }, max: { ...max } });
    min[axis] = Math.max(min[axis], hole.min[axis]);
    max[axis] = Math.min(max[axis], hole.max[axis]);
  }
  return pieces;
}
