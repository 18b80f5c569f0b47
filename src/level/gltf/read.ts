import { LevelError, quote } from "../errors.ts";
import { checkTriangleCount, MAX_NODE_DEPTH } from "../limits.ts";
import { compose, type Matrix, multiply } from "../matrix.ts";
import type { PlacedNode } from "../nodes.ts";
import type { ReadSibling } from "../source.ts";
import { readAnimations } from "./animations.ts";
import { openData, remember } from "./data.ts";
import { lookUp, parseGltf, unpackGlb } from "./document.ts";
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
    placed.geometries = await readMesh(node.mesh);
    if (placed.geometries.length > 0) placed.instances = await readInstances(data, node);
  }
  await readAnimations(data, nodes);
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
    if (depth > MAX_NODE_DEPTH) {
      throw new LevelError(`its nodes are nested deeper than the limit of ${MAX_NODE_DEPTH}. Flatten the hierarchy.`);
    }
    const local = node.matrix ?? compose(node.translation, node.rotation, node.scale);
    const placed: PlacedNode = {
      name,
      extras: mesh && Object.keys(node.extras).length === 0 ? mesh.extras : { ...mesh?.extras, ...node.extras },
      parent,
      matrix: multiply(parent?.matrix ?? toLevel, local),
      link: { frame: toLevel, local },
      hasOrigin: true,
      geometries: [],
      instances: null,
    };
    nodes.set(node, placed);
    for (const child of node.children) visit(child, placed, depth + 1);
  }

  for (const root of findRoots(gltf)) visit(root, null, 1);
  return nodes;
}

function findRoots({ scene, scenes, nodes }: Gltf): number[] {
  if (scenes.length > 0) return lookUp(scenes, scene ?? 0, "scene").nodes;
  const children = new Set(nodes.flatMap((node) => node.children));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function countSceneTriangles(gltf: Gltf, nodes: GltfNode[]): number {
  const countMesh = remember((mesh: number) => countMeshTriangles(gltf, mesh));
  return nodes.reduce(
    (sum, node) =>
      node.mesh === undefined ? sum : sum + countMesh(node.mesh) * Math.max(countInstances(gltf, node) ?? 1, 1),
    0,
  );
}
