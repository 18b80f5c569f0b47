// Sorts a humanoid's vertices by the part that carries them, whether they are skinned or in a mesh fixed to a bone.
import type { Vec3 } from "../../base/vector.ts";
import { type BoneMap, type Humanoid, SIDES } from "../humanoid/bones.ts";
import { createPhysique, type Physique, type Skin } from "../humanoid/physique.ts";
import { createTree, listBranch } from "../humanoid/tree.ts";
import type { SceneMesh, SceneReader } from "./scene.ts";

/** Of a mesh's vertices, about so many are enough to tell a body's girth. */
const GIRTH_SAMPLES = 2000;

/** The node that has most pull on a vertex. */
function findOwner({ node, skin }: SceneMesh, vertex: number): number {
  if (!skin) return node;
  let best = 0;
  for (let i = 1; i < skin.width; i++) if (skin.weightAt(vertex, i) > skin.weightAt(vertex, best)) best = i;
  return skin.joints[skin.boneAt(vertex, best)];
}

/** `scene` is at rest. */
export function readSkin(scene: SceneReader, bones: BoneMap): Skin {
  const tree = createTree(scene.readNodes());
  const lists = new Map<number, Vec3[] | undefined>();
  function claim(bone: number | undefined, list?: Vec3[]): Vec3[] {
    if (bone !== undefined) for (const node of listBranch(tree, bone)) lists.set(node, list);
    return list ?? [];
  }
  const trunk = claim(bones.hips, []);
  for (const bone of [bones.neck, bones.head, bones.leftUpperArm, bones.rightUpperArm]) claim(bone);
  const forearm = claim(bones.leftLowerArm, []);
  claim(bones.leftHand);
  const feet = SIDES.map((side) => ({ foot: claim(bones[`${side}Foot`], []), toes: claim(bones[`${side}Toes`], []) }));

  const createLocator = scene.locateVertices();
  for (const mesh of scene.readMeshes()) {
    const locate = createLocator(mesh.node);
    const step = Math.ceil(mesh.vertexCount / GIRTH_SAMPLES);
    for (let vertex = 0; vertex < mesh.vertexCount; vertex++) {
      const list = lists.get(findOwner(mesh, vertex));
      const isGirth = list === trunk || list === forearm;
      // Soles must be the same to the last bit, since motions are measured from clips that are fitted to them.
      if (list && (!isGirth || vertex % step === 0)) list.push(locate(vertex, !isGirth));
    }
  }
  return { feet, trunk, forearm };
}

export function toPhysique(scene: SceneReader, bones: Humanoid): Physique {
  return createPhysique(scene.readNodes(), bones, readSkin(scene, bones));
}
