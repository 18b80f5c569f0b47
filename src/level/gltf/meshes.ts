import { compose, type Matrix } from "../../base/matrix.ts";
import { memoize } from "../../base/memoize.ts";
import { damaged, LevelError, quote } from "../errors.ts";
import { createGeometryCutter, type Geometry, type Instances, listCorners } from "../scene/nodes.ts";
import { type GltfData, normalize, type Values } from "./data.ts";
import { lookUp } from "./document.ts";
import { decodeDraco } from "./draco.ts";
import type { Gltf, GltfNode, GltfPrimitive } from "./schema.ts";
import { bend } from "./skins.ts";

/** Primitive modes. Those below are points and lines. */
const TRIANGLES = 4;
const STRIP = 5;
const FLOAT = 5126;
/** Vertex attributes. */
const PLAIN = ["POSITION"];
const SKINNED = ["POSITION", "JOINTS_0", "WEIGHTS_0"];

/** How many triangles a mesh says it has, without reading any. */
export function countMeshTriangles(gltf: Gltf, mesh: number): number {
  return lookUp(gltf.meshes, mesh, "mesh").primitives.reduce((sum, primitive) => {
    if (!hasTriangles(primitive)) return sum;
    const { count } = lookUp(gltf.accessors, primitive.indices ?? primitive.attributes.POSITION, "accessor");
    return sum + (primitive.mode === TRIANGLES ? Math.floor(count / 3) : Math.max(count - 2, 0));
  }, 0);
}

/** How many GPU instances a node has, or null if it is an ordinary node. */
export function countInstances(gltf: Gltf, node: GltfNode): number | null {
  const accessors = Object.values(node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
  const counts = new Set(accessors.map((accessor) => lookUp(gltf.accessors, accessor, "accessor").count));
  if (counts.size > 1) throw damaged(`the instance attributes of ${quote(node.name)} differ in length`);
  return [...counts][0] ?? null;
}

export async function readInstances(
  data: GltfData,
  node: GltfNode,
  toMatrix: typeof compose = compose,
): Promise<Instances | null> {
  const count = countInstances(data.gltf, node);
  if (count === null) return null;
  const { TRANSLATION, ROTATION, SCALE } = node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
  const translations = TRANSLATION === undefined ? undefined : await data.readAccessor(TRANSLATION, "VEC3");
  const rotations = ROTATION === undefined ? undefined : await data.readAccessor(ROTATION, "VEC4");
  const scales = SCALE === undefined ? undefined : await data.readAccessor(SCALE, "VEC3");
  return {
    count,
    matrixAt: (at) => toMatrix(translations?.subarray(at * 3), rotations?.subarray(at * 4), scales?.subarray(at * 3)),
  };
}

/** Whether a mesh's vertices are stored as whole numbers. */
export function isQuantised({ meshes, accessors }: Gltf, mesh: number): boolean {
  const primitives = meshes[mesh].primitives.filter(hasTriangles);
  return primitives.every(({ attributes }) => accessors[attributes.POSITION]?.componentType !== FLOAT);
}

export function hasSkinWeights({ meshes }: Gltf, mesh: number): boolean {
  return meshes[mesh].primitives.every(({ attributes }) => SKINNED.every((name) => name in attributes));
}

/**
 * Gives a function that reads a mesh by index, once for all the nodes that have no morph weights or bones of their own.
 * With bones, it is in the level's frame.
 */
export function createMeshReader(
  data: GltfData,
): (mesh: number, weights?: number[], bones?: Matrix[]) => Promise<Geometry[]> {
  const cut = createGeometryCutter();

  async function read(mesh: number, ownWeights?: number[], bones?: Matrix[]): Promise<Geometry[]> {
    const { name, primitives, weights = [] } = data.gltf.meshes[mesh];
    const geometries: Geometry[] = [];
    for (const primitive of primitives.filter(hasTriangles)) {
      const { lists, corners } = await readPrimitive(data, primitive, bones ? SKINNED : PLAIN);
      const [vertices, joints, shares] = lists;
      checkCorners(`mesh ${name ? quote(name) : mesh}`, corners, vertices.length / 3);
      if (corners.length === 0) continue;
      const morphed = await morph(data, primitive, vertices, ownWeights ?? weights);
      if (bones) data.reserve(2 * morphed.byteLength);
      geometries.push(cut(bones ? bend(morphed, bones, joints, shares) : morphed, corners));
    }
    return geometries;
  }

  const readShared = memoize((mesh: number) => read(mesh));
  return (mesh, weights, bones) => (weights || bones ? read(mesh, weights, bones) : readShared(mesh));
}

/** The vertices as they are drawn, with morph targets at the weights that the file gives them. */
async function morph(data: GltfData, { targets }: GltfPrimitive, vertices: Values, weights: number[]): Promise<Values> {
  let morphed = vertices;
  for (const [target, { POSITION }] of targets.entries()) {
    const weight = weights[target];
    if (!weight || POSITION === undefined) continue;
    const offsets = await data.readAccessor(POSITION, "VEC3");
    if (offsets.length !== vertices.length) throw damaged(`morph target ${target} has the wrong number of vertices`);
    data.reserve(vertices.byteLength);
    morphed = morphed.map((value, at) => value + weight * offsets[at]);
  }
  return morphed;
}

function hasTriangles({ mode, attributes }: GltfPrimitive): boolean {
  return mode >= TRIANGLES && attributes.POSITION !== undefined;
}

/** Its triangles' corners, and a list for each of the named attributes. The first is the positions. */
async function readPrimitive(
  data: GltfData,
  { attributes, indices, mode, extensions }: GltfPrimitive,
  names: string[],
): Promise<{ lists: Values[]; corners: Values }> {
  const draco = extensions?.KHR_draco_mesh_compression;
  if (draco) {
    const wanted = names.map((name, at) => ({ name, id: draco.attributes[name] ?? -1, width: at === 0 ? 3 : 4 }));
    const decoded = await decodeDraco(data, draco.bufferView, wanted);
    const [{ values, isNormalized }] = decoded.attributes;
    if (!isNormalized) normalize(values, lookUp(data.gltf.accessors, attributes.POSITION, "accessor"));
    return { lists: decoded.attributes.map((it) => it.values), corners: decoded.corners };
  }
  const lists = await Promise.all(names.map((it, at) => data.peekAccessor(attributes[it], at === 0 ? "VEC3" : "VEC4")));
  const order =
    indices === undefined
      ? new Uint32Array(lists[0].length / 3).map((_, vertex) => vertex)
      : await data.peekAccessor(indices, "SCALAR");
  if (mode !== TRIANGLES) return { lists, corners: listCorners(order, mode === STRIP) };
  if (order.length % 3 !== 0) throw damaged(`a triangle list has ${order.length} corners, which is no multiple of 3`);
  return { lists, corners: order };
}

function checkCorners(mesh: string, corners: Values, vertexCount: number): void {
  for (let at = 0; at < corners.length; at++) {
    if (corners[at] < vertexCount) continue;
    throw new LevelError(
      `in ${mesh} the index ${corners[at]} is out of range, as there are ${vertexCount} vertices. Export it again.`,
    );
  }
}
