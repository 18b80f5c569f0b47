import * as s from "surefoot";
import { expect, test } from "vitest";
import { collectGarbage, listSurvivors } from "../../../testing/memory.ts";
import { at, slab } from "../../../testing/moving.ts";
import { createRandom } from "../../../testing/random.ts";
import { terrain, toMesh } from "../../../testing/shapes.ts";

const UP = at(0, 1, 0);

function createHills(half) {
  const world = s.createWorld();
  const hills = terrain((x, z) => Math.sin(x / 7) * Math.cos(z / 9), { cell: 1, x: [-half, half], z: [-half, half] });
  s.addMesh(world, toMesh(hills));
  return world;
}

test.each([
  ["overlapSphere", (world) => s.overlapSphere(world, at(0, 150, 0), { radius: 200 })],
  ["overlapCapsule", (world) => s.overlapCapsule(world, at(0, -50, 0), { radius: 200 })],
  ["castSphere", (world) => s.castSphere(world, at(0, 199, 0), UP, { radius: 200 })],
  ["castCapsule", (world) => s.castCapsule(world, at(0, -1, 0), UP, { radius: 200 })],
])("a wide %s keeps none of the memory that it took", async (_, ask) => {
  const world = createHills(100);
  const before = await collectGarbage();
  ask(world);
  // Unpacked, these 80,000 triangles take 13 MB.
  expect((await collectGarbage()) - before).toBeLessThan(1.5);
  expect(world.meshes.size).toBe(1);
});

test("a wide overlap finds the nearest triangle, however far off that is", () => {
  const random = createRandom("wide");
  const world = createHills(20);
  for (let trial = 0; trial < 50; trial++) {
    const centre = at(random(-30, 30), random(3, 20), random(-30, 30));
    const distance = 100 - s.overlapSphere(world, centre, { radius: 100 }).depth;
    expect(s.overlapSphere(world, centre, { radius: distance - 1e-3 })).toBeNull();
    expect(s.overlapSphere(world, centre, { radius: distance + 1e-3 }).depth).toBeCloseTo(1e-3, 6);
  }
});

test("queries and projectiles keep no mesh or character of a world that is gone", async () => {
  const survivors = await listSurvivors(() => {
    const world = s.createWorld();
    const mesh = s.addMovingMesh(world, slab());
    const character = s.spawnCharacter(world);
    s.spawnProjectile(world, { position: at(0, 1, -0.5), velocity: at(0, 0, 30), removeOnHit: true });
    s.stepWorld(world);
    expect(world.events.at(-1).type).toBe("projectileEnd");
    s.castSphere(world, at(0, 5, 0), at(0, -1, 0), { characters: true });
    s.overlapCapsule(world, at(0, 0, 0), { characters: true });
    return { world, mesh, character };
  });
  expect(survivors).toEqual([]);
});
