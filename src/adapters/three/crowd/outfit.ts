// A character's tint and what is attached to it, and how a view wears them.

import type { Color, Material, Mesh, Object3D } from "three";
import { memoize } from "../../../base/memoize.ts";
import { type Outfit as AnyOutfit, findHumanoidJoint } from "../../shared/views.ts";
import { copyModel } from "../character/copy.ts";
import type { CharacterModel } from "../character/model.ts";
import type { CharacterView } from "../character/view.ts";
import { listNodes, nameOf } from "../nodes.ts";
import { tintMaterial } from "./materials.ts";

/** A view that wears it follows changes to its tint. */
export type Outfit = AnyOutfit<Object3D, Color>;

/** What an outfit has put on a view. */
interface Worn {
  /** The view's when it was dressed. Another model brings others. */
  readonly nodes: readonly Object3D[];
  readonly copies: readonly Object3D[];
  /** For each tinted material, the one that it stands in for. */
  readonly bases: ReadonlyMap<Material, Material>;
}

const worn = new WeakMap<CharacterView, Worn>();

/** The index of a node, by a humanoid's name for it or its own, or -1. */
export function findJoint(model: CharacterModel<string>, bone: string): number {
  return (
    findHumanoidJoint(model, bone) ??
    listNodes(model.scene).findIndex((node) => node.name === bone || nameOf(node) === bone)
  );
}

function swapMaterials(nodes: readonly Object3D[], swap: (material: Material) => Material): void {
  for (const mesh of nodes as Mesh[]) {
    if (mesh.isMesh) mesh.material = Array.isArray(mesh.material) ? mesh.material.map(swap) : swap(mesh.material);
  }
}

export function undress(view: CharacterView): void {
  const own = worn.get(view);
  if (!own) return;
  worn.delete(view);
  for (const copy of own.copies) copy.removeFromParent();
  swapMaterials(own.nodes, (material) => own.bases.get(material) ?? material);
  for (const material of own.bases.keys()) material.dispose();
}

/** Puts an outfit on a view, in place of any that it wears. */
export function dress(view: CharacterView, { tint, attached }: Outfit): void {
  undress(view);
  const { nodes, model, shadows } = view;
  const bases = new Map<Material, Material>();
  if (tint) {
    const getTinted = memoize((base: Material) => tintMaterial(base, tint));
    swapMaterials(nodes, (base) => {
      bases.set(getTinted(base), base);
      return getTinted(base);
    });
  }
  const copies = attached.map(({ bone, object }) => {
    const copy = copyModel(object);
    if (shadows) for (const node of listNodes(copy)) if ("isMesh" in node) node.castShadow = node.receiveShadow = true;
    nodes[findJoint(model, bone)]?.add(copy);
    return copy;
  });
  worn.set(view, { nodes, copies, bases });
}

/** Dresses a view, unless its present model wears the outfit already. */
export function keepDressed(view: CharacterView, outfit: Outfit | undefined): void {
  if (outfit && worn.get(view)?.nodes !== view.nodes) dress(view, outfit);
}

export function isWorn(view: CharacterView, object: Object3D): boolean {
  return worn.get(view)?.copies.includes(object) ?? false;
}

/** The material that one of a view's would be without its tint. */
export function findUntinted(view: CharacterView, material: Material): Material {
  return worn.get(view)?.bases.get(material) ?? material;
}
