import { readFileSync } from "node:fs";
import * as s from "surefoot";
import { wallWalk } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { createNetwork } from "../../testing/network.ts";
import { planet, ring, TILT, tilt, walkAhead } from "../../testing/planets.ts";
import { box, floor, stairs, toMesh } from "../../testing/shapes.ts";
import { distance, dot, vec3 } from "../base/vector.ts";
import { findYawTowards } from "../kit/index.ts";

const ROOM = box([-3, 0, -9], [3, 6, 9]);
const CUBE = box([-2, -4, -9], [2, 0, 9]);

/** A walker that faces +x. */
function createWalker(
  shape,
  { tickRate = 60, isTilted = false, position = vec3(), heading = vec3(1, 0, 0), ...options } = {},
) {
  const at = (vector, sense = 1) => (isTilted ? tilt(vector, sense) : { ...vector });
  const world = s.createWorld({ tickRate, up: at(vec3(0, 1, 0)) });
  const mesh = s.addMesh(world, { ...toMesh(shape), rotation: isTilted ? TILT : undefined });
  const hero = s.spawnCharacter(world, { features: [wallWalk], position: at(position), ...options });
  hero.state.yaw = findYawTowards(hero, at(heading));
  /** Gives each tick's up and support. */
  function run(seconds, walks = true, until = () => false) {
    const ticks = [];
    while (ticks.length < seconds * tickRate && !until()) {
      if (walks) walkAhead(hero);
      else Object.assign(hero.input.move, vec3());
      s.stepWorld(world);
      ticks.push({ up: at(hero.state.up, -1), support: hero.state.support, speed: hero.state.speed });
    }
    return ticks;
  }
  return { world, mesh, hero, run };
}

/** The axes that the up came to, in order. */
function listFaces(ticks): string {
  const names = ticks.flatMap(({ up }) =>
    ["x", "y", "z"].flatMap((axis) => (Math.abs(up[axis]) > 0.995 ? `${up[axis] > 0 ? "+" : "-"}${axis}` : [])),
  );
  return names.filter((name, i) => name !== names[i - 1]).join(" ");
}

const countFlights = (ticks) => ticks.filter(({ support }) => support !== "ground").length;

describe.each([
  { tickRate: 60 },
  { tickRate: 20 },
  { tickRate: 144 },
  { isTilted: true },
  { speed: 1.5 },
  { speed: 20, acceleration: Infinity },
  { heading: vec3(1, 0, 0.2) },
  { maxSlopeDegrees: 30, radius: 0.5 },
])("with %o", (options) => {
  const seconds = options.speed === 1.5 ? 20 : 7;

  test("it walks round the inside of a room", () => {
    const ticks = createWalker(ROOM, options).run(seconds);
    expect(listFaces(ticks)).toMatch(/^\+y -x -y \+x \+y/);
    expect(countFlights(ticks)).toBe(0);
  });

  test("it walks round a cube", () => {
    const ticks = createWalker(CUBE, options).run(seconds);
    expect(listFaces(ticks)).toMatch(/^\+y \+x -y -x \+y/);
    expect(countFlights(ticks)).toBe(0);
  });

  test("it walks round a sheet with no thickness", () => {
    const ticks = createWalker(floor({ x: [-2, 2], z: [-9, 9] }), options).run(seconds);
    expect(listFaces(ticks).replace(/ .x/g, "")).toMatch(/^\+y -y \+y/);
    expect(countFlights(ticks)).toBe(0);
  });

  test("stairs do not tilt it, up or down", () => {
    const shape = [...floor({ x: [-99, 0], z: [-99, 99] }), ...stairs({ width: 198, landing: 99 })];
    const up = createWalker(shape, { ...options, position: vec3(-1, 0, 0) }).run(3);
    const down = createWalker(shape, { ...options, position: vec3(3, 1.44, 0), heading: vec3(-1, 0, 0) }).run(3);
    expect(Math.max(...[...up, ...down].map((it) => distance(it.up, vec3(0, 1, 0))))).toBeLessThan(1e-5);
  });
});

test.each([5, 25])("it runs a loop at %i m/s, and keeps its speed", (speed) => {
  const ticks = createWalker(ring(5, 6), { speed, position: vec3(0, -5, 0) }).run(1 + 35 / speed);
  expect(listFaces(ticks)).toMatch(/^\+y -x -y \+x \+y/);
  expect(countFlights(ticks)).toBe(0);
  expect(Math.min(...ticks.slice(60).map((it) => it.speed))).toBeGreaterThan(0.9 * speed);
});

test.each([0.3, 1, 3])("on facets of %f m its up does not shake, and it rests wherever it stops", (cell) => {
  const { run, hero } = createWalker(planet(6, cell), { position: vec3(0, 6, 0.1) });
  run(1, false);
  for (let stop = 0; stop < 12; stop++) {
    const ticks = run(0.7);
    const turns = ticks.slice(1).map(({ up }, i) => ticks[i].up.y * up.x - ticks[i].up.x * up.y);
    expect(countFlights(ticks)).toBe(0);
    expect(turns.filter((turn, i) => turn * turns[i - 1] < -1e-8).length).toBeLessThan(4);
    run(2.5, false);
    expect(hero.cache.stillTicks).toBeGreaterThan(1);
  }
});

