// The step's view of moving meshes. Their rules arrive with the first of them, so that other games never bundle them.
import type { Mesh, MeshMotion, MotionRules } from "../../collision/mesh.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { Character } from "../character.ts";
import type { Walls } from "../solver/resolve.ts";
import type { Stage } from "../stage.ts";

export interface RidingRules extends MotionRules {
  /** Sets `ride.travel`, and returns whether any moving mesh is near the character. */
  findNear(stage: Stage, character: Character): boolean;
  /** Lets the meshes that are near act on the body for one tick. */
  ride(stage: Stage, character: Character): void;
  sweepCrushed(character: Character, move: Vec3): void;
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

/** Null in a world where no mesh moves. */
export function findRidingRules({ scene }: Stage): RidingRules | null {
  const { items } = scene.moving;
  return items.length > 0 ? (items[0].motion?.rules as RidingRules) : null;
}

/** What moving meshes did to the body in this tick. */
export const ride = {
  /** The most metres that a mesh nearby moved. */
  travel: 0,
  /** Metres of its own rise that a floor, rising more slowly, has already made for a body in the air. */
  lift: 0,
  /** The mesh that leaves the body no room, if any. */
  crusher: null as Mesh | null,
};
