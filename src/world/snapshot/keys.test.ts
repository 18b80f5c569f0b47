import { readFileSync } from "node:fs";
import * as s from "surefoot";
import { climb, mantle, swim } from "surefoot/features";
import { loadLevel } from "surefoot/level";
import { describe, expect, test } from "vitest";
import { buildHarbour } from "../../../testing/harbour.ts";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { at, play, slab, typesOf } from "../../../testing/moving.ts";

const readSample = (name) => readFileSync(new URL(`../samples/${name}.snapshot`, import.meta.url));
const createWorld = () => s.createWorld({ features: [climb, mantle] });

describe.each(["harbour-1", "harbour-2"])("the frozen %s", (name) => {
  test("opens whole, with every id that built-in features hold", () => {
    const world = createWorld();
    const { quay, gate, ship } = buildHarbour(s, world);
    expect(s.restoreWorld(world, readSample(name))).toEqual([]);
    const [idle, climber, mantler, seated] = world.characters;
    expect(idle.state).toMatchObject({ groundMesh: quay.id, triggers: [s.listTriggers(world)[1].id] });
    expect(climber.state).toMatchObject({ mode: "climb", features: { climb: { mesh: ship.id } } });
    expect(mantler.state).toMatchObject({ mode: "mantle", features: { mantle: { mesh: ship.id } } });
    expect(seated.state).toMatchObject({ hold: "attached", groundMesh: ship.id });
    expect(s.getMeshPose(world, gate).position).toEqual(at(-3, 3, -6));
    expect(s.getPortals(world).get("shed-outdoors").open).toBe(false);

    expect(typesOf(play(world, 0.7)).join()).not.toMatch(/Trigger/);
    expect(mantler.state).toMatchObject({ groundMesh: ship.id, position: { y: expect.closeTo(1.6, 1) } });
    expect(climber.state.position.z).toBeCloseTo(s.getMeshPose(world, ship).position.z - 2.5, 1);
  });

  test("opens in an empty world, where it lists all that it names and everybody falls", () => {
    const world = createWorld();
    const kinds = s.restoreWorld(world, readSample(name)).map(({ kind }) => kind);
    expect(kinds.sort()).toEqual(["mesh", "mesh", "mesh", "mesh", "portal", "trigger"]);
    play(world, 0.5);
    for (const { state } of world.characters) {
      expect(state).toMatchObject({ support: "air", hold: "free", mode: "walk", cell: null });
    }
  });
});

