// Water, crawl spaces and costs.
import { addLadder, addMesh, addWater, createWorld, removeWater, spawnCharacter } from "surefoot";
import { climb, crouch, swim } from "surefoot/features";
import { bakeNavigation, findPath, loadNavigation, saveNavigation } from "surefoot/npc";
import { describe, expect, test } from "vitest";
import { sendAcross } from "../../../testing/crowds.ts";
import { at, worldOf } from "../../../testing/navigation.ts";
import { box, floor, profile, toMesh } from "../../../testing/shapes.ts";

const [NEAR, FAR] = [at(0, 0, -9), at(0, 0, 9)];

function statusFor(navigation, features, to = FAR) {
  const character = spawnCharacter(navigation.world, { features, position: null });
  return findPath(navigation, NEAR, to, { character }).status;
}

function expectArrival(navigation, from, to, gait: "walk" | "run" = "run") {
  expect(findPath(navigation, from, to).status).toBe("complete");
  const trip = sendAcross(navigation, from, to, gait);
  expect(trip.result).toBe("arrived");
  expect([...trip.types].filter((type) => type === "npcRescued" || type === "npcMisplaced")).toEqual([]);
  return trip;
}

describe("swimming", () => {
  function createCanal({ level = -0.4, hasBed = true, current = at(0, 0, 0), more = [] } = {}) {
    const bed = hasBed ? floor({ x: [-4, 4], z: [-6, 6], y: -5 }) : [];
    const world = worldOf([box([-4, -5, -12], [4, 0, -6]), box([-4, -5, 6], [4, 0, 12]), bed, ...more]);
    return { world, water: addWater(world, { min: at(-4, -5, -6), max: at(4, level, 6), current }) };
  }

  test.each([
    ["a canal", {}],
    ["water with no bed", { hasBed: false }],
    ["a river", { current: at(1.5, 0, 0) }],
  ])("an NPC swims across %s and climbs out", (_, options) => {
    const navigation = bakeNavigation(createCanal(options).world, { features: [swim] });
    const { track } = expectArrival(navigation, NEAR, FAR, "walk");
    expect(Math.min(...track.map(({ y }) => y))).toBeGreaterThan(-3);
    expect([statusFor(navigation, [swim]), statusFor(navigation, [])]).toEqual(["complete", "partial"]);
  });

  test("a bank that is too high is left by its ladder", () => {
    const { world } = createCanal({ level: -2 });
    expect(findPath(bakeNavigation(world, { features: [swim] }), NEAR, FAR).status).toBe("partial");
    addLadder(world, { min: at(1.6, -5, 5.9), max: at(2.4, 0, 6), facing: at(0, 0, 1) });
    expectArrival(bakeNavigation(world, { features: [swim, climb] }), NEAR, FAR);
  });

  test("it wades in and out at a beach, and can start or end afloat", () => {
    const world = worldOf([
      profile(
        [
          [-12, 0],
          [-8, 0],
          [-2, -3],
          [2, -3],
          [8, 0],
          [12, 0],
        ],
        { width: 24 },
      ),
    ]);
    addWater(world, { min: at(-12, -3, -12), max: at(12, -0.2, 12) });
    const navigation = bakeNavigation(world, { features: [swim] });
    const [west, middle, east] = [at(-10, 0, 0), at(0, -0.2, 0), at(10, 0, 0)];
    expect(findPath(navigation, west, east).links).toEqual([]);
    expectArrival(navigation, west, east);
    expectArrival(navigation, west, middle);
    expectArrival(navigation, at(0, -3, 0), east);
  });

  test("a way round by the bank is preferred", () => {
    const { world } = createCanal({ more: [box([4, -5, -12], [7, 0, 12])] });
    const { points } = findPath(bakeNavigation(world, { features: [swim] }), NEAR, FAR);
    expect(points.every(({ y }) => y > -0.1)).toBe(true);
  });

  test("it is saved, and follows the water", () => {
    const bytes = saveNavigation(bakeNavigation(createCanal().world, { features: [swim] }));
    const { world, water } = createCanal();
    const navigation = loadNavigation(world, bytes);
    expect(findPath(navigation, NEAR, FAR).status).toBe("complete");
    removeWater(world, water);
    expect(findPath(navigation, NEAR, FAR).status).toBe("partial");
  });
});

describe("crawling", () => {
  function createDuct(length, width, height, beyond = 0) {
    const [x, z] = [width / 2, length / 2];
    return worldOf([
      box([-4, -4, -12], [4, 0, z]),
      floor({ x: [-4, 4], z: [z, 12], y: beyond }),
      box([-5, 0, -z], [-x, 5, z]),
      box([x, 0, -z], [5, 5, z]),
      box([-x, height, -z], [x, 5, z]),
    ]);
  }

  test.each([
    [8, 1.2, 1.2],
    [0.1, 0.9, 1.3],
    [6, 0.9, 1.7],
  ])("an NPC ducks through a duct %d m long, %d wide and %d high", (length, width, height) => {
    const navigation = bakeNavigation(createDuct(length, width, height), { features: [crouch] });
    expectArrival(navigation, at(3, 0, -9), FAR);
    expectArrival(navigation, NEAR, at(0, 0, 0), "walk");
    expectArrival(navigation, at(0, 0, 0), FAR);
    expect([statusFor(navigation, [crouch]), statusFor(navigation, [])]).toEqual(["complete", "partial"]);
  });

  test("it drops from a duct's mouth, and keeps out of one that is too low", () => {
    expectArrival(bakeNavigation(createDuct(6, 1.2, 1.2, -3), { features: [crouch] }), NEAR, at(0, -3, 9));
    expect(statusFor(bakeNavigation(createDuct(6, 1.2, 1), { features: [crouch] }), [crouch])).toBe("partial");
  });
});

describe("costs", () => {
  function createField() {
    const world = createWorld();
    addMesh(world, toMesh(floor({ x: [-10, 10], z: [-12, 12] })));
    addMesh(world, { ...toMesh(floor({ x: [-4, 4], z: [-4, 4], y: 0.01 })), surface: { material: "mud" } });
    return world;
  }
  const patch = { min: at(-4, 0, -4), max: at(4, 1, 4) };

  test.each([
    [{ materials: { mud: 5 } }, true],
    [{ materials: { mud: 1.1 } }, false],
    [{ materials: { ice: 5 } }, false],
    [{ volumes: [{ ...patch, cost: 1000 }] }, true],
  ])("with %j, going round is %s", (costs, goesRound) => {
    const navigation = loadNavigation(createField(), saveNavigation(bakeNavigation(createField(), { costs })));
    const { track } = expectArrival(navigation, NEAR, FAR);
    expect(track.every(({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) > 3.8)).toBe(goesRound);
  });

  test("a cost under that of plain ground is refused", () => {
    expect(() => bakeNavigation(createField(), { costs: { materials: { mud: 0.5 } } })).toThrow(/"mud".*0\.5.*dearer/);
  });
});
