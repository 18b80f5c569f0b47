import { readFileSync } from "node:fs";
import { addMesh, addPlatform, addWater, hashWorld, removeMesh, removeWater } from "surefoot";
import {
  bakeNavigation,
  createCrowd,
  findPath,
  findRandomPoint,
  loadNavigation,
  saveNavigation,
  sendNpcTo,
  spawnNpc,
  updateNavigation,
} from "surefoot/npc";
import { describe, expect, test } from "vitest";
import { runCrowd, sendAcross } from "../../../testing/crowds.ts";
import { turn } from "../../../testing/moving.ts";
import { at, terrace, twoRooms, worldOf } from "../../../testing/navigation.ts";
import { createRandom } from "../../../testing/random.ts";
import { box, cylinder, floor, place, profile, terrain, toMesh } from "../../../testing/shapes.ts";
import { bakeAsWorker } from "../../../testing/worker-job.ts";

const YARD = floor({ x: [-9, 9], z: [-9, 9] });
const SWAYS = {
  keyframes: [
    { time: 0, position: at(0, 0, 0) },
    { time: 2, position: at(0, 0, 0.2) },
  ],
  loop: "pingPong",
};
const CRATE = box([-1, 0, -2], [1, 2, 2]);

function send(world, from, to) {
  const trip = sendAcross(bakeNavigation(world), from, to);
  return { ...trip, lowest: Math.min(...trip.track.map(({ y }) => y)) };
}

function yardWith(shape, motion) {
  const world = worldOf([YARD]);
  return { world, platform: addPlatform(world, { ...toMesh(shape), ...motion }) };
}

const measure = (navigation) => findPath(navigation, at(-7, 0, 0), at(7, 0, 0)).length;

describe("platforms", () => {
  test.each([
    ["a crate that sways", CRATE, SWAYS],
    ["a crate that stands still", CRATE, { poseAt() {} }],
    ["a low block", box([-1, 0, -2], [1, 0.7, 2]), SWAYS],
    ["a beam at the height of the head", box([-0.1, 1.5, -3], [0.1, 1.7, 3]), SWAYS],
    ["a thin wall", box([0, 0, -6], [0.05, 3, 6]), { poseAt: (t) => ({ position: at(Math.sin(t), 0, 0) }) }],
    ["a sweeping arm", box([-3, 0.5, -0.1], [3, 1, 0.1]), { poseAt: (t) => ({ rotation: turn("y", t) }) }],
    ["a crusher", box([-2, 0, -2], [2, 1, 2]), { poseAt: (t) => ({ position: at(0, 3 + 3 * Math.cos(t), 0) }) }],
    [
      "a pillar of many faces",
      cylinder({ radius: 2, height: 3, sides: 3000 }),
      { poseAt: (t) => ({ rotation: turn("y", t) }) },
    ],
  ])("%s is gone round", (_, shape, motion) => {
    const { result, types, track } = send(yardWith(shape, motion).world, at(-7, 0, 0), at(7, 0, 0));
    expect([result, types.has("crushed"), types.has("leaveGround")]).toEqual(["arrived", false, false]);
    expect(Math.max(...track.map(({ z }) => Math.abs(z)))).toBeGreaterThan(2.2);
  });

  test.each([0.7, 2])("one who touches a block %f m high goes round it to the far side", (height) => {
    const { world } = yardWith(box([-1, 0, -2], [1, height, 2]), SWAYS);
    expect(send(world, at(-1.36, 0, 0), at(1.36, 0, 0)).result).toBe("arrived");
  });

  test("a goal just inside a platform's way is come at from its own side", () => {
    const navigation = bakeNavigation(yardWith(box([-2, 0, -2], [2, 2, 2]), { poseAt() {} }).world, { links: false });
    for (let x = -1.5; x <= 2; x += 0.5) {
      expect(findPath(navigation, at(-7, 0, -3), at(x, 0, 1.9)).points.at(-2).z).toBeGreaterThan(1.5);
    }
  });

  test.each([
    ["is lower than a step", box([-1, 0, -2], [1, 0.2, 2]), SWAYS],
    ["is overhead", box([-1, 2, -2], [1, 3, 2]), SWAYS],
    ["is an arch", [...box([-1, 0, -3], [1, 3, -1]), ...box([-1, 0, 1], [1, 3, 3])], SWAYS],
    ["is one-way", CRATE, { ...SWAYS, oneWay: true }],
    ["is on another layer", CRATE, { ...SWAYS, layers: 2 }],
  ])("one that %s is not", (_, shape, motion) => {
    expect(measure(bakeNavigation(yardWith(shape, motion).world, { collidesWith: 1 }))).toBeCloseTo(14, 1);
  });

  test("a gate that closes the only way is still passed while it is open", () => {
    const world = worldOf(twoRooms(2));
    addPlatform(world, {
      ...toMesh(box([-1, 0, -0.1], [1, 3, 0.1])),
      poseAt: (t) => ({ position: at(0, t < 9 ? 3 : 0, 0) }),
    });
    expect(send(world, at(3, 0, -4), at(3, 0, 4)).result).toBe("arrived");
  });

  test("a bake leaves them where they were, and bears one that runs away or has no far future", () => {
    const { world } = yardWith(CRATE, SWAYS);
    const script = [at(5, 0, 5)];
    addPlatform(world, { ...toMesh(CRATE), poseAt: (t) => ({ position: { x: script[Math.floor(t)].x, y: 0, z: 5 } }) });
    const navigation = bakeNavigation(world);
    addPlatform(world, { ...toMesh(CRATE), poseAt: (t) => ({ position: at(40 * t, 0, 40 * t) }) });
    const before = hashWorld(world);
    expect([updateNavigation(navigation), hashWorld(world)]).toEqual([true, before]);
  });
});

