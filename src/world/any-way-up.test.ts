// A world's parts must treat a level that is turned as a whole as they do an upright one.
import * as s from "surefoot";
import { describe, expect, test } from "vitest";
import { createPlanetWorld, ORIGIN, TILT, tilt, walkAhead } from "../../testing/planets.ts";
import { doorAtX } from "../../testing/rooms.ts";
import { box, floor, place, toMesh } from "../../testing/shapes.ts";
import { rotateVec3 } from "../base/pose.ts";
import { addVec3, distance, lengthOf, subtractVec3, vec3 } from "../base/vector.ts";

const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
const Z_UP = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };
const UPSIDE_DOWN = { x: 0, y: 0, z: 1, w: 0 };

/** Each takes upright values, and turns them. */
function createTools(rotation) {
  const at = (x, y, z) => rotateVec3(vec3(), vec3(x, y, z), rotation);
  const world = s.createWorld({ up: at(0, 1, 0) });
  const add = (shape, options = {}) => s.addMesh(world, { ...toMesh(shape), rotation, ...options });
  const volume = (middle, half) => ({
    min: subtractVec3(vec3(), at(...middle), vec3(...half)),
    max: addVec3(vec3(), at(...middle), vec3(...half)),
    rotation,
  });
  const hull = ([x0, x1]) => ({
    points: [x0, x1].flatMap((x) => [0, 3].flatMap((y) => [at(x, y, -3), at(x, y, 3)])),
  });
  function walk(feet, move) {
    const character = s.spawnCharacter(world, { position: at(...feet) });
    Object.assign(character.input.move, at(...move));
    return character;
  }
  const shoot = (from, velocity, options = {}) =>
    s.spawnProjectile(world, { position: at(...from), velocity: at(...velocity), ...options });
  add(floor({ x: [-20, 20], z: [-20, 20] }));
  return { world, at, rotation, add, volume, hull, walk, shoot };
}

const SCENES = {
  "triggers at the head, and over it": ({ world, volume, walk }) => {
    s.addTrigger(world, volume([2.02, 1.9, 0], [0.5, 0.2, 0.5]));
    s.addTrigger(world, volume([5, 2.1, 0], [0.5, 0.2, 0.5]));
    walk([0, 0, 0], [1, 0, 0]);
    return "exitTrigger";
  },
  "a carried trigger that brushes a sleeper's head": ({ world, at, walk }) => {
    const keyframes = [0, 3].map((time) => ({ time, position: at(3 * time - 6, 9, 0) }));
    const mesh = s.addPlatform(world, { shape: s.createShape({ box: vec3(1, 1, 1) }), keyframes });
    s.addTrigger(world, { mesh, position: at(0, -7.2, 0), radius: 0.1 });
    walk([0, 0, 0], [0, 0, 0]);
    return "exitTrigger";
  },
  "a low portal": ({ world, at, hull, walk }) => {
    const corners = doorAtX(2, [-0.1, 0.1], [0.25, 0.45]).map(({ x, y, z }) => at(x, y, z));
    const portals = [{ name: "door", between: ["hall", null], corners }];
    s.addCells(world, { cells: [{ name: "hall", hulls: [hull([2, 18])] }], portals });
    s.configureProbes(world, { sweep: true });
    walk([0, 0, 0], [1, 0, 0]);
    return "enterCell";
  },
  "landings under a probe": ({ world, walk }) => {
    s.configureProbes(world, { contact: true });
    walk([0, 2, 0], [1, 0, 0]).input.jump = true;
    return "land";
  },
  "a ball that bounces and rests": ({ shoot }) => shoot([0, 2, 0], [3, 1, 1], { restitution: 0.5 }) && "projectileHit",
  "a ball on a steep face": ({ add, shoot }) =>
    add(place(floor(), { roll: 60 })) && shoot([1, 4, 0], [0, 0, 0]) && "projectileHit",
  "a ball under a one-way floor": ({ add, shoot }) =>
    add(box([-2, 2, -2], [2, 2.1, 2]), { oneWay: true }) && shoot([0, 1, 0], [0, 9, 0]) && "projectileHit",
  "shots at a head, and over it": ({ walk, shoot }) => {
    walk([0, 0, 0], [0, 0, 0]);
    for (const y of [1.7, 1.9]) shoot([-5, y, 0], [9, 0, 0], { gravityScale: 0, removeOnHit: true });
    return "projectileHit";
  },
};

function play(build, rotation) {
  const tools = createTools(rotation);
  const { world } = tools;
  const awaited = build(tools);
  const ticks = Array.from({ length: 170 }, () => {
    s.stepWorld(world);
    const bodies = [...world.characters, ...s.listProjectiles(world)];
    const probes = s.readProbes(world).map((it) => it.edge ?? it.candidate.cell);
    return {
      facts: [world.events.map(({ type }) => type), bodies.map(({ state }) => [state.support, state.cell]), probes],
      points: bodies.map(({ state }) => rotateVec3(vec3(), state.position, rotation, -1)),
    };
  });
  expect(ticks.flatMap(({ facts }) => facts[0])).toContain(awaited);
  return ticks;
}

