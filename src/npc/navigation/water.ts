// Where a body wades and floats. For one that swims, the mesh has a floor where its feet hang.

import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { anyHasTrait } from "../../character/features/traits.ts";
import { findWater, getWaterLevel } from "../../world/volumes/water.ts";
import type { World } from "../../world/world.ts";
import type { Scratch } from "./bake/level/scratch.ts";

/** In body heights. Water is over the knees at the first, just short of floating a swimmer at the second, and floats it at the third. */
export const SHALLOW_DEPTH = 1 / 3;
export const WADING_DEPTH = 2 / 3;
export const FLOAT_DEPTH = 3 / 4;
/** Metres from a mesh within which water with no bed is swum. */
export const SWIM_RANGE = 25;

const probe = vec3();

/** Whether there is water so many metres over a floor. */
export function isWetAt(world: World, floor: Readonly<Vec3>, depth: number): boolean {
  copyVec3(probe, floor).y += depth;
  return findWater(world, probe) !== null;
}

export function canSwim({ features }: Character): boolean {
  return anyHasTrait(features, "swims");
}

/** Whether the body would be swimming, or nearly, with its feet at a point. */
export function swimsAt({ world, body }: Scratch, point: Readonly<Vec3>): boolean {
  return canSwim(body) && isWetAt(world, point, WADING_DEPTH * body.settings.height);
}

/** Moves a point that is deep under water up to where the body's feet would float, if it swims. */
export function liftToSurface(point: Vec3, { world, body }: Scratch): Vec3 {
  if (!canSwim(body)) return point;
  const depth = FLOAT_DEPTH * body.settings.height;
  copyVec3(probe, point).y += depth;
  const water = findWater(world, probe);
  if (water) point.y = getWaterLevel(world, water, probe) - depth;
  return point;
}

/** Whether it stands or swims, and so can follow a path. */
export function hasFooting(character: Character): boolean {
  return character.state.support === "ground" || getModeTraits(character).swims;
}
