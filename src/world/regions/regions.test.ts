import * as s from "surefoot";
import { fly, swim } from "surefoot/features";
import { explainNpc, sendNpcTo, spawnNpc } from "surefoot/npc";
import { createReplay, loadCapture, saveCapture, seekReplay, startRecording, verifyCapture } from "surefoot/replay";
import { expect, test } from "vitest";
import { at, crowdOn, runCrowd } from "../../../testing/crowds.ts";
import { createNetwork, POOR_LINK } from "../../../testing/network.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";

const EAST = { min: { x: 10 } };
const addChunk = (world, x) => s.addMesh(world, toMesh(floor({ x: [x, x + 20], z: [-10, 10] })));

function createHalfLoaded(options) {
  const world = s.createWorld(options);
  addChunk(world, -10);
  s.markUnloaded(world, EAST);
  return world;
}

function loadEast(world) {
  addChunk(world, 10);
  s.markLoaded(world, EAST);
}

function run(world, seconds) {
  const types = [];
  for (let tick = 0; tick < seconds * world.tickRate; tick++) {
    s.stepWorld(world);
    types.push(...world.events.map(({ type }) => type));
  }
  return types;
}

test("one who is spawned there waits, through a save, and lands once it is loaded", () => {
  const first = createHalfLoaded();
  s.spawnCharacter(first, { position: at(15, 1, 0) });
  run(first, 2);
  const world = createHalfLoaded();
  s.restoreWorld(world, s.saveWorld(first));
  const [hero] = world.characters;
  run(world, 2);
  expect([hero.state.position, s.isWaiting(world, hero)]).toEqual([at(15, 1, 0), true]);
  loadEast(world);
  expect(run(world, 1)).toEqual(["land"]);
  expect(s.isWaiting(world, hero)).toBe(false);
});

test.each([20, 60, 240])(
  "a walker stops at the edge, can turn back, and goes on once it is loaded, at %i Hz",
  (tickRate) => {
    const world = createHalfLoaded({ tickRate });
    const hero = s.spawnCharacter(world, { position: at(8, 0, 0) });
    run(world, 0.1);
    const walk = (x, seconds) => {
      hero.input.move.x = x;
      expect(run(world, seconds)).toEqual([]);
      return hero.state.position.x;
    };
    expect(walk(1, 2)).toBeCloseTo(9.7, 0);
    expect([hero.state.speed, s.isWaiting(world, hero)]).toEqual([0, true]);
    expect(walk(-1, 0.5)).toBeLessThan(9);
    walk(1, 2);
    loadEast(world);
    expect(walk(1, 1)).toBeGreaterThan(13);
  },
);

test.each([
  ["swimmer", { features: [swim] }, (world) => s.addWater(world, { min: at(-10, 0, -10), max: at(30, 4, 10) })],
  ["flier", { features: [fly] }, (world, hero) => s.setMode(world, hero, "fly")],
  ["jumper", {}, (world, hero) => s.applyImpulse(world, hero, at(6, 6, 0))],
])("a %s hangs at the edge until it steers back", (_, options, begin) => {
  const world = createHalfLoaded();
  const hero = s.spawnCharacter(world, { ...options, position: at(8, 2, 0) });
  begin(world, hero);
  hero.input.move.x = 1;
  run(world, 3);
  expect([hero.state.support, s.isWaiting(world, hero)]).toEqual(["air", true]);
  hero.input.move.x = -1;
  expect(s.isWaiting(world, hero)).toBe(false);
  run(world, 1);
  expect(hero.state.position.x).toBeLessThan(9);
});

test.each([
  [20, 1],
  [60, 1],
  [60, 0.05],
])("at %i Hz, a belt with a friction of %f stops one at the edge, who can walk back", (tickRate, friction) => {
  const world = s.createWorld({ tickRate });
  const shape = s.createShape({ box: at(40, 2, 10) });
  s.addMesh(world, { shape, position: at(0, -1, 0), surface: { conveyor: at(4, 0, 0), friction } });
  s.markUnloaded(world, { min: { x: 10 } });
  const hero = s.spawnCharacter(world, { position: at(5, 0, 0) });
  run(world, 5);
  expect([s.isWaiting(world, hero), s.isLoaded(world, hero.state.position)]).toEqual([true, true]);
  hero.input.move.x = -1;
  run(world, 3);
  expect(hero.state.position.x).toBeLessThan(8);
});

test("a fast fall stops above a thin region, and lands on what is loaded there", () => {
  const world = s.createWorld({ tickRate: 20 });
  const slab = { min: { y: -0.1 }, max: { y: 0 } };
  s.markUnloaded(world, slab);
  const hero = s.spawnCharacter(world, { position: at(0, 100, 0) });
  run(world, 6);
  expect(hero.state.position.y).toBeGreaterThan(0);
  addChunk(world, -10);
  s.markLoaded(world, slab);
  expect(run(world, 1)).toEqual(["land"]);
});

test("one whose chunk is unloaded under it stays, and walks over the seams of loaded ones", () => {
  const world = s.createWorld();
  const boundsOf = (x) => ({ min: { x }, max: { x: x + 20 } });
  s.markUnloaded(world, {});
  const chunks = [-10, 10].map((x) => [addChunk(world, x), s.markLoaded(world, boundsOf(x))][0]);
  const hero = s.spawnCharacter(world, { position: at(8, 0, 0) });
  hero.input.move.x = 1;
  run(world, 1);
  hero.input.move.x = 0;
  run(world, 1);
  const stood = { ...hero.state.position };
  expect(stood.x).toBeGreaterThan(11);
  s.removeMesh(world, chunks[1]);
  s.markUnloaded(world, boundsOf(10));
  expect(run(world, 2)).toEqual([]);
  expect(hero.state.position).toEqual(stood);
  expect([9.99, 10, -10, -10.01].map((x) => s.isLoaded(world, at(x, 0, 0)))).toEqual([true, false, true, false]);
});

