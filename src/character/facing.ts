// A yaw is about a character's own up, so these turn one into a direction in the world and back.

import { atan2, cos, sin } from "../base/trig.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";
import { fromOwnFrame, toOwnFrame } from "./frame.ts";

const own = /* @__PURE__ */ vec3();

/** `out` becomes the way that a character faces, in world space and of length 1. */
export function findFacing(out: Vec3, character: Character): Vec3 {
  own.x = sin(character.state.yaw);
  own.y = 0;
  own.z = cos(character.state.yaw);
  return fromOwnFrame(out, own, character);
}

/** The yaw at which a character faces most nearly along a direction in world space. */
export function findYawTowards(character: Character, direction: Readonly<Vec3>): number {
  const { x, z } = toOwnFrame(own, direction, character);
  return atan2(x, z);
}
