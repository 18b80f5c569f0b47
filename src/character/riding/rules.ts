// All that the step knows of moving meshes. It calls these through `stage.riding`, which the first such mesh sets, so
// that a game with none bundles nothing in this folder.

import { type Pose, toLocal, toWorld } from "../../base/pose.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { findGroundMesh } from "../cache.ts";
import type { Character } from "../character.ts";
import { joinCarrier, updateCarrierVelocity } from "../phases/carrier.ts";
import type { Wall } from "../solver/resolve.ts";
import type { Solver } from "../solver/solver.ts";
import type { Stage } from "../stage.ts";
import { sweepCrushed } from "./crush.ts";
import { addMeshVelocity, allowRetreat } from "./mesh-velocity.ts";
import { findNearMovers } from "./movers.ts";
import { carrySeated, followCarrier, rideMeshes } from "./ride.ts";

export interface RidingRules {
  /** Resets `solver.ride`, sets its `travel`, and returns whether any moving mesh is near the character. */
  findNear(stage: Stage, character: Character): boolean;
  /** Lets the meshes that are near act on the body for one tick. */
  ride(stage: Stage, character: Character): void;
  /** Stands in for `sweep` while the body is being crushed. */
  sweepCrushed(solver: Solver, character: Character, move: Vec3): void;
  /** Takes a body that holds on to a mesh where that mesh has gone, as far as the level lets it. */
  followCarrier(stage: Stage, character: Character): void;
  /** These two are those of phases/carrier.ts. */
  joinCarrier(stage: Stage, character: Character): void;
  updateCarrierVelocity(stage: Stage, character: Character): void;
  /** Takes an attached body where its mesh goes. */
  carrySeated(stage: Stage, character: Character, mesh: Mesh): void;
  /** If the character stands on a moving mesh, fixes its anchor to that. */
  anchorToMover(stage: Stage, character: Character): void;
  /** Takes a point of a mesh's own frame to the world's, as the mesh is in this tick. */
  fromMeshFrame(point: Vec3, stage: Stage, mesh: Mesh): void;
  /** Adds the velocity that a mesh has in this tick at a point. */
  addVelocity(out: Vec3, stage: Stage, mesh: Mesh, point: Vec3): void;
  /** Sets the offset of a plane that limits velocity, so that the body may follow a wall that draws back. */
  allowRetreat(stage: Stage, character: Character, wall: Wall, plane: { offset: number }): void;
}

function findPresentPose({ scene }: Stage, mesh: Mesh): Pose {
  poseMesh(scene, mesh);
  return (mesh.motion as MeshMotion).to;
}

function anchorToMover(stage: Stage, character: Character): void {
  const { state } = character;
  const mesh = state.support === "ground" ? findGroundMesh(stage, character) : null;
  if (!mesh?.motion) return;
  state.anchorMesh = mesh.id;
  toLocal(state.anchor, state.anchor, findPresentPose(stage, mesh));
}

export const RIDING_RULES: RidingRules = {
  findNear: findNearMovers,
  ride: rideMeshes,
  sweepCrushed,
  followCarrier,
  joinCarrier,
  updateCarrierVelocity,
  carrySeated,
  anchorToMover,
  fromMeshFrame: (point, stage, mesh) => toWorld(point, point, findPresentPose(stage, mesh)),
  addVelocity: addMeshVelocity,
  allowRetreat,
};
