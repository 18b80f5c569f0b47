// A skin in the pose in which it was bound is as good as rigid. three.js would skin each vertex, which slows a first load.
import { Box3, type BufferAttribute, Matrix4, type Mesh, type Object3D, type SkinnedMesh } from "three";
import { listNodes } from "../nodes.ts";
import { measureBounds } from "./scale.ts";

/** The share of a skin's scale by which its bones' matrices may differ, as files keep them in single precision. */
const SLACK = 1e-3;

/** What takes all of a skin's vertices to the world. Null if it is no skin, or is posed or morphed. */
export function findBindPoseMatrix(mesh: Mesh): Matrix4 | null {
  const { skeleton, matrixWorld, bindMatrix, bindMatrixInverse, morphTargetInfluences } = mesh as SkinnedMesh;
  if (!skeleton?.bones.length || morphTargetInfluences?.some(Boolean)) return null;
  const { bones, boneInverses } = skeleton;
  const first = new Matrix4().multiplyMatrices(bones[0].matrixWorld, boneInverses[0]);
  const slack = SLACK * first.getMaxScaleOnAxis();
  const own = new Matrix4();
  const isAsFirst = (value: number, at: number): boolean => Math.abs(value - first.elements[at]) <= slack;
  const isAgreed = bones.every((bone, i) =>
    own.multiplyMatrices(bone.matrixWorld, boneInverses[i]).elements.every(isAsFirst),
  );
  return isAgreed ? first.premultiply(bindMatrixInverse).premultiply(matrixWorld).multiply(bindMatrix) : null;
}

function estimateSkinBounds(mesh: SkinnedMesh): Box3 | null {
  const { boundingBox, attributes } = mesh.geometry;
  const matrix = attributes.position && findBindPoseMatrix(mesh);
  if (!matrix) return null;
  const own = boundingBox?.clone() ?? new Box3().setFromBufferAttribute(attributes.position as BufferAttribute);
  return own.applyMatrix4(matrix);
}

/** As `measureBounds`, but it may be a little larger, which will do for culling. */
export function estimateBounds(scene: Object3D): Box3 {
  scene.updateMatrixWorld(true);
  const bounds = new Box3();
  for (const node of listNodes(scene) as SkinnedMesh[]) {
    if (!node.geometry) continue;
    const box = node.isSkinnedMesh ? estimateSkinBounds(node) : new Box3().setFromObject(node, true);
    if (!box) return measureBounds(scene);
    bounds.union(box);
  }
  return bounds;
}
