import { expect, test } from "vitest";
import { at, play } from "../../testing/moving.ts";
import { addMesh, castRay, createWorld, describeShape, spawnCharacter } from "../index.ts";

const FLOOR = [-9, 0, -9, 9, 0, -9, 0, 0, 9];

function walkPast(obstacle) {
  const world = createWorld();
  const mesh = addMesh(world, { positions: [...obstacle, ...FLOOR, ...obstacle] });
  const hero = spawnCharacter(world);
  hero.input.move.x = 1;
  play(world, 0.8);
  return { world, mesh, x: hero.state.position.x };
}

test("a triangle that has shrunk to a point blocks nobody, and the others keep their numbers", () => {
  const { world, mesh, x } = walkPast([2, 1, 0, 2, 1, 0, 2, 1, 0]);
  expect(x).toBeGreaterThan(3);
  expect(castRay(world, at(0, 1, 3), at(0, -1, 0)).triangle).toBe(1);
  expect([...describeShape(mesh.shape).indices]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test("one that is a line still blocks", () => {
  expect(walkPast([2, 1, -1, 2, 1, 1, 2, 1, 1]).x).toBeLessThan(2);
});