describe("a save in a patched level", () => {
  const addDoor = (world, x, more) => s.addMovingMesh(world, { ...slab(1), position: at(x, 0, 9), ...more });
  const addZone = (world, name) => s.addTrigger(world, { name, position: at(0, 1, 0), radius: 1 });

  function save() {
    const world = s.createWorld();
    const floor = s.addMesh(world, slab(5));
    for (const door of [addDoor(world, 0, { name: "north" }), addDoor(world, 5, { key: "vault" })])
      s.moveMesh(world, door, { position: at(s.getMeshPose(world, door).position.x, 3, 9) });
    const zone = addZone(world, "checkpoint");
    s.spawnCharacter(world);
    play(world, 0.1);
    return { bytes: s.saveWorld(world), floor, zone };
  }

  test("restores what matches, leaves what is new as it was added, and returns the keys of what has gone", () => {
    const { bytes, floor, zone } = save();
    const world = s.createWorld();
    const doors = [addDoor(world, -5), addDoor(world, 0, { name: "north" })];
    s.addMesh(world, { ...slab(6), surface: { material: "new" } });
    expect(s.restoreWorld(world, bytes)).toEqual([
      { kind: "mesh", key: floor.key },
      { kind: "mesh", key: "vault" },
      { kind: "trigger", key: zone.key },
    ]);
    expect(doors.map((door) => s.getMeshPose(world, door).position.y)).toEqual([0, 3]);
    expect(play(world, 0.1)).toEqual([]);
    expect(s.getSurface(world, world.characters[0]).material).toBe("new");
  });

  test("finds what has only been renamed, unless it could be either of two", () => {
    const world = s.createWorld();
    s.addMesh(world, slab(5));
    addDoor(world, 5, { key: "vault" });
    const door = addDoor(world, 0, { name: "North door" });
    const zone = addZone(world, "Checkpoint 1");
    expect(s.restoreWorld(world, save().bytes)).toEqual([]);
    expect([s.getMeshPose(world, door).position.y, s.isInTrigger(world.characters[0], zone)]).toEqual([3, true]);
    addZone(world, "Checkpoint 2");
    expect(s.restoreWorld(world, save().bytes)).toMatchObject([{ kind: "trigger" }]);
  });

  test("finds a mesh that has another surface, and a platform that has another route", () => {
    const [before, after] = [1, 2].map((n) => {
      const world = s.createWorld();
      const keyframes = [0, 1].map((time) => ({ time, position: at(9, n * time, 0) }));
      const floor = s.addMesh(world, { ...slab(5), surface: { friction: 1 / n } });
      return { world, meshes: [floor, s.addPlatform(world, { ...slab(1), keyframes })] };
    });
    for (const mesh of before.meshes) s.attachCharacter(before.world, s.spawnCharacter(before.world), mesh);
    expect(s.restoreWorld(after.world, s.saveWorld(before.world))).toEqual([]);
    expect(after.world.characters.map(({ state }) => state.groundMesh)).toEqual(after.meshes.map(({ id }) => id));
  });

  test("does not take a new door for one that has gone, where doors differ only in name", () => {
    const [before, after] = [s.createWorld(), s.createWorld()];
    const [gone] = ["north", "east"].map((name) => addDoor(before, 0, { name }));
    const [added] = ["south", "east"].map((name) => addDoor(after, 0, { name }));
    s.moveMesh(before, gone, { position: at(0, 3, 9) });
    expect(s.restoreWorld(after, s.saveWorld(before))).toEqual([{ kind: "mesh", key: gone.key }]);
    s.stepWorld(after);
    expect(s.getMeshPose(after, added).position.y).toBe(0);
  });

  test("reports a door that can no longer be moved", () => {
    const world = s.createWorld();
    s.addMesh(world, { ...slab(1), key: "vault" });
    expect(s.restoreWorld(world, save().bytes)).toContainEqual({ kind: "mesh", key: "vault" });
  });

  test("raises an exit for a trigger that has moved away, an entry for a new one, and nothing for the rest", () => {
    const build = (zones) => {
      const world = s.createWorld();
      s.addMesh(world, slab(5));
      for (const [key, x] of Object.entries(zones)) s.addTrigger(world, { key, position: at(x, 1, 0), radius: 1 });
      return world;
    };
    const [before, after] = [build({ gone: 0, moved: 0, kept: 0 }), build({ kept: 0, added: 0, moved: 4 })];
    s.spawnCharacter(before);
    play(before, 2);
    expect(s.restoreWorld(after, s.saveWorld(before))).toEqual([{ kind: "trigger", key: "gone" }]);
    const listEvents = () => play(after, 0.1).map(({ type, trigger }) => `${type} ${trigger.key}`);
    expect(listEvents()).toEqual(["exitTrigger moved", "enterTrigger added"]);
  });

  test("enters afresh a trigger that it lacked, and that is added later", () => {
    const world = s.createWorld();
    s.addMesh(world, slab(5));
    s.restoreWorld(world, save().bytes);
    addZone(world, "checkpoint");
    expect(typesOf(play(world, 0.1))).toEqual(["enterTrigger"]);
  });

  test.each([
    ["swims in water", swim, (world) => s.addWater(world, { min: at(-5, 0, -5), max: at(5, 9, 5) }), s.removeWater],
    [
      "hangs from a ladder",
      climb,
      (world) => s.addLadder(world, { min: at(0.3, 0, -1), max: at(0.5, 9, 1) }),
      s.removeLadder,
    ],
  ])("one who %s that has gone falls to the floor", (_, feature, add, remove) => {
    const world = s.createWorld();
    s.addMesh(world, slab(5));
    const volume = add(world);
    const hero = s.spawnCharacter(world, { position: at(0, 3, 0), features: [feature] });
    hero.input.move.x = 1;
    play(world, 0.2);
    hero.input.move.x = 0;
    play(world, 1);
    expect(hero.state.mode).toBe(feature.name);
    const bytes = s.saveWorld(world);
    remove(world, volume);
    s.restoreWorld(world, bytes);
    play(world, 2);
    expect(hero.state).toMatchObject({ mode: "walk", support: "ground" });
  });

  test("reports a mesh whose id only a game's own feature holds", () => {
    const hook = s.defineFeature({ name: "hook", version: 1, state: { anchor: 0 } });
    const world = s.createWorld();
    const beam = s.addMesh(world, { ...slab(), key: "beam" });
    s.getFeatureState(s.spawnCharacter(world, { position: at(9, 9, 9), features: [hook] }), hook).anchor = beam.id;
    const bytes = s.saveWorld(world);
    s.removeMesh(world, beam);
    expect(s.restoreWorld(world, bytes)).toEqual([{ kind: "mesh", key: "beam" }]);
  });

  test.each([
    ["hall", "lobby", ["hall"], ["enterCell"]],
    ["hall", null, ["hall"], ["enterCell"]],
    [null, "lobby", [], ["enterCell"]],
    ["hall", "hall", [], []],
  ])("puts one who was in %s into %s, which is there now", (from, to, lost, events) => {
    const [before, after] = [from, to].map((name) => {
      const world = s.createWorld();
      s.addMesh(world, slab(5));
      if (name) s.addCells(world, { cells: [{ name, boxes: [{ min: at(-5, 0, -5), max: at(5, 3, 5) }] }] });
      return world;
    });
    s.spawnCharacter(before);
    expect(s.restoreWorld(after, s.saveWorld(before))).toEqual(lost.map((key) => ({ kind: "cell", key })));
    expect([after.characters[0].state.cell, play(after, 0.1).map(({ type }) => type)]).toEqual([to, events]);
  });

  test("leaves outdoors one who was outdoors within a room's volume", () => {
    const world = s.createWorld();
    s.addCells(world, { cells: [{ name: "hall", boxes: [{ min: at(-5, 0, -5), max: at(5, 3, 5) }] }] });
    const hero = s.spawnCharacter(world, { cell: null });
    s.restoreWorld(world, s.saveWorld(world));
    expect(hero.state.cell).toBeNull();
  });
});

