// Turns triangles into the voxels on which a body can stand, with navcat.
import {
  BuildContext,
  buildCompactHeightfield,
  type CompactHeightfield,
  createHeightfield,
  erodeWalkableArea,
  filterWalkableLowHeightSpans,
  type Heightfield,
  type HeightfieldSpan,
  NULL_AREA,
  rasterizeTriangles,
  WALKABLE_AREA,
} from "navcat";
import type { CharacterSettings } from "../../character/settings.ts";

/** A box of voxels. Its corner is at x = z = 0. */
export interface Grid {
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

/** The most of its height that the step lets a body walk up. */
const MAX_STEP_SHARE = 0.75;

export function findStep({ stepHeight, height }: CharacterSettings): number {
  return Math.min(stepHeight, MAX_STEP_SHARE * height);
}

/** The span of a column whose top is within `climb` voxels of `y`. */
function findSpanNear(field: Heightfield, x: number, z: number, y: number, climb: number): HeightfieldSpan | null {
  if (x < 0 || z < 0 || x >= field.width || z >= field.height) return null;
  let span = field.spans[x + z * field.width];
  while (span && span.max < y - climb) span = span.next;
  return span && span.max <= y + climb ? span : null;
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

interface Column {
  x: number;
  z: number;
  y: number;
}

/** What is lower than a step is walked over whatever its shape, so a steep strip between two floors is floor too. */
function bridgeBevels(field: Heightfield, climb: number): void {
  const bevels: HeightfieldSpan[] = [];
  const at: Column = { x: 0, z: 0, y: 0 };
  const isBridged = (dx: number, dz: number): boolean =>
    Math.abs(findFloorAlong(field, at, dx, dz, climb) - findFloorAlong(field, at, -dx, -dz, climb)) <= climb;
  for (at.z = 0; at.z < field.height; at.z++) {
    for (at.x = 0; at.x < field.width; at.x++) {
      for (let span = field.spans[at.x + at.z * field.width]; span; span = span.next) {
        at.y = span.max;
        if (span.area === NULL_AREA && (isBridged(1, 0) || isBridged(0, 1))) bevels.push(span);
      }
    }
  }
  for (const span of bevels) span.area = WALKABLE_AREA;
}

/** Two rises with no tread between them are one rise, and may be too high. */
function dropLadderSteps(field: Heightfield, climb: number): void {
  for (let z = 0; z < field.height; z++) {
    for (let x = 0; x < field.width; x++) {
      for (let span = field.spans[x + z * field.width]; span; span = span.next) {
        const y = span.max;
        if (span.area === NULL_AREA) continue;
        const west = findSpanNear(field, x - 1, z, y, climb)?.max ?? y;
        const east = findSpanNear(field, x + 1, z, y, climb)?.max ?? y;
        const north = findSpanNear(field, x, z - 1, y, climb)?.max ?? y;
        const south = findSpanNear(field, x, z + 1, y, climb)?.max ?? y;
        const rise = Math.max(Math.abs(east - west), Math.abs(south - north));
        const isTwoRises = (east - y) * (y - west) > 0 || (south - y) * (y - north) > 0;
        if (isTwoRises && rise > climb + field.cellSize / field.cellHeight) span.area = NULL_AREA;
      }
    }
  }
}

/** `points` has nine numbers a triangle, and `areas` says which triangles are gentle enough to stand on. */
export function findStandingRoom(
  grid: Grid,
  { points, areas }: { points: number[]; areas: number[] },
  settings: CharacterSettings,
): CompactHeightfield {
  const { cells, cellSize, cellHeight } = grid;
  const context = BuildContext.create();
  const width = cells * cellSize;
  const field = createHeightfield(cells, cells, [0, grid.bottom, 0, width, grid.top, width], cellSize, cellHeight);
  // A ramp is a staircase of voxels, which even a body that takes no steps must be able to climb.
  const slopeRise = cellSize * Math.tan((Math.min(settings.maxSlopeDegrees, 70) * Math.PI) / 180);
  const climb = Math.max(Math.floor(findStep(settings) / cellHeight + 1e-6), Math.ceil(slopeRise / cellHeight));
  const headroom = Math.ceil(settings.height / cellHeight - 1e-6);
  const indices = Array.from({ length: points.length / 3 }, (_, i) => i);
  rasterizeTriangles(context, field, points, indices, areas, 1);
  bridgeBevels(field, climb);
  dropLadderSteps(field, climb);
  filterWalkableLowHeightSpans(field, headroom);
  const room = buildCompactHeightfield(context, headroom, climb, field);
  erodeWalkableArea(grid.erosion, room);
  return room;
}
