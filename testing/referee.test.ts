import { expect, test } from "vitest";
import { createRandom } from "./random.ts";
import { clearance, createReferee, crossesSurface, penetration, surfaceAbove, surfaceBelow } from "./referee.ts";
import { segmentDistance } from "./referee-geometry.ts";
import { box, cylinder, floor, place, ramp, toMesh } from "./shapes.ts";

const body = { radius: 0.35, height: 1.8 };
const room = createReferee(toMesh(floor({ cell: 1 }), box([2, 0, -1], [3, 1, 1]), box([-4, 2, -1], [-2, 3, 1])));

test.each([
  ["clear", { x: 0, y: 0.001, z: 0 }, 0],
  ["in the floor", { x: 0, y: -0.1, z: 0 }, 0.1],
  ["in a wall", { x: 1.7, y: 0, z: 0 }, 0.05],
  ["in a ceiling", { x: -3, y: 0.4, z: 0 }, 0.2],
  ["on an edge", { x: 1.82, y: 0.89, z: 0 }, 0.05],
  ["run through", { x: 0.3, y: -0.9, z: 0.1 }, 0.35],
])("penetration of a capsule %s", (_, feet, depth) => {
  expect(penetration(room, feet, body)).toBeCloseTo(depth, 6);
});

test("clearance is the gap, up to the reach", () => {
  expect(clearance(room, { x: 0, y: 0.2, z: 0 }, body, 0.5)).toBeCloseTo(0.2, 6);
  expect(clearance(room, { x: 0, y: 3, z: 0 }, body, 0.5)).toBeCloseTo(0.5, 6);
});

test("a line crosses a floor even at a vertex, but not by stopping short", () => {
  expect(crossesSurface(room, { x: 0, y: 1, z: 0 }, { x: 0, y: -1, z: 0 })).toBe(true);
  expect(crossesSurface(room, { x: 0, y: 1, z: 0 }, { x: 0, y: 0.01, z: 0 })).toBe(false);
});

test("finds the first surface above and below, and which way it faces", () => {
  expect(surfaceAbove(room, { x: -3, y: 1, z: 0 })).toEqual({ y: 2, normalY: -1 });
  expect(surfaceBelow(room, { x: -3, y: 5, z: 0 })).toEqual({ y: 3, normalY: 1 });
  expect(surfaceAbove(room, { x: 0, y: 1, z: 0 })).toBeNull();
});

test("solid shapes face outwards", () => {
  const solids = createReferee(
    toMesh(ramp({ degrees: 60 }), place(cylinder({ radius: 1, height: 2 }), { at: [-5, 0, 0] })),
  );
  expect(surfaceBelow(solids, { x: 1, y: 9, z: 0 })?.normalY).toBeCloseTo(0.5);
  expect(surfaceBelow(solids, { x: -5.2, y: 9, z: 0.1 })?.normalY).toBeCloseTo(1);
});

test("the distance to a triangle agrees with sampling both shapes", () => {
  const random = createRandom("referee");
  const point = () => ({ x: random(), y: random(), z: random() });
  const mix = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t, z: a.z + (b.z - a.z) * t });
  const shares = Array.from({ length: 21 }, (_, i) => i / 20);
  for (let round = 0; round < 100; round++) {
    const [p, q, a, b, c] = Array.from({ length: 5 }, point);
    const onFace = shares.flatMap((u) => shares.map((v) => mix(mix(a, b, u), c, v)));
    const onLine = shares.map((t) => mix(p, q, t));
    const sampled = Math.min(...onLine.flatMap((s) => onFace.map((f) => Math.hypot(s.x - f.x, s.y - f.y, s.z - f.z))));
    expect(segmentDistance(p, q, [a, b, c])).toBeLessThan(sampled + 1e-9);
    expect(segmentDistance(p, q, [a, b, c])).toBeGreaterThan(sampled - 0.04);
  }
});
