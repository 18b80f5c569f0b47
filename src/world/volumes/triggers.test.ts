import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { at, play, slab } from "../../../testing/moving.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";
import { between, RATES, startTrial } from "../../../testing/trial.ts";
import { rotateVec3 } from "../../base/pose.ts";
import {
  addLevel,
  addMesh,
  addPlatform,
  addTrigger,
  attachCharacter,
  createWorld,
  freezeCharacter,
  isInTrigger,
  listTriggers,
  listWater,
  removeCharacter,
  removeLevel,
  removeTrigger,
  restoreCharacter,
  restoreWorld,
  saveCharacter,
  saveWorld,
  spawnCharacter,
  stepCharacter,
  stepWorld,
  teleportCharacter,
} from "../../index.ts";

const GROUND = [floor({ x: [-100, 100], z: [-10, 10] })];
const log = (events) => events.filter((it) => it.trigger).map((it) => `${it.type} ${it.trigger.name}`);
const room = { name: "room", ...between([2, 0, -1], [4, 2, 1]) };

describe.each(RATES)("at %i Hz", (hz) => {
  test("flat triggers crossed at 500 m/s report once each, in the order that they are met", () => {
    const { world, hold, events } = startTrial(hz, GROUND, [0, 0, 0], { speed: 500, acceleration: Infinity });
    addTrigger(world, { name: "far", ...between([6, 0, -1], [6, 2, 1]) });
    addTrigger(world, { name: "near", position: { x: 5, y: 1, z: 0 }, radius: 0.01 });
    addTrigger(world, { name: "aside", ...between([5, 0, 0.36], [6, 2, 1]) });
    addTrigger(world, { name: "other layer", layers: 2, ...between([5, 0, -1], [6, 2, 1]) });
    hold(0.1, [1, 0, 0]);
    expect(log(events)).toEqual(["enterTrigger near", "exitTrigger near", "enterTrigger far", "exitTrigger far"]);
  });

  test("a trigger added round a resting character is entered, and left when it is removed", () => {
    const { world, hero, hold, events } = startTrial(hz, GROUND, [3, 0, 0]);
    hold(1);
    const trigger = addTrigger(world, room);
    hold(1);
    expect(isInTrigger(hero, trigger)).toBe(true);
    removeTrigger(world, trigger);
    removeTrigger(world, trigger);
    hold(1);
    expect(log(events)).toEqual(["enterTrigger room", "exitTrigger room"]);
  });
});

test("a teleport leaves and enters, and sets off nothing in between", () => {
  const { world, hero, hold, events } = startTrial(60, GROUND, [3, 0, 0]);
  addTrigger(world, { name: "end", ...between([20, 0, -1], [22, 2, 1]) });
  addTrigger(world, { name: "middle", ...between([10, 0, -1], [12, 2, 1]) });
  addTrigger(world, room);
  hold(0.1);
  teleportCharacter(world, hero, { x: 3.5, y: 0, z: 0 });
  teleportCharacter(world, hero, { x: 21, y: 0, z: 0 });
  hold(0.1);
  expect(log(events)).toEqual(["enterTrigger room", "exitTrigger room", "enterTrigger end"]);
});

test("a restore or a rewind raises nothing, and what follows is raised as before", () => {
  const { world, hero, hold, events } = startTrial(60, GROUND, [3, 0, 0]);
  const trigger = addTrigger(world, room);
  hold(0.1);
  const [snapshot, saved] = [saveWorld(world), saveCharacter(world, hero)];
  hold(1, [1, 0, 0]);
  restoreWorld(world, snapshot);
  hold(1, [1, 0, 0]);
  expect(log(events)).toEqual(["enterTrigger room", "exitTrigger room", "exitTrigger room"]);

  const rewind = () => {
    restoreCharacter(world, hero, saved);
    return log(Array.from({ length: 60 }, (_, i) => stepCharacter(world, hero, 7 + i)).flat());
  };
  expect(rewind()).toEqual(["exitTrigger room"]);
  removeTrigger(world, trigger);
  expect(rewind()).toEqual([]);
  expect(hero.state.triggers).toEqual([]);
});

