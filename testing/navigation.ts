// Small levels for navigation tests.
import { addMesh, createWorld, type Vec3, type World, type WorldOptions } from "surefoot";
import { box, floor, type Shape, toMesh } from "./shapes.ts";

export function at(x: number, y: number, z: number): Vec3 {
  return { x, y, z };
}

export function worldOf(shapes: Shape[], options?: WorldOptions): World {
  const world = createWorld(options);
  addMesh(world, toMesh(...shapes));
  return world;
}

/** A floor from -6 to 6, parted at z = 0 by a wall with a doorway at x = 0. */
export function twoRooms(doorWidth: number): Shape[] {
  const half = doorWidth / 2;
  return [floor({ x: [-6, 6], z: [-6, 6] }), box([-7, 0, -0.1], [-half, 4, 0.1]), box([half, 0, -0.1], [7, 4, 0.1])];
}

/** A floor, with a block of the given height on the half where z is above 2. */
export function terrace(height: number): Shape[] {
  return [floor({ x: [-3, 3], z: [-4, 2] }), box([-3, 0, 2], [3, height, 6])];
}
