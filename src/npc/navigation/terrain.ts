// The kinds of floor that paths tell apart, which Recast calls area types.

import { isZeroVec3 } from "../../base/vector.ts";
import type { Surface } from "../../collision/surface.ts";

/**
 * What a metre of each costs, in metres of plain ground, cheapest first. Nothing is forbidden, so the dear ones are
 * still crossed where there is no other way. Saved navigation holds the names.
 */
export const TERRAIN_COSTS = {
  ground: 1,
  shallows: 2,
  conveyor: 4,
  /** Within a body's radius of `platform`. As polygons of its own, it leads one who stands in it round the platform. */
  nearPlatform: 500,
  bounce: 1000,
  deepWater: 1000,
  /** Where a platform sometimes stands in a body's way. */
  platform: 1000,
} as const;

/** Terrain that costs this much is as good as a wall, wherever there is a way round. */
export const LAST_RESORT = 100;

export type Terrain = keyof typeof TERRAIN_COSTS;

export const TERRAINS = /* @__PURE__ */ Object.keys(TERRAIN_COSTS) as Terrain[];

/** navcat's number for a terrain. It keeps 0 for where nobody can stand. */
export function toArea(terrain: Terrain): number {
  return TERRAINS.indexOf(terrain) + 1;
}

export function toTerrain(area: number): Terrain {
  return TERRAINS[area - 1];
}

/** What a surface does to a path: it may throw a body off it, or carry it away. */
export function classifySurface({ bounce, conveyor }: Surface): Terrain {
  return bounce > 0 ? "bounce" : isZeroVec3(conveyor) ? "ground" : "conveyor";
}
