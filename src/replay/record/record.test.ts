import fc from "fast-check";
import * as s from "surefoot";
import { climb, createMotion, crouch, doubleJump, fly, mannequinMotion, mantle, sprint, swim } from "surefoot/features";
import * as r from "surefoot/replay";
import { expect, test } from "vitest";
import { createPorch, point } from "../../../testing/captures.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";
import { listFields, readValues, writeValues } from "../../base/layout.ts";

const FEATURES = [crouch, sprint, swim, climb, mantle, fly, doubleJump];
const slab = toMesh(box([-1, 0, -1], [1, 0.2, 1]));

function createGame() {
  const world = createPorch();
  const door = s.addMovingMesh(world, { ...toMesh(box([-0.1, 0, -1], [0.1, 2, 1])), position: point(4) });
  let drift = 0;
  // Not a function of time, so only its recorded poses can replay it.
  s.addPlatform(world, {
    ...slab,
    poseAt: (_, pose) => void Object.assign(pose.position, point(-3, 0, Math.sin(++drift / 20))),
  });
  const hero = s.spawnCharacter(world, { position: point(-3, 0.2), features: FEATURES });
  return { world, door, hero, saved: s.saveWorld(world), rooms: 0, added: [] as (() => void)[] };
}

const around = ({ hero }) => {
  const { x, z } = hero.state.position;
  return { min: point(x - 1, -1, z - 1), max: point(x + 1, 3, z + 1) };
};

const CHANGES: Record<string, (game, amount: number) => unknown> = {
  input: ({ hero }, amount) =>
    Object.assign(hero.input, { move: point(amount, 0, -0), jump: amount > 0 ? 1 : undefined }),
  buttons: ({ hero }, amount) => Object.assign(hero.input, { crouch: amount > 0.5, sprint: true, fly: amount < -0.5 }),
  spawn: ({ world }, amount) => s.spawnCharacter(world, { position: point(amount, 2, 1), acceleration: Infinity }),
  removal: ({ world }) => world.characters[1] && s.removeCharacter(world, world.characters[1]),
  teleport: ({ world, hero }, amount) => s.teleportCharacter(world, hero, point(1, 1, amount)),
  impulse: ({ world, hero }, amount) => s.applyImpulse(world, hero, point(amount, 4), { stunTime: 0.1 }),
  settings: ({ world, hero }, amount) => s.configureCharacter(world, hero, { speed: 3 + amount, radius: 0.3 }),
  mode: ({ world, hero }) => s.setMode(world, s.addFeature(world, hero, fly), "fly"),
  features({ world, hero }, amount) {
    const feature = amount > 0.3 ? fly : amount > -0.3 ? crouch : sprint;
    (hero.features.includes(feature) ? s.removeFeature : s.addFeature)(world, hero, feature);
  },
  featureAfresh({ world, hero }) {
    s.removeFeature(world, hero, crouch);
    s.addFeature(world, hero, crouch, { crouchSpeed: 1 });
  },
  freezing: ({ world, hero }, amount) => (amount > 0 ? s.freezeCharacter : s.unfreezeCharacter)(world, hero),
  position: ({ hero }, amount) => (hero.state.position.z += amount),
  velocity: ({ hero }, amount) => (hero.state.velocity.x = amount),
  stun: ({ hero }) => (hero.state.stunTime = 0.2),
  door: ({ world, door }, amount) => s.moveMesh(world, door, { position: point(1 + amount) }, { teleport: amount < 0 }),
  portal: ({ world }, amount) => s.setPortalOpen(world, "door", amount < 0),
  projectile: ({ world }, amount) => s.spawnProjectile(world, { position: point(0, 2), velocity: point(amount, 1) }),
  restore: ({ world, saved }) => s.restoreWorld(world, saved),
  rewind: ({ world, hero }) => s.stepCharacter(world, hero, world.tick + 1),
  streamOut: ({ added }) => added.shift()?.(),
  mesh({ world, added }, amount) {
    const mesh = s.addMesh(world, { ...toMesh(box([-4, 0, amount], [2, 0.3, 2])), surface: { conveyor: point(1) } });
    added.push(() => s.removeMesh(world, mesh));
  },
  lift({ world, added }) {
    const keyframes = [
      { time: 0, position: point(-3, -0.1) },
      { time: 0.3, position: point(-3, 1) },
    ];
    const mesh = s.addPlatform(world, { ...slab, keyframes });
    added.push(() => s.removeMesh(world, mesh));
  },
  volumes(game) {
    const { world } = game;
    const [trigger, water] = [s.addTrigger(world, around(game)), s.addWater(world, around(game))];
    game.added.push(
      () => s.removeTrigger(world, trigger),
      () => s.removeWater(world, water),
    );
  },
  cargo({ world, door, added }, amount) {
    const mesh =
      amount < 0 ? door : s.addPlatform(world, { ...slab, poseAt: (t) => ({ position: point(s.sin(t) - 3) }) });
    const place = { mesh, min: point(-2, 0, -1), max: point(0, 2, 1) };
    s.addTrigger(world, place);
    s.addWater(world, { ...place, current: point(amount) });
    s.addLadder(world, place);
    if (mesh !== door) added.push(() => s.removeMesh(world, mesh));
  },
  cells(game) {
    const cells = s.addCells(game.world, {
      cells: [{ name: `room ${game.rooms++}`, boxes: [around(game)] }],
    });
    game.added.push(() => s.removeCells(game.world, cells));
  },
};

