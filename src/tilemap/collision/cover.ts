// Which cells an outline covers, and which sides of cells it fences.
import type { Point, Rectangle } from "../../grid/maps/map.ts";
import type { Outline } from "../placement/objects.ts";
import { findBounds, firstCentre } from "../placement/space.ts";

/** What is told of the cells found. */
export interface Cover {
  /** Cells outside it may be left out. */
  bounds: Rectangle;
  /** Told how much work is about to be done, so that it can refuse. */
  spend(steps: number): void;
  cell(x: number, y: number): void;
  /** The left side of a cell for "x", or its top for "y". Without it, a line along the grid takes cells. */
  fence?(x: number, y: number, axis: Axis): void;
}

export type Axis = "x" | "y";

/** A step along a line takes about as long as filling this many cells. */
const TRACE_COST = 16;
/** Rows beyond the bounds that are searched for centres, so that a shape which only dips into them is not taken for thin. */
const MARGIN = 16;
/** In cells. To reach no further than this into one is only to touch it. */
const HAIR = 1e-4;
/** In cells. A line drawn by hand this near a grid line is meant to be on it. */
const FENCE_SLACK = 1 / 16;

/** Visits the cells whose centres an outline covers. A line, or a shape too thin for that, takes those that it crosses. */
export function coverOutline({ points, isLine, trimmed = points }: Outline, cover: Cover): void {
  if (!isLine && fill(points, cover) > 0) return;
  trace(isLine && trimmed.length > 1 ? trimmed : [...trimmed, trimmed[0]], isLine ? 0 : findWinding(trimmed), cover);
}

/** Visits the cells whose centres a polygon covers, and counts them, out of bounds or not. */
export function fill(corners: Point[], { bounds, spend, cell }: Cover): number {
  const box = findBounds(corners);
  const top = Math.max(bounds.y - MARGIN, firstCentre(box.y));
  const bottom = Math.min(bounds.y + bounds.height + MARGIN, firstCentre(box.y + box.height));
  spend(Math.max(0, bottom - top) * corners.length);
  let covered = 0;
  for (let y = top; y < bottom; y++) {
    const crossings = crossRow(corners, y + 0.5).map(firstCentre);
    for (let i = 0; i < crossings.length; i += 2) {
      covered += crossings[i + 1] - crossings[i];
      if (y < bounds.y || y >= bounds.y + bounds.height) continue;
      const left = Math.max(bounds.x, crossings[i]);
      const right = Math.min(bounds.x + bounds.width, crossings[i + 1]);
      spend(Math.max(0, right - left));
      for (let x = left; x < right; x++) cell(x, y);
    }
  }
  return covered;
}

function crossRow(corners: Point[], y: number): number[] {
  const crossings = corners.flatMap((a, i) => {
    const b = corners[(i + 1) % corners.length];
    return a.y > y === b.y > y ? [] : [a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)];
  });
  return crossings.sort((a, b) => a - b);
}

/** 1 if the inside is to the right of each edge, -1 if to the left, and 0 if there is none. */
function findWinding(corners: Point[]): number {
  const [first] = corners;
  const area = corners.reduce((sum, a, i) => {
    const b = corners[(i + 1) % corners.length];
    return sum + (a.x - first.x) * (b.y - first.y) - (b.x - first.x) * (a.y - first.y);
  }, 0);
  return Math.abs(area) < HAIR * HAIR ? 0 : Math.sign(area);
}

function trace(path: Point[], winding: number, cover: Cover): void {
  const seen = new Set<string>();
  let isEmpty = true;
  function visit(x: number, y: number): void {
    if (!seen.has(`${x},${y}`)) cover.cell(x, y);
    seen.add(`${x},${y}`);
  }
  for (let i = 1; i < path.length; i++) {
    const [a, b] = [path[i - 1], path[i]];
    const length = Math.abs(b.x - a.x) + Math.abs(b.y - a.y);
    if (length < 2 * HAIR) continue;
    isEmpty = false;
    cover.spend(Math.ceil(length) * TRACE_COST);
    if (winding === 0 && (layFence(a, b, "x", cover) || layFence(a, b, "y", cover))) continue;
    // An edge along a grid line belongs to the cell on the shape's own side.
    const inward = (winding * HAIR) / length;
    const cuts = [0, ...listCuts(a.x, b.x), ...listCuts(a.y, b.y), 1].sort((p, q) => p - q);
    for (let cut = 1; cut < cuts.length; cut++) {
      if ((cuts[cut] - cuts[cut - 1]) * length < HAIR) continue;
      const part = (cuts[cut] + cuts[cut - 1]) / 2;
      const [across, down] = [b.x - a.x, b.y - a.y];
      visit(Math.floor(a.x + across * part - down * inward), Math.floor(a.y + down * part + across * inward));
    }
  }
  if (isEmpty) visit(Math.floor(path[0].x), Math.floor(path[0].y));
}

/** The parts of the way from one position to another at which grid lines are crossed. */
function listCuts(from: number, to: number): number[] {
  const cuts: number[] = [];
  for (let line = Math.floor(Math.min(from, to)) + 1; line < Math.max(from, to); line++)
    cuts.push((line - from) / (to - from));
  return cuts;
}

/** If a segment lies on a grid line, fences the sides whose middles it covers, or else the one that it is on. */
function layFence(a: Point, b: Point, axis: Axis, { fence }: Cover): boolean {
  const along = axis === "x" ? "y" : "x";
  const line = Math.round(a[axis]) + 0;
  if (!fence || Math.max(Math.abs(a[axis] - line), Math.abs(b[axis] - line)) >= FENCE_SLACK) return false;
  const [from, to] = [Math.min(a[along], b[along]), Math.max(a[along], b[along])];
  const coversMiddle = firstCentre(to) > firstCentre(from);
  const first = coversMiddle ? firstCentre(from) : Math.floor((from + to) / 2);
  for (let at = first; at < (coversMiddle ? firstCentre(to) : first + 1); at++) {
    if (axis === "x") fence(line, at, axis);
    else fence(at, line, axis);
  }
  return true;
}
