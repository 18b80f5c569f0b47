// What is underfoot: its surface, and how fast it moves.
import { type Mesh, surfaceAt } from "../collision/mesh.ts";
import { poseMesh } from "../collision/scene.ts";
import type { Surface } from "../collision/surface.ts";
import { isSamePose, rotateVec3, toLocal, toWorld } from "../math/pose.ts";
import { copyVec3, dot, subtractVec3, type Vec3, vec3, zeroVec3 } from "../math/vector.ts";
import type { Character } from "./character.ts";
import type { Wall } from "./resolve.ts";
import type { Stage } from "./stage.ts";

const STILL = vec3();
const earlier = vec3();
const wallVelocity = vec3();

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

/** The velocity of the conveyor under a character, in world space. */
export function findConveyorVelocity(out: Vec3, mesh: Mesh, { conveyor }: Surface): void {
  if (mesh.motion) rotateVec3(out, conveyor, mesh.motion.to.rotation);
  else copyVec3(out, conveyor);
  out.y = 0;
}

/** Adds the velocity that a mesh has in this tick at a point. */
export function addMeshVelocity(out: Vec3, stage: Stage, mesh: Mesh, point: Vec3): void {
  poseMesh(stage.scene, mesh);
  const { motion } = mesh;
  if (!motion || isSamePose(motion.from, motion.to)) return;
  toWorld(earlier, toLocal(earlier, point, motion.to), motion.from);
  out.x += (point.x - earlier.x) * stage.tickRate;
  out.y += (point.y - earlier.y) * stage.tickRate;
  out.z += (point.z - earlier.z) * stage.tickRate;
}

/** The metres per second along its normal, never above 0, at which a wall draws back, as seen from `frame`. */
export function findRetreat(stage: Stage, { mesh: id, point, normal }: Wall, frame: Vec3 = STILL): number {
  const mesh = stage.scene.moving.items.length > 0 ? stage.scene.byId.get(id) : undefined;
  if (!mesh?.motion) return 0;
  subtractVec3(wallVelocity, STILL, frame);
  addMeshVelocity(wallVelocity, stage, mesh, point);
  return Math.min(0, dot(wallVelocity, normal));
}

/** On landing, the character's velocity becomes relative to what it landed on. */
export function updateGroundVelocity(stage: Stage, character: Character, wasSupported: boolean): void {
  const { groundVelocity, velocity, position, hold } = character.state;
  const mesh = findGroundMesh(stage, character);
  const surface = getSurface(stage, character);
  if (!mesh || !surface) {
    zeroVec3(groundVelocity);
    return;
  }
  findConveyorVelocity(groundVelocity, mesh, surface);
  if (mesh.motion) addMeshVelocity(groundVelocity, stage, mesh, position);
  if (wasSupported || hold === "remote") return;
  velocity.x -= groundVelocity.x;
  velocity.y -= groundVelocity.y;
  velocity.z -= groundVelocity.z;
}
