// Reads a tree of Babylon's nodes into plain records, at rest and in glTF's right-handed terms.
import { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Matrix, Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { mirrorNode, type NodeRecord, type SceneRecord } from "../../../pose/model/records/scene.ts";
import type { MeshRecord, SkinRecord } from "../../../pose/model/records/vertices.ts";

/** What a joint was read from: a node, a bone that follows no node, or nothing for one that holds several roots. */
export type Part = TransformNode | Bone | null;

export interface Reading extends SceneRecord {
  /** One for each of `nodes`. */
  readonly parts: readonly Part[];
}

/** By which the parts of two matrices may differ, as Babylon keeps them in single precision. */
const SAME = 1e-5;
const HOLDER = { name: "", parent: -1, translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

export function hasVertices(part: Part): part is AbstractMesh {
  return part instanceof AbstractMesh && part.getTotalVertices() > 0;
}

export function toPart(bone: Bone): Part {
  return bone.getTransformNode() ?? bone;
}

function listParts(roots: readonly TransformNode[]): Map<Part, number> {
  const parents = new Map<Part, number>();
  function add(part: TransformNode | Bone, parent: number): void {
    if (parents.has(part)) return;
    const index = parents.set(part, parent).size - 1;
    const bones = hasVertices(part) ? part.skeleton?.getChildren() : undefined;
    for (const child of [...part.getChildren(), ...(bones ?? [])]) {
      if (child instanceof TransformNode || (child instanceof Bone && toPart(child) === child)) add(child, index);
    }
  }
  if (roots.length > 1 || hasVertices(roots[0])) parents.set(null, -1);
  const top = parents.size - 1;
  for (const root of roots) add(root, top);
  return parents;
}

/** A clip that has played leaves its pose on the nodes, but their bones keep the file's. */
function readNode(part: TransformNode | Bone, parent: number, bone: Bone | undefined): NodeRecord {
  const [scale, place] = [part.scaling.clone(), part.position.clone()];
  const turn = part.rotationQuaternion?.clone() ?? Quaternion.FromEulerVector(part.rotation);
  const rest = part.animations.length > 0 ? bone?.getRestMatrix() : undefined;
  const isPosed = rest && Matrix.Compose(scale, turn, place).m.some((it, i) => Math.abs(it - rest.m[i]) > SAME);
  if (isPosed) rest.decompose(scale, turn, place);
  return { name: part.name, parent, translation: place.asArray(), rotation: turn.asArray(), scale: scale.asArray() };
}

function readSkin(mesh: AbstractMesh, skeleton: Skeleton, parts: Part[]): SkinRecord | null {
  const bones = mesh.getVerticesData(VertexBuffer.MatricesIndicesKind);
  const weights = mesh.getVerticesData(VertexBuffer.MatricesWeightsKind);
  if (!bones || !weights) return null;
  // The loader lists parents first and adds bones between joints, so a vertex's index is not a place in that list.
  const used = skeleton.bones.filter((bone) => bone.getIndex() >= 0).sort((a, b) => a.getIndex() - b.getIndex());
  const inverseBinds = used.map((bone) => Array.from(bone.getAbsoluteInverseBindMatrix().m));
  return { joints: used.map((bone) => parts.indexOf(toPart(bone))), inverseBinds, bones, weights };
}

export function listMorphTargets({ morphTargetManager: morphs }: AbstractMesh): MorphTarget[] {
  return morphs ? Array.from({ length: morphs.numTargets }, (_, i) => morphs.getTarget(i)) : [];
}

function readMesh(mesh: AbstractMesh, parts: Part[]): MeshRecord {
  return {
    node: parts.indexOf(mesh),
    positions: mesh.getPositionData(false, true) ?? [],
    skin: mesh.skeleton && readSkin(mesh, mesh.skeleton, parts),
    morphWeights: listMorphTargets(mesh).map(({ influence }) => influence),
  };
}

/** Cameras and lights are left out. */
export function readTree(roots: readonly TransformNode[]): Reading {
  const parents = listParts(roots);
  const parts = [...parents.keys()];
  const meshes = parts.filter(hasVertices);
  const bones = new Map(meshes.flatMap(({ skeleton }) => skeleton?.bones ?? []).map((bone) => [toPart(bone), bone]));
  const isMirrored = !roots[0].getScene().useRightHandedSystem;
  const nodes = [...parents].map(([part, parent]) => {
    const node = part ? readNode(part, parent, bones.get(part)) : HOLDER;
    return isMirrored && roots.includes(part as TransformNode) ? mirrorNode(node) : node;
  });
  return { parts, nodes, meshes: meshes.map((mesh) => readMesh(mesh, parts)) };
}
