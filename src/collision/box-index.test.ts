import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { pointNear } from "../../testing/soups.ts";
import { boxesTouch, emptyBox, padBox, vec3 } from "../base/vector.ts";
import {
  addToIndex,
  createBoxIndex,
  findInIndex,
  findLowest,
  LEFT,
  noteBoxChanged,
  RIGHT,
  removeFromIndex,
} from "./box-index.ts";

const cube = (centre, half) => padBox(emptyBox(), { min: centre, max: centre }, half);
const listIds = (items) => items.map(({ id }) => id).join();

function depthOf({ links }, node) {
  if (links[node + LEFT] < 0) return 1;
  return 1 + Math.max(depthOf({ links }, links[node + LEFT]), depthOf({ links }, links[node + RIGHT]));
}

test.each([0, 10_000, 3e7])("an index agrees with a plain list as its items come, go and move, %d m out", (x) => {
  const random = createRandom("index", x);
  const index = createBoxIndex();
  const randomBox = (size) => cube(pointNear(random, vec3(x, 0, 0), 15), random(0, size));
  const oddBoxes = [emptyBox(), cube(vec3(), Infinity), cube(vec3(x, 0, 0), 1), cube(vec3(x, 0, 0), 500)];
  const items = [];
  const pick = (list) => Math.floor(random(0, list.length));
  for (let round = 0, id = 1; round < 120; round++) {
    // It fills, and then drains to nothing.
    for (let added = round < 60 ? random(0, 12) : 0; added > 0; added--) {
      const reach = random() < 0.1 ? structuredClone(oddBoxes[pick(oddBoxes)]) : randomBox(3);
      items.push({ id: id++, reach, height: Math.fround(random(-9, 9)) });
      addToIndex(index, items.at(-1), items.at(-1).height);
    }
    for (let removed = random(0, round < 60 ? 4 : 12); removed > 0 && items.length > 0; removed--) {
      removeFromIndex(index, items.splice(pick(items), 1)[0]);
    }
    expect(findLowest(index)).toBe(Math.min(...items.map(({ height }) => height)));
    expect(listIds(index.items.toSorted((a, b) => a.id - b.id))).toBe(listIds(items));
    for (let search = 0; search < 30; search++) {
      const moved = items[pick(items)];
      if (moved) {
        padBox(moved.reach, random() < 0.5 ? randomBox(3) : moved.reach, random(0, 0.3));
        noteBoxChanged(index, moved, random() < 0.5 ? 1 : 0);
      }
      const box = randomBox(10);
      const count = findInIndex(index, box);
      expect(listIds(index.near.slice(0, count))).toBe(listIds(items.filter(({ reach }) => boxesTouch(reach, box))));
    }
  }
  expect(items).toEqual([]);
});

test.each([
  ["in a row", (i) => vec3(3 * i, 0, 0)],
  ["in a grid", (i) => vec3(3 * (i % 64), 0, 3 * (i >> 6))],
  ["in one place", () => vec3()],
])("4,096 items that are added %s make a shallow tree", (_, place) => {
  const index = createBoxIndex();
  for (let id = 0; id < 4096; id++) addToIndex(index, { id, reach: cube(place(id), 1) });
  expect(depthOf(index, index.root)).toBeLessThan(20);
});

test("replacing items for ever takes no more memory", () => {
  const index = createBoxIndex();
  for (let id = 0; id < 1000; id++) {
    addToIndex(index, { id, reach: cube(vec3(id, 0, 0), 1) });
    if (id >= 4) removeFromIndex(index, index.items[0]);
  }
  expect(index.links.length).toBeLessThan(200);
});
