// The bookkeeping of a best-first search over polygons. It is reused, so a search allocates nothing.

import { createHeap, type Heap, popHeap, pushHeap } from "../../../base/heap.ts";
import { type Vec3, vec3 } from "../../../base/vector.ts";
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
  /** Polygon ids, by rank. An id may be in it more than once. */
  readonly heap: Heap;
  /** The way into a polygon that `acceptOffer` reads. */
  readonly offer: { id: number; entry: number; cost: number; rank: number; readonly place: Vec3 };
}

/** Most rebuilds add a few polygons. */
const ROOM_TO_GROW = 1.125;

export function createFrontier(): Frontier {
  const none = new Int32Array(0);
  const empty = new Float64Array(0);
  const offer = { id: 0, entry: NONE, cost: 0.5, rank: 0.5, place: vec3() };
  return { mark: 0, marks: none, costs: empty, entries: none, places: empty, heap: createHeap(), offer };
}

export function clearFrontier(frontier: Frontier, { polygons }: NavMesh): void {
  frontier.heap.size = 0;
  frontier.mark++;
  if (frontier.marks.length >= polygons.length && frontier.mark < 2 ** 30) return;
  const length = Math.ceil(ROOM_TO_GROW * polygons.length);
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

/** Queues `frontier.offer`, unless its polygon has been taken or has a cheaper way in. */
export function acceptOffer(frontier: Frontier): void {
  const { heap, offer, marks, mark, costs, places } = frontier;
  const { id, place } = offer;
  if (marks[id] === -mark || (marks[id] === mark && costs[id] <= offer.cost)) return;
  marks[id] = mark;
  costs[id] = offer.cost;
  frontier.entries[id] = offer.entry;
  places[3 * id] = place.x;
  places[3 * id + 1] = place.y;
  places[3 * id + 2] = place.z;
  heap.key = offer.rank;
  pushHeap(heap, id);
}

/** The id of the best polygon that has not been taken yet, or NONE. */
export function takeNext(frontier: Frontier): number {
  while (frontier.heap.size > 0) {
    const id = popHeap(frontier.heap);
    if (frontier.marks[id] !== frontier.mark) continue;
    frontier.marks[id] = -frontier.mark;
    return id;
  }
  return NONE;
}
