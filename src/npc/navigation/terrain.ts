// The kinds of floor that paths tell apart, which Recast calls area types.

import { clamp, isZeroVec3 } from "../../base/vector.ts";
import type { Surface } from "../../collision/surface.ts";

/**
 * What a metre of each costs, in metres of plain ground, cheapest first. Nothing is forbidden, so the dear ones are
 * still crossed where there is no other way. Saved navigation holds the names.
 */
export const TERRAIN_COSTS = {
  ground: 1,
  shallows: 2,
  /** This only ranks it. What a path pays depends on the way that it goes: see `findCost`. */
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

const TERRAINS = /* @__PURE__ */ Object.keys(TERRAIN_COSTS) as Terrain[];

/** What a polygon is made of, as it is baked and saved. */
export interface Floor {
  /** Left out for plain ground. */
  readonly terrain?: Terrain;
  /** For a conveyor: x and z of its velocity, in metres per second. */
  readonly belt?: readonly [x: number, z: number];
}

/**
 * Each velocity of a belt has an area of its own, so that no polygon spans two belts. navcat keeps an area in 16 bits,
 * which leaves this many speeds along each axis, at that many to a metre per second.
 */
const BELT_SPEEDS = 250;
const SPEEDS_A_UNIT = 5;
const FIRST_BELT = /* @__PURE__ */ TERRAINS.indexOf("conveyor") + 1;
const MORE_BELTS = BELT_SPEEDS * BELT_SPEEDS - 1;

/** navcat's number for a terrain, which is higher for a dearer one. It keeps 0 for where nobody can stand. */
export function toArea(terrain: Terrain): number {
  const rank = TERRAINS.indexOf(terrain) + 1;
  return rank > FIRST_BELT ? rank + MORE_BELTS : rank;
}

export function isBelt(area: number): boolean {
  return area >= FIRST_BELT && area <= FIRST_BELT + MORE_BELTS;
}

/** The area of a surface, which may throw a body off its path or carry it away. */
export function classifySurface({ bounce, conveyor }: Surface): number {
  if (bounce > 0) return toArea("bounce");
  if (isZeroVec3(conveyor)) return toArea("ground");
  const pack = (speed: number): number =>
    clamp(Math.round(speed * SPEEDS_A_UNIT) + BELT_SPEEDS / 2, 0, BELT_SPEEDS - 1);
  return FIRST_BELT + pack(conveyor.x) * BELT_SPEEDS + pack(conveyor.z);
}

export function toFloor(area: number): Floor {
  const digits = clamp(area - FIRST_BELT, 0, MORE_BELTS);
  const terrain = TERRAINS[area - digits - 1];
  if (terrain !== "conveyor") return terrain === "ground" ? {} : { terrain };
  const unpack = (digit: number): number => (digit - BELT_SPEEDS / 2) / SPEEDS_A_UNIT;
  return { terrain, belt: [unpack(Math.floor(digits / BELT_SPEEDS)), unpack(digits % BELT_SPEEDS)] };
}
