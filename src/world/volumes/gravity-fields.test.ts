import * as s from "surefoot";
import { expect, test } from "vitest";
import { ORIGIN } from "../../../testing/planets.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";
import { distance, vec3 } from "../../base/vector.ts";

const BALL = { position: vec3(1, 0, 0), radius: 10 };
const BOX = { min: vec3(-5, -5, -5), max: vec3(5, 5, 5) };
const AXIS = vec3(0, 0, 3);

test.each([
  ["towards a point", [BALL], vec3(4, 0, 4), vec3(-12, 0, -16)],
  ["as the world does, outside", [BALL], vec3(12, 0, 0), vec3(0, -20, 0)],
  ["away from a point", [{ ...BALL, repels: true, strength: 5 }], vec3(4, 0, 4), vec3(3, 0, 4)],
  ["towards an axis", [{ ...BALL, axis: AXIS }], vec3(4, 0, 400), vec3(-20, 0, 0)],
  ["no further than its length", [{ ...BALL, axis: AXIS, length: 6 }], vec3(4, 0, 4), vec3(0, -20, 0)],
  ["past options that are undefined", [{ ...BALL, min: undefined }], vec3(4, 0, 4), vec3(-12, 0, -16)],
  ["one way", [{ ...BOX, down: vec3(0, 0, 7) }], ORIGIN, vec3(0, 0, 20)],
  ["along a turned box", [{ ...BOX, rotation: { x: 0, y: 0, z: 1, w: 1 } }], ORIGIN, vec3(20, 0, 0)],
  [
    "by the higher priority",
    [
      { ...BOX, strength: 1 },
      { ...BALL, priority: 1 },
    ],
    ORIGIN,
    vec3(20, 0, 0),
  ],
  ["by a box before a ball", [{ ...BOX, strength: 1 }, BALL], ORIGIN, vec3(0, -1, 0)],
  [
    "to the centre that is nearer for its size",
    [BALL, { position: vec3(30, 0, 0), radius: 50 }],
    vec3(8, 0, 0),
    vec3(20, 0, 0),
  ],
])("gravity pulls %s, in either order of adding", (_, fields, point, wanted) => {
  for (const gravityFields of [fields, fields.toReversed()]) {
    const world = s.createWorld();
    s.addLevel(world, { gravityFields });
    expect(distance(s.findGravity(world, point), wanted)).toBeLessThan(1e-9);
  }
});

test("a field that comes or goes wakes one who sleeps there", () => {
  const world = s.createWorld();
  s.addMesh(world, toMesh(floor(), floor({ y: 4 })));
  const { state } = s.spawnCharacter(world);
  const wait = () => Array.from({ length: 120 }, () => s.stepWorld(world)) && state.position.y;
  wait();
  const field = s.addGravityField(world, { ...BOX, down: vec3(0, 1, 0), key: "flip" });
  expect([wait(), s.findLevelItem(world, "gravityField", "flip")]).toEqual([expect.closeTo(4), field]);
  s.removeGravityField(world, field);
  expect(wait()).toBeCloseTo(0);
});

test.each([
  [{ position: ORIGIN }, /radius/],
  [{ radius: 3 }, /position/],
  [{ ...BALL, axis: ORIGIN }, /axis must not be zero/],
  [{ ...BALL, strength: -9 }, /strength.*repels/],
  [{ ...BOX, down: vec3(Number.NaN, 0, 0) }, /down\.x/],
  [{ ...BOX, direction: AXIS }, /Did you mean down/],
  [{ ...BOX, repels: true }, /repels/],
  [{ ...BOX, position: AXIS }, /position is for a round field/],
  [{ ...BALL, length: 3 }, /length.*axis/],
  [{ ...BALL, axis: AXIS, rotation: { x: 1, y: 0, z: 0, w: 1 } }, /rotation is for a box/],
])("%o is refused", (options, message) => {
  const world = s.createWorld();
  expect(() => s.addGravityField(world, options)).toThrow(message);
  expect(s.listGravityFields(world)).toEqual([]);
});
