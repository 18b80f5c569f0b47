// Reads a model, and the things that it holds, as parts that follow a palette of bones.

import { Matrix4, type Mesh, type Object3D, type SkinnedMesh } from "three";
import type { PaletteBone } from "../../../pose/crowd/bake.ts";
import { getFigure } from "../character/figure.ts";
import type { CharacterModel } from "../character/model.ts";
import { listNodes } from "../nodes.ts";
import { canBake, type Part } from "./geometry.ts";

/** Its first bones are the model's joints, in order. Any more are joints that a second skin binds in another way. */
export interface Palette {
  readonly bones: PaletteBone[];
  /** For each joint, what undoes its offset, and whether it is mirrored at rest. */
  readonly joints: { readonly unbind: Matrix4; readonly isMirrored: boolean }[];
  readonly parts: Part[];
}

function isSkin(node: Object3D): node is SkinnedMesh {
  return "isSkinnedMesh" in node;
}

function listShown(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverseVisible((node) => nodes.push(node));
  return nodes;
}

function isMesh(node: Object3D): node is Mesh {
  return "isMesh" in node;
}

function isMirrored({ matrixWorld }: Object3D): boolean {
  return matrixWorld.determinant() < 0;
}

/** A VRM has springs and a face of its own to move, and morphs are not baked. */
function canInstance(model: CharacterModel<string>, nodes: readonly Object3D[]): boolean {
  const isOwnSkin = ({ bindMode, skeleton }: SkinnedMesh): boolean =>
    bindMode === "attached" && skeleton.bones.every((bone) => nodes.includes(bone));
  const hasMorphs = getFigure(model).channels.some(({ path }) => path === "weights");
  return !model.vrm && !hasMorphs && listShown(nodes[0]).every(canBake) && nodes.filter(isSkin).every(isOwnSkin);
}

/** `scene` is a copy of the model's, with its matrices up to date. Null if the model cannot be instanced. */
export function readPalette(model: CharacterModel<string>, scene: Object3D): Palette | null {
  const nodes = listNodes(scene);
  if (!canInstance(model, nodes)) return null;
  const meshes = listShown(scene).filter(isMesh);
  const bound: (PaletteBone | undefined)[] = nodes.map(() => undefined);

  function addBone(joint: number, { elements: offset }: Matrix4): number {
    bound[joint] ??= { joint, offset };
    const known = bound.findIndex((it) => it?.joint === joint && it.offset.every((value, i) => value === offset[i]));
    return known >= 0 ? known : bound.push({ joint, offset }) - 1;
  }

  const parts: Part[] = meshes.filter(isSkin).map((mesh) => {
    const { skeleton, bindMatrix } = mesh;
    const offsets = skeleton.boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix));
    const bones = skeleton.bones.map((bone, i) => addBone(nodes.indexOf(bone), offsets[i]));
    return { mesh, bones, matrix: new Matrix4(), isMirrored: isMirrored(mesh) };
  });
  const bones = bound.map((bone, joint) => bone ?? { joint, offset: new Matrix4().elements });
  const joints = nodes.map((node, joint) => ({
    unbind: new Matrix4().fromArray(bones[joint].offset).invert(),
    isMirrored: isMirrored(node),
  }));
  for (const mesh of meshes.filter((it) => !isSkin(it))) {
    const joint = nodes.indexOf(mesh);
    parts.push({ mesh, bones: [joint], matrix: joints[joint].unbind, isMirrored: joints[joint].isMirrored });
  }
  return { bones, joints, parts };
}

/** The meshes of an object that hangs from a joint, or null if there is more to it than rigid meshes. */
export function readHeldParts({ joints }: Palette, joint: number, object: Object3D): Part[] | null {
  const nodes = listShown(object);
  if (!listNodes(object).some(isMesh) || !nodes.every((node) => canBake(node) && !isSkin(node))) return null;
  const places = new Map<Object3D | null, Matrix4>();
  for (const node of nodes) {
    if (node.matrixAutoUpdate) node.updateMatrix();
    places.set(node, (places.get(node.parent)?.clone() ?? new Matrix4()).multiply(node.matrix));
  }
  const { unbind, isMirrored: isJointMirrored } = joints[joint];
  return nodes.filter(isMesh).map((mesh) => {
    const place = places.get(mesh) as Matrix4;
    const isPlaceMirrored = place.determinant() < 0;
    return { mesh, bones: [joint], matrix: place.premultiply(unbind), isMirrored: isPlaceMirrored !== isJointMirrored };
  });
}