/** A channel across x = 0, with a bank from z = 3 to 6. */
function lake(depth, { half = 8, bankAt = 3 } = {}) {
  const shore = [
    [-14, 0],
    [-half, 0],
    [-half / 4, -depth],
    [half / 4, -depth],
    [half, 0],
    [14, 0],
  ];
  const world = worldOf([profile(shore, { width: 2 * bankAt }), floor({ x: [-14, 14], z: [bankAt, bankAt + 3] })]);
  return { world, water: addWater(world, { min: at(-half, -depth, -bankAt), max: at(half, 0, bankAt) }) };
}

describe("water", () => {
  test.each([
    ["a lake", 4, {}],
    ["a river with a far bridge", 2, { half: 3, bankAt: 40 }],
  ])("%s is gone round", (_, depth, size) => {
    const { result, lowest } = send(lake(depth, size).world, at(-11, 0, 0), at(11, 0, 0));
    expect(result).toBe("arrived");
    expect(lowest).toBeGreaterThan(-1.2);
  });

  test("a ford is waded", () => {
    const { result, track } = send(lake(1, { half: 3, bankAt: 20 }).world, at(-11, 0, 0), at(11, 0, 0));
    expect(result).toBe("arrived");
    expect(Math.max(...track.map(({ z }) => Math.abs(z)))).toBeLessThan(1);
  });

  test("its bed is walked on by one who is sent there, or starts there", () => {
    expect(send(lake(4).world, at(-11, 0, 0), at(0, -4, 0)).result).toBe("arrived");
    expect(send(lake(4).world, at(0, -4, 0), at(11, 0, 0)).result).toBe("arrived");
  });

  test("wanderers keep out of it", () => {
    const navigation = bakeNavigation(lake(4).world);
    const random = { seed: 1 };
    const points = Array.from({ length: 200 }, () => findRandomPoint(navigation, at(-9, 0, 0), random));
    expect(Math.min(...points.map(({ y }) => y))).toBeGreaterThan(-1.3);
    expect(points.some(({ x }) => x > 9)).toBe(true);
  });

  test("those who make room for each other on its shore do not step into it", () => {
    const world = worldOf([terrain((_, z) => Math.min(0, 0.8 * (z - 1)), { x: [-9, 9], z: [-5, 3], cell: 1 })]);
    addWater(world, { min: at(-9, -9, -5), max: at(9, 1, 3) });
    const crowd = createCrowd(world, bakeNavigation(world));
    for (let i = 0; i < 16; i++) {
      const [x, z] = [(4 + (i >> 2)) * (i % 2 ? 1 : -1), i & 2 ? 1.2 : 2.2];
      sendNpcTo(crowd, spawnNpc(crowd, { position: at(x, 0, z) }), at(-x, 0, z));
    }
    let lowest = 0;
    runCrowd(crowd, 20, () => {
      lowest = Math.min(lowest, ...crowd.npcs.map(({ character }) => character.state.position.y));
    });
    expect(lowest).toBeGreaterThan(-0.35);
  });
});

test.each([{ bounce: 12 }, { conveyor: at(-6, 0, 0) }])("a pad with %j is gone round", (surface) => {
  const world = worldOf([YARD]);
  addMesh(world, { ...toMesh(box([-1.5, 0, -1.5], [1.5, 0.1, 1.5])), surface });
  const { result, track } = send(world, at(-7, 0, 0), at(7, 0, 0));
  expect(result).toBe("arrived");
  expect(Math.max(...track.map(({ y }) => y))).toBeLessThan(0.05);
});

