import * as s from "surefoot";
import { describe, expect, test } from "vitest";
import { at, slab } from "../../../testing/moving.ts";
import { doorAtX, house, volume } from "../../../testing/rooms.ts";
import { fingerprintLevel } from "./fingerprint.ts";
import { listLevelItems } from "./items.ts";

const BOX = volume([0, 0, 0], [1, 1, 1]);
const KEYFRAMES = [0, 1].map((time) => ({ time, position: at(5, time, 0) }));

/** How to add one of each kind with some more options, and how to remove it. */
const KINDS = {
  addMesh: [(world, more) => s.addMesh(world, { ...slab(), ...more }), s.removeMesh],
  addMovingMesh: [(world, more) => s.addMovingMesh(world, { ...slab(), ...more }), s.removeMesh],
  addPlatform: [(world, more) => s.addPlatform(world, { ...slab(), keyframes: KEYFRAMES, ...more }), s.removeMesh],
  addTrigger: [(world, more) => s.addTrigger(world, { ...BOX, ...more }), s.removeTrigger],
  addWater: [(world, more) => s.addWater(world, { ...BOX, ...more }), s.removeWater],
  addLadder: [(world, more) => s.addLadder(world, { ...BOX, ...more }), s.removeLadder],
};

const listKeys = (world) => listLevelItems(world).map(({ item }) => item.key);

describe.each(Object.entries(KINDS))("%s", (name, [add, remove]) => {
  test("refuses a key that is taken or is no text, and leaves the world as it was", () => {
    const world = s.createWorld();
    const first = add(world, { key: "gate" });
    const before = [fingerprintLevel(world), s.hashWorld(world)];
    expect(() => add(world, { key: "gate" })).toThrow(`${name}: the key "gate" is taken`);
    for (const key of ["", 7, {}]) expect(() => add(world, { key })).toThrow(/key must be some text/);
    expect([fingerprintLevel(world), s.hashWorld(world)]).toEqual(before);
    remove(world, first);
    expect(add(world, { key: "gate" }).id).toBe(first.id);
  });

  test("gives a derived key that repeats the lowest free number", () => {
    const world = s.createWorld();
    const items = [1, 2, 3, 4].map(() => add(world));
    const { key } = items[0];
    expect(items.map((it) => it.key)).toEqual([key, `${key} 2`, `${key} 3`, `${key} 4`]);
    remove(world, items[2]);
    remove(world, items[0]);
    expect([1, 2, 3].map(() => add(world).key)).toEqual([key, `${key} 3`, `${key} 5`]);
  });

  test("is refused inside a feature, and so is its removal", () => {
    for (const edit of [(world) => add(world), remove]) {
      const world = s.createWorld();
      const item = add(world);
      const builder = s.defineFeature({ name: "builder", version: 1, steer: () => void edit(world, item) });
      s.spawnCharacter(world, { features: [builder] });
      expect(() => s.stepWorld(world)).toThrow(/cannot be called from a feature/);
      expect(listKeys(world)).toEqual([item.key]);
    }
  });
});

test("a feature can neither move a mesh nor edit rooms or a level", () => {
  const world = s.createWorld();
  const door = s.addMovingMesh(world, slab());
  const level = s.addLevel(world, house());
  const edits = [
    () => s.moveMesh(world, door, { position: at(1, 0, 0) }),
    () => s.setPortalOpen(world, level.portals[0], false),
    () => s.addCells(world, { cells: [{ name: "shed", boxes: [BOX] }] }),
    () => s.removeCells(world, level),
    () => s.addLevel(world, slab()),
    () => s.removeLevel(world, level),
    () => s.markUnloaded(world, {}),
  ];
  const builder = s.defineFeature({ name: "builder", version: 1, steer: () => void edits.pop()() });
  s.spawnCharacter(world, { features: [builder] });
  while (edits.length > 0) expect(() => s.stepWorld(world)).toThrow(/cannot be called from a feature/);
});

test("findLevelItem gives the item of a kind that has a key", () => {
  const world = s.createWorld();
  expect(s.findLevelItem(world, "water", "a")).toBeNull();
  for (const name of ["addMesh", "addTrigger", "addWater", "addLadder"]) KINDS[name][0](world, { key: "a" });
  s.addCells(world, house());
  const items = listLevelItems(world);
  expect(new Set(items.map(({ kind }) => kind.name)).size).toBe(6);
  for (const { kind, item } of items) expect(s.findLevelItem(world, kind.name, item.key)).toBe(item);
  expect(s.findLevelItem(world, "portal", "a")).toBeNull();
  expect(() => s.findLevelItem(world, "platform", "a")).toThrow(/kind must be .*"mesh"/);
});

test("findMesh gives the mesh that has a key, until it is removed", () => {
  const world = s.createWorld();
  const meshes = [s.addMesh(world, { ...slab(), key: "rock 17" }), s.addMovingMesh(world, slab())];
  for (const mesh of meshes) expect(s.findMesh(world, mesh.key)).toBe(mesh);
  s.removeMesh(world, meshes[0]);
  expect(s.findMesh(world, "rock 17")).toBeNull();
  expect(() => s.findMesh(world, meshes[1].id)).toThrow(/findMesh: key must be some text/);
});

