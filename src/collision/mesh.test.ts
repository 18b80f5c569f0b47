import { expect, test } from "vitest";
import { createMesh, findMeshPart, surfaceAt } from "./mesh.ts";

const positions = [0, 0, 0, 1, 0, 0, 0, 0, 1];
const part = (firstTriangle, surface) => ({ name: `from ${firstTriangle}`, firstTriangle, surface });

test.each([
  ["no positions", {}, /positions must be an array of numbers.*undefined/],
  ["a NaN", { positions: positions.with(4, Number.NaN) }, /positions\[4\] \(vertex 1\).*NaN/],
  ["an infinity", { positions: positions.with(8, -Infinity) }, /vertex 2.*-Infinity/],
  ["a vertex too far out", { positions: positions.with(0, 1e12) }, /within ±100000000/],
  ["text for a number", { positions: positions.with(0, "1") }, /got "1"/],
  ["half a triangle", { positions: positions.slice(3) }, /has 6 numbers.*multiple of 9/],
  ["half a vertex", { positions: positions.slice(1), indices: [0, 1, 1] }, /has 8 numbers.*multiple of 3/],
  ["a stray index", { positions, indices: [0, 1, 2, 0] }, /indices has 4 numbers/],
  ["indices that count from 1", { positions, indices: [1, 2, 3] }, /indices\[2\] is 3, but there are 3 vertices/],
  ["a negative index", { positions, indices: [0, -1, 2] }, /indices\[1\] is -1/],
  ["a fractional index", { positions, indices: [0, 1.5, 2] }, /indices\[1\] is 1.5/],
  ["an attribute for its array", { positions: { array: positions, count: 3 } }, /positions must be an array/],
  ["too many triangles", { positions, indices: { length: 60_000_003 } }, /over the limit of 20000000/],
  ["bad layers", { positions, layers: Number.NaN }, /layers must be a number/],
  ["negative friction", { positions, surface: { friction: -1 } }, /surface: friction.*-1/],
  ["half a conveyor", { positions, surface: { conveyor: { x: 1 } } }, /conveyor.y/],
  ["parts out of order", { positions, parts: [part(1), part(0)] }, /parts\[1\].firstTriangle/],
])("a mesh with %s is refused, naming the caller and the cause", (_, options, message) => {
  expect(() => createMesh("addMesh", options)).toThrow(message);
  expect(() => createMesh("addMesh", options)).toThrow(/^addMesh: /);
});

test.each([Array, Float32Array, Float64Array, Int16Array])("positions are copied from %o", (Kind) => {
  const given = Kind.from(positions);
  const mesh = createMesh("addMesh", { positions: given });
  given.fill(7);
  expect([...mesh.source.positions]).toEqual(positions);
});

test("a triangle has its part's surface, which inherits from the mesh's", () => {
  const parts = [part(1, { friction: 0.1 }), part(3)];
  const indices = Array(4).fill([0, 1, 2]).flat();
  const mesh = createMesh("addMesh", { positions, indices, parts, surface: { material: "wood" } });
  const triangles = [0, 1, 2, 3];
  expect(triangles.map((at) => findMeshPart(mesh, at)?.name)).toEqual([undefined, "from 1", "from 1", "from 3"]);
  expect(triangles.map((at) => surfaceAt(mesh, at).friction)).toEqual([1, 0.1, 0.1, 1]);
  expect(surfaceAt(mesh, 1).material).toBe("wood");
});
