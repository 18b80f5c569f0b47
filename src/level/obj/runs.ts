// Makes nodes of an OBJ's runs of faces. Exporters that sort faces by material name one thing several times.

import { groupBy } from "../../base/group.ts";
import { type Box, emptyBox, padBox } from "../../base/vector.ts";
import { addToIndex, createBoxIndex, findInIndex } from "../../collision/box-index.ts";
import { isMarker, kindOfName } from "../marks/markers.ts";
import { flatten } from "../scene/flatten.ts";
import { listAncestry, type PlacedNode } from "../scene/nodes.ts";
import { flood } from "../survey/flood.ts";
import { isClosed } from "../survey/winding.ts";
import { type Run, readNames } from "./names.ts";

/** A run that may be part of a marker. */
interface Shard extends Run {
  readonly id: number;
  readonly reach: Box;
  /** Whether it could be all of one. */
  readonly isWhole: boolean;
}

/** What faces that are in no group are called. */
export const UNNAMED = "default";
/** Metres. */
const TOUCHING = 0.01;

function toShard(run: Run, id: number, isLadder: boolean): Shard | null {
  const { positions, indices, bounds } = flatten([run.node]);
  if (indices.length === 0) return null;
  const isWhole = run.isObject || (!isLadder && isClosed(positions, indices));
  return { ...run, id, reach: padBox(emptyBox(), bounds, TOUCHING), isWhole };
}

function belongTogether(a: Shard, b: Shard): boolean {
  const sharesVertices = a.span && b.span && a.span[0] <= b.span[1] && b.span[0] <= a.span[1];
  return sharesVertices || !a.isWhole || !b.isWhole;
}

/** Gives the first of the namesakes that touch all their faces. Those that stand apart are things of their own. */
function joinNamesakes(runs: Run[], isLadder: boolean): void {
  const shards = runs.flatMap((run, id) => toShard(run, id, isLadder) ?? []);
  const index = createBoxIndex<Shard>();
  for (const shard of shards) addToIndex(index, shard);
  function listTouching(shard: Shard): Shard[] {
    const count = findInIndex(index, shard.reach);
    return index.near.slice(0, count).filter((other) => belongTogether(shard, other));
  }
  for (const [first, ...others] of flood(shards, listTouching)) {
    for (const { node } of others) {
      for (const mesh of node.meshes.splice(0)) first.node.meshes.push(Object.assign(mesh, { label: node.label }));
    }
  }
}

/** The nodes that have faces, each after its ancestors. Only markers are joined, so solid triangles keep their order. */
export function joinRuns(runs: Run[], header: string, warnings: string[]): PlacedNode[] {
  readNames(runs, header, warnings);
  const filled = runs.filter(({ node }) => node.meshes.length > 0);
  const markedNameOf = ({ node }: Run): string | undefined => listAncestry(node).findLast(isMarker)?.name;
  for (const [name, marked] of groupBy(filled, markedNameOf)) {
    if (name === undefined) continue;
    for (const namesakes of groupBy(marked, ({ node }) => node.name).values()) {
      if (namesakes.length > 1) joinNamesakes(namesakes, kindOfName(name) === "ladder");
    }
  }
  return [...new Set(filled.flatMap(({ node }) => (node.meshes.length > 0 ? listAncestry(node) : [])))];
}

/** Does the same in a scene, where a renderer has made each run of the `files` a child of its file's node. */
export function regroupObj(nodes: PlacedNode[], files: ReadonlySet<PlacedNode>, warnings: string[]): PlacedNode[] {
  if (files.size === 0) return nodes;
  const families = groupBy(nodes, ({ parent }) => parent);
  const regrouped = new Set<PlacedNode>();
  for (const node of nodes) {
    const isRun = node.parent && files.has(node.parent) && node.meshes.length > 0;
    if (isRun) continue;
    for (const kept of listAncestry(node)) regrouped.add(kept);
    if (!files.has(node)) continue;
    const filled = families.get(node)?.filter(({ meshes }) => meshes.length > 0) ?? [];
    for (const child of filled) Object.assign(child, { hasOrigin: false, label: child.label || UNNAMED });
    const runs = filled.map((child) => ({ node: child, isObject: false }));
    for (const made of joinRuns(runs, "", warnings)) regrouped.add(made);
  }
  return [...regrouped];
}
