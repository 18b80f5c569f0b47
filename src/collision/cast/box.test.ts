import * as s from "surefoot";
import { expect, test } from "vitest";
import { at, turn } from "../../../testing/moving.ts";
import { createRandom } from "../../../testing/random.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";
import { toLocal, toWorld } from "../../base/pose.ts";
import { addScaled, dot, readVec3, scaleVec3, vec3 } from "../../base/vector.ts";

const DOWN = at(0, -1, 0);

test("a box stops where it would meet a triangle, as found from the hull that it sweeps out round it", () => {
  const random = createRandom("box casts");
  const spread = (reach) => at(random(-reach, reach), random(-reach, reach), random(-reach, reach));
  let hits = 0;
  for (let trial = 0; trial < 200; trial++) {
    const positions = Array.from({ length: 9 }, () => random(-2, 2));
    const size = at(random(0.1, 2), random(0.1, 2), random(0.1, 2));
    const world = s.createWorld();
    s.addMesh(world, { positions });
    const frame = s.getMeshPose(
      world,
      s.addMesh(world, { positions: [], rotation: { ...spread(1), w: random(-1, 1) } }),
    );
    const sum = [0, 3, 6].flatMap((first) =>
      Array.from({ length: 8 }, (_, i) => {
        const corner = at(((i & 1) - 0.5) * size.x, ((i & 2) / 2 - 0.5) * size.y, ((i & 4) / 4 - 0.5) * size.z);
        return toWorld(corner, corner, { ...frame, position: readVec3(vec3(), positions, first) });
      }),
    );
    const reference = s.createWorld();
    s.addMesh(reference, { shape: s.createShape({ hull: sum }) });
    const direction = spread(1);
    scaleVec3(direction, direction, 1 / Math.sqrt(dot(direction, direction)));
    const start = addScaled(vec3(), spread(2), direction, -12);

    const hit = s.castBox(world, start, direction, { size, rotation: frame.rotation });
    const expected = s.castRay(reference, start, direction);
    expect(hit?.distance ?? -1).toBeCloseTo(expected?.distance ?? -1, 5);
    if (!hit) continue;
    hits++;
    expect(dot(hit.normal, expected.normal)).toBeCloseTo(1, 6);
    expect(s.overlapSphere(world, hit.point, { radius: 1e-4 })).not.toBeNull();
    const within = toLocal(vec3(), hit.point, {
      ...frame,
      position: addScaled(vec3(), start, direction, hit.distance),
    });
    expect(Math.max(...["x", "y", "z"].map((it) => Math.abs(within[it]) - size[it] / 2))).toBeCloseTo(0, 4);
  }
  expect(hits).toBeGreaterThan(40);
});

test.each([0.5, 0.49])("at a height of %f it slides over a floor's seams, leaves it, and cannot sink", (y) => {
  const world = s.createWorld();
  s.addMesh(world, toMesh(floor({ cell: 1 })));
  const options = { rotation: turn("y", 0.4) };
  expect(s.castBox(world, at(0.3, y, 0), at(1, 0, 0.3), options)).toBeNull();
  expect(s.castBox(world, at(0.3, y, 0), at(1, 1, 0), options)).toBeNull();
  expect(s.castBox(world, at(0.3, y, 0), at(1, -0.1, 0), options)).toMatchObject({
    distance: 0,
    normal: { y: expect.closeTo(1, 9) },
  });
});

test("it lands on a one-way floor, and rises through it", () => {
  const world = s.createWorld();
  s.addMesh(world, { ...toMesh(floor()), oneWay: true });
  expect(s.castBox(world, at(0, 3, 0), DOWN).distance).toBeCloseTo(2.5, 9);
  expect(s.castBox(world, at(0, -3, 0), at(0, 1, 0))).toBeNull();
});

test("it meets a character from outside, and one that it starts on only by moving further in", () => {
  const world = s.createWorld();
  const character = s.spawnCharacter(world);
  const options = { characters: true, rotation: turn("y", Math.PI / 4) };
  const hit = s.castBox(world, at(-5, 1, 0), at(1, 0, 0), options);
  expect(hit.character).toBe(character);
  expect([hit.distance, hit.point.x, hit.normal.x]).toEqual(
    [5 - 0.35 - Math.SQRT1_2, -0.35, -1].map((it) => expect.closeTo(it, 9)),
  );
  for (const x of [-0.9, -0.1]) {
    expect(s.castBox(world, at(x, 1, 0), at(1, 0, 0), options).distance).toBe(0);
    expect(s.castBox(world, at(x, 1, 0), at(-1, 0, 0), options)).toBeNull();
  }
});

test.each([
  [{ size: 1 }, "castBox: size must be an object"],
  [{ size: at(1, 0, 1) }, "castBox: size.y must be a number"],
  [{ halfExtents: at(1, 1, 1) }, "Did you mean size?"],
  [{ rotation: at(0, 1, 0) }, "rotation must be a finite quaternion"],
])("it refuses %j", (options, message) => {
  expect(() => s.castBox(s.createWorld(), at(0, 0, 0), DOWN, options)).toThrow(message);
});
