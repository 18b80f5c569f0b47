import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { createHeap, popHeap, pushHeap } from "./heap.ts";

test("as it grows and shrinks, the item that comes out is always the one with the least key", () => {
  const random = createRandom(1);
  const heap = createHeap();
  const keys = new Map<number, number>();
  for (let item = 0; item < 1000 || keys.size > 0; item++) {
    if (item < 1000 && (keys.size === 0 || random() < 0.6)) {
      heap.key = Math.floor(random(-50, 50));
      keys.set(item, heap.key);
      pushHeap(heap, item);
    } else {
      const least = Math.min(...keys.values());
      const taken = popHeap(heap);
      expect(keys.get(taken)).toBe(least);
      keys.delete(taken);
    }
  }
  expect(heap.size).toBe(0);
});
