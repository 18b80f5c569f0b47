// The size of a model.
import { Box3, type Object3D } from "three";

export function measureBounds(scene: Object3D): Box3 {
  scene.updateMatrixWorld(true);
  return new Box3().setFromObject(scene, true);
}
