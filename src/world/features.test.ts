import * as s from "surefoot";
import { crouch, doubleJump, fly, mannequinMotion, sprint } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { at, meshAt, play } from "../../testing/moving.ts";
import { box, floor } from "../../testing/shapes.ts";
import { startTrial } from "../../testing/trial.ts";

const define = (rest) => s.defineFeature({ name: "trial", version: 1, ...rest });

describe("a living character's features", () => {
  test("one that is added works at once, and the others keep their state and held buttons", () => {
    const { world, hero, hold, count } = startTrial(60, [floor()], [0, 50, 0], { features: [doubleJump], speed: 3 });
    const { input } = hero;
    hold(0.1, [0, 0, 0], { jump: true });
    s.addFeature(world, hero, sprint, { sprintSpeed: 9 });
    s.addFeature(world, hero, sprint);
    hold(0.1, [0, 0, 0], { jump: true });
    expect([count("jump"), s.getFeatureState(hero, doubleJump).used]).toEqual([1, 1]);
    hold(3.5, [0.2, 0, 0], { sprint: true });
    expect(hero).toMatchObject({
      features: [doubleJump, sprint],
      settings: { speed: 3 },
      state: { speed: expect.closeTo(1.8) },
    });
    expect(hero.input).toBe(input);
  });

  test("one that is taken away ends its mode, and leaves nothing behind", () => {
    const { world, hero, hold, modes } = startTrial(60, [floor()], [0, 0, 0], { features: [fly] });
    hold(0.5, [0, 1, 0], { fly: true });
    s.removeFeature(world, hero, fly);
    expect([hero.input, hero.settings, hero.state.features]).toEqual([
      expect.not.objectContaining({ fly: true }),
      s.DEFAULT_SETTINGS,
      {},
    ]);
    hold(3);
    expect([...modes(), hero.state.support]).toEqual(["fly", "walk", "ground"]);
  });

  test("a croucher who loses the feature stands up once there is room", () => {
    const { world, hero, hold } = startTrial(60, [floor(), box([1, 1.3, -5], [5, 2, 5])], [0, 0, 0], {
      features: [crouch],
    });
    hold(1, [1, 0, 0], { crouch: true });
    s.removeFeature(world, hero, crouch);
    hold(0.2);
    expect(hero.state.height).toBe(1.1);
    hold(1, [1, 0, 0]);
    expect(hero.state.height).toBe(1.8);
  });

  test("a rewind gives the same handle its old features back, and a save opens with the new ones", () => {
    const { world, hero, hold } = startTrial(60, [floor()], [0, 0, 0], { features: [crouch] });
    const [before, alone, hash] = [s.saveWorld(world), s.saveCharacter(world, hero), s.hashWorld(world)];
    s.addFeature(world, hero, fly);
    s.removeFeature(world, hero, crouch);
    hold(0.5, [0, 1, 0], { fly: true });
    const loaded = s.createWorld({ features: [fly] });
    s.restoreWorld(loaded, s.saveWorld(world));
    expect(s.hashWorld(loaded)).toBe(s.hashWorld(world));

    s.restoreCharacter(world, hero, alone);
    expect(hero.features).toEqual([crouch]);
    s.addFeature(world, hero, fly);
    s.restoreWorld(world, before);
    expect([world.characters[0] === hero, s.hashWorld(world)]).toEqual([true, hash]);
  });

  test("a setting that is out of range changes nothing", () => {
    const { world, hero } = startTrial(60, [floor()], [0, 0, 0]);
    expect(() => s.addFeature(world, hero, fly, { flySpeed: -1 })).toThrow("addFeature: flySpeed");
    expect(hero.features).toEqual([]);
  });
});

describe("in the middle of a tick", () => {
  test.each([
    ["stepWorld", (world) => s.stepWorld(world)],
    ["stepCharacter", (world, other) => s.stepCharacter(world, other, 1)],
    ["spawnCharacter", (world) => s.spawnCharacter(world)],
    ["teleportCharacter", (world, other) => s.teleportCharacter(world, other, at(9, 0, 9))],
    ["removeCharacter", (world, other) => s.removeCharacter(world, other)],
    ["freezeCharacter", (world, other) => s.freezeCharacter(world, other)],
    ["removeMesh", (world) => s.removeMesh(world, meshAt(world, 0))],
    ["addFeature", (world, other) => s.addFeature(world, other, fly)],
    ["saveWorld", (world) => s.saveWorld(world)],
  ])("%s is refused, and changes nothing", (name, call) => {
    const { world, hero } = startTrial(60, [floor()], [0, 0, 0]);
    const wizard = s.spawnCharacter(world, {
      position: at(5, 0, 0),
      features: [define({ steer: () => call(world, hero) })],
    });
    expect(() => s.stepWorld(world)).toThrow(`${name} cannot be called from a feature`);
    expect([world.tick, world.characters.length, hero.state.position.x, wizard.state.position.x]).toEqual([1, 2, 0, 5]);
  });

  test("a feature can step another world, as a look-ahead does", () => {
    const hashes = [false, true].map((looksAhead) => {
      const other = startTrial(60, [floor()], [20, 0, 20], { features: [mannequinMotion] });
      const look = () => looksAhead && other.hold(0.1, [0, 0, -1], { jump: true });
      const seer = define({ start: look, steer: look, move: look, finish: look });
      const { world, hold } = startTrial(60, [floor()], [0, 0, 0], { features: [mannequinMotion, seer] });
      hold(0.5, [1, 0, 0]);
      return s.hashWorld(world);
    });
    expect(hashes[1]).toBe(hashes[0]);
  });

  test("a feature that throws stops only its own character, and the tick counts", () => {
    const world = s.createWorld({ gravity: 0 });
    const faulty = define({
      steer() {
        throw new Error("a bug in the game");
      },
    });
    const flyers = [[], [faulty], []].map((features, i) =>
      s.spawnCharacter(world, { position: at(0, 0, 9 * i), features, airAcceleration: Infinity }),
    );
    for (const { input } of flyers) input.move.x = 1;
    for (let tick = 0; tick < 60; tick++) expect(() => s.advanceWorld(world, 1 / 60)).toThrow("a bug in the game");
    expect([world.tick, ...flyers.map(({ state }) => state.position.x)]).toEqual([
      60,
      expect.closeTo(5),
      0,
      expect.closeTo(5),
    ]);
  });

  test("a spawn whose feature throws adds nobody", () => {
    const world = s.createWorld();
    expect(() => s.spawnCharacter(world, { features: [define({ finish: () => JSON.parse("") })] })).toThrow(
      SyntaxError,
    );
    expect(world.characters).toEqual([]);
  });

  test("a field that starts as null cannot hold what a save would lose", () => {
    const world = s.createWorld();
    s.spawnCharacter(world, {
      features: [define({ state: { hook: null }, steer: (_, own) => Object.assign(own, { hook: at(1, 2, 3) }) })],
    });
    s.stepWorld(world);
    for (const call of [s.saveWorld, () => play(world, 1)])
      expect(() => call(world)).toThrow("trial.hook is an object");
  });
});

test("input that is neither a button nor an axis is refused, as characters would share it", () => {
  const input = { target: { x: 0, y: 0, z: 0 } };
  expect(() => s.defineFeature({ name: "hook", version: 1, input })).toThrow(
    'input.target of "hook" must be a boolean or a number',
  );
});