const pad = (top, surface) => (world, x, z) => addMesh(world, { ...toMesh(box([-x, 0, -z], [x, top, z])), surface });
const pool = (depth) => (world, x, z) => addWater(world, { min: at(-x, 0, -z), max: at(x, depth, z) });

test.each([
  ["shallows", pool(0.8)],
  ["deep water", pool(3)],
  ["a bounce pad", pad(0.3, { bounce: 12 })],
  ["a flush belt", pad(0.005, { conveyor: at(-3, 0, 0) })],
  ["a raised belt", pad(0.3, { conveyor: at(-4, 0, 4) })],
  ["a platform", (world, x, z) => addPlatform(world, { ...toMesh(box([-x, 0, -z], [x, 2, z])), ...SWAYS })],
])("trips past %s arrive, and never turn back", (name, add) => {
  for (let seed = 0; seed < 4; seed++) {
    const random = createRandom("past", name, seed);
    const world = worldOf([YARD]);
    add(world, random(1, 6), random(1, 4));
    const navigation = bakeNavigation(world, { links: false });
    for (const gait of ["walk", "run"] as const) {
      const { result, types, track } = sendAcross(navigation, at(-8, 0, random(-1, 1)), at(8, 0, random(-1, 1)), gait);
      const turnsBack = track.some(({ x }, i) => i > 0 && x < track[i - 1].x - 0.005);
      expect([result, turnsBack, types.has("bounce")], `seed ${seed}`).toEqual(["arrived", false, false]);
    }
  }
});

test("updateNavigation follows platforms and water that come and go", () => {
  const world = worldOf([YARD]);
  const navigation = bakeNavigation(world);
  const measureAfresh = () => updateNavigation(navigation) && Math.round(measure(navigation));
  const platform = addPlatform(world, { ...toMesh(CRATE), ...SWAYS });
  expect(measureAfresh()).toBe(15);
  removeMesh(world, platform);
  expect(measureAfresh()).toBe(14);
  const water = addWater(world, { min: at(-1, 0, -1e5), max: at(1, 2, 5) });
  expect(measureAfresh()).toBe(18);
  removeWater(world, water);
  expect(measureAfresh()).toBe(14);
});

test("a worker and a save give the same terrain", () => {
  const { world } = yardWith(CRATE, SWAYS);
  addWater(world, { min: at(3, 0, -9), max: at(5, 2, 4) });
  const baked = bakeNavigation(world);
  const bytes = saveNavigation(baked);
  expect(bakeAsWorker(baked)).toEqual({ tiles: baked.tiles });
  expect(measure(loadNavigation(world, bytes))).toBe(measure(baked));
});

test("navigation that was saved without terrain gains it, and keeps its links", () => {
  const world = worldOf(terrace(1));
  addPlatform(world, { ...toMesh(box([-1, 0, -2], [1, 2, -1])), ...SWAYS });
  const navigation = loadNavigation(world, readFileSync(new URL("samples/terrace-1.nav", import.meta.url)));
  expect(findPath(navigation, at(0, 0, -3.5), at(0, 0, 1)).points.length).toBeGreaterThan(2);
  expect(navigation.links.map(({ kind }) => kind)).toEqual(["jump", "drop", "jump", "drop"]);
});

test.each([1, 2, 54, 210])("hazards cut no floor off (seed %i)", (seed) => {
  const random = createRandom("hazards", seed);
  const somewhere = () => ({ at: [random(-7, 7), 0, random(-7, 7)], yawDegrees: random(0, 90) });
  const block = (height) => place(box([0, 0, 0], [random(0.1, 4), height, random(0.1, 4)]), somewhere());
  const world = worldOf([YARD, block(3), block(3), block(3), block(3)]);
  const plain = bakeNavigation(world, { links: false });
  for (let i = 0; i < 3; i++) {
    addPlatform(world, { ...toMesh(block(random(0.5, 3))), ...SWAYS });
    const [x, z] = [random(-8, 4), random(-8, 4)];
    addWater(world, { min: at(x, 0, z), max: at(x + 4, random(0.5, 2), z + 3), rotation: turn("x", random(0, 0.5)) });
  }
  const painted = bakeNavigation(world, { links: false });
  const picks = { seed };
  for (let i = 0; i < 100; i++) {
    const [from, to] = [0, 1].map(() => findRandomPoint(plain, at(-8.5, 0, -8.5), picks));
    expect(findPath(painted, from, to).status).toBe("complete");
  }
});
