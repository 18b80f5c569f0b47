import { LevelError, quote } from "../errors.ts";
import { checkNodeDepth, checkTriangleCount } from "../limits.ts";
import { compose, type Matrix, multiply } from "../matrix.ts";
import type { PlacedNode } from "../nodes.ts";
import type { ReadSibling } from "../source.ts";
import { readAnimations } from "./animations.ts";
import { type GltfData, openData, remember } from "./data.ts";
import { listRoots, lookUp, parseGltf, unpackGlb } from "./document.ts";
import { countInstances, countMeshTriangles, createMeshReader, readInstances } from "./meshes.ts";
import type { Gltf, GltfNode } from "./schema.ts";

/** Reads the default scene of a glTF or GLB, in its rest pose, with the animation of its nodes. */
export async function readGltf(
  file: { bytes: Uint8Array; format: "gltf" | "glb"; readSibling: ReadSibling },
  toLevel: Matrix,
  warnings: string[],
): Promise<PlacedNode[]> {
  const { json, binary } = file.format === "glb" ? unpackGlb(file.bytes) : { json: file.bytes, binary: undefined };
  const gltf = parseGltf(json);
  if (gltf.scenes.length > 1) warnings.push(`Of ${gltf.scenes.length} scenes, only the default one was read.`);
  const nodes = placeNodes(gltf, toLevel);
  checkTriangleCount(countSceneTriangles(gltf, [...nodes.keys()]));

  const data = openData(gltf, binary, file.readSibling);
  const readMesh = createMeshReader(data);
  for (const [node, placed] of nodes) {
    if (node.mesh === undefined) continue;
    placed.geometries = await readMesh(node.mesh, node.weights);
    if (node.skin !== undefined) placed.matrix = (await placeSkin(data, node.skin, nodes)) ?? placed.matrix;
    if (placed.geometries.length > 0) placed.instances = await readInstances(data, node);
  }
  await readAnimations(data, nodes, warnings);
  return [...nodes.values()];
}

/** Walks the scene from its roots. No node is entered twice, so neither a cycle nor shared branches can multiply. */
function placeNodes(gltf: Gltf, toLevel: Matrix): Map<GltfNode, PlacedNode> {
  const nodes = new Map<GltfNode, PlacedNode>();

  function visit(index: number, parent: PlacedNode | null, depth: number): void {
    const node = lookUp(gltf.nodes, index, "node");
    const mesh = node.mesh === undefined ? undefined : lookUp(gltf.meshes, node.mesh, "mesh");
    const name = node.name || mesh?.name || `node ${index}`;
    if (nodes.has(node)) {
      throw new LevelError(
        `${quote(name)} is in a cycle or has two parents, and glTF nodes must form a tree. Export it again.`,
      );
    }
    checkNodeDepth(depth);
    const local = node.matrix ?? compose(node.translation, node.rotation, node.scale);
    const placed: PlacedNode = {
      name,
      extras: mesh && Object.keys(node.extras).length === 0 ? mesh.extras : { ...mesh?.extras, ...node.extras },
      parent,
      matrix: multiply(parent?.matrix ?? toLevel, local),
      link: { frame: toLevel, local },
      hasOrigin: true,
      isLightOrCamera: node.camera !== undefined || node.extensions?.KHR_lights_punctual !== undefined,
      geometries: [],
      instances: null,
    };
    nodes.set(node, placed);
    for (const child of node.children) visit(child, placed, depth + 1);
  }

  const roots = gltf.scenes.length > 0 ? lookUp(gltf.scenes, gltf.scene ?? 0, "scene").nodes : listRoots(gltf);
  for (const root of roots) visit(root, null, 1);
  return nodes;
}

/** A skinned mesh goes where its bones take it, whatever its own node says. In the bind pose, all take it alike. */
async function placeSkin(data: GltfData, skin: number, nodes: Map<GltfNode, PlacedNode>): Promise<Matrix | undefined> {
  const { joints, inverseBindMatrices } = lookUp(data.gltf.skins, skin, "skin");
  const bone = nodes.get(data.gltf.nodes[joints[0]]);
  if (!bone || inverseBindMatrices === undefined) return bone?.matrix;
  const matrices = await data.readAccessor(inverseBindMatrices, "MAT4");
  return multiply(bone.matrix, [...matrices.subarray(0, 16)]);
}

function countSceneTriangles(gltf: Gltf, nodes: GltfNode[]): number {
  const countMesh = remember((mesh: number) => countMeshTriangles(gltf, mesh));
  return nodes.reduce(
    (sum, node) =>
      node.mesh === undefined ? sum : sum + countMesh(node.mesh) * Math.max(countInstances(gltf, node) ?? 1, 1),
    0,
  );
}
