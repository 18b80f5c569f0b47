import { expect, test } from "vitest";
import { box, floor, toMesh, wall } from "../../../testing/shapes.ts";
import { vec3 } from "../../base/vector.ts";
import {
  addMesh,
  castCapsule,
  castRay,
  castSphere,
  createWorld,
  findFloor,
  overlapCapsule,
  overlapSphere,
  removeMesh,
  spawnCharacter,
} from "../../index.ts";

const EAST = vec3(1, 0, 0);
const UP = vec3(0, 1, 0);
const DOWN = vec3(0, -1, 0);
const near = (x, y, z) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6), z: expect.closeTo(z, 6) });

/** A floor, and a wall across x = 5. */
function yard(wallOptions = {}) {
  const world = createWorld();
  const ground = addMesh(world, toMesh(floor({ x: [-9, 9], z: [-9, 9], cell: 1 })));
  const plan = [
    [5, -9],
    [5, 9],
  ];
  const fence = addMesh(world, { ...toMesh(wall(plan, { y: [0, 3] })), ...wallOptions });
  return { world, ground, fence };
}

test.each([1, 1e-200, 40, 1e200])("distances are in metres for a direction %f long", (length) => {
  const { world, fence } = yard();
  const direction = vec3(length, 0, 0);
  const hit = castRay(world, vec3(0, 1, 0), direction);
  expect(hit).toMatchObject({ point: near(5, 1, 0), normal: near(-1, 0, 0), character: null });
  expect(hit.mesh).toBe(fence);
  expect(hit.distance).toBeCloseTo(5);
  expect(castSphere(world, vec3(0, 1, 0), direction, { radius: 0.5 }).distance).toBeCloseTo(4.5);
  expect(castCapsule(world, vec3(), direction).distance).toBeCloseTo(4.65);
});

test("a cast reaches exactly its maxDistance, on its layers, while the mesh is there", () => {
  const { world, fence } = yard({ layers: 1 << 31 });
  const hits = (options) => castRay(world, vec3(0, 1, 0), EAST, options) !== null;
  expect([{ maxDistance: 5.000001 }, { maxDistance: 4.999 }, { maxDistance: 0 }].map(hits)).toEqual([
    true,
    false,
    false,
  ]);
  expect([{ layers: 0x8000_0000 }, { layers: 1 }, { layers: 0 }].map(hits)).toEqual([true, false, false]);
  removeMesh(world, fence);
  expect(hits({})).toBe(false);
});

test("a capsule's head meets a beam that a sphere at its feet passes under", () => {
  const { world } = yard();
  addMesh(world, toMesh(box([2, 1, -1], [3, 1.25, 1])));
  expect(castCapsule(world, vec3(), EAST, { radius: 0.25, height: 1.8 }).point.x).toBeCloseTo(2);
  expect(castSphere(world, vec3(0, 0.25, 0), EAST, { radius: 0.25 }).point.x).toBeCloseTo(5);
  expect(castCapsule(world, vec3(2.5, 0, 0), UP, { radius: 0.25, height: 0.75 }).distance).toBeCloseTo(0.25);
});

test("a ray that starts on the floor hits it only going down", () => {
  const { world } = yard();
  expect(castRay(world, vec3(), DOWN).distance).toBe(0);
  expect(castRay(world, vec3(), UP)).toBeNull();
  expect(castRay(world, vec3(5, 1, 0), vec3(-1, 0, 0))).toBeNull();
});

test("the floor is the storey under the point, even for feet that rounding has sunk", () => {
  const { world } = yard();
  addMesh(world, toMesh(floor({ x: [-1, 1], z: [-1, 1], y: 3 })));
  expect([9, 3, 3 - 1e-5, 2.9].map((y) => findFloor(world, vec3(0, y, 0)).point)).toEqual(
    [3, 3, 3, 0].map((y) => near(0, y, 0)),
  );
  expect(findFloor(world, vec3(0, 2, 0), { maxDistance: 2.000001 }).distance).toBeCloseTo(2, 9);
  expect(findFloor(world, vec3(0, 2, 0), { maxDistance: 1.9 })).toBeNull();
  expect(findFloor(world, vec3(0, -1, 0))).toBeNull();
});