function run(world, ticks, hashes: string[] = []) {
  for (let tick = 0; tick < ticks; tick++) {
    s.stepWorld(world);
    hashes.push(s.hashWorld(world));
  }
  return hashes;
}

test.each(Object.keys(CHANGES))("a change of %s inside a hook is captured", async (name) => {
  const game = createGame();
  const recorder = r.startRecording(game.world, { keyframeTicks: 7 });
  let calls = 0;
  s.onBeforeTick(game.world, () => ++calls === 10 && CHANGES[name](game, 0.7));
  const hashes = run(game.world, 30);
  expect(await r.verifyCapture(r.saveCapture(recorder))).toMatchObject({ mismatch: null, hash: hashes.at(-1) });
});

test("any run of changes replays, seeks and trims to the live world's hashes", async () => {
  const amount = fc.integer({ min: -9, max: 9 }).map((tenths) => tenths / 10);
  const change = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), amount, fc.nat(4));
  const changes = fc.array(change, { minLength: 10, maxLength: 40, size: "max" });
  const property = fc.asyncProperty(changes, changes, fc.nat(), async (before, during, pick) => {
    const game = createGame();
    const play = (list, hashes) => {
      for (const [name, by, ticks] of list) {
        CHANGES[name](game, by);
        run(game.world, ticks, hashes);
      }
      return run(game.world, 1, hashes);
    };
    const start = play(before, []).slice(-1);
    const recorder = r.startRecording(game.world, { keyframeTicks: 13 });
    const hashes = play(during, start);
    const capture = r.loadCapture(r.saveCapture(recorder));
    const replay = r.createReplay(capture);
    const expectHash = () => {
      expect(replay.mismatch).toBeNull();
      expect(s.hashWorld(replay.world)).toBe(hashes[replay.tick - capture.firstTick]);
    };
    do expectHash();
    while (r.stepReplay(replay));

    const from = capture.firstTick + (pick % hashes.length);
    r.seekReplay(replay, from);
    do expectHash();
    while (r.stepReplay(replay));
    expect(await r.verifyCapture(r.trimCapture(capture, { from }))).toMatchObject({
      mismatch: null,
      hash: hashes.at(-1),
    });
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
}, 60_000);

test("a write to any field of state or input is seen", () => {
  const { world, hero } = createGame();
  const record = { state: hero.state, input: hero.input };
  const fields = listFields(record);
  const original = readValues([], record);
  for (const [at, value] of original.entries()) {
    if (typeof value !== "number" && typeof value !== "boolean") continue;
    const recorder = r.startRecording(world);
    const changed = typeof value === "number" ? value + 0.5 : !value;
    writeValues(record, original.with(at, changed));
    world.parts.get(recorder.part).prepareTick(world.tick + 1);
    r.stopRecording(recorder);
    writeValues(record, original);
    const line = r.loadCapture(r.saveCapture(recorder)).lines.at(-2);
    expect(line, fields[at]).toMatchObject({ characters: [[hero.id, at, changed]] });
  }
});

