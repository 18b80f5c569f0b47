// How far out a body must hold its arms, for them to hang clear of its belly, hips or skirt.
import type { Quat } from "../../base/pose.ts";
import { atan2 } from "../../base/trig.ts";
import { clamp, cross, lengthOf, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Humanoid } from "./bones.ts";
import { rotate } from "./rotations.ts";
import { findDirection, measureChain, type Tree } from "./tree.ts";

/** Vertices at rest, in the model's frame. */
export interface GirthSkin {
  /** From the shoulders down, without the arms and feet. */
  trunk: readonly Vec3[];
  /** The left one. */
  forearm: readonly Vec3[];
}

/** Arm lengths: the span below the shoulder that must be clear, and how far ahead and behind. */
const [ELBOW, FINGERS, DEPTH] = [0.5, 1.15, 0.2];
/** Radians. Anything wider is a shield or a wing. */
const MAX_SPREAD = 0.6;

/** Radians outward from hanging straight. */
export function measureArmSpread(tree: Tree, bones: Humanoid, upright: Quat, { trunk, forearm }: GirthSkin): number {
  const { leftUpperArm, leftLowerArm, leftHand } = bones;
  const length = measureChain(tree, [leftUpperArm, leftLowerArm, leftHand]);
  const axis = findDirection(tree.places[leftLowerArm], tree.places[leftHand]);
  const offset = vec3();
  const radii = forearm.map((point) =>
    lengthOf(cross(vec3(), subtractVec3(offset, point, tree.places[leftLowerArm]), axis)),
  );
  const radius = radii.sort((a, b) => a - b)[radii.length >> 1] ?? 0;
  let spread = 0;
  for (const point of trunk) {
    const { x, y, z } = rotate(upright, subtractVec3(offset, point, tree.places[leftUpperArm]));
    const isInWay = -y > ELBOW * length && -y < FINGERS * length && Math.abs(z) < DEPTH * length + radius;
    if (isInWay) spread = Math.max(spread, atan2(x + radius, -y));
  }
  return clamp(spread, 0, MAX_SPREAD);
}
