// Joins the meshes that share a material into one geometry, whose vertices follow a palette of baked bones.

import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  type Material,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from "three";
import { groupBy } from "../../../base/group.ts";
import { hasTriangles } from "../nodes.ts";
import { isBuiltIn } from "./shader.ts";

/** A mesh, and how it follows the palette. */
export interface Part {
  readonly mesh: Mesh;
  /** The palette's bone for each of a skin's, or the only one of a rigid mesh. */
  readonly bones: readonly number[];
  /** Takes its vertices to where the offsets of those bones expect them. */
  readonly matrix: Matrix4;
  /** It is drawn mirrored, so its triangles are wound the other way. */
  readonly isMirrored: boolean;
}

/** The triangles of a part that have one material. */
interface Piece {
  readonly part: Part;
  readonly material: Material;
  readonly corners: readonly number[];
}

/** One draw call. `mesh` is the first that went into it. */
export interface Shape {
  readonly geometry: InstancedBufferGeometry;
  readonly material: Material;
  readonly mesh: Mesh;
}

const SKIN_SIZE = 4;
/** Nodes that draw or do something which a baked mesh cannot. */
const LIVE_KINDS = ["isLight", "isSprite", "isPoints", "isLine", "isLOD", "isInstancedMesh", "isBatchedMesh"];

export function canBake(node: Object3D): boolean {
  if (LIVE_KINDS.some((kind) => kind in node)) return false;
  if (!("isMesh" in node)) return true;
  return (
    hasTriangles(node) && !("isInstancedBufferGeometry" in node.geometry) && [node.material].flat().every(isBuiltIn)
  );
}

function cutPieces(part: Part): Piece[] {
  const { geometry, material } = part.mesh;
  const { index, drawRange, attributes } = geometry;
  const ranges = Array.isArray(material) ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }];
  return ranges.flatMap(({ start, count, materialIndex = 0 }) => {
    const first = Math.max(start, drawRange.start);
    const end = Math.min(start + count, drawRange.start + drawRange.count, (index ?? attributes.position).count);
    const corners = Array.from({ length: end - first - ((end - first) % 3) }, (_, i) => {
      const corner = first + (part.isMirrored ? i + 2 - 2 * (i % 3) : i);
      return index ? index.getX(corner) : corner;
    });
    const own = [material].flat()[materialIndex];
    return own && corners.length > 0 ? { part, material: own, corners } : [];
  });
}

/** Undoes interleaving and quantising, and applies the morphs as they stand. What a mesh lacks is black or, for a colour, white. */
function readAttribute(mesh: Mesh, name: string, size: number, vertices: readonly number[]): Float32Array {
  const { attributes, morphAttributes, morphTargetsRelative } = mesh.geometry;
  const values = new Float32Array(size * vertices.length).fill(name === "color" ? 1 : 0);
  const base = attributes[name];
  const morphs = (morphAttributes[name as "position"] ?? [])
    .map((target, i) => ({ target, weight: mesh.morphTargetInfluences?.[i] ?? 0 }))
    .filter(({ weight }) => weight !== 0);
  for (let axis = 0; base && axis < base.itemSize; axis++) {
    for (const [i, vertex] of vertices.entries()) {
      const value = base.getComponent(vertex, axis);
      values[size * i + axis] = value;
      for (const { target, weight } of morphs) {
        values[size * i + axis] += weight * (target.getComponent(vertex, axis) - (morphTargetsRelative ? 0 : value));
      }
    }
  }
  return values;
}

function readPiece({ part, corners }: Piece, sizes: ReadonlyMap<string, number>): BufferGeometry {
  const { mesh, bones, matrix } = part;
  const vertices = [...new Set(corners)];
  const places = new Map(vertices.map((vertex, i) => [vertex, i]));
  const geometry = new BufferGeometry().setIndex(corners.map((vertex) => places.get(vertex) as number));
  for (const [name, size] of sizes) {
    geometry.setAttribute(name, new BufferAttribute(readAttribute(mesh, name, size, vertices), size));
  }
  const [indices, weights] = [geometry.attributes.skinIndex.array, geometry.attributes.skinWeight.array];
  const isSkinned = (mesh as SkinnedMesh).isSkinnedMesh;
  for (let i = 0; i < indices.length; i++) {
    indices[i] = bones[isSkinned ? indices[i] : 0] ?? 0;
    if (!isSkinned) weights[i] = i % SKIN_SIZE === 0 ? 1 : 0;
  }
  return matrix.equals(new Matrix4()) ? geometry : geometry.applyMatrix4(matrix);
}

/** They have the same attributes. */
function concatenate(geometries: readonly BufferGeometry[]): InstancedBufferGeometry {
  const whole = new InstancedBufferGeometry();
  const corners: number[] = [];
  let vertices = 0;
  const starts = geometries.map(({ index, attributes }) => {
    const start = vertices;
    for (const corner of index?.array ?? []) corners.push(start + corner);
    vertices += attributes.position.count;
    return start;
  });
  for (const [name, { itemSize }] of Object.entries(geometries[0].attributes)) {
    const values = new Float32Array(vertices * itemSize);
    for (const [i, { attributes }] of geometries.entries()) values.set(attributes[name].array, starts[i] * itemSize);
    whole.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  return whole.setIndex(corners);
}

function joinPieces(pieces: readonly Piece[]): Shape {
  const sources = pieces.map(({ part }) => part.mesh.geometry);
  const sizes = new Map(Object.entries({ skinIndex: SKIN_SIZE, skinWeight: SKIN_SIZE }));
  for (const [name, { itemSize }] of sources.flatMap(({ attributes }) => Object.entries(attributes))) {
    sizes.set(name, Math.max(itemSize, sizes.get(name) ?? 0));
  }
  // Without any, the shader works them out.
  if (!sources.every((source) => source.hasAttribute("tangent"))) sizes.delete("tangent");
  const geometry = concatenate(pieces.map((piece) => readPiece(piece, sizes)));
  geometry.instanceCount = 0;
  return { geometry, material: pieces[0].material, mesh: pieces[0].part.mesh };
}

/** One shape for each material. */
export function joinParts(parts: readonly Part[]): Shape[] {
  return [...groupBy(parts.flatMap(cutPieces), ({ material }) => material).values()].map(joinPieces);
}
