// Reads a model, and the things that it holds, as geometry whose vertices follow a palette of baked bones.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { groupBy } from "../../../base/group.ts";
import { IDENTITY } from "../../../base/matrix.ts";
import type { PaletteBone } from "../../../pose/crowd/bake.ts";
import type { CharacterModel } from "../character/model.ts";
import { hasTriangles, turnOver } from "../scene/meshes.ts";
import { isBuiltIn } from "./materials.ts";

/** A mesh, and how it follows the palette. */
export interface Part {
  readonly mesh: Mesh;
  /** The palette's bone for each of a skin's, or the only one of a rigid mesh. */
  readonly bones: readonly number[];
  /** Takes its vertices to where those bones expect them. */
  readonly matrix: Matrix;
  /** It is drawn mirrored, so its triangles are wound the other way. */
  readonly isMirrored: boolean;
}

/** One draw call. `mesh` is the first that went into it. */
export interface Shape {
  readonly vertices: VertexData;
  readonly material: Material;
  readonly mesh: Mesh;
}

const SKIN_SIZE = 4;

const worldOf = (node: Node): Matrix => node.computeWorldMatrix(true);
const sourceOf = (mesh: AbstractMesh): Mesh => (mesh as InstancedMesh).sourceMesh ?? mesh;

function isShown(node: Node): node is AbstractMesh {
  return node instanceof AbstractMesh && node.isVisible && node.getTotalVertices() > 0;
}

/** Whether a node does nothing that a baked mesh cannot. */
function canBake(node: Node): boolean {
  if (!isShown(node)) return node instanceof TransformNode && !node.billboardMode;
  const isPlain = !node.billboardMode && !node.hasThinInstances && node.visibility === 1;
  const hasExtraBones = node.isVerticesDataPresent("matricesIndicesExtra");
  return isPlain && !hasExtraBones && hasTriangles(node) && node.subMeshes.every((it) => isBuiltIn(it.getMaterial()));
}

/** A node and those beneath it, without what is disabled there. */
function listEnabled(root: Node): Node[] {
  return [root, ...root.getChildren((child) => child.isEnabled(false)).flatMap(listEnabled)];
}

/** Its first bones are the model's joints, which rigid meshes follow. Null if the model cannot be instanced. */
export function readPalette({ nodes, figure }: CharacterModel<string>): { bones: PaletteBone[]; parts: Part[] } | null {
  const shown = listEnabled(nodes[0]);
  const meshes = shown.filter(isShown) as Mesh[];
  const jointOf = (bone: Bone): number => nodes.indexOf(bone.getTransformNode() as TransformNode);
  const isLinked = meshes.every(({ skeleton }) =>
    (skeleton?.bones ?? []).every((it) => it.getIndex() < 0 || jointOf(it) >= 0),
  );
  if (!isLinked || !shown.every(canBake) || figure.channels.some(({ path }) => path === "weights")) return null;
  const bones: PaletteBone[] = nodes.map((_, joint) => ({ joint, offset: IDENTITY }));
  const places = new Map<string, number>();

  function bindSkin(mesh: Mesh): number[] {
    if (!mesh.skeleton) return [nodes.indexOf(mesh)];
    mesh.skeleton.prepare(true);
    const atRest = mesh.skeleton.getTransformMatrices(mesh);
    const own: number[] = [];
    for (const bone of mesh.skeleton.bones.filter((it) => it.getIndex() >= 0)) {
      const joint = jointOf(bone);
      const toWorld = Matrix.FromArray(atRest, 16 * bone.getIndex()).multiply(worldOf(mesh));
      const offset = [...toWorld.multiply(Matrix.Invert(worldOf(nodes[joint]))).asArray()];
      const key = `${joint} ${offset}`;
      own[bone.getIndex()] = places.get(key) ?? bones.push({ joint, offset }) - 1;
      places.set(key, own[bone.getIndex()]);
    }
    return own;
  }

  const matrix = Matrix.Identity();
  const parts = meshes.map((mesh) => ({
    mesh,
    bones: bindSkin(mesh),
    matrix,
    isMirrored: worldOf(mesh).determinant() < 0,
  }));
  return { bones, parts };
}

/** The meshes of an object as they would hang from a joint, or null if there is more to it than rigid meshes. */
export function readHeldParts({ nodes }: CharacterModel<string>, joint: number, object: TransformNode): Part[] | null {
  const shown = listEnabled(object);
  const meshes = shown.filter(isShown);
  if (!shown.every(canBake) || meshes.some(({ skeleton }) => skeleton)) return null;
  const toJoint = object.parent ? Matrix.Invert(worldOf(object.parent)) : Matrix.Identity();
  return meshes.map((mesh) => {
    const matrix = worldOf(mesh).multiply(toJoint);
    const isMirrored = matrix.multiply(worldOf(nodes[joint])).determinant() < 0;
    return { mesh: sourceOf(mesh), bones: [joint], matrix, isMirrored };
  });
}

interface Piece {
  readonly part: Part;
  readonly subMesh: SubMesh;
}

function readPiece({ part: { mesh, bones, matrix, isMirrored }, subMesh }: Piece, isTurned: boolean): VertexData {
  const vertices = VertexData.ExtractFromMesh(mesh, true, true);
  const count = mesh.getTotalVertices();
  const all = mesh.isUnIndexed ? Array.from({ length: count }, (_, i) => i) : [...(vertices.indices ?? [])];
  vertices.positions = Float32Array.from(mesh.getPositionData(false, true) ?? []);
  const isSkinned = mesh.skeleton !== null && vertices.matricesIndices && vertices.matricesWeights;
  const unskinned = { length: SKIN_SIZE * count };
  vertices.matricesIndices = Float32Array.from(
    isSkinned ? (vertices.matricesIndices ?? []) : unskinned,
    (it) => bones[Number(it ?? 0)] ?? 0,
  );
  if (!isSkinned) vertices.matricesWeights = Float32Array.from(unskinned, (_, i) => Number(i % SKIN_SIZE === 0));
  vertices.transform(matrix);
  const corners = Uint32Array.from(
    mesh.isUnIndexed ? all : all.slice(subMesh.indexStart, subMesh.indexStart + subMesh.indexCount),
  );
  vertices.indices = isMirrored !== isTurned ? turnOver(corners) : corners;
  return vertices;
}

/** One shape for each material. */
export function joinParts(parts: readonly Part[]): Shape[] {
  const pieces = parts.flatMap((part) => part.mesh.subMeshes.map((subMesh) => ({ part, subMesh })));
  const materialOf = ({ part, subMesh }: Piece): Material =>
    subMesh.getMaterial() ?? part.mesh.getScene().defaultMaterial;
  return Array.from(groupBy(pieces, materialOf), ([material, group]) => {
    const { mesh } = group[0].part;
    const isTurned = ({ part }: Piece): boolean =>
      material.sideOrientation === null && part.mesh.sideOrientation !== mesh.sideOrientation;
    const [first, ...others] = group.map((piece) => readPiece(piece, isTurned(piece)));
    return { vertices: others.length > 0 ? first.merge(others, true, false, false, true) : first, material, mesh };
  });
}
