// Tells which of a renderer's nodes is which of a file's, though names may be missing, repeated or rewritten.

import { groupBy } from "../../base/group.ts";
import type { Level, LevelNode } from "../level.ts";
import { findBranchesWithMeshes, type PlacedMesh, type PlacedNode } from "./nodes.ts";

/** What a view reads of a level. One that was made in code has only names to go by. */
export interface LevelOutline extends Partial<Pick<Level, "hidden" | "nodes">> {
  platforms?: readonly { node?: number }[];
}

/** The nodes that are drawn or have something drawn beneath them. No other is ever hidden or moved. */
export function listDrawable(nodes: PlacedNode[]): PlacedNode[] {
  const withMeshes = findBranchesWithMeshes(nodes);
  return nodes.filter((node) => withMeshes.has(node) && !(node.isFileScene && !node.parent));
}

/** `hiddenAs` gives the name under which each mesh that is not drawn is listed. */
export function toOutline(drawable: PlacedNode[], hiddenAs: ReadonlyMap<PlacedMesh, string> = new Map()): LevelNode[] {
  const places = new Map<PlacedNode | null, number>(drawable.map((node, place) => [node, place]));
  return drawable.map(({ label, parent, meshes, isFileScene, index }) => ({
    name: isFileScene ? "" : label,
    parent: places.get(parent) ?? -1,
    hiddenAs: hiddenAs.get(meshes[0]) ?? null,
    ...(index !== undefined && { index }),
  }));
}

/**
 * For each node of the file, its place among the scene's, or -1. Namesakes are paired in order. `keyOf` gives what is
 * left of a name whether or not the renderer rewrote it.
 */
function matchOutlines(
  file: readonly LevelNode[],
  scene: readonly LevelNode[],
  keyOf: (name: string) => string,
): number[] {
  const matches = file.map(() => -1);
  const taken = new Set<number>();

  function match(from: number, to: number): void {
    matches[from] = to;
    taken.add(to);
  }

  /** Pairs the named nodes that are left and have the same key, if they are as many or that does not matter. */
  function pair(fileKey: (node: LevelNode) => string, sceneKey: typeof fileKey, needsSameCount: boolean): void {
    const wanted = [...file.keys()].filter((at) => matches[at] < 0 && file[at].name !== "");
    const free = [...scene.keys()].filter((at) => !taken.has(at) && scene[at].name !== "");
    const candidates = groupBy(free, (at) => sceneKey(scene[at]));
    for (const [key, group] of groupBy(wanted, (at) => fileKey(file[at]))) {
      const found = candidates.get(key) ?? [];
      if (needsSameCount && found.length !== group.length) continue;
      for (const [i, at] of group.slice(0, found.length).entries()) match(at, found[i]);
    }
  }

  // Where a renderer keeps each node's place in the file, no name is needed, unless it holds other files too.
  const byIndex = groupBy([...scene.keys()], (at) => scene[at].index);
  for (const [at, { index, name }] of file.entries()) {
    const found = (index !== undefined && byIndex.get(index)) || [];
    const [only, another] = found.length > 1 ? found.filter((it) => scene[it].name === name) : found;
    if (only !== undefined && another === undefined) match(at, only);
  }

  const exactly = ({ name }: LevelNode): string => name;
  const loosely = ({ name }: LevelNode): string => keyOf(name);
  pair(exactly, exactly, true);
  pair(loosely, loosely, true);
  // The game has added or removed some namesakes, so the rest are told apart by their parents.
  pair(
    (node) => `${matches[node.parent]} ${loosely(node)}`,
    (node) => `${node.parent} ${loosely(node)}`,
    false,
  );
  pair(exactly, exactly, false);

  // A group with no name is known by what is in it.
  for (let at = file.length - 1; at >= 0; at--) {
    const [parent, found] = [file[at].parent, scene[matches[at]]?.parent ?? -1];
    if (matches[parent] < 0 && file[parent].name === "" && found >= 0 && !taken.has(found)) match(parent, found);
  }
  return matches;
}

/** Finds a scene's nodes that a level hides, and the one that each of its platforms moves, parents first. */
export function matchLevel<Platform extends { name: string }>(
  level: LevelOutline,
  platforms: readonly Platform[],
  nodes: PlacedNode[],
  keyOf: (name: string) => string,
): { hidden: PlacedNode[]; movers: [Platform, PlacedNode][] } {
  const file = [...(level.nodes ?? [])];
  const places = platforms.map(
    ({ name }, at) =>
      (level.nodes && level.platforms?.[at]?.node) ?? file.push({ name, parent: -1, hiddenAs: null }) - 1,
  );
  const scene = level.nodes ? listDrawable(nodes) : nodes;
  const matches = matchOutlines(file, toOutline(scene), keyOf);
  const inFile = new Map(matches.map((found, at) => [scene[found], file[at]]));

  const listed = new Set(level.hidden);
  const pinpointed = new Set(file.map(({ hiddenAs }) => hiddenAs));
  function isHidden(node: PlacedNode): boolean {
    const own = inFile.get(node);
    if (own?.hiddenAs != null) return listed.has(own.hiddenAs);
    const name = (node.name === "" && node.parent?.name) || node.label;
    return listed.has(name) && !(own && pinpointed.has(name));
  }

  const moved = [...platforms.keys()].filter((at) => matches[places[at]] >= 0);
  moved.sort((a, b) => matches[places[a]] - matches[places[b]]);
  return { hidden: scene.filter(isHidden), movers: moved.map((at) => [platforms[at], scene[matches[places[at]]]]) };
}