describe.each(Object.entries({ tilted: TILT, "z-up": Z_UP, "upside down": UPSIDE_DOWN }))("%s", (_, rotation) => {
  test.each(Object.entries(SCENES))("%s", (_, build) => {
    const [upright, turned] = [play(build, UPRIGHT), play(build, rotation)];
    expect(turned.map(({ facts }) => facts)).toEqual(upright.map(({ facts }) => facts));
    const errors = upright.flatMap(({ points }, tick) => points.map((it, i) => distance(it, turned[tick].points[i])));
    expect(Math.max(...errors)).toBeLessThan(1e-3);
  });

  test("a ball that misses the floor falls out", () => {
    const { world, shoot } = createTools(rotation);
    shoot([90, 0, 0], [0, 0, 0]);
    while (s.listProjectiles(world).length > 0 && world.tick < 200) s.stepWorld(world);
    expect(world.events).toMatchObject([{ type: "projectileEnd", cause: "fellOut" }]);
  });

  test("a body that comes in by a gap with no portal gets the room, and loses it as it leaves", () => {
    const { world, hull, walk } = createTools(rotation);
    s.addCells(world, { cells: [{ name: "hall", hulls: [hull([2, 8])] }] });
    const hero = walk([0, 0, 0], [1, 0, 0]);
    const cells = new Set();
    for (let tick = 0; tick < 200; tick++) {
      s.stepWorld(world);
      cells.add(hero.state.cell);
    }
    expect([[...cells], hero.state.cell]).toEqual([[null, "hall"], null]);
  });
});

describe.each([1, -1])("at a region that is not loaded, with an up of %i along z", (sign) => {
  function setUp() {
    const tools = createTools({ ...Z_UP, x: sign * Z_UP.x });
    return { ...tools, run: () => Array.from({ length: 120 }, () => s.stepWorld(tools.world)) };
  }

  test("a walker on its very face goes on, stops at another, and turns back", () => {
    const { world, walk, run } = setUp();
    s.markUnloaded(world, sign > 0 ? { max: { z: 0 } } : { min: { z: 0 } });
    s.markUnloaded(world, { min: { y: 3 } });
    const hero = walk([0, 0, 0], [0, 0, -sign]);
    run();
    expect([s.isWaiting(world, hero), Math.round(hero.state.position.y)]).toEqual([true, 3]);
    hero.input.move.y = -1;
    run();
    expect(hero.state.position.y).toBeLessThan(0);
  });

  test("a body and a ball that fall wait above it", () => {
    const { world, walk, shoot, run } = setUp();
    s.markUnloaded(world, sign > 0 ? { max: { z: 2 } } : { min: { z: -2 } });
    const bodies = [walk([0, 9, 0], [0, 0, 0]), shoot([3, 9, 0], [0, 0, 0])];
    run();
    for (const { state } of bodies) expect(Math.floor(sign * state.position.z)).toBe(2);
  });
});

describe("on a planet", () => {
  test("a walker sets off a trigger at the far pole with its head", () => {
    const world = createPlanetWorld();
    const trigger = s.addTrigger(world, { position: vec3(0, -10, 0), radius: 0.4 });
    const hero = s.spawnCharacter(world, { position: vec3(0, 8, 0) });
    while (!s.isInTrigger(hero, trigger) && world.tick < 900) {
      walkAhead(hero);
      s.stepWorld(world);
    }
    expect(hero.state.position.y).toBeLessThan(-7.9);
  });

  test.each([vec3(0, -12, 0), vec3(12, 0, 0), tilt(vec3(0, 12, 0))])("a ball from %o bounces and rests", (position) => {
    const world = createPlanetWorld();
    const { state } = s.spawnProjectile(world, { position, velocity: vec3(1, 2, 3), restitution: 0.5 });
    for (let tick = 0; tick < 400; tick++) s.stepWorld(world);
    const before = { ...state.position };
    s.stepWorld(world);
    expect([state.support, distance(before, state.position)]).toEqual(["ground", 0]);
    expect(lengthOf(state.position)).toBeCloseTo(8.05, 1);
  });

  test("a ball with no friction slides right round", () => {
    const world = createPlanetWorld();
    const { state } = s.spawnProjectile(world, { position: vec3(0.1, 8.06, 0), velocity: vec3(0, 0, 6), friction: 0 });
    for (let tick = 0; tick < 900 && state.position.y > -7.9; tick++) {
      s.stepWorld(world);
      expect(lengthOf(state.position)).toBeLessThan(8.1);
    }
    expect(state.position.y).toBeLessThan(-7.9);
  });

  test.each([
    [20, true],
    [60, true],
    [60, false],
  ])("an orbit keeps its height for kilometres at %i Hz, with ground: %s", (tickRate, hasGround) => {
    const world = hasGround ? createPlanetWorld({ tickRate }) : s.createWorld({ tickRate });
    s.addGravityField(world, { position: ORIGIN, radius: 100, strength: 10, priority: 1 });
    const shot = s.spawnProjectile(world, { position: vec3(40, 0, 0), velocity: vec3(0, -20, 0) });
    for (let tick = 0; tick < 120 * tickRate; tick++) s.stepWorld(world);
    expect(s.listProjectiles(world)).toEqual([shot]);
    expect(lengthOf(shot.state.position)).toBeCloseTo(40, 2);
  });

  test.each([vec3(0, -60, 0), vec3(60, 0, 0)])("a shot that escapes at %o is removed", (velocity) => {
    const world = createPlanetWorld({ gravity: 0 });
    s.spawnProjectile(world, { position: vec3(9, -9, 0), velocity });
    for (let tick = 0; tick < 1500; tick++) s.stepWorld(world);
    expect(s.listProjectiles(world)).toEqual([]);
  });
});