test("a mesh's key follows all that tells it from another, but not a rounding", () => {
  const keyOf = (more) => s.addMesh(s.createWorld(), { ...slab(), ...more }).key;
  const same = [{ surface: { friction: 1 } }, { position: at(1e-15, -0, 0) }, { userData: 1 }];
  expect(same.map(keyOf)).toEqual(same.map(() => keyOf()));
  const places = [{}, slab(3), { position: at(0.01, 0, 0) }, { scale: 2 }];
  const traits = [{ name: "Slab" }, { surface: { material: "mud" } }, { parts: [{ name: "top", firstTriangle: 0 }] }];
  const others = [...places, ...traits, { oneWay: true }, { layers: 2 }, { streamed: true }];
  expect(new Set(others.map(keyOf)).size).toBe(others.length);
});

test("keys are derived as they were when they were first stored", () => {
  const keys = Object.values(KINDS).map(([add]) => add(s.createWorld(), { name: "a" }).key);
  expect(keys).toMatchInlineSnapshot(`
    [
      "a#a87b9219322ea9e9",
      "a#851aa9384051e036",
      "a~9bea12b3#b55295b1cc58ee2f",
      "a#69043bc3dec549db",
      "a#91c8be76449776b4",
      "a#d99042828de08d1a",
    ]
  `);
});

test("a platform whose callback fails later on can be added", () => {
  const poseAt = (seconds) => ({ position: at(0, seconds > 1 ? NaN : 0, 0) });
  expect(s.addPlatform(s.createWorld(), { ...slab(), poseAt }).key).toMatch(/#/);
});

test("a platform has the same key at whatever tick it is added", () => {
  const world = s.createWorld();
  const options = { ...slab(), poseAt: (seconds) => ({ position: at(seconds, 0, 0) }) };
  const early = s.addPlatform(world, options);
  s.removeMesh(world, early);
  s.stepWorld(world);
  expect(s.addPlatform(world, options).key).toBe(early.key);
});

test("a mesh that is replaced under its key takes its volumes and its motion with it at once", () => {
  const world = s.createWorld();
  const ship = s.addMovingMesh(world, { ...slab(), key: "ship" });
  s.addTrigger(world, { ...BOX, key: "deck", mesh: ship });
  s.removeMesh(world, ship);
  const wreck = s.addMesh(world, { ...slab(), key: "ship" });
  expect(s.listTriggers(world)).toEqual([]);
  expect(() => s.moveMesh(world, wreck, { position: at(1, 0, 0) })).toThrow(/cannot be moved/);
});

test("one who stands on a mesh that is replaced under its key stands on the new one's surface", () => {
  const world = s.createWorld();
  const old = s.addMesh(world, { shape: s.createShape({ box: at(9, 2, 9) }), position: at(0, -1, 0), key: "ground" });
  const hero = s.spawnCharacter(world);
  for (let tick = 0; tick < 9; tick++) s.stepWorld(world);
  s.removeMesh(world, old);
  s.addMesh(world, { positions: [-9, 0, -9, 9, 0, -9, 0, 0, 9], surface: { material: "mud" }, key: "ground" });
  s.stepWorld(world);
  expect([s.getSurface(world, hero).material, hero.state.groundTriangle, world.events]).toEqual(["mud", 0, []]);
});

test("cells and portals are keyed by name unless they are given a key", () => {
  const world = s.createWorld();
  const { cells } = s.addCells(world, house());
  const portal = { between: ["hall", null], corners: doorAtX(40), key: "way out" };
  expect(cells.map(({ key }) => key)).toEqual(cells.map(({ name }) => name));
  expect(s.addCells(world, { portals: [portal] }).portals[0].key).toBe("way out");
  expect(() => s.addCells(world, { portals: [portal] })).toThrow(/"way out" is taken/);
});

test("a level in which a key clashes adds nothing, and a derived key gives way to one that is given", () => {
  const world = s.createWorld();
  const twice = [BOX, BOX].map((it) => ({ ...it, key: "coin" }));
  expect(() => s.addLevel(world, { ...slab(), triggers: twice })).toThrow('triggers[1]: the key "coin" is taken');
  expect(listKeys(world)).toEqual([]);
  const { key } = s.addMesh(s.createWorld(), slab());
  const { meshes } = s.addLevel(world, { meshes: [slab(), { ...slab(3), key }] });
  expect(meshes.map((it) => it.key)).toEqual([`${key} 2`, key]);
});

test("a platform added in play needs no pose before its start, and has one key whenever it is added", () => {
  const keys = [600, 630].map((ticks) => {
    const world = s.createWorld();
    while (world.tick < ticks) s.stepWorld(world);
    const poseAt = (seconds) => ({ position: { x: Math.sqrt(seconds - 9), y: 0, z: 0 } });
    return s.addPlatform(world, { ...slab(), poseAt }).key;
  });
  expect(keys[0]).toBe(keys[1]);
});
