import { addMesh, addMovingMesh, createWorld, removeCharacter, removeMesh, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { floor, toMesh } from "../../testing/shapes.ts";

const slab = (x, y, streamed) => ({ ...toMesh(floor({ x, z: [-5, 5], y })), streamed });

function worldOf(...meshes) {
  const world = createWorld();
  for (const mesh of meshes) addMesh(world, mesh);
  return world;
}

/** Runs east for five seconds, and gives the height at which it fell out, or else null. */
function runEast(world, position = { x: 0, y: 0, z: 0 }) {
  spawnCharacter(world, { position }).input.move.x = 1;
  for (let tick = 0; tick < 300; tick++) {
    stepWorld(world);
    const fall = world.events.find(({ type }) => type === "fellOut");
    if (fall) return fall.position.y;
  }
  return null;
}

test.each([false, true])("streamed meshes elsewhere change no fall, from ground that is streamed: %s", (streamed) => {
  const ground = slab([-2, 2], 0, streamed);
  const height = runEast(worldOf(ground));
  expect(height).toBeCloseTo(-20.25, 0);
  expect(runEast(worldOf(ground, slab([500, 520], -90, true), slab([-60, -40], 70, true)))).toBe(height);
});

test("one may drop into a streamed valley far under the rest of the level, and cross its gaps", () => {
  const valley = [slab([-2, 20], -60, true), slab([23, 90], -65, true)];
  const world = worldOf(slab([-2, 2], 0, false), ...valley);
  expect(runEast(world)).toBe(null);
  expect(world.characters[0].state.position.y).toBeCloseTo(-65, 1);
});

test("in a streamed world, one who misses the ground that it was put over falls out", () => {
  expect(runEast(worldOf(slab([-2, 2], 0, true)), { x: 0, y: 30, z: 0 })).toBeCloseTo(-20.5, 0);
});

test("one who is put under streamed ground falls out, and can be rescued on to it", () => {
  const world = worldOf(slab([-40, 40], 4, true));
  spawnCharacter(world, { rescue: true });
  for (let tick = 0; tick < 180; tick++) stepWorld(world);
  expect(world.characters[0].state.position.y).toBeCloseTo(4);
});

test("the limit rises when the lowest mesh goes", () => {
  const world = worldOf(slab([-2, 2], 0, false));
  const pit = addMesh(world, slab([500, 520], -30, false));
  expect(runEast(world)).toBeCloseTo(-50.4, 0);
  removeMesh(world, pit);
  removeMesh(world, addMesh(world, { positions: [] }));
  removeCharacter(world, world.characters[0]);
  expect(runEast(world)).toBeCloseTo(-20.25, 0);
});

test.each([
  ["with no triangles", addMesh, { positions: [] }],
  ["that is scaled to nothing", addMesh, { ...slab([-2, 2], 0), scale: 0, position: { x: 0, y: -90, z: 0 } }],
  ["that moves, with no triangles", addMovingMesh, { positions: [] }],
])("a mesh %s does not lower the limit", (_, add, options) => {
  const world = worldOf(slab([-2, 2], 500, false));
  add(world, options);
  const hero = spawnCharacter(world, { position: { x: 0, y: 490, z: 0 } });
  while (!hero.state.hasFallenOut) stepWorld(world);
  expect(hero.state.position.y).toBeCloseTo(479.75, 0);
});
