// How a view wears its character's tint and what is attached to it.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { type Outfit as AnyOutfit, findHumanoidJoint } from "../../shared/views.ts";
import type { CharacterModel } from "../character/model.ts";
import { hasVertices } from "../character/read.ts";
import { addShadows, type CharacterView } from "../character/view.ts";
import { deriveMaterial, isBuiltIn, tintMaterial } from "./materials.ts";

/** Its tint is linear. */
export type Outfit = AnyOutfit<TransformNode, Color3>;

/** What an outfit has put on a view. */
interface Worn {
  /** The view's when it was dressed. Another model brings others. */
  readonly nodes: readonly TransformNode[];
  readonly copies: readonly TransformNode[];
  /** For each tinted material, the one that it stands in for. */
  readonly bases: ReadonlyMap<Material | null, Material>;
}

const worn: WeakMap<CharacterView, Worn> = /* @__PURE__ */ new WeakMap();

/** The index of a node, by a humanoid's name for it or its own, or -1. */
export function findJoint(model: CharacterModel<string>, bone: string): number {
  return findHumanoidJoint(model, bone) ?? model.nodes.findIndex(({ name }) => name === bone);
}

export function undress(view: CharacterView): void {
  const own = worn.get(view);
  if (!own) return;
  worn.delete(view);
  for (const copy of own.copies) copy.dispose();
  for (const mesh of own.nodes.filter(hasVertices)) mesh.material = own.bases.get(mesh.material) ?? mesh.material;
  for (const material of own.bases.keys()) material?.dispose();
}

function copyOnTo({ nodes, model, shadows }: CharacterView, bone: string, object: TransformNode): TransformNode[] {
  const joint = nodes[findJoint(model, bone)];
  const copy = joint && object.clone(object.name, joint);
  if (!copy) return [];
  copy.setEnabled(true);
  for (const node of [copy, ...copy.getChildMeshes()]) if (shadows && node instanceof AbstractMesh) addShadows(node);
  return [copy];
}

/** Puts an outfit on a view, in place of any that it wears. */
export function dress(view: CharacterView, { tint, attached }: Outfit): void {
  undress(view);
  const { nodes } = view;
  const tinted = new Map<Material, Material>();
  for (const mesh of tint ? nodes.filter(hasVertices) : []) {
    const base = mesh.material;
    if (!base || !isBuiltIn(base)) continue;
    mesh.material = tinted.get(base) ?? deriveMaterial(base);
    tinted.set(base, mesh.material);
  }
  const copies = attached.flatMap(({ bone, object }) => copyOnTo(view, bone, object));
  worn.set(view, { nodes, copies, bases: new Map(Array.from(tinted, ([base, copy]) => [copy, base])) });
  if (tint) retint(view, tint);
}

/** Changes the tint of a view that wears one, and makes no new materials. */
export function retint(view: CharacterView, tint: Color3): void {
  for (const [copy, base] of worn.get(view)?.bases ?? []) tintMaterial(copy as Material, base, tint);
}

/** Dresses a view, unless its present model wears the outfit already. */
export function keepDressed(view: CharacterView, outfit: Outfit | undefined): void {
  if (outfit && worn.get(view)?.nodes !== view.nodes) dress(view, outfit);
}

/** Whether a game has changed it in a way that an instance of the model would not show. */
export function isAltered(view: CharacterView, model: CharacterModel<string>): boolean {
  const { object, body, nodes } = view;
  const { copies = [], bases } = worn.get(view) ?? {};
  const own = new Set<unknown>([body, ...nodes, ...copies]);
  const isChanged = (node: TransformNode, joint: number): boolean => {
    const original = model.nodes[joint];
    if (node.isEnabled(false) !== original.isEnabled(false)) return true;
    if (!hasVertices(node) || !hasVertices(original)) return false;
    return node.isVisible !== original.isVisible || (bases?.get(node.material) ?? node.material) !== original.material;
  };
  return (
    view.model !== model ||
    !object.isEnabled(false) ||
    !object.scaling.equalsToFloats(1, 1, 1) ||
    [object, ...nodes].some((node) => node.getChildren().some((child) => !own.has(child))) ||
    nodes.some(isChanged)
  );
}
