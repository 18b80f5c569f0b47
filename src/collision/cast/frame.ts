// A cast knows only upright capsules, and one-way floors that face +y. One with another up works in that up's frame.

import { rotateVec3 } from "../../base/pose.ts";
import { aimFrame, createUpFrame, dropRounding } from "../../base/up.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Cast, Impact } from "./path.ts";

const shared = /* @__PURE__ */ createUpFrame();

/** Gives a cast an up of length 1. Set its centre and direction with `toCastFrame`. Only one cast is turned at a time. */
export function setCastUp(cast: Cast, up: Readonly<Vec3>): void {
  cast.frame = up.y === 1 ? null : aimFrame(shared, up);
}

/** Takes a point or direction from the world to a cast's frame, in place. */
export function toCastFrame(vector: Vec3, { frame }: Cast): Vec3 {
  return frame === null ? vector : dropRounding(rotateVec3(vector, vector, frame.rotation, -1));
}

/** Takes what a cast has found back to the world, in place. */
export function fromCastFrame({ point, normal }: Pick<Impact, "point" | "normal">, { frame }: Cast): void {
  if (frame === null) return;
  dropRounding(rotateVec3(point, point, frame.rotation));
  dropRounding(rotateVec3(normal, normal, frame.rotation));
}
