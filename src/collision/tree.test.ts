import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { pointNear } from "../../testing/soups.ts";
import { boxesTouch, emptyBox, padBox, vec3 } from "../base/vector.ts";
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
