// Tells the bones that move a model's skin from the handles and spare limbs that an export may have kept.
import type { Tree } from "../humanoid/tree.ts";
import type { SceneMesh, SceneReader } from "./scene.ts";

/** Each bone that pulls a vertex, each mesh with no skin, and all that they hang from. */
function findCarriers({ nodes }: Tree, meshes: readonly SceneMesh[]): Set<number> {
  const carriers = new Set<number>();
  function add(node: number): void {
    for (let at = node; at >= 0 && !carriers.has(at); at = nodes[at].parent) carriers.add(at);
  }
  for (const { node, skin } of meshes) {
    if (!skin) {
      add(node);
      continue;
    }
    const pulls = new Uint8Array(skin.joints.length);
    for (let vertex = 0; vertex < skin.count; vertex++) {
      for (let i = 0; i < skin.width; i++) if (skin.weightAt(vertex, i) > 0) pulls[skin.boneAt(vertex, i)] = 1;
    }
    for (const [i, joint] of skin.joints.entries()) if (pulls[i]) add(joint);
  }
  return carriers;
}

/**
 * The chains that move nothing, beside one that does. A tip that moves nothing, such as an unweighted toe, is not among
 * them, since it still shows which way its limb points.
 */
export function findIdleNodes(scene: SceneReader, tree: Tree, meshes: readonly SceneMesh[]): Set<number> {
  const { nodes, children } = tree;
  const carriers = findCarriers(tree, meshes);
  const idle = new Set<number>();
  const goesOn = (node: number): boolean => carriers.has(node) && scene.isBone(node) && children[node].length > 0;
  for (const [node, { parent }] of nodes.entries()) {
    const isBypassed = !carriers.has(node) && children[node].length > 0 && children[parent]?.some(goesOn);
    if (isBypassed || idle.has(parent)) idle.add(node);
  }
  return idle;
}
