import {
  addFeature,
  addMesh,
  addPlatform,
  addTrigger,
  advanceWorld,
  applyImpulse,
  attachCharacter,
  createWorld,
  detachCharacter,
  getDrawPose,
  hashWorld,
  overlapCapsule,
  removeCharacter,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  spawnProjectile,
  stepWorld,
  teleportCharacter,
} from "surefoot";
import { dash, fly, getMotionPose, mannequinMotion, sprint } from "surefoot/features";
import { saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { createPorch } from "../../../testing/captures.ts";
import { measureSlip, PILLION, SADDLE } from "../../../testing/mounts.ts";
import { at, block } from "../../../testing/moving.ts";
import { addFloor } from "../../../testing/network.ts";
import { distance } from "../../base/vector.ts";

const features = [sprint, mannequinMotion];

function buildField() {
  const world = createWorld({ features });
  addFloor(world);
  return world;
}

/** The riders have the lower ids, so they would be stepped first. */
function saddleUp(world = buildField(), options = {}) {
  const [passenger, driver] = [2, 4].map((z) =>
    spawnCharacter(world, { position: at(0, 0, z), features: [mannequinMotion] }),
  );
  const horse = spawnCharacter(world, { radius: 0.5, height: 1.4, features: [sprint], ...options });
  attachCharacter(world, passenger, horse, { position: PILLION });
  attachCharacter(world, driver, horse, { position: SADDLE, drives: true });
  return { world, passenger, driver, horse };
}

function run(world, ticks, each) {
  for (let tick = 0; tick < ticks; tick++) {
    each?.(tick);
    stepWorld(world);
  }
}

function gallop({ input }, tick) {
  Object.assign(input, {
    move: at(Math.cos(tick / 30), 0, Math.sin(tick / 30)),
    jump: tick % 40 > 30,
    sprint: tick > 50,
  });
}

function expectClear(world, rider) {
  expect(rider.state).toMatchObject({ hold: "free", support: "ground", groundCharacter: 0 });
  expect(overlapCapsule(world, rider.state.position, { characters: true, ignore: rider })).toBe(null);
}

test("a driven mount moves exactly as it would by the same input of its own", () => {
  const { world, driver, passenger, horse } = saddleUp();
  const alone = buildField();
  const free = spawnCharacter(alone, { radius: 0.5, height: 1.4, features: [sprint] });
  passenger.input.move.x = -1;
  run(world, 120, (tick) => gallop(driver, tick));
  run(alone, 120, (tick) => gallop(free, tick));
  expect(horse.state.position).toEqual(free.state.position);
  expect(horse.state.speed).toBeGreaterThan(horse.settings.speed);
  expect(driver.state.yaw).toBeCloseTo(horse.state.yaw);
  expect(getMotionPose(world, driver).command).toBe("ride");
});

test("a tower is drawn in the saddle between ticks and on stairs, and its state agrees", () => {
  const { world, driver, passenger, horse } = saddleUp();
  for (let i = 1; i < 6; i++) addMesh(world, block([i / 2, 0, -9], [9, 0.2 * i, 9]));
  attachCharacter(world, passenger, driver, { position: PILLION, yaw: 2 });
  for (let frame = 0; frame < 200; frame++) {
    gallop(driver, frame / 5);
    advanceWorld(world, 1 / 144);
    expect(measureSlip(world, driver, horse, SADDLE) + measureSlip(world, passenger, driver, PILLION)).toBeLessThan(
      1e-9,
    );
  }
  run(world, 60, () => Object.assign(driver.input, { move: at(0, 0, 0), jump: false }));
  expect(horse.state.position.y).toBeGreaterThan(0.5);
  expect(distance(getDrawPose(world, passenger).position, passenger.state.position)).toBeLessThan(1e-9);
});

test("the reins pass down a chain of drivers in one tick", () => {
  const { world, driver, passenger, horse } = saddleUp();
  attachCharacter(world, passenger, driver, { position: SADDLE, drives: true });
  Object.assign(passenger.input, { move: at(1, 0, 0), sprint: true });
  stepWorld(world);
  expect([horse.input.sprint, horse.state.position.x > 0]).toEqual([true, true]);
});

test("with no position, a rider keeps its place and facing", () => {
  const world = buildField();
  const horse = spawnCharacter(world, { yaw: 1 });
  const rider = spawnCharacter(world, { position: at(0.2, 1, 0.3), yaw: -2 });
  const before = { ...rider.state.position };
  attachCharacter(world, rider, horse);
  run(world, 20);
  expect(distance(rider.state.position, before)).toBeLessThan(1e-9);
  expect([horse.state.position.x, rider.state.yaw]).toEqual([0, expect.closeTo(-2)]);
});

test("riders go with a mount on a platform, and with one whose up is another", () => {
  const world = createWorld({ up: at(0, 0, 1) });
  const poseAt = (seconds, { position }) => void Object.assign(position, { y: 2 * seconds });
  addPlatform(world, { ...block([-20, -20, -1], [20, 20, 0]), poseAt });
  const horse = spawnCharacter(world);
  const rider = spawnCharacter(world, { position: at(3, 0, 0) });
  attachCharacter(world, rider, horse, { position: at(0, 1, 0.5), drives: true });
  rider.input.move.x = 1;
  run(world, 60);
  const { x, y, z } = horse.state.position;
  expect(y).toBeCloseTo(2, 0);
  expect(distance(rider.state.position, at(x + 0.5, y, z + 1))).toBeLessThan(1e-6);
  detachCharacter(world, rider);
  expect([rider.state.support, rider.state.position.z]).toEqual(["ground", expect.closeTo(0)]);
});

test("a rider goes through portals with its mount, and past the triggers that a teleport skips", () => {
  const { world, driver, horse } = saddleUp(createPorch(), { position: at(-2, 0, 0) });
  driver.input.move.x = 1;
  const cells = new Set();
  run(world, 50, () => cells.add(driver.state.cell));
  expect([cells.size, driver.state.cell]).toEqual([2, horse.state.cell]);
  const trigger = addTrigger(world, { min: at(-9, 0, -50), max: at(-8, 9, 50) });
  teleportCharacter(world, horse, at(-15, 0, 0));
  stepWorld(world);
  expect(world.events.filter((event) => event.trigger === trigger)).toEqual([]);
  expect([driver.state.cell, measureSlip(world, driver, horse, SADDLE)]).toEqual([horse.state.cell, expect.closeTo(0)]);
});

test("a rider's shot passes its mount and its fellow riders", () => {
  const { world, driver } = saddleUp();
  const target = spawnCharacter(world, { position: at(0, 0, -3) });
  const hits = [];
  spawnProjectile(world, { position: at(0, 1.3, 0), velocity: at(0, 0, -40), owner: driver });
  run(world, 10, () => hits.push(...world.events.filter(({ type }) => type === "projectileHit")));
  expect(hits[0].character).toBe(target);
});

test("a tap between ticks reaches the mount, on a button that the driver has or was lent", () => {
  const { world, driver, horse } = saddleUp(buildField(), { features: [dash] });
  stepWorld(world);
  Object.assign(driver.input, { dash: true, jump: true });
  advanceWorld(world, 0.001);
  Object.assign(driver.input, { dash: false, jump: false });
  advanceWorld(world, 1 / 60);
  expect([horse.state.mode, horse.state.buttons]).toEqual(["dash", 0b11]);
  expect(driver.input).toMatchObject({ dash: false, jump: false });
});

test("a stunned driver does not steer", () => {
  const { world, driver, horse } = saddleUp();
  driver.input.move.x = 1;
  applyImpulse(world, driver, at(0, 0, 0), { stunTime: 0.5 });
  run(world, 25);
  expect(horse.state.position.x).toBe(0);
  run(world, 25);
  expect(horse.state.position.x).toBeGreaterThan(0.3);
});

test("a ride is saved, and goes on the same in another world", () => {
  const { world, driver } = saddleUp();
  run(world, 70, (tick) => gallop(driver, tick));
  const other = buildField();
  restoreWorld(other, saveWorld(world));
  expect(other.characters[1].input.sprint).toBe(true);
  for (const it of [world, other]) {
    run(it, 40);
    removeCharacter(it, it.characters[2]);
    run(it, 5);
  }
  expect(hashWorld(other)).toBe(hashWorld(world));
});

test.each([0, 0.1])(
  "a save keeps a mount's button that its driver has just pressed, with a stun of %f s",
  (stunTime) => {
    const { world, driver } = saddleUp();
    applyImpulse(world, driver, at(0, 0, 0), { stunTime });
    stepWorld(world);
    Object.assign(driver.input, { move: at(1, 0, 0), sprint: true });
    const other = buildField();
    restoreWorld(other, saveWorld(world));
    for (const it of [world, other]) run(it, 60);
    expect([other.characters[2].input.sprint, hashWorld(other)]).toEqual([true, hashWorld(world)]);
  },
);

test("a mount's new feature lends its button to the driver, who is still shown riding when both fly", () => {
  const { world, driver, horse } = saddleUp();
  addFeature(world, horse, fly);
  expect(driver.input.fly).toBe(false);
  addFeature(world, driver, fly);
  driver.input.fly = true;
  run(world, 10);
  expect([horse.state.mode, getMotionPose(world, driver).command]).toEqual(["fly", "ride"]);
});

test("a ride is recorded and verified, with the mount's own buttons", async () => {
  const { world, driver } = saddleUp();
  const recorder = startRecording(world, { keyframeTicks: 60 });
  run(world, 150, (tick) => {
    gallop(driver, tick % 80);
    if (tick === 130) detachCharacter(world, driver);
  });
  expect(await verifyCapture(saveCapture(recorder), { features })).toMatchObject({
    verified: true,
  });
});

describe("getting down", () => {
  test("is on the side that has no wall or drop, and the mount stops", () => {
    const world = createWorld();
    addMesh(world, block([-0.6, -1, -9], [9, 0, 9]));
    addMesh(world, block([0.55, 0, -9], [0.56, 3, 9]));
    const { driver, passenger, horse } = saddleUp(world);
    driver.input.move.z = 1;
    run(world, 20);
    detachCharacter(world, driver);
    expectClear(world, driver);
    expect(Math.abs(driver.state.position.x)).toBeLessThan(0.6);
    driver.input.move.z = 0;
    run(world, 40);
    expect([horse.state.speed, horse.state.driver, passenger.state.hold]).toEqual([0, 0, "attached"]);
  });

  test("from a mount that is removed is under the low roof that the riders poked through", () => {
    const { world, driver, passenger, horse } = saddleUp();
    addMesh(world, block([-9, 1.9, -9], [9, 1.95, 9]));
    removeCharacter(world, horse);
    for (const rider of [driver, passenger]) {
      expectClear(world, rider);
      expect(rider.state.position.y).toBeCloseTo(0);
    }
  });

  test("is for every passenger when the driver is removed", () => {
    const { world, driver, passenger } = saddleUp();
    removeCharacter(world, driver);
    expectClear(world, passenger);
  });

  test.each([0.05, 5])("in mid-air is not into or through a roof that is %f m thick", (thickness) => {
    const { world, driver, horse } = saddleUp(buildField(), { position: at(0, 10, 0) });
    attachCharacter(world, driver, horse, { position: at(0, 2.2, 0), drives: true });
    addMesh(world, block([-9, 12, -9], [9, 12 + thickness, 9]));
    removeCharacter(world, horse);
    run(world, 120);
    expect(driver.state.position.y).toBeCloseTo(0);
  });

  test("in mid-air keeps the mount's velocity", () => {
    const { world, driver, horse } = saddleUp(buildField(), { position: at(0, 50, 0) });
    run(world, 30);
    detachCharacter(world, driver);
    expect(driver.state.velocity.y).toBeCloseTo(horse.state.velocity.y);
  });
});

test("a ring, a rider of itself and a driven mesh are refused, and change nothing", () => {
  const { world, driver, passenger, horse } = saddleUp();
  attachCharacter(world, passenger, driver);
  const [mesh] = world.meshes.values();
  const hash = hashWorld(world);
  expect(() => attachCharacter(world, horse, horse)).toThrow(/character 3 cannot ride itself/);
  expect(() => attachCharacter(world, horse, passenger)).toThrow(/ring/);
  expect(() => attachCharacter(world, driver, mesh, { drives: true })).toThrow(/moveMesh/);
  expect(() => attachCharacter(world, driver, spawnCharacter(buildField()))).toThrow(/not in this world/);
  expect(hashWorld(world)).toBe(hash);
});
