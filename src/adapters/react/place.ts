import { Matrix4, type Object3D, type Quaternion, Vector3 } from "three";

const UNSCALED = new Vector3(1, 1, 1);
const matrix = new Matrix4();
const inverse = new Matrix4();

/** Gives an object a pose in world space, whatever groups it has been nested in. */
export function placeInWorld(object: Object3D, position: Vector3, rotation: Quaternion): void {
  matrix.compose(position, rotation, UNSCALED);
  object.parent?.updateWorldMatrix(true, false);
  if (object.parent) matrix.premultiply(inverse.copy(object.parent.matrixWorld).invert());
  matrix.decompose(object.position, object.quaternion, object.scale);
}
