import {
  addMesh,
  addPlatform,
  addSeat,
  attachCharacter,
  createWorld,
  getFeatureState,
  hashWorld,
  overlapCapsule,
  removeFeature,
  removeMesh,
  removeSeat,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
} from "surefoot";
import { getSeat, getSitter, mannequinMotion, sit } from "surefoot/features";
import { saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { at, block } from "../../testing/moving.ts";
import { addFloor, createNetwork, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { distance } from "../base/vector.ts";

const features = [sit, mannequinMotion];
const CHAIR = { min: at(-0.25, 0, -0.25), max: at(0.25, 0.9, 0.25) };
const BESIDE = { position: at(0.9, 0, 0), features };

function furnish(world, options = {}) {
  addFloor(world);
  addMesh(world, block([-0.25, 0, -0.25], [0.25, 0.45, 0.25]));
  return addSeat(world, { ...CHAIR, ...options });
}

function buildRoom(options) {
  const world = createWorld({ features });
  const seat = furnish(world, options);
  return { world, seat, hero: spawnCharacter(world, BESIDE) };
}

function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) stepWorld(world);
}

/** `advance` runs some ticks. */
function press({ input }, button, advance) {
  input[button] = true;
  advance(2);
  input[button] = false;
  advance(50);
}

const pressSit = (world, hero) => press(hero, "sit", (ticks) => run(world, ticks));
const playing = (character) => getFeatureState(character, mannequinMotion).playing;

function expectStanding(world, hero) {
  expect(hero.state).toMatchObject({ hold: "free", mode: "walk", support: "ground" });
  expect(overlapCapsule(world, hero.state.position, { up: hero.state.up })).toBe(null);
  expect(getSeat(world, hero)).toBe(null);
}

test("a press sits down in the chair, facing its way, and another stands up in front of it", () => {
  const { world, seat, hero } = buildRoom({ facing: at(-2, 0, 0) });
  pressSit(world, hero);
  hero.input.move.z = 1;
  run(world, 10);
  expect([hero.state.position, hero.state.yaw]).toEqual([at(0, 0, 0), expect.closeTo(-Math.PI / 2)]);
  expect([getSeat(world, hero), getSitter(world, seat), playing(hero)]).toEqual([seat, hero, "sit"]);
  hero.input.move.z = 0;
  pressSit(world, hero);
  expectStanding(world, hero);
  expect(distance(hero.state.position, at(-0.75, 0, 0))).toBeLessThan(0.01);
  expect(playing(hero)).toBe("ready");
});

test("it gets off at the exit, and never on to a table or into what blocks that", () => {
  const { world, hero } = buildRoom({ exit: at(0, 0, -2) });
  pressSit(world, hero);
  pressSit(world, hero);
  expect(distance(hero.state.position, at(0, 0, -2))).toBeLessThan(0.01);

  const dining = buildRoom();
  addMesh(dining.world, block([-3, 0, 0.4], [3, 0.5, 3]));
  pressSit(dining.world, dining.hero);
  pressSit(dining.world, dining.hero);
  expectStanding(dining.world, dining.hero);
  expect(dining.hero.state.position.y).toBeCloseTo(0);
});

test("a seat that is out of reach, behind a wall or taken cannot be had", () => {
  const { world, hero } = buildRoom();
  addMesh(world, block([-0.4, 0, -3], [-0.38, 3, 3]));
  const others = [at(0, 0, 2), at(-0.8, 0, 0)].map((position) => spawnCharacter(world, { position, features }));
  for (const other of others) pressSit(world, other);
  others.push(spawnCharacter(world, { position: at(0, 0, -0.9), features }));
  others[2].input.sit = true;
  pressSit(world, hero);
  expect([hero, ...others].map(({ state }) => state.mode)).toEqual(["sit", "walk", "walk", "walk"]);
});

test.each([
  ["the seat is removed", ({ world, seat }) => removeSeat(world, seat)],
  ["its feature is removed", ({ world, hero }) => [removeFeature(world, hero, sit), run(world, 30)]],
  ["it is teleported", ({ world, hero }) => teleportCharacter(world, hero, at(5, 0, 0))],
])("a sitter stands clear when %s", (_, disturb) => {
  const room = buildRoom();
  pressSit(room.world, room.hero);
  disturb(room);
  run(room.world, 1);
  expectStanding(room.world, room.hero);
});

test("a sitter that is put on a mount frees its seat", () => {
  const { world, seat, hero } = buildRoom();
  pressSit(world, hero);
  attachCharacter(world, hero, spawnCharacter(world, { position: at(4, 0, 0) }), { position: at(0, 1, 0) });
  run(world, 5);
  expect([getSitter(world, seat), hero.state.hold, playing(hero)]).toEqual([null, "attached", "ride"]);
});

