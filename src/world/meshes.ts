import { createKeyed, KEY } from "../base/keys.ts";
import type { Stage } from "../character/stage.ts";
import { createMesh, type Mesh, type MeshOptions } from "../collision/mesh.ts";
import { addToScene, removeFromScene } from "../collision/scene.ts";
import { checkHandle } from "./handles.ts";
import { announceAdded, announceRemoved } from "./level/changes.ts";
import { inheritFormerMesh } from "./level/former.ts";
import { claimKey, setAside } from "./level/keys.ts";
import { deriveMeshKey } from "./level/meshes.ts";
import { checkBetweenTicks, checkWorld, type World } from "./world.ts";

/** Adds a mesh that has claimed its key. One that may move goes through `insertMesh`. */
export function attachMesh(world: World, mesh: Mesh): void {
  const standIn = world.meshes.get(mesh.id);
  if (standIn) world.displaceMesh?.(world, standIn);
  mesh.ordinal ||= ++world.meshOrdinal;
  addToScene(world.scene, mesh);
  announceAdded(world, "mesh", mesh);
}

/** If the mesh is not there, nothing happens. */
export function detachMesh(world: World, mesh: Mesh): void {
  if (removeFromScene(world.scene, mesh)) announceRemoved(world, "mesh", mesh);
  else setAside.delete(mesh);
}

/** Adds solid triangles that never move. It may be called at any time between ticks. */
export function addMesh(world: World, options: MeshOptions): Mesh {
  checkBetweenTicks("addMesh", world);
  const mesh = createMesh("addMesh", options);
  claimKey("addMesh", mesh, () => deriveMeshKey(mesh), world.meshes, world.keyRepeats);
  inheritFormerMesh(mesh, options.positions);
  attachMesh(world, mesh);
  return mesh;
}

/** Removes a mesh or platform. Whoever stood on it falls. Removing it again does nothing. */
export function removeMesh(world: World, mesh: Mesh): void {
  checkBetweenTicks("removeMesh", world);
  checkHandle("removeMesh", mesh, "shape", "a mesh, as from addMesh or addPlatform");
  if (mesh.crate) throw new TypeError("removeMesh: that mesh is a crate's. Call removeCrate(world, mesh.crate).");
  detachMesh(world, mesh);
}

/** The mesh or platform that has a key, or null. */
export function findMesh(world: Stage, key: string): Mesh | null {
  checkWorld("findMesh", world);
  KEY.check("findMesh: key", key);
  return world.meshes.get(createKeyed(key).id) ?? null;
}
