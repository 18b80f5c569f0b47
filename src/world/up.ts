// A world's up, as saves, captures and other machines are told it.
import { distance, type Vec3 } from "../base/vector.ts";
import type { World } from "./world.ts";

/** Giving one world's up to another scales it again, which can change its last bits. */
const SAME_UP = 1e-9;

/** Files leave out +y. */
export function saveUp({ up }: World): Readonly<Vec3> | undefined {
  return up.y === 1 ? undefined : { ...up };
}

export function hasUp(world: World, up: Readonly<Vec3>): boolean {
  return distance(world.up, up) < SAME_UP;
}

export function formatUp({ x, y, z }: Readonly<Vec3>): string {
  return `(${x}, ${y}, ${z})`;
}
