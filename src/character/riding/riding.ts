import { type Pose, rotateVec3, toLocal, toWorld } from "../../base/pose.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import type { Stage } from "../stage.ts";
import { sweepCrushed } from "./crush.ts";
import { addMeshVelocity, allowRetreat } from "./mesh-velocity.ts";
import { findNearMovers } from "./movers.ts";
import { carrySeated, followCarrier, rideMeshes } from "./ride.ts";
import type { RidingRules } from "./rules.ts";

function findPose({ scene }: Stage, mesh: Mesh): Pose {
  poseMesh(scene, mesh);
  return (mesh.motion as MeshMotion).to;
}

export const RIDING_RULES: RidingRules = {
  findNear: findNearMovers,
  ride: rideMeshes,
  sweepCrushed,
  followCarrier,
  carrySeated,
  rotate: (direction, { to }) => rotateVec3(direction, direction, to.rotation),
  toMeshFrame: (point, stage, mesh) => toLocal(point, point, findPose(stage, mesh)),
  fromMeshFrame: (point, stage, mesh) => toWorld(point, point, findPose(stage, mesh)),
  addVelocity: addMeshVelocity,
  allowRetreat,
};