test("a replay gives a character its features at the ticks that it had them, and keeps its handle", async () => {
  const fuel = s.defineFeature({ name: "fuel", version: 1, state: { left: 9 }, start: (_, own) => void own.left-- });
  const { world, hero } = createGame();
  const recorder = r.startRecording(world, { keyframeTicks: 8 });
  run(world, 5);
  s.addFeature(world, hero, fuel);
  run(world, 5);
  s.removeFeature(world, hero, fuel);
  run(world, 5);
  const text = r.saveCapture(recorder);
  const replay = r.createReplay(r.loadCapture(text), { features: [fuel] });
  const [shown] = replay.world.characters;
  const seen = [10, 5, 6, 11, 9].map((tick) => r.seekReplay(replay, tick) ?? shown.state.features.fuel?.left);

  expect(seen).toEqual([4, undefined, 8, undefined, 5]);
  expect(await r.verifyCapture(text, { features: [fuel] })).toMatchObject({ hash: s.hashWorld(world) });
  expect(await r.verifyCapture(text)).toMatchObject({ mismatch: null, unverifiable: expect.stringMatching(/"fuel"/) });
});

test("a record that a feature replaces is still watched, whatever the order of its keys", () => {
  const start = ({ tick }, own) => void Object.assign(own, { range: { high: 2 * tick, low: tick } });
  const meter = s.defineFeature({ name: "meter", version: 1, state: { range: { low: 0, high: 0 } }, start });
  const { world, hero } = createGame();
  const recorder = r.startRecording(world);
  s.addFeature(world, hero, meter);
  run(world, 3);
  const replay = r.createReplay(r.loadCapture(r.saveCapture(recorder)), { features: [meter] });
  r.seekReplay(replay, 3);
  expect(s.getFeatureState(replay.world.characters[0], meter).range).toEqual({ low: 3, high: 6 });
});

test("a tap between two ticks is captured", async () => {
  const { world, hero } = createGame();
  const recorder = r.startRecording(world);
  hero.input.jump = true;
  s.advanceWorld(world, 0.001);
  hero.input.jump = false;
  s.advanceWorld(world, 0.1);
  expect(hero.state.support).toBe("air");
  expect(await r.verifyCapture(r.streamCapture(recorder))).toMatchObject({ mismatch: null, hash: s.hashWorld(world) });
});

test("recording changes nothing, and ends when it is stopped", () => {
  const [plain, recorded] = [createGame(), createGame()];
  const recorder = r.startRecording(recorded.world);
  for (const game of [plain, recorded]) CHANGES.input(game, 0.5);
  expect(run(recorded.world, 50)).toEqual(run(plain.world, 50));
  r.stopRecording(recorder);
  run(recorded.world, 5);
  expect(r.loadCapture(r.saveCapture(recorder)).lastTick).toBe(50);
});

test("by default the last 30 seconds are kept, with the level as it was when they began", async () => {
  const game = createGame();
  const recorder = r.startRecording(game.world);
  CHANGES.mesh(game, 0);
  for (let tick = 0; tick < 50 * 60 + 7; tick++) s.stepWorld(game.world);
  const lines = r.streamCapture(recorder);
  const hash = s.hashWorld(game.world);
  CHANGES.input(game, 0.5);
  run(game.world, 200);
  const levelFingerprint = r.fingerprintLevel(game.world);
  expect(await r.verifyCapture(lines)).toMatchObject({ firstTick: 1200, lastTick: 3007, hash, levelFingerprint });
});

test("a large level is given, not carried, and another is refused", async () => {
  const createLevel = (y) => {
    const world = s.createWorld();
    s.addMesh(world, { ...toMesh(floor({ x: [-10, 10], z: [-10, 10], y, cell: 1 })), name: "field" });
    return world;
  };
  const world = createLevel(0);
  s.spawnCharacter(world).input.move.x = 1;
  const recorder = r.startRecording(world);
  run(world, 5);
  const text = r.saveCapture(recorder, { maxTriangles: 0 });
  await expect(r.verifyCapture(text)).rejects.toThrow(/does not carry the triangles of mesh "field".*--level/);
  expect((await r.verifyCapture(text, { level: createLevel(0) })).verified).toBe(true);
  for (const capture of [text, r.saveCapture(recorder)]) {
    await expect(r.verifyCapture(capture, { level: createLevel(0.001) })).rejects.toThrow(/another level/);
  }
});

