// A level that is turned as a whole must play as it does upright.
import * as s from "surefoot";
import { describe, expect, test } from "vitest";
import { ORIGIN, TILT, TILTED_UP, tilt, tiltShape } from "../../testing/planets.ts";
import { box, floor, place, stairs, toMesh } from "../../testing/shapes.ts";
import { multiplyQuat, rotateVec3 } from "../base/pose.ts";
import { distance, vec3 } from "../base/vector.ts";
import { findFacing, findYawTowards } from "./facing.ts";

const GROUND = floor({ x: [-20, 20], z: [-20, 20] });

/** What a scene is built with. Each takes upright values, and turns them if the world is tilted. */
function createTools(isTilted: boolean) {
  const world = s.createWorld();
  const at = (x, y, z) => (isTilted ? tilt(vec3(x, y, z)) : vec3(x, y, z));
  const rotation = isTilted ? TILT : { x: 0, y: 0, z: 0, w: 1 };
  const spin = (radians) =>
    multiplyQuat({ ...rotation }, rotation, { x: 0, y: Math.sin(radians / 2), z: 0, w: Math.cos(radians / 2) });
  const add = (shape, options = {}) => s.addMesh(world, { ...toMesh(shape), rotation, ...options });
  function spawn(feet, move = [0, 0, 0], options = {}) {
    const character = s.spawnCharacter(world, { position: at(...feet), up: at(0, 1, 0), ...options });
    character.state.yaw = findYawTowards(character, at(0, 0, 1));
    Object.assign(character.input.move, at(...move));
    return character;
  }
  return { world, at, rotation, spin, add, spawn };
}

function addDeck({ world, at, spin }, to, turn = 0) {
  const keyframes = [
    { time: 0, position: at(0, 0, 0), rotation: spin(0) },
    { time: 3, position: at(...to), rotation: spin(turn) },
  ];
  return s.addPlatform(world, { ...toMesh(box([-3, 0, -3], [3, 0.5, 3])), keyframes });
}

const SCENES = {
  stairs: ({ add, spawn }) => [add(GROUND), add(stairs()), spawn([-2, 0, 0], [1, 0, 0.1])],
  "a steep face": ({ add, spawn }) => [add(GROUND), add(place(floor(), { roll: 60 })), spawn([1, 5, 0])],
  "jumps at a wall": ({ add, spawn }) => {
    add([...GROUND, ...box([2, 0, -9], [3, 5, 9])]);
    const { input } = spawn([0, 0, 0], [1, 0, 0.4]);
    return (tick) => Object.assign(input, { jump: tick % 50 < 5 });
  },
  "a conveyor": ({ add, spawn }) => [add(GROUND, { surface: { conveyor: vec3(2, 0, 1) } }), spawn([0, 0, 0])],
  "a platform that rises and turns": (tools) => [addDeck(tools, [4, 3, 0], 2), tools.spawn([2, 0.5, 1])],
  "a platform that pushes": (tools) => [tools.add(GROUND), addDeck(tools, [6, 0, 0]), tools.spawn([4, 0, 0])],
  "a seat": (tools) =>
    s.attachCharacter(tools.world, tools.spawn([0, 1, 0]), addDeck(tools, [4, 3, 0], 2), { position: vec3(1, 1, 0) }),
  "a crowd": ({ add, spawn }) => [
    add(GROUND),
    spawn([-3, 0, 0.2], [1, 0, 0]),
    spawn([3, 0, 0], [-1, 0, 0]),
    spawn([0, 0, 3], [0, 0, -0.5]),
  ],
  "a head": ({ add, spawn }) => {
    add(GROUND);
    spawn([0, 1.85, 0.05]);
    const below = spawn([0, 0, 0], [0, 0, 0], { canBeStoodOn: true });
    return (tick, { at }) => tick === 30 && Object.assign(below.input.move, at(0.5, 0, 0));
  },
  "a solid round it": ({ world, rotation, spawn }) => [
    s.addMesh(world, { shape: s.createShape({ box: vec3(30, 8, 30) }), rotation }),
    spawn([0, -1, 0]),
  ],
  "a knock-back": ({ add, spawn, world, at }) => [
    add(GROUND),
    s.applyImpulse(world, spawn([0, 0, 0], [0, 0, 1]), at(6, 5, 0), { stunTime: 0.3 }),
  ],
  "growing under a roof": ({ add, spawn, world }) => {
    add([...GROUND, ...box([-3, 2, -3], [3, 3, 3])]);
    s.configureCharacter(world, spawn([0, 0, 0], [0.5, 0, 0]), { height: 2.6, radius: 0.5 });
  },
};

function play(build, isTilted: boolean) {
  const tools = createTools(isTilted);
  const { world } = tools;
  const each = build(tools);
  const back = (vector) => (isTilted ? tilt(vector, -1) : { ...vector });
  return Array.from({ length: 150 }, (_, tick) => {
    if (typeof each === "function") each(tick, tools);
    s.stepWorld(world);
    const points = world.characters.flatMap((it) => [
      it.state.position,
      it.state.velocity,
      it.state.groundVelocity,
      it.state.groundNormal,
      s.getDrawPose(world, it).position,
      rotateVec3(vec3(), vec3(0, 0, 1), s.getDrawPose(world, it).rotation),
      ...s.listHits(world, it).map(({ normal }) => normal),
    ]);
    const landings = world.events.flatMap((it) => (it.type === "land" ? it.velocity : []));
    const facts = [
      world.events.map(({ type }) => type),
      world.characters.map(({ state }) => [state.support, state.height]),
    ];
    return { points: [...points, ...landings].map(back), facts };
  });
}

