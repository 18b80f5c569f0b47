// A binary min-heap of whole numbers, each with a key. It grows as needed, and otherwise allocates nothing.

export interface Heap {
  items: Int32Array;
  /** The least is first. */
  keys: Float64Array;
  /** Set it to 0 to empty the heap. */
  size: number;
  /** The key for the next `pushHeap`. Passed as an argument, it would be boxed. */
  key: number;
}

const FIRST_CAPACITY = 16;

export function createHeap(): Heap {
  return { items: new Int32Array(FIRST_CAPACITY), keys: new Float64Array(FIRST_CAPACITY), size: 0, key: Infinity };
}

function grow(heap: Heap): void {
  const { items, keys, size } = heap;
  heap.items = new Int32Array(2 * size);
  heap.keys = new Float64Array(2 * size);
  heap.items.set(items);
  heap.keys.set(keys);
}

export function pushHeap(heap: Heap, item: number): void {
  if (heap.size === heap.items.length) grow(heap);
  const { items, keys, key } = heap;
  let at = heap.size++;
  for (let parent = (at - 1) >> 1; at > 0 && key < keys[parent]; parent = (at - 1) >> 1) {
    items[at] = items[parent];
    keys[at] = keys[parent];
    at = parent;
  }
  items[at] = item;
  keys[at] = key;
}

/** Takes out the item with the least key. The heap must not be empty. */
export function popHeap(heap: Heap): number {
  const { items, keys } = heap;
  const first = items[0];
  const size = --heap.size;
  const key = keys[size];
  let at = 0;
  for (let child = 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && keys[child + 1] < keys[child]) child++;
    if (keys[child] >= key) break;
    items[at] = items[child];
    keys[at] = keys[child];
    at = child;
  }
  items[at] = items[size];
  keys[at] = key;
  return first;
}
