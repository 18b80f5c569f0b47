import { type Character, getDrawPose, type Vec3, type World } from "surefoot";
import { toLocal } from "../src/base/pose.ts";
import { distance, vec3 } from "../src/base/vector.ts";

export const SADDLE: Vec3 = { x: 0, y: 1.1, z: 0.2 };
export const PILLION: Vec3 = { x: 0.1, y: 1.1, z: -0.7 };

/** Metres by which a rider is drawn away from its place on the drawn mount. */
export function measureSlip(world: World, rider: Character, mount: Character, place: Vec3): number {
  const pose = getDrawPose(world, mount);
  return distance(toLocal(vec3(), getDrawPose(world, rider).position, pose), place);
}
