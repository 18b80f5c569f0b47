import { addMesh, createShape, createWorld } from "surefoot";
import { bakeNavigation } from "surefoot/npc";
import { expect, test } from "vitest";
import { createThrong } from "./throng.ts";

test("a throng arrives by degrees, walks on a copy of the level, and takes one tick for a long frame", () => {
  const level = createWorld();
  addMesh(level, { shape: createShape({ box: { x: 24, y: 1, z: 24 } }), position: { x: 0, y: 2.5, z: 0 } });
  const { world, advance } = createThrong(bakeNavigation(level), { x: 0, y: 3, z: 0 }, []);
  advance(150, 1);
  expect([world.characters.length, world.tick]).toEqual([100, 1]);

  for (let frame = 0; frame < 120; frame++) advance(150, 1 / 20);
  const count = (isSo) => world.characters.filter(({ state }) => isSo(state)).length;
  expect(count(({ position }) => Math.abs(position.y - 3) < 0.1)).toBe(150);
  expect(count(({ speed }) => speed > 1)).toBeGreaterThan(40);
  advance(10, 0);
  expect([world.characters.length, level.characters.length]).toEqual([10, 0]);
});