test("a platform carries its rider through", () => {
  const world = createHalfLoaded();
  const keyframes = [0, 4].map((time) => ({ time, position: at(5 * time, 1, 0) }));
  s.addPlatform(world, { ...toMesh(box([-1, -0.2, -1], [1, 0, 1])), keyframes, loop: false });
  const hero = s.spawnCharacter(world, { position: at(0, 1, 0) });
  run(world, 5);
  expect(hero.state.position.x).toBeCloseTo(20, 1);
});

test("a projectile waits at the edge while its time runs on", () => {
  const world = createHalfLoaded();
  const options = { position: at(0, 2, 0), velocity: at(100, 0, 0), removeOnHit: true };
  const [shell] = [Infinity, 1].map((lifetime) => s.spawnProjectile(world, { ...options, lifetime }));
  expect(run(world, 3)).toEqual(["projectileEnd"]);
  expect(shell.state.position.x).toBeLessThanOrEqual(10);
  s.addMesh(world, toMesh(box([10.1, 0, -1], [11, 3, 1])));
  loadEast(world);
  expect(run(world, 0.1)).toEqual(["projectileHit", "projectileEnd"]);
});

test("NPCs neither give up nor are rescued while they wait", () => {
  const crowd = crowdOn([floor({ x: [-10, 30], z: [-10, 10] })]);
  s.markUnloaded(crowd.world, EAST);
  const npcs = [at(7, 0, 0), at(15, 0, 5)].map((position) => spawnNpc(crowd, { position }));
  for (const npc of npcs) sendNpcTo(crowd, npc, at(20, 0, npc.character.state.position.z), { gait: "run" });
  expect(runCrowd(crowd, 20).map(({ type }) => type)).not.toContain("npcRescued");
  expect(npcs.map(({ state }) => state.activity)).toEqual(["go", "go"]);
  expect(npcs.map(({ character }) => Math.round(character.state.position.x))).toEqual([10, 15]);
  for (const npc of npcs) expect(explainNpc(crowd, npc)).toContain("waiting for ground");
  s.markLoaded(crowd.world, EAST);
  runCrowd(crowd, 6);
  expect(npcs.map(({ state }) => state.result)).toEqual(["arrived", "arrived"]);
});

test("a predicted player waits where its host does, with no correction", () => {
  const network = createNetwork((world) => {
    addChunk(world, -10);
    s.markUnloaded(world, EAST);
  });
  const { client, body } = network.join({}, { ...POOR_LINK, loss: 0, jitter: 0 });
  network.run(60);
  const before = client.stats.corrections;
  network.run(240, () => Object.assign(client.input.move, { x: 1 }));
  expect(body.state.position.x).toBeCloseTo(9.7, 0);
  expect(client.character.state.position).toEqual(body.state.position);
  expect(client.stats.corrections).toBe(before);
});

test.each([
  [undefined, /or \{\} for everywhere/],
  [{ position: at(0, 0, 0) }, /Did you mean min/],
  [{ min: [0, 0, 0] }, /min must be an object/],
  [{ min: { x: NaN } }, /min\.x/],
  [{ min: { z: 2 }, max: { z: 1 } }, /max\.z.*under min/],
])("bounds of %j are refused", (bounds, message) => {
  const world = s.createWorld();
  expect(() => s.markUnloaded(world, bounds)).toThrow(message);
  expect(s.isLoaded(world, at(0, 0, 0))).toBe(true);
});

test("a capture replays the waits, from any tick, and marks change no save or hash", async () => {
  const world = createHalfLoaded();
  const hero = s.spawnCharacter(world, { position: at(7, 0, 0) });
  const recorder = startRecording(world);
  hero.input.move.x = 1;
  for (let tick = 0; tick < 300; tick++) {
    if (tick === 100) addChunk(world, 10);
    if (tick === 130) s.markLoaded(world, EAST);
    if (tick === 160) s.markUnloaded(world, { min: { x: 11, z: -3 }, max: { x: 14, z: 3 } });
    if (tick === 250) s.markLoaded(world, {});
    s.stepWorld(world);
  }
  const capture = saveCapture(recorder);
  expect(await verifyCapture(capture)).toMatchObject({ verified: true, hash: s.hashWorld(world) });
  const replay = createReplay(loadCapture(capture));
  const waitsAt = (tick) => {
    seekReplay(replay, tick);
    return s.isWaiting(replay.world, replay.world.characters[0]);
  };
  expect([290, 200, 145, 90].map(waitsAt)).toEqual([false, true, false, true]);

  const [hash, save] = [s.hashWorld(world), s.saveWorld(world)];
  s.markUnloaded(world, EAST);
  expect([s.hashWorld(world), s.saveWorld(world)]).toEqual([hash, save]);
  s.restoreWorld(world, save);
  expect(s.isLoaded(world, at(20, 0, 0))).toBe(false);
});

test("a misspelt axis is refused, and marks nothing", () => {
  const world = s.createWorld();
  expect(() => s.markUnloaded(world, { min: { X: 0 } })).toThrow(/min.*"X".*x\?/);
  expect(s.isLoaded(world, { x: -5, y: 0, z: 0 })).toBe(true);
});
