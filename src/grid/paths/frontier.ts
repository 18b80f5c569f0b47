import { enlarge } from "../maps/terrain.ts";

const FIRST_CAPACITY = 256;

/** The cells that a search has yet to look at, as a binary heap with the least key first. */
export interface Frontier {
  cells: Int32Array;
  keys: Float64Array;
  size: number;
  /** The key for the next `pushCell`. Passed as an argument, it would be boxed. */
  key: number;
}

export function createFrontier(): Frontier {
  return { cells: new Int32Array(FIRST_CAPACITY), keys: new Float64Array(FIRST_CAPACITY), size: 0, key: Infinity };
}

export function pushCell(frontier: Frontier, cell: number): void {
  if (frontier.size === frontier.cells.length) {
    frontier.cells = enlarge(frontier.cells, new Int32Array(2 * frontier.size));
    frontier.keys = enlarge(frontier.keys, new Float64Array(2 * frontier.size));
  }
  const { cells, keys, key } = frontier;
  let at = frontier.size++;
  for (let parent = (at - 1) >> 1; at > 0 && key < keys[parent]; parent = (at - 1) >> 1) {
    cells[at] = cells[parent];
    keys[at] = keys[parent];
    at = parent;
  }
  cells[at] = cell;
  keys[at] = key;
}

export function popCell(frontier: Frontier): number {
  const { cells, keys } = frontier;
  const first = cells[0];
  const size = --frontier.size;
  const key = keys[size];
  let at = 0;
  for (let child = 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && keys[child + 1] < keys[child]) child++;
    if (keys[child] >= key) break;
    cells[at] = cells[child];
    keys[at] = keys[child];
    at = child;
  }
  cells[at] = cells[size];
  keys[at] = key;
  return first;
}
