// Keeps a body that holds on to a moving mesh, by a ladder or a ledge, in step with it. While it holds on, its velocity
// leaves out the mesh's, as it does on the ground.

import { addMeshVelocity } from "../character/riding/mesh-velocity.ts";
import { sweep } from "../character/solver/sweep.ts";
import type { MeshMotion } from "../collision/mesh.ts";
import { poseMesh } from "../collision/scene.ts";
import type { Mesh, Step } from "../index.ts";
import { isSamePose, toLocal, toWorld } from "../math/pose.ts";
import { addVec3, copyVec3, subtractVec3, vec3, zeroVec3 } from "../math/vector.ts";

/** The soles, in step with the level. Before the move that is not `state.position`, for meshes have moved already. */
export const feet = vec3();

const shift = vec3();

/** The id by which state names a mesh that it holds, or 0 if that never moves. */
export function getHeldId(mesh: Mesh | null): number {
  return mesh?.motion ? mesh.id : 0;
}

/** This tick's move of the mesh with that id, or null if there is no such moving mesh. */
export function findMotion({ world: { scene } }: Step, id: number): MeshMotion | null {
  const mesh = id > 0 && scene.moving.items.length > 0 ? scene.byId.get(id) : undefined;
  if (mesh) poseMesh(scene, mesh);
  return mesh?.motion ?? null;
}

/** Sets `feet` before the move, for a body that is carried by its ground, or else by the mesh with that id. */
export function foreseeFeet(step: Step, held: number): void {
  const { position, support, groundMesh } = step.character.state;
  const motion = findMotion(step, support === "ground" ? groundMesh : held);
  if (motion && !isSamePose(motion.from, motion.to)) toWorld(feet, toLocal(feet, position, motion.from), motion.to);
  else copyVec3(feet, position);
}

/** Sets `feet` after the move. */
export function readFeet({ character }: Step): void {
  copyVec3(feet, character.state.position);
}

/** In `steer`, takes the body to `feet`, as far as the level lets it. The mesh may have pushed it part of the way. */
export function followMesh({ world: { solver }, character: { state, settings } }: Step, held: number): void {
  if (held === 0 || state.support === "ground" || state.crushedBy !== 0) return;
  subtractVec3(shift, feet, solver.body.centre).y += settings.radius;
  sweep(solver, shift);
}

/** Makes a mesh's velocity that which a body off the ground steers against, and takes with it when it leaves. */
export function noteCarrier({ world, character: { state } }: Step, mesh: Mesh | null | undefined): void {
  if (state.support === "ground" || state.hold !== "free") return;
  zeroVec3(state.groundVelocity);
  if (mesh) addMeshVelocity(state.groundVelocity, world, mesh, state.position);
}

/** In `finish`, undoes the commit's change of frame at a landing or take-off, since the body had the mesh's all along. */
export function keepFrame(step: Step, held: number): void {
  const { velocity, groundVelocity, support } = step.character.state;
  if (step.seconds === 0) return;
  const change = held === 0 ? 0 : Number(support === "ground") - Number(step.supportBefore === "ground");
  velocity.x += change * groundVelocity.x;
  velocity.y += Math.min(0, change) * groundVelocity.y;
  velocity.z += change * groundVelocity.z;
  noteCarrier(step, step.world.scene.byId.get(held));
}

/** Gives a body that lets go in the air the velocity of what it held. */
export function releaseMesh({ character: { state } }: Step, held: number): void {
  if (held !== 0 && state.support !== "ground") addVec3(state.velocity, state.velocity, state.groundVelocity);
}