function addFerry(world) {
  const keyframes = [0, 1].map((i) => ({
    time: 10 * i,
    position: at(30 * i, 2 * i, 0),
    rotation: { x: 0, y: Math.sin(i), z: 0, w: Math.cos(i) },
  }));
  const mesh = addPlatform(world, { ...block([-5, -1, -5], [5, 0, 5]), keyframes });
  return addSeat(world, { ...CHAIR, mesh, clip: "ride" });
}

test("a seat rides its mesh, plays its own clip, and lets go when that is removed", () => {
  const world = createWorld();
  const seat = addFerry(world);
  const hero = spawnCharacter(world, BESIDE);
  pressSit(world, hero);
  expect(distance(hero.state.position, seat.feet)).toBeLessThan(1e-9);
  expect([hero.state.yaw, playing(hero)]).toEqual([expect.closeTo(Math.atan2(seat.facing.x, seat.facing.z)), "ride"]);
  pressSit(world, hero);
  expectStanding(world, hero);
  expect(distance(hero.state.position, seat.feet)).toBeCloseTo(0.75, 1);
  pressSit(world, hero);
  removeMesh(world, seat.mesh);
  run(world, 2);
  expect(hero.state).toMatchObject({ hold: "free", mode: "walk", support: "air" });
});

test("it works with another up", () => {
  const world = createWorld({ up: at(0, 0, 1) });
  addMesh(world, block([-9, -9, -1], [9, 9, 0]));
  addSeat(world, { min: at(-0.25, -0.25, 0), max: at(0.25, 0.25, 0.9) });
  const hero = spawnCharacter(world, BESIDE);
  pressSit(world, hero);
  expect(distance(hero.state.position, at(0, 0, 0))).toBeLessThan(1e-9);
  pressSit(world, hero);
  expectStanding(world, hero);
});

test("sitting is saved and recorded", async () => {
  const { world, hero } = buildRoom({ exit: at(2, 0, 0) });
  const recorder = startRecording(world);
  pressSit(world, hero);
  const other = createWorld({ features });
  furnish(other, { exit: at(2, 0, 0) });
  restoreWorld(other, saveWorld(world));
  for (const it of [world, other]) pressSit(it, it.characters[0]);
  expect(hashWorld(other)).toBe(hashWorld(world));
  expect(await verifyCapture(saveCapture(recorder), { features })).toMatchObject({
    verified: true,
  });
});

test("faulty options are refused", () => {
  const world = createWorld();
  expect(() => addSeat(world, { ...CHAIR, facing: at(0, 0, 0) })).toThrow(/facing/);
  expect(() => addSeat(world, { ...CHAIR, position: at(0, 0, 0) })).toThrow(/feet/);
  expect(() => addSeat(world, { ...CHAIR, clip: 3 })).toThrow(/clip/);
});

describe("online", () => {
  test.each([
    ["a chair", furnish],
    ["a ferry's seat", addFerry],
  ])("a lone player takes and leaves %s at once, with no correction", (_, build) => {
    const net = createNetwork(build, { features });
    const { client, body } = net.join(BESIDE, { latency: 0.15 });
    net.run(80);
    client.input.sit = true;
    net.run(1);
    expect([client.character.state.mode, body.state.mode]).toEqual(["sit", "walk"]);
    press(client, "sit", net.run);
    expect(body.state.mode).toBe("sit");
    press(client, "sit", net.run);
    expect([body.state.mode, client.stats.corrections]).toEqual(["walk", 0]);
  });

  test("of two who press at once the host seats one, and a late joiner sees that, on a seat added in play", () => {
    const net = createNetwork(addFloor, { features });
    const players = [0.9, -0.9].map((x) => net.join({ position: at(x, 0, 0), features }, POOR_LINK));
    const seat = addSeat(net.world, { ...CHAIR, clip: "ride" });
    net.run(90);
    for (const { client } of players) client.input.sit = true;
    const late = net.join({ position: at(9, 0, 0) }, POOR_LINK);
    net.run(120);
    const modes = players.map(({ body }) => body.state.mode);
    expect(modes.toSorted()).toEqual(["sit", "walk"]);
    expect(players.map(({ client }) => client.character.state.mode)).toEqual(modes);
    const shown = remoteOf(late, getSitter(net.world, seat));
    expect([playing(shown), getSeat(late.client.world, shown).key]).toEqual(["ride", seat.key]);
  });

  test("a button starts and stops an emote, which a late joiner sees, and walking ends it", () => {
    const net = createNetwork(addFloor, { features });
    const { client, body } = net.join(BESIDE, { latency: 0.075 });
    net.run(60);
    press(client, "dance", net.run);
    const late = net.join({ position: at(9, 0, 0) }, { latency: 0.05 });
    net.run(60);
    const seen = () => [client.character, remoteOf(late, body)].map(playing);
    expect(seen()).toEqual(["dance", "dance"]);
    press(client, "dance", net.run);
    expect(seen()).toEqual(["ready", "ready"]);
    press(client, "dance", net.run);
    client.input.move.z = 1;
    net.run(50);
    expect([...seen(), client.stats.corrections]).toEqual(["run", "run", 0]);
  });
});
