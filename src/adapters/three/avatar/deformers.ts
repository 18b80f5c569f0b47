// Tells the bones that move a model's skin from the handles and spare limbs that an export may have kept.
import type { Object3D, SkinnedMesh } from "three";

/** Each bone that pulls a vertex, each mesh with no skin, and all that they hang from. */
function findCarriers(nodes: readonly Object3D[]): Set<Object3D> {
  const carriers = new Set<Object3D>();
  function add(node: Object3D | null | undefined): void {
    for (let at = node; at && !carriers.has(at); at = at.parent) carriers.add(at);
  }
  for (const mesh of nodes as SkinnedMesh[]) {
    if (!mesh.isMesh) continue;
    const { skinIndex, skinWeight } = mesh.geometry.attributes;
    if (!mesh.skeleton || !skinIndex || !skinWeight) {
      add(mesh);
      continue;
    }
    const pulls = new Uint8Array(mesh.skeleton.bones.length);
    for (let vertex = 0; vertex < skinIndex.count; vertex++) {
      for (let i = 0; i < skinIndex.itemSize; i++)
        if (skinWeight.getComponent(vertex, i) > 0) pulls[skinIndex.getComponent(vertex, i)] = 1;
    }
    for (const [i, bone] of mesh.skeleton.bones.entries()) if (pulls[i]) add(bone);
  }
  return carriers;
}

/**
 * The chains that move nothing, beside one that does. A tip that moves nothing, such as an unweighted toe, is not among
 * them, since it still shows which way its limb points. `nodes` has parents before their children.
 */
export function findIdleNodes(nodes: readonly Object3D[]): Set<Object3D> {
  const carriers = findCarriers(nodes);
  const idle = new Set<Object3D | null>();
  const goesOn = (node: Object3D): boolean => carriers.has(node) && "isBone" in node && node.children.length > 0;
  for (const node of nodes) {
    const isBypassed = !carriers.has(node) && node.children.length > 0 && node.parent?.children.some(goesOn);
    if (isBypassed || idle.has(node.parent)) idle.add(node);
  }
  return idle as Set<Object3D>;
}
