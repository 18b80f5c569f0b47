import { INSTANT } from "./settings.ts";
import type { Walker } from "./types.ts";

/** At one instant, steps end before any begins, and then the lower id goes first. */
function isBefore(a: Walker, b: Walker): boolean {
  const lead = b.state.remaining - a.state.remaining;
  if (Math.abs(lead) > INSTANT) return lead > 0;
  return a.state.stepping === b.state.stepping ? a.id < b.id : a.state.stepping;
}

export function addTurn(heap: Walker[], walker: Walker): void {
  let at = heap.length;
  heap.push(walker);
  while (at > 0 && isBefore(walker, heap[(at - 1) >> 1])) {
    heap[at] = heap[(at - 1) >> 1];
    at = (at - 1) >> 1;
  }
  heap[at] = walker;
}

export function takeTurn(heap: Walker[]): Walker | undefined {
  const last = heap.pop();
  if (!last || heap.length === 0) return last;
  const first = heap[0];
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
    if (!isBefore(heap[child], last)) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = last;
  return first;
}
