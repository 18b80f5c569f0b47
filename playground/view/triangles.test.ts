import { Box3 } from "three";
import { expect, test } from "vitest";
import { createTriangleMesh } from "./triangles.ts";

test("triangles in map coordinates are drawn to the millimetre, under an object that may be moved", () => {
  const [x, z] = [512_345.678, -5_412_345.678];
  const object = createTriangleMesh({ positions: [x, 3, z, x + 0.1, 3, z, x, 3, z + 0.1] });
  const { min, max } = new Box3().setFromObject(object);
  expect([min.x, min.z, max.x, max.z]).toEqual([x, z, x + 0.1, z + 0.1].map((it) => expect.closeTo(it, 3)));
  expect(object.position.length()).toBe(0);
});