test.each(Object.entries(SCENES))("tilted, %s is as it is upright", (_, build) => {
  const [upright, tilted] = [play(build, false), play(build, true)];
  expect(tilted.map(({ facts }) => facts)).toEqual(upright.map(({ facts }) => facts));
  const errors = upright.flatMap(({ points }, tick) => points.map((it, i) => distance(it, tilted[tick].points[i])));
  expect(Math.max(...errors)).toBeLessThan(1e-4);
});

describe("a tilted body", () => {
  test("at rest keeps its bits, and sleeps", () => {
    const { world, add, spawn } = createTools(true);
    add(GROUND);
    const hero = spawn([1, 0, 2]);
    const before = { ...hero.state.position };
    for (let tick = 0; tick < 10; tick++) s.stepWorld(world);
    expect([hero.state.position, hero.cache.stillTicks]).toEqual([before, 2]);
  });

  test.each([undefined, -1e3])("falls out along its own up, and is rescued, with a fallLimit of %s", (fallLimit) => {
    const world = s.createWorld({ fallLimit });
    s.addMesh(world, toMesh(tiltShape(floor({ x: [-2, 2], z: [-2, 2] }))));
    const hero = s.spawnCharacter(world, { up: TILTED_UP, rescue: true });
    Object.assign(hero.input.move, tilt(vec3(1, 0, 0)));
    while (!world.events.some(({ type }) => type === "fellOut") && world.tick < 300) s.stepWorld(world);
    expect(world.events.find(({ type }) => type === "fellOut")?.rescued).toBe(true);
    expect(tilt(hero.state.position, -1).y).toBeCloseTo(0);
  });

  test("has the same hashes whether or not anything watches it", () => {
    const [plain, watched] = [false, true].map((isWatched) => {
      const tools = createTools(true);
      const each = SCENES["jumps at a wall"](tools);
      if (isWatched) s.configureProbes(tools.world, { contact: true, sweep: true });
      for (let tick = 0; tick < 150; tick++) {
        each(tick);
        s.stepWorld(tools.world);
      }
      return s.hashWorld(tools.world);
    });
    expect(watched).toBe(plain);
  });

  test("shows its features world space, even if one throws", () => {
    const { world, add, spawn, at } = createTools(true);
    const seen = [];
    function steer({ character, wish }) {
      seen.push(distance(character.state.position, at(1, 0.001, 2)), distance(wish, at(5, 0, 0)));
      throw new Error("mine");
    }
    add(GROUND);
    const hero = spawn([1, 0, 2], [1, 0, 0], { features: [s.defineFeature({ name: "spy", version: 1, steer })] });
    expect(() => s.stepWorld(world)).toThrow("mine");
    expect(Math.max(...seen, distance(hero.state.position, at(1, 0.001, 2)))).toBeLessThan(1e-9);
  });

  test("is blocked by one who lies across its way, and blocks that one", () => {
    const world = s.createWorld();
    s.addMesh(world, toMesh(GROUND, box([-1, 0, -9], [0, 9, 9])));
    const onWall = s.spawnCharacter(world, { position: vec3(0, 1.2, 0), up: vec3(1, 0, 0) });
    const onFloor = s.spawnCharacter(world, { position: vec3(1.2, 0, -3) });
    onFloor.input.move.z = 1;
    onWall.input.move.z = -0.2;
    for (let tick = 0; tick < 90; tick++) s.stepWorld(world);
    expect(onWall.state.position.z - onFloor.state.position.z).toBeCloseTo(0.7, 2);
  });
});

test("in a world whose z is up, characters start so, fall along -z, and face -y at yaw 0", () => {
  const world = s.createWorld({ up: vec3(0, 0, 2), fallLimit: -5 });
  const hero = s.spawnCharacter(world);
  expect(distance(findFacing(vec3(), hero), vec3(0, -1, 0))).toBeLessThan(1e-12);
  while (!hero.state.hasFallenOut) s.stepWorld(world);
  expect(hero.state.position).toEqual({ x: 0, y: 0, z: expect.closeTo(-5.1, 0) });
});

test.each([ORIGIN, vec3(0, Number.NaN, 0), [0, 1, 0]])("an up of %o is refused by name, and changes nothing", (up) => {
  const world = s.createWorld();
  const hero = s.spawnCharacter(world);
  const hash = s.hashWorld(world);
  expect(() => s.createWorld({ up })).toThrow(/createWorld: up/);
  expect(() => s.spawnCharacter(world, { up })).toThrow(/spawnCharacter: up/);
  expect(() => s.setCharacterUp(world, hero, up)).toThrow(/setCharacterUp: up/);
  expect(() => s.teleportCharacter(world, hero, vec3(1, 2, 3), { up })).toThrow(/teleportCharacter: up/);
  expect(s.hashWorld(world)).toBe(hash);
});
