// Copies a model's nodes, and writes poses to them. Geometry and materials are shared.
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { memoize } from "../../../base/memoize.ts";
import { type Channel, createChannel, type Skeleton as Joints } from "../../../pose/skeleton.ts";
import { hasVertices, type Part, toPart } from "./read.ts";

const PATHS = ["translation", "rotation", "scale"] as const;

function copyMesh(original: AbstractMesh): Mesh {
  const source = (original as InstancedMesh).sourceMesh ?? original;
  const { skeleton, morphTargetManager } = source;
  // With a skeleton, `clone` would skin every vertex to find bounds that are replaced at once.
  source.skeleton = null;
  const mesh = source.clone(original.name, null, true, false);
  source.skeleton = mesh.skeleton = skeleton;
  mesh.morphTargetManager = morphTargetManager?.clone() ?? null;
  const { minimum, maximum } = source.getBoundingInfo();
  if (skeleton) mesh.setBoundingInfo(new BoundingInfo(minimum, maximum));
  return mesh;
}

/** One node for each part, at rest, whose skins follow their own bones. */
export function copyParts(parts: readonly Part[], { parents, rest }: Joints, scene: Scene): TransformNode[] {
  const nodes = parts.map((part) => (hasVertices(part) ? copyMesh(part) : new TransformNode(part?.name ?? "", scene)));
  for (const [i, node] of nodes.entries()) {
    node.metadata = parts[i]?.metadata;
    node.rotationQuaternion = new Quaternion();
    node.parent = nodes[parents[i]] ?? null;
    // A file's roots may have been hidden when an earlier model was made from it.
    node.setEnabled(!parts[i]?.parent || parts[i].isEnabled(false));
    // A cloned mesh would keep its original's place until the scene is next rendered.
    node.markAsDirty();
  }
  const channels = nodes.flatMap((_, joint) => PATHS.map((path) => createChannel(joint, path)));
  writePose(nodes, channels, rest);
  const copySkeleton = memoize((skeleton: Skeleton) => {
    const copy = skeleton.clone(skeleton.name);
    for (const [i, bone] of skeleton.bones.entries())
      copy.bones[i].linkTransformNode(nodes[parts.indexOf(toPart(bone))] ?? null);
    return copy;
  });
  for (const mesh of nodes.filter(hasVertices)) mesh.skeleton &&= copySkeleton(mesh.skeleton);
  return nodes;
}

export function writePose(nodes: readonly TransformNode[], channels: readonly Channel[], pose: Float32Array): void {
  for (let i = 0; i < channels.length; i++) {
    const { joint, path, at, size } = channels[i];
    const node = nodes[joint];
    if (path === "rotation") Quaternion.FromArrayToRef(pose, at, node.rotationQuaternion as Quaternion);
    else if (path === "translation") node.position.fromArray(pose, at);
    else if (path === "scale") node.scaling.fromArray(pose, at);
    else
      for (let k = 0; k < size; k++)
        ((node as Mesh).morphTargetManager as MorphTargetManager).getTarget(k).influence = pose[at + k];
  }
}

/** With whatever hangs from them. */
export function disposeCopy(nodes: readonly TransformNode[]): void {
  const meshes = nodes.filter(hasVertices);
  const own = new Set(meshes.flatMap(({ skeleton, morphTargetManager }) => [skeleton, morphTargetManager]));
  nodes[0].dispose();
  for (const it of own) it?.dispose();
}
