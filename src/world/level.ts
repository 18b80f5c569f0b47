import { createMesh, type Mesh, type MeshOptions } from "../collision/mesh.ts";
import { addToScene } from "../collision/scene.ts";
import { removeMesh } from "./meshes.ts";
import type { World } from "./world.ts";

/** What `addLevel` reads. A level from `loadLevel` has all of it. */
export interface LevelContents extends Pick<MeshOptions, "positions" | "indices" | "parts"> {}

/** What a level put into a world. */
export interface AddedLevel {
  readonly meshes: readonly Mesh[];
}

/** Adds everything in a level. If any of it is faulty, nothing is added. */
export function addLevel(world: World, { positions, indices, parts }: LevelContents): AddedLevel {
  const mesh = createMesh("addLevel", world.scene.nextId, { positions, indices, parts });
  addToScene(world.scene, mesh);
  return { meshes: [mesh] };
}

/** Takes out what `addLevel` put in. */
export function removeLevel(world: World, level: AddedLevel): void {
  for (const mesh of level.meshes) removeMesh(world, mesh);
}
