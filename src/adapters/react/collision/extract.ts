// Reads a part of a tree alone, with the meaning that it has in the whole.
import type { Object3D } from "three";
import { assemblePart } from "../../../level/assemble.ts";
import { applyContext, type NodeContext, readContext } from "../../../level/context.ts";
import type { Level } from "../../../level/index.ts";
import type { PlacedNode } from "../../../level/scene/nodes.ts";
import { extractNodes } from "../../three/scene/extract.ts";
import { toStandIn } from "../../three/scene/read.ts";

/** False for an object that is to be left out, with all beneath it. */
export type Filter = (object: Object3D) => boolean;

/** What a whole tree decides about its objects. */
export interface TreeContext {
  readonly byObject: WeakMap<Object3D, NodeContext>;
  readonly cells: number;
}

/** A tree, and how it has been split. */
export interface Tree {
  readonly root: Object3D;
  /** False for a piece, and for what is not the tree's own. */
  readonly filter: Filter;
  readonly context: TreeContext;
}

/** A part of a tree. It may be empty, and only marked spawns are listed. */
export interface Branch {
  readonly level: Level;
  /** It has a cell or a portal. */
  readonly hasRooms: boolean;
}

export function readTreeContext(root: Object3D, filter: Filter): TreeContext {
  const { nodes, objects } = extractNodes(root, { filter });
  const context = readContext(nodes);
  const byObject = new WeakMap([...objects].map(([node, object]) => [object, context.get(node) ?? {}]));
  return { byObject, cells: countCells([...context.values()]) };
}

function countCells(known: NodeContext[]): number {
  return known.filter(({ roomPart }) => roomPart === "cell").length;
}

/** Reads `branch` without the pieces beneath it. Flat water goes `slack` metres past a bed that is in another part. */
export function extractBranch({ root, filter, context }: Tree, branch: Object3D, slack: number = 0): Branch {
  const above = new Set<Object3D>();
  for (let object = branch; object !== root && object.parent; object = object.parent) above.add(object.parent);
  const { nodes, objects, warnings, hide } = extractNodes(root, {
    filter: (it) => it === branch || above.has(it) || (!above.has(it.parent as Object3D) && filter(it)),
    standIns: above,
  });
  const own: NodeContext[] = [];
  for (const [node, object] of objects) {
    const known = context.byObject.get(object) ?? {};
    applyContext(node, known);
    if (above.has(object)) continue;
    own.push(known);
    // With nothing left beneath it, an empty would be a marker by itself.
    if (node.meshes.length === 0 && !object.children.every(filter)) nodes.push(createStandIn(node));
  }
  const { level, undrawn } = assemblePart(nodes, "gltf", warnings, {
    bottom: own.reduce((least, { bottom = Infinity }) => Math.min(least, bottom - slack), Infinity),
    lacksCells: countCells(own) < context.cells,
  });
  hide(undrawn);
  return { level, hasRooms: own.some(({ roomPart }) => roomPart) };
}

function createStandIn(parent: PlacedNode): PlacedNode {
  const { matrix } = parent;
  return { name: "", label: "", extras: {}, parent, matrix, hasOrigin: true, meshes: [toStandIn(matrix)] };
}

/** Whether adding it would change nothing. */
export function isBlank({ level: { indices, meshes, triggers, water, ladders, spawns }, hasRooms }: Branch): boolean {
  return !hasRooms && [indices, meshes, triggers, water, ladders, spawns].every(({ length }) => length === 0);
}
