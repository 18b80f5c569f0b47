// A yaw is in the frame of an up. These take one from the frame of one up to that of another.
import { createPose, rotateVec3, turnBetween } from "../base/pose.ts";
import { atan2, cos, sin } from "../base/trig.ts";
import { findFrameRotation } from "../base/up.ts";
import { isSameVec3, type Vec3, vec3 } from "../base/vector.ts";

const { rotation } = /* @__PURE__ */ createPose();
const own = vec3();
const carried = vec3();

/** The yaw at which a body with that up faces most nearly along a direction. */
export function findYawAbout(up: Readonly<Vec3>, facing: Readonly<Vec3>): number {
  const { x, z } = rotateVec3(own, facing, findFrameRotation(rotation, up), -1);
  return atan2(x, z);
}

/** The yaw of a body once its up has turned, the shortest way and with no spin, from one direction to another. */
export function carryYaw(yaw: number, from: Readonly<Vec3>, to: Readonly<Vec3>): number {
  if (isSameVec3(from, to)) return yaw;
  carried.x = sin(yaw);
  carried.y = 0;
  carried.z = cos(yaw);
  rotateVec3(carried, carried, findFrameRotation(rotation, from));
  return findYawAbout(to, rotateVec3(carried, carried, turnBetween(rotation, from, to)));
}
