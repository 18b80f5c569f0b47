// A moving mesh as the body being solved sees it.

import { createPose, type Pose, poseToLocal } from "../../base/pose.ts";
import type { MeshMotion } from "../../collision/mesh.ts";
import type { Scene } from "../../collision/scene.ts";

export interface Poses {
  readonly from: Pose;
  readonly to: Pose;
}

export function createPoses(): Poses {
  return { from: createPose(), to: createPose() };
}

/** A mesh's poses in the scene's `frame`. `out` is used only if there is one. */
export function findPoses(out: Poses, { frame }: Scene, motion: MeshMotion): Poses {
  if (frame === null) return motion;
  poseToLocal(out.from, motion.from, frame);
  poseToLocal(out.to, motion.to, frame);
  return out;
}
