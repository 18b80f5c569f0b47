// Keeping in step with moving meshes. They reach their new poses as a tick begins, before any body has moved.

import { createPose, isSamePose, type Pose, toLocal, toWorld } from "../base/pose.ts";
import { copyVec3, type Vec3, zeroVec3 } from "../base/vector.ts";
import type { Phase, Step } from "../character/features/feature.ts";
import { joinCarrier, leaveCarrier } from "../character/phases/carrier.ts";
import type { Mesh } from "../collision/mesh.ts";
import { poseMesh } from "../collision/scene.ts";

const UNMOVED: Readonly<Pose> = /* @__PURE__ */ createPose();

export function checkPhase(caller: string, step: Step, phase: Phase): void {
  if (step.phase !== phase) throw new Error(`${caller} belongs in a feature's \`${phase}\`, not in \`${step.phase}\`.`);
}

/** Where a mesh is at the end of this tick. A still mesh, or none, has the world's own frame. Do not change the result. */
export function getTickPose({ world }: Step, mesh: Mesh | null | undefined): Readonly<Pose> {
  if (!mesh?.motion) return UNMOVED;
  poseMesh(world.scene, mesh);
  return mesh.motion.to;
}

/**
 * Where the soles are, in step with the level, and so where to look from. Until `finish` that is not `state.position`:
 * it is where the ground will carry them or, off the ground, where `mesh` would. By default that is the one held.
 */
export function findFeet(out: Vec3, step: Step, mesh?: Mesh | null): Vec3 {
  const { scene } = step.world;
  const { position, support, groundMesh, carrier } = step.character.state;
  if (step.phase === "finish" || scene.moving.items.length === 0) return copyVec3(out, position);
  const mover = support === "ground" ? scene.byId.get(groundMesh) : mesh === undefined ? scene.byId.get(carrier) : mesh;
  const to = getTickPose(step, mover);
  const from = mover?.motion?.from ?? to;
  return isSamePose(from, to) ? copyVec3(out, position) : toWorld(out, toLocal(out, position, from), to);
}

/** Metres per second at which a mesh would carry the body, were it held. */
export function findMeshVelocity(out: Vec3, { world, character }: Step, mesh: Mesh): Vec3 {
  zeroVec3(out);
  world.riding?.addVelocity(out, world, mesh, character.state.position);
  return out;
}

/**
 * In `steer`, holds on to a mesh for this tick, or with null to something that stands still. The body goes and turns
 * with the mesh, and its velocity is relative to it. In the first tick without a call, it lets go with the mesh's speed.
 */
export function holdOn(step: Step, mesh: Mesh | null | undefined): void {
  checkPhase("holdOn", step, "steer");
  const { world, character } = step;
  const { state } = character;
  const id = mesh?.motion ? mesh.id : 0;
  step.holdsOn = true;
  if (id !== state.carrier) {
    leaveCarrier(state);
    state.carrier = id;
    if (id !== 0) joinCarrier(world, character);
  }
  if (id === 0 && state.support !== "ground") zeroVec3(state.groundVelocity);
}
