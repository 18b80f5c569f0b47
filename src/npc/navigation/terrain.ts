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
  /** Under a roof that is too low to stand. */
  crawl: 4,
  /** Afloat. Only a body that swims has it, in place of `deepWater`. */
  swim: 5,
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
  /** What the game says that a metre costs, in place of the terrain's own. */
  readonly cost?: number;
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

/** The terrains that a game can give a cost. Each cost, to two digits, has an area for each, after all the others. */
const PRICEABLE: readonly Terrain[] = ["ground", "shallows", "crawl", "swim"];
const FIRST_PRICED = TERRAINS.length + MORE_BELTS + 1;
const COSTS_A_DECADE = 90;
export const MAX_COST = 1000;

/** The area of plain ground that the game has given a cost. */
export function priceGround(cost: number): number {
  const decade = cost < 10 ? 0 : cost < 100 ? 1 : 2;
  const level = decade * COSTS_A_DECADE + Math.round((10 * cost) / [1, 10, 100][decade]) - 10;
  return FIRST_PRICED + level * PRICEABLE.length;
}

/** An area without the cost that the game gave it. */
export function dropPrice(area: number): number {
  return area < FIRST_PRICED ? area : toArea(PRICEABLE[(area - FIRST_PRICED) % PRICEABLE.length]);
}

/** The area of a floor that is of both: the dearer terrain, with the higher of the game's costs. */
export function mergeAreas(a: number, b: number): number {
  const highest = Math.max(a, b);
  if (highest < FIRST_PRICED) return highest;
  const area = Math.max(dropPrice(a), dropPrice(b));
  const rank = PRICEABLE.findIndex((terrain) => toArea(terrain) === area);
  return rank < 0 ? area : highest - ((highest - FIRST_PRICED) % PRICEABLE.length) + rank;
}

/** The area of a surface, which may throw a body off its path, carry it away, or have a cost by its material. */
export function classifySurface(
  { bounce, conveyor, material }: Surface,
  costs?: Readonly<Record<string, number>>,
): number {
  if (bounce > 0) return toArea("bounce");
  if (isZeroVec3(conveyor)) {
    return costs && Object.hasOwn(costs, material) && costs[material] > 1
      ? priceGround(costs[material])
      : toArea("ground");
  }
  const pack = (speed: number): number =>
    clamp(Math.round(speed * SPEEDS_A_UNIT) + BELT_SPEEDS / 2, 0, BELT_SPEEDS - 1);
  return FIRST_BELT + pack(conveyor.x) * BELT_SPEEDS + pack(conveyor.z);
}

export function toFloor(area: number): Floor {
  if (area >= FIRST_PRICED) {
    const level = Math.floor((area - FIRST_PRICED) / PRICEABLE.length);
    const cost = (((level % COSTS_A_DECADE) + 10) * [1, 10, 100, 1000][Math.floor(level / COSTS_A_DECADE)]) / 10;
    return { ...toFloor(dropPrice(area)), cost };
  }
  const digits = clamp(area - FIRST_BELT, 0, MORE_BELTS);
  const terrain = TERRAINS[area - digits - 1];
  if (terrain !== "conveyor") return terrain === "ground" ? {} : { terrain };
  const unpack = (digit: number): number => (digit - BELT_SPEEDS / 2) / SPEEDS_A_UNIT;
  return { terrain, belt: [unpack(Math.floor(digits / BELT_SPEEDS)), unpack(digits % BELT_SPEEDS)] };
}
