import {
  addGravityField,
  addMesh,
  addTrigger,
  addWater,
  createWorld,
  hashWorld,
  listCrates,
  listProjectiles,
  type MeshOptions,
  removeCharacter,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  spawnCrate,
  spawnProjectile,
  stepWorld,
  type World,
} from "surefoot";
import { describe, expect, test } from "vitest";
import { at, block, runYard } from "../../../testing/crates.ts";

function createRoom(top = 0, surface?: MeshOptions["surface"]): World {
  const world = createWorld();
  addMesh(world, { ...block([-9, -2, -9], [9, top, 9]), key: "floor", surface });
  return world;
}

describe("a save of a sleeping crate, opened in a level", () => {
  const old = createRoom();
  spawnCrate(old, { position: at() });
  runYard(old, 0.5);
  const save = saveWorld(old);

  function reopen(world: World, patch?: (world: World) => unknown) {
    patch?.(world);
    restoreWorld(world, save);
    const events = runYard(world, 3);
    return { ...listCrates(world)[0].state.position, events: events.map(({ type }) => type) };
  }

  test("that is the same, goes on as the saved world does", () => {
    const world = createRoom();
    expect(reopen(world).events).toEqual([]);
    runYard(old, 3);
    expect(hashWorld(world)).toBe(hashWorld(old));
  });

  test.each([-1, 0.3])("whose floor is now at %f, rests on that", (top) => {
    expect(reopen(createRoom(top)).y).toBeCloseTo(top, 2);
  });

  test("whose floor is now a conveyor, rides that", () => {
    expect(reopen(createRoom(0, { conveyor: at(1) })).x).toBeCloseTo(3, 1);
  });

  test("with a new wall, is put beside it", () => {
    expect(reopen(createRoom(), (world) => addMesh(world, block([0.2, 0, -2], [2, 3, 2]))).x).toBeCloseTo(-0.3, 2);
  });

  test("with new water, floats", () => {
    expect(reopen(createRoom(), (world) => addWater(world, { min: at(-5, 0, -5), max: at(5, 2, 5) })).y).toBeCloseTo(
      1.5,
      2,
    );
  });

  test("with a new trigger, presses it", () => {
    const { events } = reopen(createRoom(), (world) => addTrigger(world, { position: at(), radius: 1 }));
    expect(events).toEqual(["crateEnterTrigger"]);
  });
});

test("one that somebody holds against a current goes on once it is let go", () => {
  const world = createRoom();
  addWater(world, { min: at(-9, 0, -9), max: at(9, 1, 9), current: at(1) });
  const crate = spawnCrate(world, { position: at(-1, 0.5) });
  const wader = spawnCharacter(world);
  runYard(world, 1);
  expect(crate.state.position.x).toBeCloseTo(-0.85, 1);
  removeCharacter(world, wader);
  runYard(world, 2);
  expect(crate.state.position.x).toBeGreaterThan(0.9);
});

test.each([10, 5])(
  "a bouncy floor never lets one rest, and throws it as high as a gravity of %i allows",
  (strength) => {
    const world = createRoom(0, { bounce: 4 });
    addGravityField(world, { min: at(-9, -1, -9), max: at(9, 9, 9), down: at(0, -1), strength });
    const { state } = spawnCrate(world, { position: at() });
    runYard(world, 2);
    let peak = 0;
    runYard(world, 2, () => {
      peak = Math.max(peak, state.position.y);
    });
    expect(peak).toBeCloseTo(4 ** 2 / (2 * strength), 1);
  },
);

test.each([0.5, 0.9])("one that is pushed to the foot of a face that leans by %f sleeps there", (lean) => {
  const world = createWorld();
  addMesh(world, { positions: [-9, 1.8, -9, -9, 1.8, 9, 9, -1.8, 0] });
  addMesh(world, { positions: [2, -1, -9, 2, -1, 9, 2 + 4 * lean, 3, 1] });
  const { state } = spawnCrate(world, { position: at(0, 0.2) });
  const { input } = spawnCharacter(world, { position: at(-1, 0.3) });
  input.move.x = 1;
  runYard(world, 1.5);
  input.move.x = 0;
  runYard(world, 1);
  expect(state.position.x).toBeGreaterThan(1.5);
  expect(state).toMatchObject({ support: "ground", isAsleep: true });
});

test("a ball lands on a sleeping crate in a restored world as it does in the saved one", () => {
  const [saved, restored] = [0, 1].map(() => {
    const world = createWorld();
    addMesh(world, { positions: [-9, 0, -9, 0, 0, 9, 9, 0, -9] });
    return world;
  });
  spawnCrate(saved, { position: { x: 1, y: 0, z: 0 } });
  for (let tick = 0; tick < 60; tick++) stepWorld(saved);
  spawnProjectile(saved, { position: { x: 1, y: 1.1, z: 0 }, velocity: { x: 0, y: -5, z: 0 } });
  restoreWorld(restored, saveWorld(saved));
  for (const world of [saved, restored]) for (let tick = 0; tick < 5; tick++) stepWorld(world);
  expect(listProjectiles(restored)[0].state.position.y).toBeLessThan(1.1);
  expect(hashWorld(restored)).toBe(hashWorld(saved));
});