test("overlap gives the way out, and touching is not overlap", () => {
  const { world } = yard();
  expect(overlapCapsule(world, vec3())).toBeNull();
  expect(overlapCapsule(world, vec3(4.75, 0, 0))).toMatchObject({ depth: expect.closeTo(0.1), normal: near(-1, 0, 0) });
  expect(overlapSphere(world, vec3(0, 0.25, 0), { radius: 1 })).toMatchObject({ depth: 0.75, point: near(0, 0, 0) });
  expect(overlapSphere(world, vec3(0, 0.25, 0), { radius: 1, layers: 2 })).toBeNull();
});

test.each([castRay, castSphere, castCapsule])("%o meets a one-way mesh only from above", (cast) => {
  const world = createWorld();
  addMesh(world, { ...toMesh(floor({ x: [-1, 1], z: [-1, 1], y: 3 })), oneWay: true });
  expect(cast(world, vec3(0, 5, 0), DOWN).point).toEqual(near(0, 3, 0));
  expect(cast(world, vec3(0, 0, 0), UP)).toBeNull();
  expect(cast(world, vec3(-5, 2.9, 0), EAST)).toBeNull();
  expect(cast(world, vec3(0, 2.6, 0), vec3(1, -0.2, 0))).toBeNull();
  expect(overlapCapsule(world, vec3(0, 2.5, 0))).toBeNull();
});

test("characters are hit on request, nearest first, unless ignored or behind a wall", () => {
  const { world, fence } = yard();
  const [hidden, far, close, shooter] = [7, 4, 2, 0].map((x) => spawnCharacter(world, { position: vec3(x, 0, 0) }));
  const eye = vec3(0, 1, 0);
  expect(castRay(world, eye, EAST).mesh).toBe(fence);
  const hit = castRay(world, eye, EAST, { characters: true, ignore: shooter });
  expect(hit.character).toBe(close);
  expect(hit).toMatchObject({ mesh: null, triangle: -1, point: near(1.65, 1, 0), normal: near(-1, 0, 0) });
  expect(castSphere(world, vec3(1, 1, 0), EAST, { characters: true, ignore: close }).character).toBe(far);
  expect(castRay(world, vec3(4.5, 1, 0), EAST, { characters: true }).character).toBeNull();
  expect(castRay(world, vec3(7, 9, 0), DOWN, { characters: true }).point.y).toBeCloseTo(1.8);
  expect(overlapSphere(world, vec3(6.5, 1, 0), { characters: true }).character).toBe(hidden);
  expect(overlapSphere(world, vec3(6.5, 1, 0), { characters: true, ignore: hidden })).toBeNull();
});

test.each([
  [(world) => castRay(world, vec3(), vec3()), /castRay: direction is \(0, 0, 0\)/],
  [(world) => castRay(world, vec3(), vec3(0, Number.NaN, 0)), /castRay: direction.y .* NaN/],
  [(world) => castRay(world, vec3()), /castRay: direction must be an object/],
  [(world) => castRay(world, [0, 0, 0], UP), /castRay: origin must be an object/],
  [(world) => castRay(world, vec3(), UP, 10), /castRay: expected options such as/],
  [(world) => castRay(world, vec3(), UP, { maxDistance: -1 }), /maxDistance .* -1/],
  [(world) => castSphere(world, vec3(), UP, { radius: 0 }), /castSphere: radius .* use castRay/],
  [(world) => castCapsule(world, vec3(), UP, { radius: 1, height: 1 }), /castCapsule: height .* 2 or more/],
  [(world) => overlapSphere(world, vec3(Infinity)), /overlapSphere: centre.x/],
  [(world) => overlapCapsule(world, vec3(), { layers: "walls" }), /overlapCapsule: layers .* "walls"/],
  [(world) => findFloor(world, { x: 0, z: 0 }), /findFloor: point.y/],
])("bad input is named: %#", (query, message) => {
  expect(() => query(yard().world)).toThrow(message);
});
