// Navigation and crowds know only +y. Where a world has another up they work in its upright frame, which is the world
// turned about the origin until that up is +y. Where the up is +y, each function here returns what it was given.

import { boxToLocal, createPose, type Pose, poseToLocal, rotateVec3 } from "../../base/pose.ts";
import { aimFrame, createUpFrame, dropRounding, type UpFrame } from "../../base/up.ts";
import { type Box, copyVec3, distance, emptyBox, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { createPull } from "../../character/pull.ts";
import type { Stage } from "../../character/stage.ts";
import { type GravityField, listGravityFields } from "../../world/volumes/gravity-fields.ts";

/** Radians by which an up may differ from the world's and count as it. */
const SAME_UP = 1e-6;

const frames: WeakMap<Stage, UpFrame> = /* @__PURE__ */ new WeakMap();
const pull = /* @__PURE__ */ createPull();

export function findWorldFrame(world: Stage): UpFrame | null {
  if (world.up.y === 1) return null;
  let frame = frames.get(world);
  if (!frame) {
    frame = aimFrame(createUpFrame(), world.up);
    frames.set(world, frame);
  }
  return frame;
}

export function toUpright(world: Stage, vector: Readonly<Vec3>): Vec3 {
  const frame = findWorldFrame(world);
  return frame ? dropRounding(rotateVec3(vec3(), vector, frame.rotation, -1)) : vector;
}

export function fromUpright(world: Stage, vector: Readonly<Vec3>): Vec3 {
  const frame = findWorldFrame(world);
  return frame ? dropRounding(rotateVec3(vec3(), vector, frame.rotation)) : vector;
}

export function boxToUpright(world: Stage, box: Box): Box {
  const frame = findWorldFrame(world);
  return frame ? boxToLocal(emptyBox(), box, frame) : box;
}

/** Null is the pose of a mesh that is where its vertices say. */
export function poseToUpright<Given extends Pose | null>(world: Stage, pose: Given): Pose | Given {
  const frame = findWorldFrame(world);
  return frame ? poseToLocal(createPose(), pose ?? createPose(), frame) : pose;
}

export function isWorldUp(world: Stage, up: Readonly<Vec3>): boolean {
  return up.y === 1 ? world.up.y === 1 : distance(up, world.up) < SAME_UP;
}

/** Whether a gravity field gives a body another up than the world's, at a point in world space. */
export function isTurnedAt(world: Stage, point: Readonly<Vec3>): boolean {
  copyVec3(pull.point, point);
  copyVec3(pull.up, world.up);
  world.findPull?.(pull);
  return !isWorldUp(world, pull.up);
}

/** Whether it gives the world's own up, and so changes only the strength of gravity. */
export function keepsUp(world: Stage, { down }: GravityField): boolean {
  return down !== null && isWorldUp(world, scaleVec3(vec3(), down, -1));
}

export function listTurningFields(world: Stage): GravityField[] {
  return listGravityFields(world).filter((field) => !keepsUp(world, field));
}
