import { bakeNavigation, findNearestPoint, findPath, findRandomPoint } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, twoRooms, worldOf } from "../../../../testing/navigation.ts";
import { createRandom } from "../../../../testing/random.ts";
import { box, floor, quad, repeat } from "../../../../testing/shapes.ts";
import { takeTrip } from "../../../../testing/trips.ts";
import { readPath } from "./path.ts";
import { advancePathSearch, beginPathSearch, createPathSearch } from "./search.ts";

const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const pillars = repeat(25, (i) => {
  const [x, z] = [5 + 7 * (i % 5), 5 + 7 * Math.floor(i / 5)];
  return box([x, 0, z], [x + 1, 3, z + 1]);
});
const hall = bakeNavigation(worldOf([floor({ x: [0, 40], z: [0, 40] }), pillars]));

test("P20: a floor overhead is never reached, and the path keeps to the lower one", () => {
  const navigation = bakeNavigation(worldOf([0, 4].map((y) => floor({ x: [0, 10], z: [0, 10], y }))));
  const path = findPath(navigation, at(1, 0, 1), at(5, 4, 5));
  expect(path.status).toBe("partial");
  expect(path.points.map(({ y }) => Math.abs(y) < 0.01)).toEqual([true, true]);
  expect(Math.max(...takeTrip(navigation, at(1, 0, 1), at(5, 4, 5)).track.map(({ y }) => y))).toBeLessThan(0.02);
  expect(findPath(navigation, at(5, 0, 5), at(5, 4, 5))).toMatchObject({ status: "unreachable", points: [] });
});

test("P22: a clear line is a straight path", () => {
  const slivers = repeat(40, (i) => quad([0, 0, i / 4], [40, 0, i / 4], [40, 0, (i + 1) / 4], [0, 0, (i + 1) / 4]));
  const world = worldOf([slivers, floor({ x: [0, 40], z: [10, 40] }), box([19.5, 0, 29.5], [20.5, 3, 30.5])]);
  const path = findPath(bakeNavigation(world), at(2, 0, 2), at(38, 0, 17));
  expect(path.points).toHaveLength(2);
  expect(path.length).toBeCloseTo(39, 3);
});

test("paths among pillars turn only at pillars, and are barely longer than the line", () => {
  const random = createRandom("pillars");
  const spot = () => at(2 + 7 * Math.floor(random(0, 6)), 0, random(1, 39));
  const toPillar = (value) => Math.abs(((value - 2 + 7) % 7) - 3.5);
  for (let i = 0; i < 300; i++) {
    const [from, to] = [spot(), spot()];
    const { status, points, length } = findPath(hall, from, to);
    expect(status).toBe("complete");
    expect(length).toBeLessThan(1.05 * between(from, to) + 0.5);
    for (const { x, z } of points.slice(1, -1)) expect(Math.max(toPillar(x), toPillar(z))).toBeLessThan(1.3);
  }
});

test("a point far from any floor is off the mesh, and one inside a pillar is not reached", () => {
  expect(findPath(hall, at(2, 0, 2), at(60, 0, 2)).status).toBe("offMesh");
  expect(findPath(hall, at(2, -9, 2), at(9, 0, 2)).status).toBe("offMesh");
  expect(findPath(hall, at(2, 0, 2), at(12.5, 0, 12.5)).status).toBe("partial");
});

test("a target in the air over a floor is reached, and one on a post is not", () => {
  const navigation = bakeNavigation(worldOf([floor({ x: [-5, 5], z: [-5, 5] }), box([2, 0, 2], [2.1, 2, 2.1])]));
  expect(findPath(navigation, at(0, 0, 0), at(-3, 1.2, 0)).points.at(-1).y).toBeCloseTo(0, 1);
  expect(findPath(navigation, at(0, 0, 0), at(2.05, 2, 2.05)).status).toBe("partial");
  expect(takeTrip(navigation, at(2.05, 2, 2.05), at(-3, 0, 0))).toMatchObject({
    planned: "complete",
    outcome: "arrived",
  });
});

test("a search in slices keeps to its budget and finds the same path", () => {
  const search = createPathSearch();
  const ends = [at(1, 0, 1), at(39, 0, 39)];
  beginPathSearch(hall, search, ...ends);
  let slices = 0;
  for (; search.status === "searching"; slices++) expect(advancePathSearch(hall, search, 3)).toBeLessThanOrEqual(3);
  expect(slices).toBeGreaterThan(3);
  expect(readPath(hall, search)).toEqual(findPath(hall, ...ends));
});

test("the nearest point is on the real floor, however far", () => {
  expect(between(findNearestPoint(hall, at(2, 1, 2)), at(2, 0, 2))).toBeLessThan(1e-6);
  expect(between(findNearestPoint(hall, at(-500, 0, 20)), at(0, 0, 20))).toBeLessThan(0.4);
  expect(findNearestPoint(hall, at(-5, 0, 20), { maxDistance: 3 })).toBeNull();
});

test("random points are seeded, near, spread evenly, and never behind a wall", () => {
  const navigation = bakeNavigation(worldOf(twoRooms(0.2)));
  const draw = (seed) => {
    const random = { seed };
    return Array.from({ length: 400 }, () => findRandomPoint(navigation, at(0, 0, -1), random, { radius: 4 }));
  };
  const points = draw(1);
  expect(points).toEqual(draw(1));
  expect(points).not.toEqual(draw(2));
  expect(points.filter((point) => point.z > 0 || between(point, at(0, 0, -1)) > 4.001)).toEqual([]);
  expect(points.filter(({ x }) => x > 0).length / points.length).toBeCloseTo(0.5, 1);
  expect(findRandomPoint(navigation, at(50, 0, 0), { seed: 1 })).toBeNull();
});

test("bad arguments are named", () => {
  expect(() => findPath(hall, at(Number.NaN, 0, 0), at(1, 0, 1))).toThrow(/from\.x/);
  expect(() => findPath(Promise.resolve(hall), at(1, 0, 1), at(1, 0, 1))).toThrow(/await it/);
  expect(() => findRandomPoint(hall, at(1, 0, 1), Math.random)).toThrow(/seed/);
});