test("a turned box is entered exactly when a dense sampling of the capsule's axis says so", () => {
  const number = (most) => fc.integer({ min: -1000, max: 1000 }).map((it) => (it / 1000) * most);
  const vector = (most) => fc.record({ x: number(most), y: number(most), z: number(most) });
  const property = fc.property(vector(2), vector(2), vector(2), (position, turn, corner) => {
    const world = createWorld();
    const half = [corner.x, corner.y, corner.z].map(Math.abs);
    const trigger = addTrigger(world, {
      ...between(
        half.map((it) => -it),
        half,
      ),
      rotation: { ...turn, w: 1 },
    });
    const gaps = Array.from({ length: 201 }, (_, i) => {
      const { x, y, z } = rotateVec3({}, { ...position, y: position.y + 0.35 + (1.1 * i) / 200 }, trigger.rotation, -1);
      return Math.hypot(...[x, y, z].map((value, axis) => Math.max(0, Math.abs(value) - half[axis])));
    });
    const gap = Math.min(...gaps) - 0.35;
    fc.pre(Math.abs(gap) > 0.003);
    expect(isInTrigger(spawnCharacter(world, { position }), trigger)).toBe(gap < 0);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("among thousands, a walker sets off just those on its way", () => {
  const { world, hold, count } = startTrial(60, GROUND, [-1, 0, 0], { acceleration: Infinity });
  for (let i = 0; i < 5000; i++)
    addTrigger(world, { position: { x: (i % 50) * 2, y: 1, z: Math.floor(i / 50) * 2 }, radius: 0.5 });
  hold(4, [1, 0, 0]);
  expect([count("enterTrigger"), count("exitTrigger")]).toEqual([10, 10]);
});

test.each([
  [between([1, 0, 0], [0, 1, 1]), /min\.x \(1\) must not be above max\.x/],
  [{ min: room.min }, /addTrigger: max must be an object/],
  [{ ...room, rotation: { x: 0, y: 1, z: 0 } }, /rotation must be a finite quaternion/],
  [{ position: room.min, radius: -1 }, /radius must be a number/],
])("%j is refused", (options, message) => {
  expect(() => addTrigger(createWorld(), options)).toThrow(message);
});

test("a level adds all of its contents or none, and takes them out again", () => {
  const world = createWorld();
  const mesh = toMesh(...GROUND);
  const level = {
    ...mesh,
    meshes: [{ ...mesh, oneWay: true }],
    platforms: [{ ...mesh, keyframes: [{ time: 0 }] }],
    triggers: [room],
    water: [room],
  };
  const sizes = () => [world.meshes.size, listTriggers(world).length, listWater(world).length];
  expect(() => addLevel(world, { ...level, ladders: [room, { min: room.min }] })).toThrow(/ladders\[1\]: max/);
  expect(sizes()).toEqual([0, 0, 0]);

  const added = addLevel(world, structuredClone(level));
  expect(sizes()).toEqual([3, 1, 1]);
  spawnCharacter(world, { position: { x: 3, y: 0, z: 0 } });
  removeLevel(world, added);
  stepWorld(world);
  expect(sizes()).toEqual([0, 0, 0]);
  expect(log(world.events)).toEqual(["enterTrigger room", "exitTrigger room"]);
});

test.each([0, 1])("a character that is removed %i ticks after it came leaves its triggers", (ticks) => {
  const world = createWorld({ gravity: 0 });
  for (const name of ["inner", "outer"]) addTrigger(world, { name, position: { x: 0, y: 1, z: 0 }, radius: 1 });
  const hero = spawnCharacter(world);
  const events = play(world, ticks / 60);
  removeCharacter(world, hero);
  events.push(...play(world, 0.1));
  expect(events.map(({ type, trigger }) => `${type} ${trigger.name}`)).toEqual([
    "enterTrigger outer",
    "enterTrigger inner",
    "exitTrigger outer",
    "exitTrigger inner",
  ]);
});

describe.each([
  ["frozen", (world, body) => freezeCharacter(world, body)],
  ["seated on a still mesh", (world, body) => attachCharacter(world, body, addMesh(world, slab()))],
  [
    "seated on a platform",
    (world, body) => attachCharacter(world, body, addPlatform(world, { ...slab(), poseAt() {} })),
  ],
])("a body that is %s", (_, hold) => {
  function setUp() {
    const world = createWorld();
    const body = spawnCharacter(world);
    hold(world, body);
    play(world, 0.1);
    return { world, body };
  }

  test("enters a trigger that is added round it, and stays as it was", () => {
    const { world, body } = setUp();
    const before = structuredClone(body.state);
    const { id } = addTrigger(world, { name: "new", position: at(0, 1, 0), radius: 1 });
    expect(log(play(world, 0.1))).toEqual(["enterTrigger new"]);
    expect(body.state).toEqual({ ...before, triggers: [id] });
  });

  test.each([2, 600])("enters and leaves a trigger that rides over it at %i m/s", (speed) => {
    const { world } = setUp();
    const mesh = addPlatform(world, {
      ...slab(),
      poseAt: (seconds) => ({ position: at(speed * (seconds - 0.1) - 2, 9, 0) }),
    });
    addTrigger(world, { name: "beam", mesh, position: at(0, -8, 0), radius: 0.1 });
    expect(log(play(world, 2))).toEqual(["enterTrigger beam", "exitTrigger beam"]);
  });
});
