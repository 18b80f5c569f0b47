import { readFileSync } from "node:fs";
import * as s from "surefoot";
import { climb, mantle } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { buildHarbour } from "../../../testing/harbour.ts";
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

  test("reports a mesh whose id only a game's own feature holds", () => {
    const hook = s.defineFeature({ name: "hook", version: 1, state: { anchor: 0 } });
    const world = s.createWorld();
    const beam = s.addMesh(world, { ...slab(), key: "beam" });
    s.getFeatureState(s.spawnCharacter(world, { position: at(9, 9, 9), features: [hook] }), hook).anchor = beam.id;
    const bytes = s.saveWorld(world);
    s.removeMesh(world, beam);
    expect(s.restoreWorld(world, bytes)).toEqual([{ kind: "mesh", key: "beam" }]);
  });

  test("puts one whose room has gone into the room that is there", () => {
    const [before, after] = ["hall", "lobby"].map((name) => {
      const world = s.createWorld();
      s.addMesh(world, slab(5));
      s.addCells(world, { cells: [{ name, boxes: [{ min: at(-5, 0, -5), max: at(5, 3, 5) }] }] });
      return world;
    });
    s.spawnCharacter(before);
    expect(s.restoreWorld(after, s.saveWorld(before))).toEqual([{ kind: "cell", key: "hall" }]);
    s.stepWorld(after);
    expect(after.characters[0].state.cell).toBe("lobby");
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
