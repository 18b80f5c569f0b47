import { describe, expect, test } from "vitest";
import { at, block, play, slab, turn } from "../../../testing/moving.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";
import {
  addMesh,
  addMovingMesh,
  addPlatform,
  advanceWorld,
  createWorld,
  findFloor,
  getDrawPose,
  getMeshPose,
  hashWorld,
  moveMesh,
  restoreCharacter,
  restoreWorld,
  saveCharacter,
  saveWorld,
  spawnCharacter,
  stepCharacter,
  stepWorld,
} from "../../index.ts";

describe("keyframes", () => {
  const keyframes = [
    { time: 0, position: at(0, 0, 0), rotation: turn("y", 0) },
    { time: 1, position: at(4, 0, 0) },
    { time: 2, position: at(4, 2, 0), rotation: turn("y", 3) },
  ];

  test.each([
    [true, 0.5, at(2, 0, 0), 0.75],
    [true, 2.5, at(2, 0, 0), 0.75],
    [false, 2.5, at(4, 2, 0), 3],
    ["pingPong", 2.5, at(4, 1, 0), 2.25],
  ] as const)("with loop %s at %f s", (loop, seconds, position, angle) => {
    const world = createWorld();
    const mesh = addPlatform(world, { ...slab(), keyframes, loop });
    play(world, seconds);
    const pose = getMeshPose(world, mesh);
    expect(pose.position).toEqual(position);
    expect(2 * Math.atan2(pose.rotation.y, pose.rotation.w)).toBeCloseTo(angle, 12);
  });

  test("faulty ones are named, and nothing is added", () => {
    const world = createWorld();
    const add = (options) => () => addPlatform(world, { ...slab(), name: "lift", ...options });
    expect(add({ keyframes: keyframes.toReversed() })).toThrow(/"lift": keyframes\[1\].time .* rising order/);
    expect(add({ keyframes: [{ time: 0, position: at(0, NaN, 0) }] })).toThrow(/keyframes\[0\].position.y/);
    expect(add({ keyframes, loop: "yes" })).toThrow(/loop must be/);
    expect(add({})).toThrow(/either/);
    expect(world.meshes.size).toBe(0);
  });
});

test("a pose that is not finite names its platform and changes nothing", () => {
  const world = createWorld();
  let fault = 0;
  const sound = addPlatform(world, {
    ...slab(),
    poseAt: (seconds, { position }) => {
      position.y = seconds;
    },
  });
  addPlatform(world, {
    ...slab(),
    name: "gate",
    poseAt: (_, { position }) => {
      position.x += 9 + fault;
    },
  });
  const door = addMovingMesh(world, { ...slab(), name: "door", position: at(-9, 0, 0) });
  const hero = spawnCharacter(world);
  play(world, 1);
  const hash = hashWorld(world);
  fault = NaN;
  expect(() => stepWorld(world)).toThrow(/"gate" at 1.01.*position.x .* NaN/);
  expect(() => moveMesh(world, door, { position: at(1, 1, 1), rotation: turn("y", NaN) })).toThrow(/"door".*rotation/);
  expect(() => moveMesh(world, sound, {})).toThrow(/addMovingMesh/);
  expect([hashWorld(world), getMeshPose(world, sound).position.y]).toEqual([hash, 1]);
  fault = 0;
  play(world, 1);
  expect(hero.state.position.y).toBeCloseTo(2, 2);
});

test("a platform and its rider are drawn together between ticks", () => {
  const world = createWorld({ tickRate: 20 });
  const mesh = addPlatform(world, {
    ...slab(),
    poseAt: (seconds, { position }) => {
      position.x = 3 * seconds;
    },
  });
  const hero = spawnCharacter(world);
  for (let frame = 0; frame < 50; frame++) {
    advanceWorld(world, 1 / 144);
    expect(getDrawPose(world, hero).position.x).toBeCloseTo(getMeshPose(world, mesh).position.x, 9);
  }
});

test("meshes that travel far among many others still carry their riders, and are found", () => {
  const world = createWorld();
  const moved = Array.from({ length: 12 }, (_, i) => addMovingMesh(world, { ...slab(), position: at(0, 0, 9 * i) }));
  addPlatform(world, {
    ...slab(),
    poseAt: (seconds, { position }) => Object.assign(position, at(40 * seconds, 0, -9)),
  });
  const riders = [0, -9].map((z) => spawnCharacter(world, { position: at(0, 0, z) }));
  for (let tick = 1; tick <= 600; tick++) {
    moveMesh(world, moved[0], { position: at((40 * tick) / 60, 0, 0) });
    stepWorld(world);
  }
  for (const { state } of riders) expect(findFloor(world, state.position)?.point.x).toBeCloseTo(400);
});

describe("saved state", () => {
  function fairground() {
    const world = createWorld({ tickRate: 30 });
    addMesh(world, toMesh(floor(), box([-6, 0, -6], [6, 9, 6])));
    const keyframes = [
      { time: 0, position: at(2, 3, 0) },
      { time: 2, position: at(3, 0.1, 1) },
    ];
    addPlatform(world, { ...slab(), keyframes, loop: "pingPong" });
    addPlatform(world, {
      ...slab(3),
      poseAt(seconds, pose) {
        pose.position = at(-2, 0.25, 0);
        pose.rotation = turn("y", seconds);
      },
    });
    const door = addMovingMesh(world, block([0, 0, 0], [3, 2, 0.1]));
    const hero = spawnCharacter(world, { position: at(-3, 1, 0) });
    const steer = (tick) => {
      Object.assign(hero.input.move, at(Math.sin(tick / 23), 0, Math.cos(tick / 9)));
      hero.input.jump = tick % 37 < 3;
    };
    const step = () => {
      steer(world.tick + 1);
      stepWorld(world);
      if (world.tick % 50 < 40)
        moveMesh(world, door, { rotation: turn("y", world.tick / 20) }, { teleport: world.tick % 50 === 0 });
      return hashWorld(world);
    };
    return { world, hero, steer, step };
  }

  test("P15: a fresh world goes on exactly from a snapshot of any tick", () => {
    const { world, step } = fairground();
    const ticks = Array.from({ length: 630 }, () => ({ saved: saveWorld(world), hash: step() }));
    for (let start = 0; start < 600; start += 3) {
      const copy = fairground();
      restoreWorld(copy.world, ticks[start].saved);
      for (let tick = start; tick < start + 30; tick++) expect(copy.step()).toBe(ticks[tick].hash);
    }
  });

  test("one character can be rewound over platforms of every kind, and leaves the world as it was", () => {
    const { world, hero, steer, step } = fairground();
    const undisturbed = fairground();
    for (let round = 0; round < 30; round++) {
      const saved = saveCharacter(world, hero);
      const hashes = Array.from({ length: 20 }, step);
      expect(hashes).toEqual(Array.from({ length: 20 }, undisturbed.step));
      restoreCharacter(world, hero, saved);
      for (let tick = world.tick - 19; tick <= world.tick; tick++) {
        steer(tick);
        stepCharacter(world, hero, tick);
      }
      expect(hashWorld(world)).toBe(hashes.at(-1));
    }
  });
});
