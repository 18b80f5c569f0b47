import {
  addMesh,
  applyImpulse,
  createWorld,
  removeCharacter,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
} from "surefoot";
import { describe, expect, test } from "vitest";
import { hillside, kerb, onHillside } from "../../../testing/layouts.ts";
import { expectNear, expectStanding } from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";

const placementsOf = (path) => path.flatMap(({ events }) => events.map(({ type, placement }) => [type, placement]));

scenario("C9: a fall on to a steep roof goes on along it", ({ add, drop }) => {
  add(hillside(60));
  // No gravity, so that the first contact is at exactly 8 m/s.
  const walker = drop(onHillside(60, 4, 0.05), { gravityScale: 0 });
  walker.shove([0, -8, 0]);
  walker.hold(0.2, { until: ({ support }) => support === "steep" });
  expect(walker.now.support).toBe("steep");
  expectNear(walker.now.velocity.x, -3.464, 0.01, "the speed away from the roof");
  expectNear(walker.now.velocity.y, -6, 0.01, "the vertical speed");
  walker.wait(1.5);
  expect(walker.events).toEqual(["land"]);
  expectStanding(walker, 0);
});

scenario("C9: a body at rest on a steep roof slides off and lands once", ({ add, drop }) => {
  add(hillside(60));
  const walker = drop(onHillside(60, 4, 0.001));
  walker.wait(0.5);
  const { x, y, z } = walker.now.velocity;
  expectNear(Math.hypot(x, y, z), 8.66, 0.3, "the speed");
  walker.wait(1.5);
  expect(walker.events).toEqual(["land"]);
  expectStanding(walker, 0);
});

describe("C10: on reading a landing", () => {
  function land() {
    const world = createWorld();
    addMesh(world, toMesh(floor()));
    const hero = spawnCharacter(world, { position: { x: 0, y: 0.2, z: 0 } });
    applyImpulse(world, hero, { x: 3, y: -8, z: 0 });
    while (world.events.length === 0 && world.tick < 60) stepWorld(world);
    expect(world.events.map((event) => event.type)).toEqual(["land"]);
    return { world, hero };
  }

  test("the game may remove the body", () => {
    const { world, hero } = land();
    hero.input.jump = true;
    removeCharacter(world, hero);
    for (let tick = 0; tick < 30; tick++) {
      stepWorld(world);
      expect(world.events).toEqual([]);
    }
  });

  test("the game may teleport the body", () => {
    const { world, hero } = land();
    teleportCharacter(world, hero, { x: 9, y: 5, z: 0 });
    expect(hero.state.position).toEqual({ x: 9, y: 5, z: 0 });
    stepWorld(world);
    expect(hero.state.position).toEqual({ x: 9, y: expect.closeTo(5, 1), z: 0 });
  });
});

scenario("C11: the edges of a spawn and a teleport are marked as placements", ({ add, drop }) => {
  add(floor());
  const walker = drop([0, 0, 0]);
  expect(placementsOf(walker.wait(0.2))).toEqual([["land", true]]);
  walker.teleport([3, 0, 0]);
  expect(placementsOf(walker.wait(0.2))).toEqual([]);
  walker.teleport([3, 5, 0]);
  expect(placementsOf(walker.wait(1))).toEqual([
    ["leaveGround", true],
    ["land", false],
  ]);
});

scenario("a landing reports the height and speed of the fall", ({ add, spawn, hz }) => {
  add(kerb(-5));
  const path = spawn([-1, 0, 0]).hold(1.5, { x: 5 });
  const [landing] = path.flatMap(({ events }) => events).filter(({ type }) => type === "land");
  expectNear(landing.fallHeight, 5, 0.36, "the fall height");
  expectNear(landing.velocity.y, -Math.sqrt(200), 0.6 + 20 / hz, "the impact speed");
});
