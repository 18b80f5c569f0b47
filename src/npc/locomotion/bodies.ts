// A hash grid of every character, players included, for avoidance and sight. It is refilled in each tick that needs it.

import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";

export interface Bodies {
  /** For each bucket, the index in `world.characters` of its first body, or -1. */
  heads: Int32Array;
  /** For each body, the next in its bucket, and the key of its cell. */
  links: Int32Array;
  /** A record for each body. */
  data: Float64Array;
  /** The indices that `findBodies` found. */
  found: Int32Array;
  count: number;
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

/** What `findBodies` reads: a circle in plan. */
export const circle: { centre: Readonly<Vec3>; range: number } = { centre: vec3(), range: 0.5 };

export function createBodies(capacity = 0): Bodies {
  return {
    heads: new Int32Array(2 * capacity),
    links: new Int32Array(2 * capacity),
    data: new Float64Array(BODY * capacity),
    found: new Int32Array(capacity),
    count: 0,
    widestRadius: 0,
    isFresh: false,
  };
}

function keyOf(x: number, z: number): number {
  return (x + Math.imul(z, 0x9e37_79b1)) | 0;
}

export function gatherBodies(bodies: Bodies, characters: readonly Character[]): void {
  if (bodies.isFresh) return;
  const count = characters.length;
  if (bodies.found.length < count) Object.assign(bodies, createBodies(1 << (32 - Math.clz32(count))));
  const { heads, links, data } = bodies;
  heads.fill(-1);
  bodies.count = count;
  bodies.widestRadius = 0;
  bodies.isFresh = true;
  for (let i = 0; i < count; i++) {
    const { state, settings } = characters[i];
    const { position, velocity } = state;
    const at = BODY * i;
    // NaN is within no range, so a body that is nowhere is never found.
    data[at + X] = state.hold === "unplaced" ? Number.NaN : position.x;
    data[at + Y] = position.y;
    data[at + Z] = position.z;
    data[at + RADIUS] = settings.radius;
    data[at + VELOCITY_X] = state.speed > 0 ? velocity.x : 0;
    data[at + VELOCITY_Z] = state.speed > 0 ? velocity.z : 0;
    if (settings.radius > bodies.widestRadius) bodies.widestRadius = settings.radius;
    const key = keyOf(Math.floor(position.x * CELLS_PER_METRE) | 0, Math.floor(position.z * CELLS_PER_METRE) | 0);
    const bucket = key & (heads.length - 1);
    links[2 * i] = heads[bucket];
    links[2 * i + 1] = key;
    heads[bucket] = i;
  }
}

function isInCircle(data: Float64Array, index: number): boolean {
  const x = data[BODY * index + X] - circle.centre.x;
  const z = data[BODY * index + Z] - circle.centre.z;
  return x * x + z * z <= circle.range * circle.range;
}

/** Fills `bodies.found` with those whose axes are in `circle`, and returns how many. */
export function findBodies({ heads, links, data, found, count }: Bodies): number {
  const half = circle.range * CELLS_PER_METRE;
  let total = 0;
  if (4 * half * half > count) {
    for (let i = 0; i < count; i++) if (isInCircle(data, i)) found[total++] = i;
    return total;
  }
  const centreX = circle.centre.x * CELLS_PER_METRE;
  const centreZ = circle.centre.z * CELLS_PER_METRE;
  for (let z = Math.floor(centreZ - half) | 0; z <= centreZ + half; z++) {
    for (let x = Math.floor(centreX - half) | 0; x <= centreX + half; x++) {
      const key = keyOf(x, z);
      for (let i = heads[key & (heads.length - 1)]; i >= 0; i = links[2 * i]) {
        if (links[2 * i + 1] === key && isInCircle(data, i)) found[total++] = i;
      }
    }
  }
  return total;
}
