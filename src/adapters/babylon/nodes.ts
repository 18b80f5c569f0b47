// What every part needs to know of a tree of Babylon.js nodes.
import type { Node } from "@babylonjs/core/node.js";
import { show } from "../../base/check.ts";

/** A node, a list of them, a scene, an asset container, or the result of `ImportMeshAsync`. */
export type Nodes =
  | Node
  | readonly Node[]
  | { readonly rootNodes: readonly Node[] }
  | { readonly meshes: readonly Node[]; readonly transformNodes: readonly Node[] };

export function isNode(source: unknown): source is Node {
  return typeof (source as Node | undefined)?.getDescendants === "function";
}

/** The nodes beneath which all the others hang. */
export function listRoots(caller: string, source: Nodes): Node[] {
  if (isNode(source)) return [source];
  const { rootNodes, meshes, transformNodes } = Object(source) as Record<string, Node[] | undefined>;
  // A scene reorders its `rootNodes` whenever one is given a parent, and the order of triangles must not depend on that.
  if (rootNodes?.length) return rootNodes.toSorted((a, b) => a.uniqueId - b.uniqueId);
  const list = meshes && transformNodes ? [...meshes, ...transformNodes] : source;
  if (Array.isArray(list) && list.every(isNode)) {
    const nodes = new Set(list);
    const isBeneath = ({ parent }: Node): boolean => parent !== null && (nodes.has(parent) || isBeneath(parent));
    return [...nodes].filter((node) => !isBeneath(node));
  }
  throw new TypeError(`${caller}: expected a Babylon.js scene, node or asset container, got ${show(source)}.`);
}
