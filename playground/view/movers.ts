import { getMeshPose, type Mesh, type World } from "surefoot";
import type { Object3D } from "three";

/** Puts an object where a moving mesh is to be drawn in this frame. */
export function followMesh(object: Object3D, world: World, mesh: Mesh): void {
  const { position, rotation } = getMeshPose(world, mesh);
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}
