import { addMesh, createWorld } from "surefoot";
import { copyTriangles } from "surefoot/replay";
import { expect, test } from "vitest";

test.each([
  [0, Float32Array],
  [16_000, Float32Array],
  [5_400_000, Float64Array],
])("a copy of triangles %i m from the origin has them where they are", (x, kind) => {
  const positions = [x + 0.1, 0, 0, x, 0, 1.3, x + 1.2, 0, 0];
  const copy = copyTriangles(addMesh(createWorld(), { positions }));
  expect(copy.positions).toBeInstanceOf(kind);
  expect([...copy.positions]).toEqual(positions.map((value) => expect.closeTo(value, 3)));
});
