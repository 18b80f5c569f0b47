// What a walker can get to from some starts.
import { listNext, STANDING, type TileGraph, WARPING } from "./graph.ts";
import { createInts, getInt, type Ints, setInt } from "./ints.ts";

/** What a walker can do on a cell, as bits. */
export const PASSES = 1;
export const STANDS = 2;
export const WARPS = 4;

export interface Reach {
  /** The nodes, nearest first. */
  nodes: Int32Array;
  /** By node: the one before it on the shortest way, itself for a start, or -1 if it is not reached. */
  parents: Int32Array;
  /** By cell. */
  visits: Ints;
}

export function findReach(graph: TileGraph, starts: readonly number[]): Reach {
  const { cells, states } = graph;
  const queue = new Int32Array(cells.size);
  const parents = new Int32Array(cells.size).fill(-1);
  const visits = createInts();
  let size = 0;
  function add(node: number, parent: number): void {
    if (parents[node] >= 0) return;
    parents[node] = parent;
    queue[size++] = node;
    const cell = cells.items[node];
    const state = states.items[node];
    setInt(visits, cell, getInt(visits, cell) | PASSES | (state === STANDING ? STANDS : state === WARPING ? WARPS : 0));
  }
  for (const start of starts) add(start, start);
  for (let at = 0; at < size; at++) for (const next of listNext(graph, queue[at])) add(next, queue[at]);
  return { nodes: queue.subarray(0, size), parents, visits };
}

/** The cells of up to `most` steps that lead to a node, and its own. */
export function traceBack({ cells, states }: TileGraph, { parents }: Reach, node: number, most: number): number[] {
  const way = [node];
  for (let at = node; way.length <= most && parents[at] !== at && states.items[parents[at]] !== WARPING; ) {
    at = parents[at];
    way.push(at);
  }
  return way.reverse().map((it) => cells.items[it]);
}
