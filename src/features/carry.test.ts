import { describe, expect, test } from "vitest";
import { at, play, RATES, seenFrom, turn, typesOf } from "../../testing/moving.ts";
import { box, floor, toMesh } from "../../testing/shapes.ts";
import * as s from "../index.ts";
import { climb, mantle, swim } from "./index.ts";

const COURSES = {
  "sails ahead": (t) => ({ position: at(6 * t, 0, 0) }),
  "sails astern": (t) => ({ position: at(-6 * t, 0, 0) }),
  "sails abeam": (t) => ({ position: at(0, 0, 6 * t) }),
  rises: (t) => ({ position: at(0, 3 * t, 0) }),
  sinks: (t) => ({ position: at(0, -3 * t, 0) }),
  "turns and rolls": (t) => ({
    position: at(2 * t, 0.3 * Math.sin(2 * t), 0),
    rotation: { ...turn("y", t / 2), x: 0.02 * Math.sin(2 * t) },
  }),
};

/** A deck with a cabin from x = 2, and a character who steers in the ship's frame. */
function launch(tickRate, poseAt, height, features, start = at(0, 0, 0)) {
  const world = s.createWorld({ tickRate });
  const ship = s.addPlatform(world, {
    ...toMesh(box([-9, -0.2, -9], [9, 0, 9]), box([2, 0, -5], [9, height, 5])),
    poseAt,
  });
  const hero = s.spawnCharacter<readonly s.Feature[]>(world, { position: start, features });
  const events: s.WorldEvent[] = [];
  const place = () => seenFrom(world, ship, hero.state.position);
  const hold = (seconds, ahead = 0, isDone = () => false) => {
    for (let tick = 0; tick < seconds * tickRate && !isDone(); tick++) {
      const { y, w } = s.getMeshPose(world, ship).rotation;
      Object.assign(hero.input.move, { x: ahead * (w * w - y * y), z: -ahead * 2 * w * y });
      events.push(...play(world, 1 / tickRate));
    }
  };
  const modes = () => events.flatMap((event) => (event.type === "changeMode" ? event.to : []));
  return { world, ship, hero, events, place, hold, modes };
}

function launchWithLadder(hz, poseAt) {
  const voyage = launch(hz, poseAt, 4, [climb]);
  s.addLadder(voyage.world, { mesh: voyage.ship, min: at(1.9, 0, -0.3), max: at(2, 4, 0.3) });
  return voyage;
}

function expectNear(point, x, y, z, most = 0.1) {
  expect(Math.hypot(point.x - x, point.y - y, point.z - z), JSON.stringify(point)).toBeLessThan(most);
}

