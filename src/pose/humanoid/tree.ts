// A rig's nodes at rest, as a tree that can be searched.
import { createPoser, type RigNode } from "../../animation/rig.ts";
import { distance, lerpVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { unit } from "./rotations.ts";

export interface Tree {
  readonly nodes: readonly RigNode[];
  /** In the model's frame. */
  readonly places: readonly Vec3[];
  /** Only those that may be bones. */
  readonly children: readonly (readonly number[])[];
  readonly mayBeBone: (node: number) => boolean;
}

export function createTree(nodes: readonly RigNode[], mayBeBone: (node: number) => boolean = () => true): Tree {
  const rest = createPoser({ nodes, animations: [] }, [])(0);
  const children = nodes.map((): number[] => []);
  for (const [node, { parent }] of nodes.entries()) if (mayBeBone(node)) children[parent]?.push(node);
  return { nodes, places: nodes.map((_, node) => rest(node)), children, mayBeBone };
}

/** The nodes below `top`, down to and with `node`. From the top of the rig, if `top` is not above it. */
export function listPath({ nodes }: Tree, top: number, node: number): number[] {
  const path: number[] = [];
  for (let at = node; at >= 0 && at !== top; at = nodes[at].parent) path.push(at);
  return path.reverse();
}

/** Whether `node` is `top`, or hangs from it. */
export function holds(tree: Tree, top: number, node: number): boolean {
  return listPath(tree, -1, node).includes(top);
}

/** The lowest node that holds both, or -1. */
export function findFork(tree: Tree, a: number, b: number): number {
  return listPath(tree, -1, a).findLast((node) => holds(tree, node, b)) ?? -1;
}

export function listBranch(tree: Tree, top: number): number[] {
  return [top, ...tree.children[top].flatMap((child) => listBranch(tree, child))];
}

export function measureChain({ places }: Tree, chain: readonly number[]): number {
  return chain.slice(1).reduce((sum, node, i) => sum + distance(places[chain[i]], places[node]), 0);
}

/** The longest way from a node down to a tip. */
export function followChain(tree: Tree, top: number): number[] {
  const ways = tree.children[top].map((child) => [top, ...followChain(tree, child)]);
  return findBest(ways, (way) => measureChain(tree, way)) ?? [top];
}

export function findMiddle({ places }: Tree, a: number, b: number): Vec3 {
  return lerpVec3(vec3(), places[a], places[b], 0.5);
}

export function findDirection(from: Vec3, to: Vec3): Vec3 {
  return unit(subtractVec3(vec3(), to, from));
}

/** The first of the items with the highest score. */
export function findBest<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
