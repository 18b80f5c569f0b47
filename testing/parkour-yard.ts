// A walled yard so crowded that a bot who presses buttons at random soon meets every move.
import {
  addLadder,
  addMesh,
  addMovingMesh,
  addPlatform,
  addSeat,
  addWater,
  addWind,
  addZipLine,
  createShape,
  type Mesh,
  type Vec3,
  type World,
} from "surefoot";
import { vec3 } from "surefoot/kit";

/** Each is the x and z of its middle, and its width, height and depth. */
const BLOCKS = [
  [0, -13, 28, 12, 2],
  [0, 13, 28, 12, 2],
  [-13, 0, 2, 12, 28],
  [13, 0, 2, 12, 28],
  [-6, -2, 8, 1, 0.3],
  [-6, -6, 8, 0.9, 0.4],
  [6, -7, 4, 3, 4],
  [9, -2, 3, 2.2, 2],
  [3, 0, 1, 3.6, 5],
];

export const YARD_STARTS: readonly Vec3[] = [
  vec3(-6, 0, -4),
  vec3(6, 3, -7),
  vec3(6, 0, -3),
  vec3(-10, 0, 3),
  vec3(0, 0, 7),
  vec3(8, 0, 4),
];

export function addYard(world: World): void {
  addMesh(world, { shape: createShape({ box: vec3(28, 2, 28) }), position: vec3(0, -1, 0) });
  for (const [x, z, width, height, depth] of BLOCKS)
    addMesh(world, { shape: createShape({ box: vec3(width, height, depth) }), position: vec3(x, height / 2, z) });
  addMesh(world, { shape: createShape({ cylinder: { radius: 2, height: 8 } }), position: vec3(-6, 4, 6) });
  addPlatform(world, {
    shape: createShape({ box: vec3(3, 1, 3) }),
    keyframes: [0, 1, 2].map((i) => ({ time: 4 * i, position: vec3(-2 + 2 * (i % 2), 2.8 + (i % 2), -9) })),
  });
  addZipLine(world, { from: vec3(-10, 3.2, 1), to: vec3(1, 2.6, 10) });
  addWind(world, { min: vec3(-2, 0, -4), max: vec3(2, 8, 0), velocity: vec3(1, 8, 0) });
  addLadder(world, { min: vec3(5, 0, -5), max: vec3(7, 3, -4.8) });
  addWater(world, { min: vec3(7, 0, 6), max: vec3(12, 2, 12) });
}

/** Adds a stool and a hoist to the yard, for its frozen sample. Returns the hoist. */
export function addFittings(world: World): Mesh {
  addSeat(world, { key: "stool", min: vec3(10, 0, -11), max: vec3(10.6, 0.5, -10.4) });
  return addMovingMesh(world, {
    key: "hoist",
    shape: createShape({ box: vec3(1, 0.2, 1) }),
    position: vec3(-11, 1, -11),
  });
}
