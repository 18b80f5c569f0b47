import * as s from "surefoot";
import { climb, swim } from "surefoot/features";
import { bakeNavigation, saveNavigation } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, block, slab } from "../../../testing/moving.ts";
import { createNetwork } from "../../../testing/network.ts";
import { createRandom } from "../../../testing/random.ts";
import { doorAtX, volume } from "../../../testing/rooms.ts";
import { fingerprintLevel } from "./fingerprint.ts";

const FEATURES = [climb, swim];

/** Things that overlap and tie on purpose, in a yard small enough to meet them all. Each is added by one call. */
function listAdders(random) {
  const whole = (low, high) => Math.floor(random(low, high));
  const box = (top) => {
    const [x, z] = [whole(-4, 2), whole(-4, 2)];
    return volume([x, -1, z], [x + whole(2, 5), top, z + whole(2, 5)]);
  };
  const three = (make) => [0, 1, 2].map(make);
  const add = (adder, options) => (world) => adder(world, options);
  const walls = [-5, 4].flatMap((it) => [block([it, 0, -5], [it + 1, 9, 5]), block([-5, 0, it], [5, 9, it + 1])]);
  return [
    ...walls.map((wall) => add(s.addMesh, wall)),
    ...three((i) => add(s.addMesh, { ...slab(5 + i), surface: { friction: 1 / (1 + i) } })),
    ...three((i) => add(s.addMesh, { ...slab(5), surface: { conveyor: at(i, 0, 1) } })),
    ...three((i) => add(s.addPlatform, { ...slab(1), poseAt: (time) => ({ position: at((i * time) / 4, 0.1, 0) }) })),
    ...three((i) => {
      const keyframes = [0, 1].map((time) => ({ time, position: at(-3, 0.1, i * time) }));
      return add(s.addPlatform, { ...slab(1), keyframes, loop: "pingPong" });
    }),
    ...three((i) => add(s.addMovingMesh, { ...slab(0.5), name: `door ${i}` })),
    ...three((i) => (world) => {
      const keyframes = [0, 2].map((time) => ({ time, position: at(i - 1, 0.2, time - 1) }));
      const mesh = s.addPlatform(world, { ...slab(1), keyframes, loop: "pingPong" });
      s.addTrigger(world, { ...volume([-1, 0, -1], [1, 1, 1]), mesh });
    }),
    ...three((i) => add(s.addTrigger, { position: at(0, 1, 0), radius: 2, name: `zone ${i}` })),
    ...three((i) => add(s.addWater, { ...box(1.5), current: at(i, 0, 1) })),
    ...three((i) => add(s.addLadder, volume([3.8 - i / 10, 0, -4], [4, 3, 4]))),
    ...three((i) => {
      const name = `room ${i}`;
      const portals = [{ between: [name, null], corners: doorAtX(i, [-4, 4]), normal: at(1, 0, 0) }];
      return add(s.addCells, { cells: [{ name, boxes: [volume([i - 4, 0, -4], [i, 3, 4])] }], portals });
    }),
  ];
}

/** The level of a seed, in the order of another. */
function build(world, seed, order) {
  const random = createRandom("order", seed, order);
  const adders = listAdders(createRandom("level", seed)).map((add) => ({ add, place: random() }));
  for (const { add } of adders.sort((a, b) => a.place - b.place)) add(world);
  return world;
}

function steer({ move }, random, tick) {
  if (tick % 40 === 0) Object.assign(move, at(random(-1, 1), 0, random(-1, 1)));
}

function play(seed, order) {
  const world = build(s.createWorld(), seed, order);
  const random = createRandom("play", seed);
  for (const x of [-3, -0.5, 3]) s.spawnCharacter(world, { position: at(x, 0.5, random(-3, 3)), features: FEATURES });
  const doors = [...world.meshes.values()].filter(({ name }) => name).sort((a, b) => a.name.localeCompare(b.name));
  for (const door of doors) s.moveMesh(world, door, { position: at(random(-3, 3), 0.3, 3) }, { teleport: true });
  for (const name of ["room 0-outdoors", "room 2-outdoors"]) s.setPortalOpen(world, name, false);
  const events = [];
  for (let tick = 0; tick < 240; tick++) {
    for (const { input } of world.characters) steer(input, random, tick);
    if (tick % 60 === 0) s.spawnProjectile(world, { position: at(0, 2, 0), velocity: at(random(-5, 5), 0, 3) });
    s.stepWorld(world);
    events.push(...world.events.map((it) => [tick, it.type, (it.trigger ?? it.mesh ?? it.portal)?.key].join()));
  }
  const save = new TextDecoder().decode(s.saveWorld(world));
  return { events, save, hash: s.hashWorld(world), level: fingerprintLevel(world) };
}

test.each([1, 2, 3, 4])("the order of adding changes no event, hash or save (seed %i)", (seed) => {
  const first = play(seed, 0);
  expect(first.events.join()).toMatch(/enterTrigger/);
  for (const order of [1, 2]) expect(play(seed, order)).toEqual(first);
});

test.each([1, 2])("a client that adds its level in another order predicts without a correction (seed %i)", (seed) => {
  let order = 0;
  const net = createNetwork((world) => build(world, seed, order++), { features: FEATURES });
  const { client } = net.join({ position: at(-3, 0.5, -3), features: FEATURES }, { latency: 0.05 });
  const random = createRandom("play", seed);
  net.run(120);
  const { corrections } = client.stats;
  net.run(300, (tick) => steer(client.input, random, tick));
  expect([order, client.status, client.stats.corrections]).toEqual([2, "playing", corrections]);
});

test("portals between the same cells give one fingerprint, though their default names go by their order", () => {
  const portals = [0, 1].map((x) => ({ between: ["hall", null], corners: doorAtX(x) }));
  const [forward, backward] = [portals, portals.toReversed()].map((list) => {
    const world = s.createWorld();
    s.addCells(world, { cells: [{ name: "hall", boxes: [volume([0, 0, -4], [1, 3, 4])] }], portals: list });
    return fingerprintLevel(world);
  });
  expect(backward).toBe(forward);
});

test("the order of adding changes no saved navigation", () => {
  const bake = (order) => saveNavigation(bakeNavigation(build(s.createWorld(), 1, order), { links: false }));
  expect(new TextDecoder().decode(bake(1))).toBe(new TextDecoder().decode(bake(0)));
});
