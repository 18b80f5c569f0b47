import type { TileGraph } from "./graph.ts";

/** Sets of nodes in each of which every node leads to every other. A step never leads to one of a higher number. */
export interface Components {
  /** By node. */
  numbers: Int32Array;
  /** The nodes, in the order of their components. */
  order: Int32Array;
  /** By component: how many nodes it has. */
  sizes: number[];
}

const UNSET = -1;

/** Tarjan's method, without recursion, which a long corridor would overflow. */
export function findComponents({ cells: { size }, edges, firstEdges }: TileGraph): Components {
  const numbers = new Int32Array(size).fill(UNSET);
  const [order, found, lowest, open, path] = Array.from({ length: 5 }, () => new Int32Array(size));
  const nextEdge = firstEdges.items.slice(0, size);
  const sizes: number[] = [];
  let [seen, done, opened, depth] = [0, 0, 0, 0];

  function enter(node: number): void {
    found[node] = lowest[node] = ++seen;
    open[opened++] = path[depth++] = node;
  }
  function close(root: number): void {
    const before = done;
    while (numbers[root] === UNSET) {
      const node = open[--opened];
      numbers[node] = sizes.length;
      order[done++] = node;
    }
    sizes.push(done - before);
  }

  for (let first = 0; first < size; first++) {
    if (found[first] === 0) enter(first);
    while (depth > 0) {
      const node = path[depth - 1];
      if (nextEdge[node] === firstEdges.items[node + 1]) {
        depth--;
        if (lowest[node] === found[node]) close(node);
        continue;
      }
      // An edge to a new node is looked at again once that node is finished.
      const next = edges.items[nextEdge[node]];
      if (found[next] === 0) enter(next);
      else {
        if (numbers[next] === UNSET) lowest[node] = Math.min(lowest[node], lowest[next]);
        nextEdge[node]++;
      }
    }
  }
  return { numbers, order, sizes };
}
