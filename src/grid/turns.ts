// The order in which walkers act: by time and, at one instant, steps end before any begins and the lower id goes first.
import { createHeap, type Heap, popHeap, pushHeap } from "../base/heap.ts";
import { INSTANT } from "./settings.ts";
import type { Walker } from "./types.ts";

/** Both heaps hold indices into the grid's walkers. */
export interface Turns {
  /** By time. */
  readonly later: Heap;
  /** Those of the instant in hand, in the order that they act. */
  readonly now: Heap;
  /** Seconds. */
  instant: number;
  /** Seconds. Turns after this are left for the next call. */
  end: number;
}

export const NO_TURN = -1;
/** More than any id. */
const NOT_STEPPING = 0x8000_0000;

export function createTurns(): Turns {
  return { later: createHeap(), now: createHeap(), instant: -Infinity, end: Infinity };
}

export function clearTurns(turns: Turns): void {
  turns.later.size = 0;
  turns.now.size = 0;
  turns.instant = -Infinity;
}

export function addTurn({ later, now, instant }: Turns, { id, state }: Walker, index: number): void {
  if (state.remaining - instant > INSTANT) {
    later.key = state.remaining;
    pushHeap(later, index);
  } else {
    now.key = state.stepping ? id : NOT_STEPPING + id;
    pushHeap(now, index);
  }
}

/** Gives a new turn, in place of any that it had, to a walker whose time another has changed. */
export function retime(turns: Turns, walker: Walker, index: number): void {
  dropTurn(turns.later, index);
  dropTurn(turns.now, index);
  if (walker.state.remaining <= turns.end) addTurn(turns, walker, index);
}

function dropTurn(heap: Heap, index: number): void {
  const at = heap.items.subarray(0, heap.size).indexOf(index);
  if (at < 0) return;
  // The entries before it are still a heap, and each later one is read before a push can reach its place.
  const { size } = heap;
  heap.size = at;
  for (let next = at + 1; next < size; next++) {
    heap.key = heap.keys[next];
    pushHeap(heap, heap.items[next]);
  }
}

/** The index of the walker that acts next, or NO_TURN. */
export function takeTurn(turns: Turns, walkers: readonly Walker[]): number {
  const { later, now } = turns;
  if (now.size === 0) {
    if (later.size === 0) return NO_TURN;
    turns.instant = later.keys[0];
    while (later.size > 0 && later.keys[0] - turns.instant <= INSTANT) {
      const index = popHeap(later);
      addTurn(turns, walkers[index], index);
    }
  }
  return popHeap(now);
}
