// Finds what a game has done to a view, none of which may be lost when the character is instanced.

import type { Mesh, Object3D } from "three";
import { JOINT, SCALE } from "../../../pose/skeleton.ts";
import type { CharacterView } from "../character/view.ts";
import { listNodes } from "../nodes.ts";
import { findUntinted, isWorn } from "./outfit.ts";
import type { ModelTroop } from "./troops.ts";

export interface Held {
  readonly joint: number;
  readonly object: Object3D;
}

const SAME_SCALE = 1e-4;

/** What the game has added to a view's bones. */
export function listAdded(view: CharacterView): Held[] {
  const own = new Set(view.nodes);
  return view.nodes.flatMap(({ children }, joint) =>
    children.filter((child) => !own.has(child) && !isWorn(view, child)).map((object) => ({ joint, object })),
  );
}

function isSameList<Item>(a: readonly Item[] = [], b: readonly Item[] = []): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

function isSameMesh(view: CharacterView, mesh: Mesh, original: Mesh): boolean {
  const materials = [mesh.material].flat().map((material) => findUntinted(view, material));
  return (
    mesh.geometry === original.geometry &&
    mesh.layers.mask === original.layers.mask &&
    isSameList(materials, [original.material].flat()) &&
    isSameList(mesh.morphTargetInfluences, original.morphTargetInfluences)
  );
}

function isSameNode(view: CharacterView, joint: number, original: Object3D | undefined): boolean {
  const { nodes, body, animator } = view;
  const { pose, skeleton } = animator.posture;
  const node = nodes[joint];
  return (
    node.visible === original?.visible &&
    node.parent === (nodes[skeleton.parents[joint]] ?? body) &&
    [...node.scale].every((scale, axis) => Math.abs(scale - pose[joint * JOINT + SCALE + axis]) < SAME_SCALE) &&
    (!("isMesh" in node) || isSameMesh(view, node as Mesh, original as Mesh))
  );
}

/** Whether it differs from its troop's model by more than what is on its bones. */
export function isAltered(view: CharacterView, { model, parent }: ModelTroop): boolean {
  const { object, isTilted } = view;
  const isLeaning = !isTilted && (object.rotation.x !== 0 || object.rotation.z !== 0);
  const isScaled = [...object.scale].some((scale) => scale !== 1);
  const isElsewhere = object.parent !== null && object.parent !== parent;
  if (view.model !== model || !object.visible || object.children.length > 1) return true;
  const originals = listNodes(model.scene);
  return (
    isLeaning || isScaled || isElsewhere || !view.nodes.every((_, joint) => isSameNode(view, joint, originals[joint]))
  );
}
