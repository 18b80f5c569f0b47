// The step's view of moving meshes. The first of them installs these as `stage.riding`, so that other games never bundle them.

import type { Vec3 } from "../../base/vector.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import type { Character } from "../character.ts";
import type { Walls } from "../solver/resolve.ts";
import type { Solver } from "../solver/solver.ts";
import type { Stage } from "../stage.ts";

export interface RidingRules {
  /** Sets `ride.travel`, and returns whether any moving mesh is near the character. */
  findNear(stage: Stage, character: Character): boolean;
  /** Lets the meshes that are near act on the body for one tick. */
  ride(stage: Stage, character: Character): void;
  sweepCrushed(solver: Solver, character: Character, move: Vec3): void;
  /** Takes a body that holds on to a mesh where that mesh has gone, as far as the level lets it. */
  followCarrier(stage: Stage, character: Character): void;
  carrySeated(stage: Stage, character: Character, mesh: Mesh): void;
  /** Takes a direction from the mesh's own frame to the world's. */
  rotate(direction: Vec3, motion: MeshMotion): void;
  /** Takes a point of the world to the mesh's own frame, as the mesh is in this tick. */
  toMeshFrame(point: Vec3, stage: Stage, mesh: Mesh): void;
  fromMeshFrame(point: Vec3, stage: Stage, mesh: Mesh): void;
  /** Adds the velocity that a mesh has in this tick at a point. */
  addVelocity(out: Vec3, stage: Stage, mesh: Mesh, point: Vec3): void;
  /** Lets a velocity follow, through plane `plane`, a wall that draws back from it. */
  allowRetreat(stage: Stage, character: Character, wall: Walls["items"][number], plane: { offset: number }): void;
}
