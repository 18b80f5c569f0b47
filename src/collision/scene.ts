import type { Box } from "../base/vector.ts";
import { addToIndex, type BoxIndex, createBoxIndex, findInIndex, removeFromIndex } from "./box-index.ts";
import type { Mesh } from "./mesh.ts";
import { isPlain } from "./surface.ts";

/** Everything solid in a world. */
export interface Scene {
  readonly byId: Map<number, Mesh>;
  readonly still: BoxIndex<Mesh>;
  readonly moving: BoxIndex<Mesh>;
  nextId: number;
  /** Changes whenever a mesh comes or goes, which outdates every cache of triangles. */
  version: number;
  /** Moving meshes are where they are at this tick. */
  tick: number;
  /** No mesh has ever moved or had a surface that acts, so a step need not look at what is underfoot. */
  isPlain: boolean;
}

export function createScene(): Scene {
  return {
    byId: new Map(),
    still: createBoxIndex(),
    moving: createBoxIndex(),
    nextId: 1,
    version: 0,
    tick: 0,
    isPlain: true,
  };
}

export function addToScene(scene: Scene, mesh: Mesh): void {
  scene.byId.set(mesh.id, mesh);
  addToIndex(mesh.motion ? scene.moving : scene.still, mesh);
  scene.isPlain &&= !mesh.motion && [mesh, ...mesh.parts].every((it) => isPlain(it.surface));
  scene.nextId = Math.max(scene.nextId, mesh.id + 1);
  scene.version++;
}

/** Returns false if the mesh was not there. */
export function removeFromScene(scene: Scene, mesh: Mesh): boolean {
  if (scene.byId.get(mesh.id) !== mesh) return false;
  scene.byId.delete(mesh.id);
  removeFromIndex(mesh.motion ? scene.moving : scene.still, mesh);
  scene.version++;
  return true;
}

/** Makes sure that a moving mesh's poses are those of the scene's tick. */
export function poseMesh(scene: Scene, { motion }: Mesh): void {
  if (motion && motion.tick !== scene.tick) motion.catchUp?.(scene.tick);
}

/** Fills `scene.moving.near` with the moving meshes that may touch the box, posed, and returns how many. */
export function findMovingMeshes(scene: Scene, box: Box): number {
  const count = findInIndex(scene.moving, box);
  for (let i = 0; i < count; i++) poseMesh(scene, scene.moving.near[i]);
  return count;
}
