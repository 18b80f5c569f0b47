// Copies a model's nodes. `Object3D.clone` alone is not enough for what loaders' plug-ins and games put in a model.
import type { Bone, LOD, Object3D, Skeleton, SkinnedMesh } from "three";

/** three.js copies it through JSON, which throws if it points back at its owner. */
function copyUserData(userData: Object3D["userData"]): Object3D["userData"] {
  try {
    return JSON.parse(JSON.stringify(userData));
  } catch {
    return { ...userData };
  }
}

/** `clone` calls the constructor with no arguments. If a class cannot bear that, the one that it extends stands in. */
function instantiate(node: Object3D, kind: new () => Object3D): Object3D {
  try {
    return kind === node.constructor ? node.clone(false) : new kind().copy(node, false);
  } catch (error) {
    const parent = Object.getPrototypeOf(kind);
    if (!parent.prototype?.copy) throw error;
    return instantiate(node, parent);
  }
}

function copyNode(node: Object3D): Object3D {
  const { userData } = node;
  node.userData = {};
  try {
    const copy = instantiate(node, node.constructor as new () => Object3D);
    // What the constructor was to be given, such as the shape of one of three-vrm's colliders, is shared.
    for (const [key, value] of Object.entries(copy))
      if (value === undefined) Reflect.set(copy, key, Reflect.get(node, key));
    copy.userData = copyUserData(userData);
    // Children that it made for itself would be there twice.
    return copy.clear();
  } finally {
    node.userData = userData;
  }
}

/** A copy with the same nodes in the same order, whose skins follow its own bones. Geometry and materials are shared. */
export function copyModel(root: Object3D): Object3D {
  const copies = new Map<Object3D | null, Object3D>();
  root.traverse((node) => {
    const copy = copyNode(node);
    copies.get(node.parent)?.add(copy);
    copies.set(node, copy);
  });
  const find = (node: Object3D): Object3D => copies.get(node) ?? node;
  const skeletons = new Map<Skeleton, Skeleton>();
  for (const copy of copies.values()) {
    if (!(copy as SkinnedMesh).isSkinnedMesh) continue;
    const mesh = copy as SkinnedMesh;
    const skeleton = skeletons.get(mesh.skeleton) ?? mesh.skeleton.clone();
    skeleton.bones = mesh.skeleton.bones.map(find) as Bone[];
    skeletons.set(mesh.skeleton, skeleton);
    mesh.skeleton = skeleton;
  }
  for (const [node, copy] of copies as Map<LOD, LOD>) {
    if (node.isLOD) for (const [i, level] of copy.levels.entries()) level.object = find(node.levels[i].object);
  }
  return find(root);
}
