import { checkRange, checkVec3, show } from "../../base/check.ts";
import type { Value } from "../../base/layout.ts";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { type Box, emptyBox, type Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import type { Stage } from "../../character/stage.ts";
import { findPart, usePart } from "../part.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { createRegionMap, paintRegion } from "./map.ts";
import { REGIONS, type RegionPart } from "./part.ts";
import { createRegionState } from "./state.ts";
import { holdAtEdge, isWayLoaded, mustProjectileWait, mustWait } from "./waiting.ts";

/** A box in metres, which has no end on any side that is left out. So `{}` is everywhere. */
export interface RegionBounds {
  /** The lowest x, y and z. */
  min?: Readonly<Partial<Vec3>>;
  /** The highest, which the box stops just short of. */
  max?: Readonly<Partial<Vec3>>;
}

const BOUNDS: OptionTable<RegionBounds> = {
  min: { aka: "position|cent(er|re)|from|x|y|z|bounds|box" },
  max: { aka: "size|halfSize|radius|to" },
};

/** Backward, or it would share a hidden class with every `{ x, y, z }` literal, and each write to those would allocate. */
const CORNER: OptionTable<Vec3> = { z: {}, y: {}, x: {} };

function readBounds(caller: string, bounds: RegionBounds): Box {
  if (typeof bounds !== "object" || bounds === null) {
    throw new TypeError(`${caller}: expected a box { min, max }, or {} for everywhere, got ${show(bounds)}.`);
  }
  // Only these two are read, so a class such as three.js's Box3 will do.
  if (!bounds.min || !bounds.max) checkNames(caller, bounds, BOUNDS);
  const { min = {}, max = {} } = bounds;
  for (const [name, corner] of Object.entries({ min, max })) {
    if (typeof corner !== "object" || corner === null || Array.isArray(corner)) checkVec3(`${caller}: ${name}`, corner);
    // An axis that is left out has no end, so a misspelt one would mark half the world.
    if (Object.getPrototypeOf(corner) === Object.prototype) checkNames(`${caller}: ${name}`, corner, CORNER);
  }
  const box = emptyBox();
  for (const axis of ["x", "y", "z"] as const) {
    const low = checkRange(`${caller}: min.${axis}`, min[axis] ?? -Infinity, -Infinity, Infinity);
    box.min[axis] = low;
    box.max[axis] = checkRange(`${caller}: max.${axis}`, max[axis] ?? Infinity, low, Infinity, "Is it under min?");
  }
  return box;
}

function createPart(world: World): RegionPart {
  const map = createRegionMap();
  world.skipTick = (character): boolean => holdAtEdge(world, map, character);
  return {
    map,
    state: createRegionState(map),
    isLoaded: (from, to = from) => isWayLoaded(map, from, to),
    mustWait: (character) => mustWait(world, map, character),
    mustProjectileWait: (projectile) => mustProjectileWait(world, map, projectile),
  };
}

function mark(caller: string, world: World, bounds: RegionBounds, isLoaded: boolean): void {
  checkBetweenTicks(caller, world);
  const box = readBounds(caller, bounds);
  paintRegion(usePart(world, REGIONS, createPart).map, box, isLoaded);
}

/** Gives a replay's world the marks that were recorded. */
export function restoreRegions(world: World, values: readonly Value[]): void {
  const state = (values.length > 0 ? usePart(world, REGIONS, createPart) : findPart(world, REGIONS))?.state;
  state?.prepareRestore(values, state.version)();
}

/** Says that a box's meshes are not in the world yet. Characters and projectiles wait there instead of falling. */
export function markUnloaded(world: World, bounds: RegionBounds): void {
  mark("markUnloaded", world, bounds, false);
}

/** Says that a box's meshes are in the world, so whatever waits there goes on. A new world is loaded everywhere. */
export function markLoaded(world: World, bounds: RegionBounds): void {
  mark("markLoaded", world, bounds, true);
}

/** False where the latest mark is from `markUnloaded`. */
export function isLoaded(world: Stage, point: Readonly<Vec3>): boolean {
  checkWorld("isLoaded", world);
  checkVec3("isLoaded: point", point);
  return findPart(world, REGIONS)?.isLoaded(point) ?? true;
}

/** Whether a character is held up by a region that is not loaded: it is in one, or about to enter one. */
export function isWaiting(world: Stage, character: Character): boolean {
  checkWorld("isWaiting", world);
  checkIsCharacter("isWaiting", character);
  return findPart(world, REGIONS)?.mustWait(character) ?? false;
}
