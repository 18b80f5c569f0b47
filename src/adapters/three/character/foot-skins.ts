// Finds the vertices that each foot carries, whether it is skinned or a mesh fixed to its bone.
import { type Mesh, type Object3D, type SkinnedMesh, Vector3 } from "three";
import { type Humanoid, SIDES } from "../../../pose/humanoid/bones.ts";
import type { FootSkin } from "../../../pose/humanoid/sole.ts";
import { hasTriangles, listNodes } from "../nodes.ts";

const INFLUENCES = 4;

/** Returns what gives the node that has most pull on a vertex. */
function createOwnerFinder(mesh: Mesh): (vertex: number) => Object3D {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const { skeleton } = mesh as SkinnedMesh;
  if (!skeleton || !skinIndex || !skinWeight) return () => mesh;
  return (vertex) => {
    let best = 0;
    for (let i = 1; i < INFLUENCES; i++)
      if (skinWeight.getComponent(vertex, i) > skinWeight.getComponent(vertex, best)) best = i;
    return skeleton.bones[skinIndex.getComponent(vertex, best)];
  };
}

/** The left foot's and the right's. `scene` has no parent, and is at rest. */
export function readFootSkins(scene: Object3D, bones: Humanoid): FootSkin[] {
  scene.updateMatrixWorld(true);
  const nodes = listNodes(scene);
  const lists = new Map<Object3D, Vector3[]>();
  const skins = SIDES.map((side) => {
    const [foot, toes]: Vector3[][] = [[], []];
    nodes[bones[`${side}Foot`]].traverse((node) => lists.set(node, foot));
    nodes[bones[`${side}Toes`] ?? -1]?.traverse((node) => lists.set(node, toes));
    return { foot, toes };
  });
  for (const mesh of nodes.filter(hasTriangles)) {
    const findOwner = createOwnerFinder(mesh);
    const { count } = mesh.geometry.attributes.position;
    for (let vertex = 0; vertex < count; vertex++) {
      lists.get(findOwner(vertex))?.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld));
    }
  }
  return skins;
}
