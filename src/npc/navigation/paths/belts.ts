// Conveyors: what crossing one costs a path, and how a body keeps to its path on one.

import { isZeroVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { findConveyorVelocity } from "../../../character/phases/ground.ts";
import type { World } from "../../../world/world.ts";
import type { Polygon } from "../mesh.ts";
import { TERRAIN_COSTS } from "../terrain.ts";

/** Against a belt, a body hurries enough to make good this share of its pace. */
const LEAST_HEADWAY = 0.5;
/** One that is slower than this share of its pace is braking for a corner or its goal. */
const BRAKING = 0.99;

const carried = vec3();

/**
 * What a metre of a polygon costs on the way between two points. On a belt it is the square of the body's top speed
 * over the speed that it can make good: once for the time, and once for the effort.
 */
export function findCost(
  { belt, cost }: Polygon,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  { speed }: { readonly speed: number },
): number {
  if (!belt) return cost;
  const x = to.x - from.x;
  const z = to.z - from.z;
  const length = Math.sqrt(x * x + z * z) || 1;
  const across = (belt.x * z - belt.z * x) / length;
  const headway = (belt.x * x + belt.z * z) / length + Math.sqrt(speed * speed - across * across);
  // It is NaN where the belt sweeps the body off the line.
  if (!(headway > 0)) return TERRAIN_COSTS.platform;
  return Math.min(Math.max((speed * speed) / (headway * headway), TERRAIN_COSTS.ground), TERRAIN_COSTS.platform);
}

/** Bends and lengthens `input.move` so that a body on a belt goes the way that the input pointed. */
export function allowForBelt(world: World, character: Character, pace: { readonly speed: number }): void {
  if (isZeroVec3(character.state.groundVelocity)) return;
  findConveyorVelocity(carried, world, character);
  const { move } = character.input;
  const { speed } = character.settings;
  const length = Math.sqrt(move.x * move.x + move.z * move.z);
  if (length === 0 || isZeroVec3(carried)) return;
  const own = length * speed;
  const along = (carried.x * move.x + carried.z * move.z) / length;
  const isBraking = own < BRAKING * Math.min(pace.speed, speed);
  const headway = Math.max(isBraking ? own + Math.min(along, 0) : own + along, LEAST_HEADWAY * own);
  const x = (move.x * headway) / length - carried.x;
  const z = (move.z * headway) / length - carried.z;
  const scale = 1 / Math.max(speed, Math.sqrt(x * x + z * z));
  move.x = x * scale;
  move.z = z * scale;
}

/** Whether the ground carries a body off faster than it can run, so that it cannot come to rest at its goal. */
export function isSweptAlong({ state: { groundVelocity: ground }, settings: { speed } }: Character): boolean {
  return ground.x * ground.x + ground.z * ground.z > speed * speed;
}
