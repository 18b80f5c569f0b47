import { type Box, cos, sin } from "surefoot";
import type { Piece, Point, Span } from "./builder.ts";

const AXES = ["x", "y", "z"] as const;

/** The faces of a unit cube, with their corners anticlockwise from outside. */
const CUBE_FACES = [0, 1, 2].flatMap((axis) =>
  [0, 1].map((side) => {
    const place = (...values: number[]): number[] => [0, 1, 2].map((i) => values[(i + 3 - axis) % 3]);
    const corners = [place(side, 0, 0), place(side, 1, 0), place(side, 1, 1), place(side, 0, 1)];
    return { toward: place(2 * side - 1, 0, 0), corners: side ? corners : corners.reverse() };
  }),
);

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
export function addBox(builder: Piece, solid: Box, holes: readonly Box[] = []): void {
  addBoxes(builder, [solid], holes);
}

/**
 * Adds the skin of several boxes taken together, less any holes. It is cut along one grid, because inner faces, and
 * corners that end on another face's edge, are drawn as hairline seams.
 */
export function addBoxes(builder: Piece, solids: readonly Box[], holes: readonly Box[] = []): void {
  const cuts = AXES.map((axis) => {
    const all = [...solids, ...holes].flatMap(({ min, max }) => [min[axis], max[axis]]);
    return [...new Set(all)].sort((a, b) => a - b);
  });
  const holds = (cell: number[], { min, max }: Box): boolean =>
    AXES.every((axis, i) => cuts[i][cell[i]] >= min[axis] && cuts[i][cell[i] + 1] <= max[axis]);
  const isSolid = (cell: number[]): boolean =>
    solids.some((solid) => holds(cell, solid)) && !holes.some((hole) => holds(cell, hole));
  const cells = cuts[0].flatMap((_, x) => cuts[1].flatMap((_, y) => cuts[2].map((_, z) => [x, y, z])));

  for (const cell of cells.filter(isSolid)) {
    for (const { toward, corners } of CUBE_FACES) {
      if (isSolid(cell.map((at, i) => at + toward[i]))) continue;
      const first = builder.positions.length / 3;
      for (const corner of corners) builder.positions.push(...cell.map((at, i) => cuts[i][at + corner[i]]));
      builder.indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  }
}

/** Stretches an outline of (x, z) pairs upward. */
export function addPrismAlongY(builder: Piece, [from, to]: Span, outline: Profile): void {
  const ringAt = (y: number): Point[] => outline.map(([x, z]) => [x, y, z]);
  addLoft(builder, ringAt(from), ringAt(to));
}

/** Stretches a profile of (z, y) pairs from west to east. */
export function addPrismAlongX(builder: Piece, [from, to]: Span, profile: Profile): void {
  const ringAt = (x: number): Point[] => profile.map(([z, y]) => [x, y, z]);
  addLoft(builder, ringAt(from), ringAt(to));
}

/** Stretches a profile of (x, y) pairs from north to south. */
export function addPrismAlongZ(builder: Piece, [from, to]: Span, profile: Profile): void {
  const ringAt = (z: number): Point[] => profile.map(([x, y]) => [x, y, z]);
  addLoft(builder, ringAt(from), ringAt(to));
}

/** Adds an upright cylinder or, with a small top radius, a cone. */
export function addColumn(builder: Piece, { at, height, radius, topRadius = radius, sides = 8 }: Column): void {
  const ringAt = (y: number, reach: number): Point[] =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * side) / sides;
      return [at[0] + reach * cos(angle), y, at[2] + reach * sin(angle)];
    });
  addLoft(builder, ringAt(at[1], radius), ringAt(at[1] + height, topRadius));
}

/** Adds a flight whose first riser is at `z[0]`, `y[0]` and whose top tread ends at `z[1]`, `y[1]`. */
export function addFlight(builder: Piece, flight: { x: Span; y: Span; z: Span; steps: number }): void {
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
function addLoft({ positions, indices }: Piece, near: Point[], far: Point[]): void {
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