test("a game's feature must be given to verify, and one that acts otherwise is caught at its first tick", async () => {
  const createWind = (from, version = 1) =>
    s.defineFeature({
      name: "wind",
      version,
      state: { last: { gusts: [0] } },
      finish: ({ tick }, state) => void Object.assign(state, { last: { gusts: [Number(tick >= from)] } }),
    });
  const world = createPorch();
  s.spawnCharacter(world);
  s.spawnCharacter(world, { position: point(-2), features: [createWind(17)] });
  const recorder = r.startRecording(world);
  run(world, 30);
  const text = r.saveCapture(recorder);
  expect(await r.verifyCapture(text)).toMatchObject({
    verified: false,
    unverifiable: expect.stringContaining('"wind"'),
  });
  expect((await r.verifyCapture(text, { level: world })).verified).toBe(true);
  const mismatch = { tick: 17, character: 2, field: "state.features.wind.last.gusts", recorded: [1], replayed: [0] };
  for (const capture of [text, r.trimCapture(r.loadCapture(text), { from: 15, to: 18 })]) {
    expect((await r.verifyCapture(capture, { features: [createWind(20)] })).mismatch).toEqual(mismatch);
  }
  expect((await r.verifyCapture(text, { features: [createWind(17, 2)] })).unverifiable).toMatch(/version 1 of "wind"/);
});

test("without the game's feature, a capture plays as it was recorded", () => {
  const world = createPorch();
  // It has the name of a built-in one, for which it must not be taken.
  const dash = s.defineFeature({
    name: "dash",
    version: 1,
    modes: ["dash"],
    input: { dash: false },
    state: { cooldown: 0 },
    start: ({ world, character }) => s.setMode(world, character, character.input.dash ? "dash" : "walk"),
    move: ({ displacement }) => void Object.assign(displacement, { x: 0.1 }),
  });
  const hero = s.spawnCharacter(world, { features: [dash, crouch] });
  const recorder = r.startRecording(world);
  hero.input.dash = true;
  run(world, 5);
  const replay = r.createReplay(r.loadCapture(r.saveCapture(recorder)));
  while (r.stepReplay(replay));
  expect(replay.unverifiable).toMatch(/feature "dash".*--setup/);
  expect(replay.world.characters[0].state).toMatchObject({ mode: "dash", position: hero.state.position });
});

test("a newcomer's slips are named", async () => {
  const world = createPorch();
  expect(() => r.startRecording(world, { second: 3 } as never)).toThrow(/Did you mean seconds/);
  expect(() => r.saveCapture(world as never)).toThrow(/what startRecording returned/);
  await expect(r.verifyCapture("bug.jsonl")).rejects.toThrow(/name of a file/);
  const text = r.saveCapture(r.startRecording(world));
  await expect(r.verifyCapture(text, { level: { positions: [] } as never })).rejects.toThrow(/must be a world/);
});

test("the fingerprint follows the level, and not its moving parts", () => {
  const [game, twin] = [createGame(), createGame()];
  for (const name of ["door", "portal", "spawn"]) CHANGES[name](game, 0.5);
  run(game.world, 3);
  expect(r.fingerprintLevel(game.world)).toBe(r.fingerprintLevel(twin.world));
  for (const name of ["mesh", "volumes", "cells"]) {
    CHANGES[name](game, 0.5);
    expect(r.fingerprintLevel(game.world)).not.toBe(r.fingerprintLevel(twin.world));
    for (const remove of game.added.splice(0)) remove();
    expect(r.fingerprintLevel(game.world)).toBe(r.fingerprintLevel(twin.world));
  }
});

test("a capture carries a game's motion, with its buttons", async () => {
  const world = createPorch();
  const motion = createMotion(mannequinMotion.table, { name: "knight", buttons: { greet: "wave" } });
  Object.assign(s.spawnCharacter(world, { features: [motion] }).input, { move: point(0, 0, 1), greet: true });
  const recorder = r.startRecording(world);
  const hashes = run(world, 60);
  expect(await r.verifyCapture(r.saveCapture(recorder))).toMatchObject({ mismatch: null, hash: hashes.at(-1) });
});