describe.each(RATES)("at %i Hz", (hz) => {
  describe.each(Object.entries(COURSES))("on a ship that %s", (_, poseAt) => {
    test("a ladder is climbed, hung from, left at the top and come down", () => {
      const { hero, place, hold, modes } = launchWithLadder(hz, poseAt);
      hold(3, 1, () => place().y > 2);
      const { x, y, z } = place();
      hold(2);
      expectNear(place(), x, y, z, 0.06);
      expect(hero.state.speed).toBeLessThan(0.1);
      hold(3, 1, () => place().x > 3);
      hold(0.3);
      expectNear(place(), 3.3, 4, 0, 0.4);
      hold(4, -1, () => place().x < 1);
      hold(0.3);
      expectNear(place(), 0.7, 0, 0, 0.4);
      expect(modes()).toEqual(["climb", "walk", "climb", "walk"]);
    });

    test("a ledge is mantled", () => {
      const { hero, place, hold, modes } = launch(hz, poseAt, 2, [mantle], at(1, 0, 0));
      hold(0.5, 1);
      hero.input.jump = true;
      hold(2, 1, () => modes().length === 2);
      hold(0.3);
      expect(modes()).toEqual(["mantle", "walk"]);
      expectNear(place(), 2.385, 2, 0);
    });

    test("a pool takes its swimmer along, who can climb out", () => {
      const { world, ship, hero, place, hold, modes } = launch(hz, poseAt, 3, [swim]);
      s.addWater(world, { mesh: ship, min: at(-9, 0, -9), max: at(2, 2.6, 9) });
      hold(3);
      expect(hero.state.mode).toBe("swim");
      expectNear(place(), 0, 1.25, 0, 0.3);
      hold(4, 1, () => modes().includes("walk"));
      hold(0.3);
      expectNear(place(), 2.385, 3, 0, 0.35);
    });
  });

  test("a jump off a ship's ladder keeps the ship's speed", () => {
    const { hero, place, hold } = launchWithLadder(hz, COURSES["sails abeam"]);
    hold(3, 1, () => place().y > 2);
    hero.input.jump = true;
    hold(1.5);
    expect(hero.state.support).toBe("ground");
    expect(place()).toMatchObject({ z: expect.closeTo(0, 1) });
    expect(place().x).toBeLessThan(0);
  });

  test("a rider at the very edge of a fast lift's trigger enters once", () => {
    const { world, ship, hold, events } = launch(hz, (t) => ({ position: at(-30 * t, 9 * t, 0) }), 1, []);
    s.addTrigger(world, { mesh: ship, min: at(-2, 0, -1), max: at(-0.34, 1, 1) });
    hold(1);
    expect(typesOf(events)).toEqual(["enterTrigger"]);
  });

  test.each([2, 200])("a flat trigger that passes at %i m/s, far from its mesh, is felt by a body at rest", (speed) => {
    const world = s.createWorld({ tickRate: hz });
    s.addMesh(world, toMesh(floor()));
    const poseAt = (t) => ({ position: at(speed * (t - 1.01), 20, 0) });
    const mesh = s.addPlatform(world, { ...toMesh(box([0, 0, 0], [1, 1, 1])), poseAt });
    s.addTrigger(world, { mesh, min: at(0, -20, -1), max: at(0, -18, 1) });
    s.spawnCharacter(world);
    expect(typesOf(play(world, 2))).toEqual(["enterTrigger", "exitTrigger"]);
  });
});

test("a climb on a ship is the same after a restore, and when the climber alone is rewound", () => {
  const { world, hero } = launchWithLadder(60, COURSES["turns and rolls"]);
  hero.input.move.x = 1;
  play(world, 0.2);
  const [snapshot, saved, start] = [s.saveWorld(world), s.saveCharacter(world, hero), world.tick];
  expect(play(world, 1).filter(({ type }) => type === "changeMode")).toHaveLength(1);
  const hash = s.hashWorld(world);
  s.restoreCharacter(world, hero, saved);
  for (let tick = start + 1; tick <= world.tick; tick++) s.stepCharacter(world, hero, tick);
  expect(s.hashWorld(world)).toBe(hash);
  s.restoreWorld(world, snapshot);
  play(world, 1);
  expect(s.hashWorld(world)).toBe(hash);
});

test("a level's volumes ride its platforms, and go with them", () => {
  const world = s.createWorld();
  const lift = {
    ...toMesh(box([-2, -1, -2], [2, 0, 2])),
    keyframes: [0, 9].map((y) => ({ time: y, position: at(0, y, 0) })),
  };
  const button = { position: at(0, 1, 0), radius: 1, platform: 0 };
  expect(() => s.addLevel(world, { triggers: [button] })).toThrow(/triggers\[0\]: platform must be/);
  const { platforms, triggers } = s.addLevel(world, { platforms: [lift], triggers: [button] });
  s.spawnCharacter(world);
  play(world, 2);
  expect(triggers[0].position.y).toBeCloseTo(3);
  s.removeMesh(world, platforms[0]);
  expect(typesOf(play(world, 0.1))).toContain("exitTrigger");
  expect(s.listTriggers(world)).toEqual([]);
  expect(() => s.addTrigger(world, { ...button, mesh: platforms[0] })).toThrow(/not in this world/);
});

test("what is not a level, and a misspelt option, are refused", () => {
  const world = s.createWorld();
  const slab = toMesh(box([0, 0, 0], [1, 1, 1]));
  for (const given of ["level.glb", Promise.resolve(slab), {}, undefined]) {
    expect(() => s.addLevel(world, given as never)).toThrow(/await loadLevel/);
  }
  expect(() => s.addWater(world, { min: at(0, 0, 0), max: at(1, 1, 1), curent: 1 } as never)).toThrow(/mean current/);
  expect(() => s.addPlatform(world, { ...slab, keyframes: [{ time: 2, pos: at(0, 1, 0) } as never] })).toThrow(/"pos"/);
});
