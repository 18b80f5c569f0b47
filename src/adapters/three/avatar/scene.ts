// Shows a tree of three.js objects to the code that makes models ready.
import { Matrix4, type Mesh, type Object3D, PropertyBinding, Quaternion, type SkinnedMesh, Vector3 } from "three";
import { vec3 } from "../../../base/vector.ts";
import type { SceneMesh, SceneReader, SkinWeights, VertexLocator } from "../../../pose/model/scene.ts";
import { toRigNodes } from "../character/rig-nodes.ts";
import { bindTracks, toRig } from "../character/tracks.ts";
import { hasTriangles, listNodes } from "../nodes.ts";
import { findBindPoseMatrix } from "./bind-pose.ts";
import { measureBounds } from "./scale.ts";
import { makeFindable } from "./track-names.ts";

function readWeights({ skeleton, geometry }: SkinnedMesh, nodes: Object3D[]): SkinWeights | null {
  const { skinIndex, skinWeight } = geometry.attributes;
  if (!skeleton || !skinIndex || !skinWeight) return null;
  // Weights are read as they are stored, which spares several calls for each vertex.
  const { array, itemSize } = skinWeight;
  const [stride, offset] = "data" in skinWeight ? [skinWeight.data.stride, skinWeight.offset] : [itemSize, 0];
  return {
    joints: skeleton.bones.map((bone) => nodes.indexOf(bone)),
    count: skinIndex.count,
    width: itemSize,
    boneAt: (vertex, pull) => skinIndex.getComponent(vertex, pull),
    weightAt: (vertex, pull) => array[offset + vertex * stride + pull],
  };
}

function readMeshes(nodes: Object3D[]): SceneMesh[] {
  return (nodes as SkinnedMesh[]).flatMap((mesh, node) => {
    if (!mesh.isMesh) return [];
    const vertexCount = hasTriangles(mesh) ? mesh.geometry.attributes.position.count : 0;
    return { node, vertexCount, skin: readWeights(mesh, nodes) };
  });
}

function createLocator(mesh: Mesh): VertexLocator {
  const rigid = findBindPoseMatrix(mesh);
  const point = new Vector3();
  return (vertex, isExact) => {
    if (rigid && !isExact) point.fromBufferAttribute(mesh.geometry.attributes.position, vertex).applyMatrix4(rigid);
    else mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld);
    return vec3(point.x, point.y, point.z);
  };
}

/** `root` must keep its nodes from here on. To be measured or moved, it must have no parent. */
export function readScene(root: Object3D): SceneReader {
  const nodes = listNodes(root);
  return {
    readNodes: () => toRigNodes(nodes),
    listNames: () => nodes.map(({ name }) => name),
    isBone: (node) => "isBone" in nodes[node],
    readMeshes: () => readMeshes(nodes),
    locateVertices(): (node: number) => VertexLocator {
      root.updateMatrixWorld(true);
      return (node) => createLocator(nodes[node] as Mesh);
    },
    measureBounds: () => measureBounds(root),
    isAtOrigin: () => root.matrix.equals(new Matrix4()),
    move: (turn, { x, y, z }) =>
      root.applyMatrix4(new Matrix4().makeRotationFromQuaternion(new Quaternion().copy(turn)).setPosition(x, y, z)),
    lift(height): void {
      root.position.y += height;
    },
    hasNode: (id) => Boolean(PropertyBinding.findNode(root, id)),
    identify: (node) => makeFindable(root, nodes[node], node),
    bindTracks: (animations) => bindTracks(root, animations),
    toRig: (animations, tracks, first) => toRig(root, animations, tracks, first),
  };
}
