// Reads a part of a tree alone, with the meaning that it has in the whole.
import type { Object3D } from "three";
import type { Box } from "../../../base/vector.ts";
import { type Assembled, assembleLevel, assemblePart } from "../../../level/assemble.ts";
import { applyContext, type NodeContext, readContext } from "../../../level/context.ts";
import type { Level } from "../../../level/index.ts";
import { keyByNodes } from "../../../level/marks/keys.ts";
import type { PlacedNode } from "../../../level/scene/nodes.ts";
import { toStandIn } from "../../../level/scene/nodes.ts";
import {
  type InstanceOptions,
  type LevelInstance,
  type SplitMesh,
  splitMesh,
  toMainMesh,
} from "../../../world/level/instances.ts";
import { type Extracted, extractNodes } from "../../three/scene/extract.ts";
import { hasVolumes } from "./volumes.ts";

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
  /** Where the tree lay when it was last read whole, which its keys name. */
  readonly region?: Box;
}

/** A part of a tree. It may be empty, and only marked spawns are listed. */
export interface Branch {
  readonly level: Level;
  /** It has a cell or a portal. */
  readonly hasRooms: boolean;
  split(): SplitBranch;
}

/** A branch's still meshes, as `addLevel` would add them. */
interface SplitBranch {
  readonly plain: SplitMesh[];
  /** By the object that has them. */
  readonly instances: Map<Object3D, InstanceOptions[]>;
  /** That object, for each that draws instances. */
  readonly owners: Map<Object3D, Object3D>;
}

function splitBranch({ level, instances }: Assembled, { objects, drawers }: Extracted): SplitBranch {
  const split: SplitBranch = { plain: [], instances: new Map(), owners: new Map() };
  const options = new Map<LevelInstance, InstanceOptions>();
  for (const mesh of [level, ...level.meshes]) {
    const made = splitMesh(mesh === level ? toMainMesh(level) : mesh);
    split.plain.push(made);
    for (const [at, instance] of mesh.instancing?.instances.entries() ?? []) options.set(instance, made.instances[at]);
  }
  for (const [node, own] of instances) {
    const owner = objects.get(node) as Object3D;
    split.instances.set(
      owner,
      own.flatMap((instance) => options.get(instance) ?? []),
    );
    for (const mesh of node.meshes) split.owners.set(drawers.get(mesh) ?? owner, owner);
  }
  return split;
}

/** Reads a tree that has no pieces, as `extractLevel` does. */
export function extractWhole(root: Object3D, filter: Filter): Branch & Pick<Tree, "region"> {
  const extracted = extractNodes(root, { filter });
  const assembled = assembleLevel(extracted.nodes, "gltf", extracted.warnings);
  const { level, undrawn, region } = assembled;
  extracted.hide(undrawn);
  return { level, region, hasRooms: level.cells.length > 0, split: () => splitBranch(assembled, extracted) };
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
export function extractBranch({ root, filter, context, region }: Tree, branch: Object3D, slack: number = 0): Branch {
  const above = new Set<Object3D>();
  for (let object = branch; object !== root && object.parent; object = object.parent) above.add(object.parent);
  const extracted = extractNodes(root, {
    filter: (it) => it === branch || above.has(it) || (!above.has(it.parent as Object3D) && filter(it)),
    standIns: above,
  });
  const { nodes, objects, warnings, hide } = extracted;
  const own: NodeContext[] = [];
  for (const [node, object] of objects) {
    const known = context.byObject.get(object) ?? {};
    applyContext(node, known);
    if (above.has(object)) continue;
    own.push(known);
    // With nothing left beneath it, an empty would be a marker by itself.
    if (node.meshes.length === 0 && !object.children.every(filter)) nodes.push(createStandIn(node));
  }
  const assembled = assemblePart(nodes, "gltf", warnings, {
    bottom: own.reduce((least, { bottom = Infinity }) => Math.min(least, bottom - slack), Infinity),
    lacksCells: countCells(own) < context.cells,
  });
  if (region) keyByNodes(assembled, region);
  hide(assembled.undrawn);
  const hasRooms = own.some(({ roomPart }) => roomPart);
  return { level: assembled.level, hasRooms, split: () => splitBranch(assembled, extracted) };
}

function createStandIn(parent: PlacedNode): PlacedNode {
  const { matrix } = parent;
  return { name: "", label: "", extras: {}, parent, matrix, hasOrigin: true, meshes: [toStandIn(matrix)] };
}

/** Whether adding it would change nothing. */
export function isBlank({ level, hasRooms }: Branch): boolean {
  const { parts, meshes, spawns } = level;
  return !hasRooms && !hasVolumes(level) && [parts, meshes, spawns].every(({ length }) => length === 0);
}
