import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { pointNear } from "../../testing/soups.ts";
import { boxesTouch, emptyBox, padBox, vec3 } from "../base/vector.ts";
import { addToIndex, createBoxIndex, findInIndex, noteBoxChanged, removeFromIndex } from "./box-index.ts";
import { buildTree, findSlots, NODE, packBox, SKIP } from "./tree.ts";

function cube(centre, half) {
  return padBox(emptyBox(), { min: centre, max: centre }, half);
}

function treeOf(boxes) {
  const packed = new Float32Array(6 * boxes.length);
  for (const [item, box] of boxes.entries()) packBox(packed, item, box);
  return buildTree(packed);
}

function depthOf({ links }, node = 0) {
  const left = node + NODE;
  if (links[node + SKIP] === left) return 1;
  return 1 + Math.max(depthOf({ links }, left), depthOf({ links }, links[left + SKIP]));
}

const LAYOUTS = {
  scattered: (random) => cube(pointNear(random, vec3(), 20), random(0, 2)),
  identical: () => cube(vec3(1, 2, 3), 1),
  "points 10 km out": (random) => cube(pointNear(random, vec3(1e4, 0, -1e4), 0.01), 0),
  "huge among tiny": (random) => cube(pointNear(random, vec3(), 20), random() < 0.05 ? 1000 : 0.01),
  "ever closer together": (_, item) => cube(vec3(1e8 / 2 ** (item / 4), 0, 0), 0),
};

test.each(Object.keys(LAYOUTS))("a tree finds every box that a search touches: %s", (layout) => {
  const random = createRandom(layout);
  for (const count of [1, 8, 9, 700]) {
    const boxes = Array.from({ length: count }, (_, item) => LAYOUTS[layout](random, item));
    const tree = treeOf(boxes);
    expect([...tree.order].sort((a, b) => a - b)).toEqual([...boxes.keys()]);
    expect(depthOf(tree)).toBeLessThan(60);
    for (let search = 0; search < 40; search++) {
      // Searches that only just touch a corner show any rounding inward.
      const box = cube(
        boxes[Math.floor(random(0, count))][search % 2 ? "min" : "max"],
        search % 4 < 2 ? 0 : random(0, 9),
      );
      const found = findSlots(tree, box);
      const slots = found.slots.slice(0, found.count);
      const items = new Set(slots.map((slot) => tree.order[slot]));
      expect(boxes.filter((other, item) => boxesTouch(other, box) && !items.has(item))).toEqual([]);
      expect(slots.every((slot, i) => i === 0 || slot > slots[i - 1])).toBe(true);
    }
  }
});

test("an empty tree finds nothing", () => {
  const found = findSlots(treeOf([]), cube(vec3(), 1e9));
  expect(found.count).toBe(0);
});

test.each([0, 10_000])("an index gives exactly the items touched, in id order, as they change, %i m out", (x) => {
  const random = createRandom("index", x);
  const index = createBoxIndex();
  const randomBox = (size) => cube(pointNear(random, vec3(x, 0, 0), 15), random(0, size));
  const items = [];
  let searchesWithTree = 0;
  for (let round = 0, id = 1; round < 60; round++) {
    for (let added = Math.floor(random(0, 12)); added > 0; added--) {
      items.push({ id: id++, reach: randomBox(3) });
      addToIndex(index, items.at(-1));
    }
    for (let removed = Math.floor(random(0, 5)); removed > 0 && items.length > 0; removed--) {
      removeFromIndex(index, items.splice(Math.floor(random(0, items.length)), 1)[0]);
    }
    for (let search = 0; search < 60; search++) {
      if (items.length > 0 && random() < 0.3) {
        padBox(items[Math.floor(random(0, items.length))].reach, randomBox(3), 0);
        noteBoxChanged(index);
      }
      const box = randomBox(10);
      const count = findInIndex(index, box);
      const expected = items.filter(({ reach }) => boxesTouch(reach, box));
      expect(
        index.near
          .slice(0, count)
          .map(({ id }) => id)
          .join(),
      ).toBe(expected.map(({ id }) => id).join());
      if (index.tree) searchesWithTree++;
    }
  }
  expect(searchesWithTree).toBeGreaterThan(500);
});
