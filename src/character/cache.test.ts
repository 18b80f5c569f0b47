import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { box, floor, place, repeat, toMesh, wall } from "../../testing/shapes.ts";
import { createTriangleCache } from "../collision/candidates.ts";
import {
  addMesh,
  addTrigger,
  createWorld,
  listHits,
  removeMesh,
  removeTrigger,
  spawnCharacter,
  stepWorld,
} from "../index.ts";
import { invalidateCache, isAsleep } from "./cache.ts";

function clutter(random) {
  const rim = [-4, 4].flatMap((side) => [
    ...wall([
      [side, -4],
      [side, 4],
    ]),
    ...wall([
      [-4, side],
      [4, side],
    ]),
  ]);
  const crates = repeat(25, () => {
    const crate = box([0, 0, 0], [random(0.1, 1.2), random(0.1, 1.5), random(0.1, 1.2)]);
    return place(crate, { yawDegrees: random(0, 360), at: [random(-4, 4), random(-0.2, 0.4), random(-4, 4)] });
  });
  return toMesh(floor({ x: [-4, 4], z: [-4, 4], cell: 1 }), rim, crates);
}

const seenOf = (world, hero) => JSON.stringify([hero.state, listHits(world, hero).map((it) => it.normal)]);

test.each([50, Infinity])("dropping every cache changes no bit, at an acceleration of %d", (acceleration) => {
  for (let seed = 0; seed < 12; seed++) {
    const random = createRandom("caches", seed);
    const mesh = clutter(random);
    const [keeps, forgets] = [0, 1].map(() => {
      const world = createWorld();
      addMesh(world, mesh);
      for (const x of [-1, 1]) spawnCharacter(world, { position: { x, y: 2, z: 0 }, acceleration });
      return world;
    });
    for (let tick = 0; tick < 900; tick++) {
      for (const [i, hero] of keeps.characters.entries()) {
        if (random() < 0.015) Object.assign(hero.input.move, { x: random(-1, 1), z: random(-1, 1) });
        hero.input.jump = random() < 0.004;
        const twin = forgets.characters[i];
        Object.assign(twin.input, structuredClone(hero.input));
        invalidateCache(twin);
        twin.cache.triangles = createTriangleCache();
      }
      stepWorld(keeps);
      stepWorld(forgets);
      const [kept, forgotten] = [keeps, forgets].map((world) => world.characters.map((it) => seenOf(world, it)).join());
      if (kept !== forgotten) expect(kept, `seed ${seed}, tick ${tick}`).toBe(forgotten);
    }
  }
});

test("a body that leans into a corner walks on as soon as the corner is taken away", () => {
  const world = createWorld();
  addMesh(world, toMesh(floor()));
  const corner = addMesh(
    world,
    toMesh(
      wall([
        [1, -3],
        [1, 1],
        [-3, 1],
      ]),
    ),
  );
  const hero = spawnCharacter(world);
  Object.assign(hero.input.move, { x: 0.7, z: 0.7 });
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  expect([hero.state.speed, listHits(world, hero).length]).toEqual([0, 2]);

  removeMesh(world, corner);
  stepWorld(world);
  expect(hero.state.speed).toBeGreaterThan(0);
});

test("dropping every cache changes no bit while meshes and triggers come and go", () => {
  const random = createRandom("edits");
  const worlds = [createWorld(), createWorld()];
  const placed = [];
  for (const world of worlds) {
    addMesh(world, toMesh(floor({ x: [-40, 40], z: [-40, 40] })));
    for (let x = -20; x <= 20; x += 8) spawnCharacter(world, { position: { x, y: 0, z: 0 } });
  }
  for (let tick = 0; tick < 600; tick++) {
    // Now and then, more than the scene remembers.
    for (let edits = tick % 200 === 100 ? 300 : random(-2, 2); edits > 0; edits--) {
      const [x, y, z] = [random(-24, 24), random(-0.5, 1), random(-2, 2)];
      const crate = toMesh(box([x, y, z], [x + 1, y + 0.6, z + 1]));
      if (placed.length > random(0, 30)) placed.shift()();
      else if (random() < 0.5) {
        const meshes = worlds.map((world) => addMesh(world, crate));
        placed.push(() => worlds.map((world, i) => removeMesh(world, meshes[i])));
      } else {
        const triggers = worlds.map((world) => addTrigger(world, { position: { x, y, z }, radius: 1 }));
        placed.push(() => worlds.map((world, i) => removeTrigger(world, triggers[i])));
      }
    }
    for (const world of worlds) world.characters[0].input.move.x = tick % 400 < 200 ? 1 : -1;
    for (const twin of worlds[1].characters) {
      invalidateCache(twin);
      twin.cache.triangles = createTriangleCache();
    }
    const [kept, forgotten] = worlds.map((world) => {
      stepWorld(world);
      return `${world.characters.map((it) => seenOf(world, it))} ${world.events.map(({ type }) => type)}`;
    });
    if (kept !== forgotten) expect(kept, `tick ${tick}`).toBe(forgotten);
  }
});

test("a mesh or trigger wakes only those who are near it", () => {
  const world = createWorld();
  addMesh(world, toMesh(floor({ x: [-40, 40], z: [-40, 40] })));
  const bodies = [-30, 0, 30].map((x) => spawnCharacter(world, { position: { x, y: 0, z: 0 } }));
  repeat(10, () => [stepWorld(world)]);
  addMesh(world, toMesh(box([-29, 0, 0], [-28, 1, 1])));
  addTrigger(world, { position: { x: 30, y: 1, z: 0 }, radius: 1 });
  expect(bodies.map((body) => isAsleep(world, body))).toEqual([false, true, false]);
});
