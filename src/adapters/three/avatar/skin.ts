// Sorts a humanoid's vertices by the part that carries them, whether they are skinned or in a mesh fixed to a bone.
import { type Mesh, type Object3D, type SkinnedMesh, Vector3 } from "three";
import { type Vec3, vec3 } from "../../../base/vector.ts";
import { type BoneMap, SIDES } from "../../../pose/humanoid/bones.ts";
import type { Skin } from "../../../pose/humanoid/physique.ts";
import { hasTriangles, listNodes } from "../nodes.ts";
import { findBindPoseMatrix } from "./bind-pose.ts";

/** Of a mesh's vertices, about so many are enough to tell a body's girth. */
const GIRTH_SAMPLES = 2000;

/** Returns what gives the node that has most pull on a vertex. */
function createOwnerFinder(mesh: Mesh): (vertex: number) => Object3D {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const { skeleton } = mesh as SkinnedMesh;
  if (!skeleton || !skinIndex || !skinWeight) return () => mesh;
  // Weights are only compared, so they are read as they are stored, which spares several calls for each vertex.
  const { array, itemSize } = skinWeight;
  const [stride, offset] = "data" in skinWeight ? [skinWeight.data.stride, skinWeight.offset] : [itemSize, 0];
  return (vertex) => {
    const at = offset + vertex * stride;
    let best = 0;
    for (let i = 1; i < itemSize; i++) if (array[at + i] > array[at + best]) best = i;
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
    const { position } = mesh.geometry.attributes;
    const { count } = position;
    const rigid = findBindPoseMatrix(mesh);
    const step = Math.ceil(count / GIRTH_SAMPLES);
    for (let vertex = 0; vertex < count; vertex++) {
      const list = lists.get(findOwner(vertex));
      const isGirth = list === trunk || list === forearm;
      if (!list || (isGirth && vertex % step !== 0)) continue;
      // Soles must be the same to the last bit, since motions are measured from clips that are fitted to them.
      if (isGirth && rigid) point.fromBufferAttribute(position, vertex).applyMatrix4(rigid);
      else mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld);
      list.push(vec3(point.x, point.y, point.z));
    }
  }
  return { feet, trunk, forearm };
}
