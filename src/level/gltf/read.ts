import { compose, IDENTITY, type Matrix, multiply } from "../../base/matrix.ts";
import { memoize } from "../../base/memoize.ts";
import { LevelError, quote } from "../errors.ts";
import { checkNodeDepth, checkTriangleCount } from "../limits.ts";
import { type Named, nameNode, restoreName } from "../marks/names.ts";
import { keepLevelProperties } from "../scene/file-scenes.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import type { ReadSibling } from "../source.ts";
import { readAnimations } from "./animations.ts";
import { type GltfData, openData } from "./data.ts";
import { listRoots, lookUp, parseGltf, unpackGlb } from "./document.ts";
import { drawInstance, drawNode } from "./drawn.ts";
import {
  countInstances,
  countMeshTriangles,
  createMeshReader,
  hasSkinWeights,
  isQuantised,
  readInstances,
} from "./meshes.ts";
import type { Gltf, GltfNode } from "./schema.ts";
import { isRigid, readSkin } from "./skins.ts";

/** Reads the default scene of a glTF or GLB, in its rest pose, with the animation of its nodes. */
export async function readGltf(
  file: { bytes: Uint8Array; format: "gltf" | "glb"; readSibling: ReadSibling },
  toLevel: Matrix,
  warnings: string[],
): Promise<PlacedNode[]> {
  const { json, binary } = file.format === "glb" ? unpackGlb(file.bytes) : { json: file.bytes, binary: undefined };
  const gltf = parseGltf(json);
  if (gltf.scenes.length > 1) warnings.push(`Of ${gltf.scenes.length} scenes, only the default one was read.`);
  const scene = placeScene(gltf, toLevel);
  const nodes = placeNodes(gltf, scene);
  checkNamesKept(gltf, nodes, warnings);
  checkTriangleCount(countSceneTriangles(gltf, [...nodes.keys()]));

  const data = openData(gltf, binary, file.readSibling);
  await placeMeshes(data, nodes);
  await readAnimations(data, nodes, warnings);
  return [scene, ...nodes.values()];
}

function placeScene({ scenes, scene = 0 }: Gltf, toLevel: Matrix): PlacedNode {
  const extras = keepLevelProperties(scenes[scene]?.extras ?? {});
  return { name: "", label: "", extras, parent: null, matrix: toLevel, hasOrigin: true, isFileScene: true, meshes: [] };
}

/** Walks the scene from its roots. No node is entered twice, so neither a cycle nor shared branches can multiply. */
function placeNodes(gltf: Gltf, scene: PlacedNode): Map<GltfNode, PlacedNode> {
  const nodes = new Map<GltfNode, PlacedNode>();

  function visit(index: number, parent: PlacedNode, depth: number): void {
    const node = lookUp(gltf.nodes, index, "node");
    const named = readName(gltf, node);
    if (nodes.has(node)) {
      throw new LevelError(
        `${quote(named.label || `node ${index}`)} is in a cycle or has two parents, and glTF nodes must form a tree. Export it again.`,
      );
    }
    checkNodeDepth(depth);
    const local = node.matrix ?? compose(node.translation, node.rotation, node.scale);
    const placed: PlacedNode = {
      ...named,
      index,
      parent,
      matrix: multiply(parent.matrix, local),
      link: { frame: scene.matrix, local },
      hasOrigin: true,
      isLightOrCamera: node.camera !== undefined || node.extensions?.KHR_lights_punctual !== undefined,
      meshes: [],
    };
    nodes.set(node, placed);
    for (const child of node.children) visit(child, placed, depth + 1);
  }

  const roots = gltf.scenes.length > 0 ? lookUp(gltf.scenes, gltf.scene ?? 0, "scene").nodes : listRoots(gltf);
  for (const root of roots) visit(root, scene, 1);
  return nodes;
}

function readName({ asset, meshes }: Gltf, node: GltfNode): Named {
  const own = asset.generator.startsWith("THREE.GLTFExporter") ? restoreName(node) : node;
  if (node.mesh === undefined) return nameNode(own);
  const { name, extras } = lookUp(meshes, node.mesh, "mesh");
  return nameNode(own, { name: name || `mesh_${node.mesh}`, extras });
}

async function placeMeshes(data: GltfData, nodes: Map<GltfNode, PlacedNode>): Promise<void> {
  const readMesh = createMeshReader(data);
  const drawn = new Map<PlacedNode, Matrix>();
  for (const [node, placed] of nodes) {
    const { mesh, skin, weights } = node;
    const parent = placed.parent as PlacedNode;
    const matrix = multiply(drawn.get(parent) ?? parent.matrix, drawNode(node));
    drawn.set(placed, matrix);
    if (mesh === undefined) continue;
    const bones = skin === undefined ? null : await readSkin(data, skin, nodes);
    const isBent = bones && !isRigid(bones) && hasSkinWeights(data.gltf, mesh);
    const geometries = await readMesh(mesh, weights, isBent ? bones : undefined);
    if (geometries.length === 0) continue;
    placed.meshes.push({
      geometries,
      matrix: isBent ? IDENTITY : (bones?.[0] ?? placed.matrix),
      instances: await readInstances(data, node),
      drawn: bones ? undefined : { matrix, instances: await readInstances(data, node, drawInstance) },
      isSkinned: bones !== null,
      isQuantised: isQuantised(data.gltf, mesh),
    });
  }
}

/** Unless it is told to keep names, gltfpack merges what stands still into meshes that have no name or parent. */
function checkNamesKept({ asset }: Gltf, nodes: Map<GltfNode, PlacedNode>, warnings: string[]): void {
  if (!asset.generator.startsWith("gltfpack")) return;
  if (![...nodes].some(([{ mesh }, { name, parent }]) => mesh !== undefined && name === "" && parent?.isFileScene))
    return;
  warnings.push("gltfpack seems to have dropped its names, and so any marks. To keep them, pack it with -kn -ke.");
}

function countSceneTriangles(gltf: Gltf, nodes: GltfNode[]): number {
  const countMesh = memoize((mesh: number) => countMeshTriangles(gltf, mesh));
  return nodes.reduce(
    (sum, node) =>
      node.mesh === undefined ? sum : sum + countMesh(node.mesh) * Math.max(countInstances(gltf, node) ?? 1, 1),
    0,
  );
}