test("it rests on an edge, and jumps from there", () => {
  const { run, hero } = createWalker(CUBE, { acceleration: Infinity });
  run(2, true, () => hero.state.up.x > 0.6);
  run(2, false);
  expect([hero.state.support, hero.state.up.y > 0.3, hero.cache.stillTicks > 1]).toEqual(["ground", true, true]);
  hero.input.jump = true;
  expect(countFlights(run(2, false))).toBeGreaterThan(30);
  expect(hero.state.support).toBe("ground");
});

describe("on a ceiling", () => {
  function createHanger(options = {}) {
    const walker = createWalker(ROOM, options);
    walker.run(9, true, () => walker.hero.state.up.y < -0.99 && walker.hero.state.position.x < 1);
    walker.run(2, false);
    return walker;
  }

  test("a jump comes back", () => {
    const { run, hero } = createHanger();
    hero.input.jump = true;
    const ticks = run(2, false);
    expect([listFaces(ticks), countFlights(ticks) > 30, hero.state.support]).toEqual(["-y", true, "ground"]);
  });

  test.each([
    ["the button", ({ hero }) => Object.assign(hero.input, { letGo: true })],
    ["the setting", ({ world, hero }) => s.configureCharacter(world, hero, { walksOnWalls: false })],
    ["a teleport", ({ world, hero }) => s.teleportCharacter(world, hero, vec3(0, 3, 0))],
    [
      "too long in the air",
      ({ world, hero }) => {
        s.configureCharacter(world, hero, { wallWalkAirTime: 0.2 });
        hero.input.jump = true;
      },
    ],
  ])("%s drops it to the floor", (_, act) => {
    const walker = createHanger();
    act(walker);
    walker.run(4, false);
    const { state } = walker.hero;
    expect([state.up.y, state.support]).toEqual([expect.closeTo(1, 9), "ground"]);
    expect(state.position.y).toBeCloseTo(0);
  });
});

test("it passes along a wall that it meets aslant, and takes one that it jumps at", () => {
  expect(listFaces(createWalker(ROOM, { position: vec3(2, 0, -8), heading: vec3(0.4, 0, 1) }).run(2))).toBe("+y");
  const { run, hero } = createWalker(ROOM, { position: vec3(1, 0, 0) });
  hero.input.jump = true;
  expect(listFaces(run(1.2))).toBe("+y -x");
});

test("it stays on a platform that rolls over", () => {
  const world = s.createWorld();
  s.addPlatform(world, {
    ...toMesh(box([-2, -2, -2], [2, 2, 2])),
    poseAt: (seconds, { rotation }) => Object.assign(rotation, { z: s.sin(seconds / 4), w: s.cos(seconds / 4) }),
  });
  const { state } = s.spawnCharacter(world, { features: [wallWalk], position: vec3(0, 2, 0) });
  for (let tick = 0; tick < 377; tick++) s.stepWorld(world);
  expect([state.support, dot(state.up, vec3(0, -1, 0)) > 0.99]).toEqual(["ground", true]);
});

test.each([ROOM, CUBE].map((shape) => [shape]))("a save made on any tick plays on alike", (shape) => {
  const [first, second] = [createWalker(shape), createWalker(shape)];
  for (let tick = 0; tick < 150; tick++) {
    s.restoreWorld(second.world, s.saveWorld(first.world));
    for (const { run } of [first, second]) run(1 / 60, tick % 50 < 40);
    expect(s.hashWorld(second.world)).toBe(s.hashWorld(first.world));
  }
});

test("the frozen save of a walker on an edge goes on round it", () => {
  const world = s.createWorld({ features: [wallWalk] });
  s.addMesh(world, { ...toMesh(CUBE), key: "level" });
  s.restoreWorld(world, readFileSync(new URL("../world/samples/walls-2.snapshot", import.meta.url)));
  const [hero] = world.characters;
  for (let tick = 0; tick < 30; tick++) {
    walkAhead(hero);
    s.stepWorld(world);
  }
  expect([hero.state.support, hero.state.up.x]).toEqual(["ground", expect.closeTo(1)]);
});

test.each([ROOM, CUBE].map((shape) => [shape]))("it is predicted without a correction", (shape) => {
  const net = createNetwork((world) => s.addMesh(world, toMesh(shape)), { features: [wallWalk] });
  const { client, body } = net.join({ features: [wallWalk], yaw: Math.PI / 2 }, { latency: 0.05 });
  net.run(120);
  const { corrections } = client.stats;
  const ticks = [];
  net.run(400, () => {
    walkAhead(client.character);
    ticks.push({ up: { ...body.state.up } });
  });
  expect([client.stats.corrections - corrections, listFaces(ticks)]).toEqual([0, expect.stringMatching(/-y .x \+y/)]);
});

test.each([0, 0.3, 0.7, 1.2])("a sprinter at 20 Hz keeps to a cube, from a yaw of %f", (yaw) => {
  const world = s.createWorld({ tickRate: 20 });
  s.addMesh(world, { shape: s.createShape({ box: { x: 4, y: 4, z: 4 } }) });
  const hero = s.spawnCharacter(world, { position: { x: 0, y: 2, z: 0 }, yaw, speed: 12, features: [wallWalk] });
  for (let tick = 0; tick < 200; tick++) {
    walkAhead(hero);
    s.stepWorld(world);
    expect(hero.state.support).toBe("ground");
  }
});
