// What is underfoot: its surface, and how fast it moves.
import { type Mesh, surfaceAt } from "../collision/mesh.ts";
import type { Surface } from "../collision/surface.ts";
import { copyVec3, subtractVec3, type Vec3, zeroVec3 } from "../math/vector.ts";
import type { Character } from "./character.ts";
import { findRidingRules } from "./riding.ts";
import type { Stage } from "./stage.ts";

export function findGroundMesh({ scene }: Stage, { state, cache }: Character): Mesh | null {
  if (state.groundMesh === 0) return null;
  if (cache.mesh?.id !== state.groundMesh || cache.meshVersion !== scene.version) {
    cache.mesh = scene.byId.get(state.groundMesh) ?? null;
    cache.meshVersion = scene.version;
  }
  return cache.mesh;
}

/** The surface that a character stands or slides on, or null in the air and on another character. */
export function getSurface(world: Stage, character: Character): Surface | null {
  const mesh = character.state.hold === "attached" ? null : findGroundMesh(world, character);
  return mesh && (mesh.parts.length > 0 ? surfaceAt(mesh, character.state.groundTriangle) : mesh.surface);
}

/** The velocity of the conveyor that a character stands on, in world space, or zero. Returns the mesh under it. */
export function findConveyorVelocity(out: Vec3, stage: Stage, character: Character): Mesh | null {
  const surface = character.state.support === "ground" ? getSurface(stage, character) : null;
  const mesh = surface && character.cache.mesh;
  if (surface) copyVec3(out, surface.conveyor);
  else zeroVec3(out);
  if (mesh?.motion) findRidingRules(stage)?.rotate(out, mesh.motion);
  out.y = 0;
  return mesh;
}

/** On landing, the character's velocity becomes relative to what it landed on. */
export function updateGroundVelocity(stage: Stage, character: Character, wasSupported: boolean): void {
  const { groundVelocity, velocity, position, hold } = character.state;
  const mesh = findConveyorVelocity(groundVelocity, stage, character);
  if (mesh?.motion) findRidingRules(stage)?.addVelocity(groundVelocity, stage, mesh, position);
  if (!wasSupported && hold !== "remote") subtractVec3(velocity, velocity, groundVelocity);
}
