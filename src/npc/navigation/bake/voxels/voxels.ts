// Turns triangles into the voxels on which a body can stand.

import { NULL_AREA, WALKABLE_AREA } from "navcat";
import type { Vec3 } from "../../../../base/vector.ts";
import type { CharacterSettings } from "../../../../character/settings.ts";
import type { Work } from "../work.ts";
import { createField, type Field } from "./field.ts";
import { rasterizeTriangle } from "./raster.ts";
import { buildRoom, erodeRoom, type Room } from "./room.ts";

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
  /** Says which triangles are gentle enough to stand on. Those with NONE are left out. */
  readonly areas: number[];
}

const SPANS_A_STEP = 8000;
/** What a triangle costs besides its spans. */
const SPANS_A_TRIANGLE = 4;
/** The most of its height that the step lets a body walk up. */
const MAX_STEP_SHARE = 0.75;

/** Steeper ramps than this rise too far in one voxel to be told from walls. */
const MAX_RAMP_DEGREES = 75;

/** Metres that the steepest ramp rises in a metre. */
export function findGrade({ maxSlopeDegrees }: CharacterSettings): number {
  return Math.tan((Math.min(maxSlopeDegrees, MAX_RAMP_DEGREES) * Math.PI) / 180);
}

export function findStep({ stepHeight, height }: CharacterSettings): number {
  return Math.min(stepHeight, MAX_STEP_SHARE * height);
}

/** Floors go first, because a floor makes walkable the top of any steep span that it is merged into. */
export function* voxelize(grid: Grid, { points, areas }: Triangles): Work<Field> {
  const field = createField(grid.columns.length, grid.rows.length);
  let spans = 0;
  for (const area of [WALKABLE_AREA, NULL_AREA]) {
    for (let triangle = areas.indexOf(area); triangle >= 0; triangle = areas.indexOf(area, triangle + 1)) {
      spans += SPANS_A_TRIANGLE + rasterizeTriangle(field, grid, points, triangle, area);
      if (spans < SPANS_A_STEP) continue;
      spans = 0;
      yield;
    }
  }
  return field;
}

export function* findStandingRoom(grid: Grid, triangles: Triangles, settings: CharacterSettings): Work<Room> {
  const { cellSize, cellHeight } = grid;
  const slopeRise = Math.ceil((cellSize * findGrade(settings)) / cellHeight);
  const step = Math.floor(findStep(settings) / cellHeight + 1e-6);
  const headroom = Math.ceil(settings.height / cellHeight - 1e-6);
  const field = yield* voxelize(grid, triangles);
  yield;
  const room = buildRoom(field, grid, { headroom, step, slopeRise, climb: Math.max(step, slopeRise) });
  yield;
  erodeRoom(room, grid.erosion);
  return room;
}