describe("keepSettings", () => {
  function start(settings) {
    const world = s.createWorld();
    s.addMesh(world, slab(5));
    return { world, hero: s.spawnCharacter(world, settings) };
  }
  const bytes = s.saveWorld(start({ speed: 3, jumpSpeed: 5, position: at(1, 0, 0) }).world);

  test.each([
    [false, { speed: 3, jumpSpeed: 5, height: 1.8 }],
    [true, { speed: 6, jumpSpeed: 9, height: 2 }],
    [["speed"], { speed: 6, jumpSpeed: 5, height: 1.8 }],
  ])("%j gives %j, and the saved place", (keepSettings, settings) => {
    const { world, hero } = start({ speed: 6, jumpSpeed: 9, height: 2 });
    s.restoreWorld(world, bytes, { keepSettings });
    expect(hero).toMatchObject({ settings, state: { height: settings.height, position: { x: 1 } } });
  });

  test.each([
    ["speed", /must be true, false or a list/],
    [["sped"], /"sped", which is no setting/],
    [["radius"], /height must be at least twice the radius/],
  ])("%j is refused, and nothing changes", (keepSettings, message) => {
    const { world } = start({ radius: 1, height: 3 });
    const before = s.hashWorld(world);
    expect(() => s.restoreWorld(world, bytes, { keepSettings })).toThrow(message);
    expect(s.hashWorld(world)).toBe(before);
  });
});

test("a file's instances take no numbers from what format 1 counted after them", async () => {
  const world = s.createWorld();
  const rocks = [0, 4, 8].map((x) => ({ mesh: 0, translation: [x, 0, 0] }));
  expect(s.addLevel(world, await loadLevel(bytesOf(boxGltf(rocks)))).meshes.length).toBeGreaterThan(3);
  const door = s.addMovingMesh(world, slab(1));
  expect(s.restoreWorld(world, readSample("rocks-1"))).toEqual([]);
  expect(s.getMeshPose(world, door).position).toEqual(at(0, 5, 0));
  expect(play(world, 0.1)).toEqual([]);
  expect(world.characters[0].state).toMatchObject({ support: "ground", position: { x: 8 } });
});
