import { getMeshPose, type Mesh, type World } from "surefoot";
import type { Object3D } from "three";

/** Puts an object where a moving mesh is to be drawn in this frame. */
export function followMesh(object: Object3D, world: World, mesh: Mesh): void {
  const { position, rotation } = getMeshPose(world, mesh);
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}

/** A model's nodes by their names in the file, which three.js keeps only in `userData`. Namesakes are in file order. */
export function listNodesByName(model: Object3D | null): Map<string, Object3D[]> {
  const nodes = new Map<string, Object3D[]>();
  model?.traverse((object) => {
    const name = object.userData.name ?? object.name;
    const namesakes = nodes.get(name) ?? [];
    namesakes.push(object);
    nodes.set(name, namesakes);
  });
  return nodes;
}
