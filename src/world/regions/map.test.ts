import { expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import { vec3 } from "../../base/vector.ts";
import { createRegionMap, isWholly, paintRegion } from "./map.ts";

const SIDE = 6;

function listCells({ min, max }) {
  const cells = [];
  for (let x = min.x; x < max.x; x++) {
    for (let y = min.y; y < max.y; y++) for (let z = min.z; z < max.z; z++) cells.push((x * SIDE + y) * SIDE + z);
  }
  return cells;
}

test("painted boxes agree with a grid of cells", () => {
  const random = createRandom("regions");
  const whole = (low, high) => Math.floor(random(low, high));
  const randomBox = () => {
    const min = vec3(whole(0, SIDE), whole(0, SIDE), whole(0, SIDE));
    return { min, max: vec3(whole(min.x, SIDE) + 1, whole(min.y, SIDE) + 1, whole(min.z, SIDE) + 1) };
  };
  const map = createRegionMap();
  const cells = Array(SIDE ** 3).fill(true);
  for (let round = 0; round < 300; round++) {
    const [painted, isLoaded] = [randomBox(), random() < 0.5];
    paintRegion(map, painted, isLoaded);
    for (const cell of listCells(painted)) cells[cell] = isLoaded;
    for (let search = 0; search < 20; search++) {
      const [box, wanted] = [randomBox(), random() < 0.5];
      expect(isWholly(map, box, wanted)).toBe(listCells(box).every((cell) => cells[cell] === wanted));
    }
  }
});

test("chunks that are loaded and unloaded again leave nothing behind", () => {
  const map = createRegionMap();
  const chunk = (x) => ({ min: vec3(x, 0, 0), max: vec3(x + 1, 1, 1) });
  paintRegion(map, { min: vec3(-1e9, -1e9, -1e9), max: vec3(1e9, 1e9, 1e9) }, false);
  for (let x = 0; x < 100; x++) {
    paintRegion(map, chunk(x), true);
    paintRegion(map, chunk(x - 2), false);
  }
  expect(map.index.items).toHaveLength(3);
});
