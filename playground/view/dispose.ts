import { Line, Mesh, type Object3D, Sprite, Texture } from "three";

/** Takes an object out of the scene and frees the GPU memory of all that is under it. */
export function disposeObject(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    if (object instanceof Mesh || object instanceof Line) object.geometry.dispose();
    if (!(object instanceof Mesh || object instanceof Line || object instanceof Sprite)) return;
    for (const material of [object.material].flat()) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  });
}
