// A hash grid of every character, players included, for avoidance and sight. It is refilled in each tick that needs it.

import {
  clearCircles,
  createHashGrid,
  fileCircles,
  type HashGrid,
  omitCircle,
  placePoint,
} from "../../base/hash-grid.ts";
import type { Character } from "../../character/character.ts";
import { isMounted } from "../../character/mounts/saddle.ts";

export interface Bodies {
  /** Their axes, by index in `world.characters`. */
  readonly grid: HashGrid;
  /** A record for each body. */
  data: Float64Array;
  widestRadius: number;
  isFresh: boolean;
}

export const X = 0;
export const Y = 1;
export const Z = 2;
export const RADIUS = 3;
export const VELOCITY_X = 4;
export const VELOCITY_Z = 5;
export const BODY = 6;

const CELLS_PER_METRE = 0.5;

/** Whether two bodies would stop each other if they met. */
export function canCollide({ settings: a }: Character, { settings: b }: Character): boolean {
  return b.blocksCharacters && (a.layers & b.collidesWith) !== 0 && (b.layers & a.collidesWith) !== 0;
}

export function createBodies(): Bodies {
  return { grid: createHashGrid(), data: new Float64Array(), widestRadius: 0, isFresh: false };
}

export function gatherBodies(bodies: Bodies, characters: readonly Character[]): void {
  if (bodies.isFresh) return;
  const { grid } = bodies;
  clearCircles(grid, characters.length);
  if (bodies.data.length < BODY * characters.length) bodies.data = new Float64Array(2 * BODY * characters.length);
  const { data } = bodies;
  bodies.widestRadius = 0;
  bodies.isFresh = true;
  for (let i = 0; i < characters.length; i++) {
    const { state, settings } = characters[i];
    const { position, velocity } = state;
    const at = BODY * i;
    // A rider goes with its mount, which must not try to avoid it.
    if (state.hold === "unplaced" || isMounted(characters[i])) omitCircle(grid, i);
    else placePoint(grid, i, position);
    data[at + X] = position.x;
    data[at + Y] = position.y;
    data[at + Z] = position.z;
    data[at + RADIUS] = settings.radius;
    data[at + VELOCITY_X] = state.speed > 0 ? velocity.x : 0;
    data[at + VELOCITY_Z] = state.speed > 0 ? velocity.z : 0;
    if (settings.radius > bodies.widestRadius) bodies.widestRadius = settings.radius;
  }
  grid.cellsPerMetre = CELLS_PER_METRE;
  fileCircles(grid);
}
