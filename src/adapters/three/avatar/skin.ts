// Sorts a humanoid's vertices by the part that carries them, whether they are skinned or in a mesh fixed to a bone.
import { type Mesh, type Object3D, type SkinnedMesh, Vector3 } from "three";
import { type Vec3, vec3 } from "../../../base/vector.ts";
import { type BoneMap, SIDES } from "../../../pose/humanoid/bones.ts";
import type { Skin } from "../../../pose/humanoid/physique.ts";
import { hasTriangles, listNodes } from "../nodes.ts";

/** Of a mesh's vertices, about so many are enough to tell a body's girth. */
const GIRTH_SAMPLES = 2000;

/** Returns what gives the node that has most pull on a vertex. */
function createOwnerFinder(mesh: Mesh): (vertex: number) => Object3D {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const { skeleton } = mesh as SkinnedMesh;
  if (!skeleton || !skinIndex || !skinWeight) return () => mesh;
  return (vertex) => {
    let best = 0;
    for (let i = 1; i < skinWeight.itemSize; i++)
      if (skinWeight.getComponent(vertex, i) > skinWeight.getComponent(vertex, best)) best = i;
    return skeleton.bones[skinIndex.getComponent(vertex, best)];
  };
}

/** `scene` has no parent, and is at rest. */
export function readSkin(scene: Object3D, bones: BoneMap): Skin {
  scene.updateMatrixWorld(true);
  const nodes = listNodes(scene);
  const lists = new Map<Object3D, Vec3[] | undefined>();
  const point = new Vector3();
  function claim(bone: number | undefined, list?: Vec3[]): Vec3[] {
    nodes[bone ?? -1]?.traverse((node) => lists.set(node, list));
    return list ?? [];
  }
  const trunk = claim(bones.hips, []);
  for (const bone of [bones.neck, bones.head, bones.leftUpperArm, bones.rightUpperArm]) claim(bone);
  const forearm = claim(bones.leftLowerArm, []);
  claim(bones.leftHand);
  const feet = SIDES.map((side) => ({ foot: claim(bones[`${side}Foot`], []), toes: claim(bones[`${side}Toes`], []) }));

  for (const mesh of nodes.filter(hasTriangles)) {
    const findOwner = createOwnerFinder(mesh);
    const { count } = mesh.geometry.attributes.position;
    const step = Math.ceil(count / GIRTH_SAMPLES);
    for (let vertex = 0; vertex < count; vertex++) {
      const list = lists.get(findOwner(vertex));
      if (!list || (vertex % step !== 0 && (list === trunk || list === forearm))) continue;
      const { x, y, z } = mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld);
      list.push(vec3(x, y, z));
    }
  }
  return { feet, trunk, forearm };
}
