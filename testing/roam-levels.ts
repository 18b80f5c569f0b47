// The shared levels, in metres, each with a place to start from.
import type { Vec3 } from "surefoot";
import { loadLevel } from "surefoot/level";
import { sharedPath } from "./needs.ts";
import type { Soup } from "./referee.ts";

export interface SharedLevel {
  file: string;
  scale: number;
  /** In metres, after scaling. */
  spawn: Vec3;
}

export const SHARED_LEVELS: SharedLevel[] = [
  { file: "zdm2.glb", scale: 1, spawn: { x: 0.99, y: -2.016, z: 16 } },
  { file: "recast-nav-test.obj", scale: 1, spawn: { x: -17.49, y: -2.367, z: 4.3 } },
  { file: "recast-dungeon.obj", scale: 1, spawn: { x: 40.18, y: 9.998, z: 2.21 } },
  { file: "pandora.obj", scale: 0.125, spawn: { x: -47.6, y: 32, z: 20.6 } },
  { file: "navcat-proto-level.glb", scale: 1, spawn: { x: -34.3, y: 0.5, z: 34.8 } },
  // A miniature, enlarged so that a person can get about in it.
  { file: "navcat-bridges.glb", scale: 3, spawn: { x: 0.42, y: 3.075, z: -3.36 } },
];

export async function loadSharedLevel({ file, scale, spawn }: SharedLevel): Promise<Soup & { spawn: Vec3 }> {
  const { positions, indices } = await loadLevel(sharedPath("assets/levels", file), { scale });
  return { positions, indices, spawn };
}
