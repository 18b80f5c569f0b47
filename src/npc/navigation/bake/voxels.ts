// Turns triangles into the voxels on which a body can stand, with navcat.
import {
  createHeightfield,
  filterWalkableLowHeightSpans,
  type Heightfield,
  type HeightfieldSpan,
  NULL_AREA,
  WALKABLE_AREA,
} from "navcat";
import type { Vec3 } from "../../../base/vector.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import { rasterizeTriangle } from "./raster.ts";
import { buildRoom, erodeRoom, type Room } from "./room.ts";
import type { Work } from "./work.ts";

/** The lines of voxels that are made, counted from a grid's corner. Each stands for those left out after it, too. */
export interface Lines {
  readonly columns: readonly number[];
  readonly rows: readonly number[];
}

/** A box of voxels. */
export interface Grid extends Lines {
  /** Where its corner lies in the world, in plan. Triangles are measured from there. */
  readonly origin: Vec3;
  /** Voxels along each side, with the border. */
  readonly cells: number;
  /** Voxels that the mesh keeps from walls and ledges. */
  readonly erosion: number;
  /** Voxels at each side that belong to other tiles. */
  readonly border: number;
  readonly cellSize: number;
  readonly cellHeight: number;
  readonly bottom: number;
  readonly top: number;
}

interface Triangles {
  /** Nine numbers a triangle. */
  readonly points: number[];
  /** Says which triangles are gentle enough to stand on. */
  readonly areas: number[];
}

const SPANS_A_STEP = 8000;
/** The most of its height that the step lets a body walk up. */
const MAX_STEP_SHARE = 0.75;

/** Steeper ramps than this rise too far in one voxel to be told from walls. */
const MAX_RAMP_DEGREES = 75;
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Metres that the steepest ramp rises in a metre. */
export function findGrade({ maxSlopeDegrees }: CharacterSettings): number {
  return Math.tan((Math.min(maxSlopeDegrees, MAX_RAMP_DEGREES) * Math.PI) / 180);
}

export function findStep({ stepHeight, height }: CharacterSettings): number {
  return Math.min(stepHeight, MAX_STEP_SHARE * height);
}

/** The highest span of a column whose top is within `climb` voxels of `y`. */
function findSpanNear(field: Heightfield, x: number, z: number, y: number, climb: number): HeightfieldSpan | null {
  if (x < 0 || z < 0 || x >= field.width || z >= field.height) return null;
  let span = field.spans[x + z * field.width];
  while (span?.next && span.next.max <= y + climb) span = span.next;
  return span && Math.abs(span.max - y) <= climb ? span : null;
}

/** The top of the nearest walkable span along a row, within two voxels, or NaN. */
function findFloorAlong(field: Heightfield, from: Column, dx: number, dz: number, climb: number): number {
  for (let far = 1; far <= 2; far++) {
    const span = findSpanNear(field, from.x + far * dx, from.z + far * dz, from.y, climb);
    if (!span) break;
    if (span.area !== NULL_AREA) return span.max;
  }
  return Number.NaN;
}

/** Where a span's top is, in voxels. */
interface Column {
  x: number;
  z: number;
  y: number;
}

function forEachSpan(field: Heightfield, visit: (span: HeightfieldSpan, at: Column) => void): void {
  const at: Column = { x: 0, z: 0, y: 0 };
  for (at.z = 0; at.z < field.height; at.z++) {
    for (at.x = 0; at.x < field.width; at.x++) {
      for (let span = field.spans[at.x + at.z * field.width]; span; span = span.next) {
        at.y = span.max;
        visit(span, at);
      }
    }
  }
}

/** What is lower than a step is walked over whatever its shape, so a steep strip between two floors is floor too. */
function bridgeBevels(field: Heightfield, climb: number): void {
  const bevels: HeightfieldSpan[] = [];
  const isBridged = (at: Column, dx: number, dz: number): boolean =>
    Math.abs(findFloorAlong(field, at, dx, dz, climb) - findFloorAlong(field, at, -dx, -dz, climb)) <= climb;
  forEachSpan(field, (span, at) => {
    if (span.area === NULL_AREA && (isBridged(at, 1, 0) || isBridged(at, 0, 1))) bevels.push(span);
  });
  for (const span of bevels) span.area = WALKABLE_AREA;
}

/** Two rises with no tread between them are one rise, and may be too high. */
function dropNarrowTreads(field: Heightfield, climb: number, slopeRise: number): void {
  const isTooHigh = (x: number, z: number, y: number, dx: number, dz: number): boolean => {
    const before = y - (findSpanNear(field, x - dx, z - dz, y, climb)?.max ?? y);
    if (before === 0) return false;
    const after = (findSpanNear(field, x + dx, z + dz, y, climb)?.max ?? y) - y;
    return before * after > 0 && Math.abs(before + after) > climb + slopeRise;
  };
  forEachSpan(field, (span, { x, z, y }) => {
    if (span.area !== NULL_AREA && (isTooHigh(x, z, y, 1, 0) || isTooHigh(x, z, y, 0, 1))) span.area = NULL_AREA;
  });
}

/** Where ramps need more climb than a step gives, tells a riser from a ramp by the level ground on both its sides. */
function dropRisers(field: Heightfield, step: number, climb: number): void {
  forEachSpan(field, (span, { x, z, y }) => {
    for (const [dx, dz] of DIRECTIONS) {
      const heightAt = (far: number, near: number): number =>
        findSpanNear(field, x + far * dx, z + far * dz, near, climb)?.max ?? near;
      const below = heightAt(1, y);
      if (y - below <= step) continue;
      const slope = Math.max(heightAt(-1, y) - y, below - heightAt(2, below), 0);
      if (y - below > step + 2 * slope + (step === 0 ? 1 : 0)) span.area = NULL_AREA;
    }
  });
}

/** Floors go first, because a floor makes walkable the top of any steep span that it is merged into. */
export function* voxelize(grid: Grid, { points, areas }: Triangles): Work<Heightfield> {
  const { columns, rows, cellSize, cellHeight, bottom, top } = grid;
  const width = grid.cells * cellSize;
  const field = createHeightfield(columns.length, rows.length, [0, bottom, 0, width, top, width], cellSize, cellHeight);
  let spans = 0;
  for (const triangle of [...areas.keys()].sort((a, b) => areas[b] - areas[a])) {
    spans += 1 + rasterizeTriangle(field, grid, points, triangle, areas[triangle]);
    if (spans < SPANS_A_STEP) continue;
    spans = 0;
    yield;
  }
  return field;
}

export function* findStandingRoom(grid: Grid, triangles: Triangles, settings: CharacterSettings): Work<Room> {
  const { cellSize, cellHeight } = grid;
  // A ramp is a staircase of voxels, which even a body that takes no steps must be able to climb.
  const slopeRise = Math.ceil((cellSize * findGrade(settings)) / cellHeight);
  const step = Math.floor(findStep(settings) / cellHeight + 1e-6);
  const climb = Math.max(step, slopeRise);
  const headroom = Math.ceil(settings.height / cellHeight - 1e-6);
  const field = yield* voxelize(grid, triangles);
  bridgeBevels(field, step);
  dropNarrowTreads(field, climb, slopeRise);
  if (climb > step) dropRisers(field, step, climb);
  filterWalkableLowHeightSpans(field, headroom);
  yield;
  const room = buildRoom(field, headroom, climb);
  yield;
  erodeRoom(room, grid.erosion);
  return room;
}
