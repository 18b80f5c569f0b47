// The bookkeeping of a best-first search over polygons. It is reused, so a search allocates nothing.
import { vec3 } from "../../../base/vector.ts";
import { type NavMesh, NONE } from "../mesh.ts";

export interface Frontier {
  /** Entries of the lists below count only where `marks` holds this. */
  mark: number;
  /** By polygon id. A polygon that has been taken has the negative of the mark. */
  marks: Int32Array;
  costs: Float64Array;
  /** The portal by which each polygon was entered, or NONE. */
  entries: Int32Array;
  /** Where it was entered: x, y and z. */
  places: Float64Array;
  /** A binary heap of polygon ids, least rank first. An id may be in it more than once. */
  readonly heap: number[];
  readonly ranks: number[];
  size: number;
}

export function createFrontier(): Frontier {
  const none = new Int32Array(0);
  const empty = new Float64Array(0);
  return { mark: 0, marks: none, costs: empty, entries: none, places: empty, heap: [], ranks: [], size: 0 };
}

export function clearFrontier(frontier: Frontier, { polygons: { length } }: NavMesh): void {
  frontier.size = 0;
  frontier.mark++;
  if (frontier.marks.length >= length && frontier.mark < 2 ** 30) return;
  frontier.mark = 1;
  frontier.marks = new Int32Array(length);
  frontier.costs = new Float64Array(length);
  frontier.entries = new Int32Array(length);
  frontier.places = new Float64Array(3 * length);
}

/** The least cost known for a polygon, or Infinity. */
export function readCost({ marks, mark, costs }: Frontier, id: number): number {
  return Math.abs(marks[id]) === mark ? costs[id] : Infinity;
}

/** A way into a polygon. */
export const offer = { id: 0, entry: NONE, cost: 0.5, rank: 0.5, place: vec3() };

/** Queues `offer`, unless its polygon has been taken or has a cheaper way in. */
export function acceptOffer(frontier: Frontier): void {
  const { heap, ranks, marks, mark, costs, places } = frontier;
  const { id, rank, place } = offer;
  if (marks[id] === -mark || (marks[id] === mark && costs[id] <= offer.cost)) return;
  marks[id] = mark;
  costs[id] = offer.cost;
  frontier.entries[id] = offer.entry;
  places[3 * id] = place.x;
  places[3 * id + 1] = place.y;
  places[3 * id + 2] = place.z;
  let at = frontier.size++;
  for (let parent = (at - 1) >> 1; at > 0 && ranks[parent] > rank; at = parent, parent = (at - 1) >> 1) {
    heap[at] = heap[parent];
    ranks[at] = ranks[parent];
  }
  heap[at] = id;
  ranks[at] = rank;
}

function popHeap(frontier: Frontier): number {
  const { heap, ranks } = frontier;
  const first = heap[0];
  const last = --frontier.size;
  let at = 0;
  for (let child = 1; child < last; at = child, child = 2 * at + 1) {
    if (child + 1 < last && ranks[child + 1] < ranks[child]) child++;
    if (ranks[child] >= ranks[last]) break;
    heap[at] = heap[child];
    ranks[at] = ranks[child];
  }
  heap[at] = heap[last];
  ranks[at] = ranks[last];
  return first;
}

/** The id of the best polygon that has not been taken yet, or NONE. */
export function takeNext(frontier: Frontier): number {
  while (frontier.size > 0) {
    const id = popHeap(frontier);
    if (frontier.marks[id] !== frontier.mark) continue;
    frontier.marks[id] = -frontier.mark;
    return id;
  }
  return NONE;
}
