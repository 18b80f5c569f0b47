import { createMesh, type Mesh, type MeshOptions } from "../collision/mesh.ts";
import { addToScene, removeFromScene } from "../collision/scene.ts";
import { checkHandle } from "./handles.ts";
import { checkBetweenTicks, type World } from "./world.ts";

/** Adds solid triangles that never move. It may be called at any time between ticks. */
export function addMesh(world: World, options: MeshOptions): Mesh {
  checkBetweenTicks("addMesh", world);
  const mesh = createMesh("addMesh", world.scene.nextId, options);
  addToScene(world.scene, mesh);
  return mesh;
}

/** Removes a mesh or platform. Whoever stood on it falls. Removing it again does nothing. */
export function removeMesh(world: World, mesh: Mesh): void {
  checkBetweenTicks("removeMesh", world);
  checkHandle("removeMesh", mesh, "shape", "a mesh, as from addMesh or addPlatform");
  removeFromScene(world.scene, mesh);
}
