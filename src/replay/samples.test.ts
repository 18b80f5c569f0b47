// The frozen samples stand for files that users have stored. If a test here fails, mend the reader, never the sample.

import { readdirSync, readFileSync } from "node:fs";
import * as s from "surefoot";
import * as builtIn from "surefoot/features";
import * as r from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { editCapture } from "../../testing/captures.ts";
import { MOVES, MOVES_AND_MODES } from "../../testing/masher.ts";
import { addFittings, addYard } from "../../testing/parkour-yard.ts";
import { listPartStates } from "../world/part.ts";
import { ITEM_KINDS, SPAWNED_PARTS } from "../world/registry.ts";
import { decodeSnapshot } from "../world/snapshot/format.ts";
import { takeSnapshot } from "../world/snapshot/snapshot.ts";

const SNAPSHOTS = new URL("../world/samples/", import.meta.url);
const text = readFileSync(new URL("samples/tour-1.jsonl", import.meta.url), "utf8");
const snapshot = readFileSync(new URL("tour-1.snapshot", SNAPSHOTS));

function playToEnd(source: string) {
  const replay = r.createReplay(r.loadCapture(source));
  while (r.stepReplay(replay));
  return replay;
}

/** As a later release sees the capture. */
const older = editCapture(text, (line) => Object.assign(line, line.format && { simulation: 0 }));

function restoreTour() {
  const { world } = playToEnd(older);
  for (const character of [...world.characters]) s.removeCharacter(world, character);
  s.stepWorld(world);
  s.setPortalOpen(world, "door", true);
  s.restoreWorld(world, snapshot);
  return world;
}

/** Fields that the samples have, and that today's state has no use for or keeps in another form. */
const RETIRED = /^state\.features\.mannequin\.(peakY|upperAction)$/;

function nameValues({ characters, layouts }) {
  return characters.map(({ id, layout, values }) => ({
    id,
    ...Object.fromEntries(
      layouts[layout].fields.map((field, i) => [field, values[i]]).filter(([field]) => !RETIRED.test(field)),
    ),
  }));
}

describe.each([
  ["capture", () => playToEnd(older).world],
  ["snapshot", restoreTour],
])("the frozen %s", (_, open) => {
  test("gives every field of every character the value that was stored", () => {
    expect(nameValues(takeSnapshot(open()))).toMatchObject(nameValues(decodeSnapshot("test", snapshot)));
  });

  test("holds what was going on, and goes on from there", () => {
    const world = open();
    const modes = new Set(world.characters.map(({ state }) => state.mode));
    const door = [...world.meshes.values()].find(({ name }) => name === "door") as s.Mesh;
    const [mast] = s.listTriggers(world);
    expect(world.tick).toBe(45);
    expect(modes).toEqual(new Set(["walk", "crouch", "mantle", "climb", "swim", "fly"]));
    expect(world.characters[0].state.cell).toBe("porch");
    expect(world.characters.slice(-3)).toMatchObject([
      { state: { hold: "attached", position: { x: 8.5, y: 2, z: 1 } } },
      { settings: { acceleration: Infinity }, state: { support: "ground", groundVelocity: { x: 1 } } },
      { state: { hold: "frozen", position: { y: 3 } } },
    ]);
    expect(s.getMeshPose(world, door).position).toEqual({ x: 8, y: 0, z: 1 });
    expect(s.getPortals(world).get("door")?.open).toBe(false);
    expect(mast).toMatchObject({
      name: "mast",
      radius: 1,
      mesh: { name: "ship" },
      position: { x: expect.closeTo(0.75) },
    });
    expect(world.characters.filter((it) => s.isInTrigger(it, mast))).toHaveLength(1);
    const [shot] = s.listProjectiles(world);
    expect(shot).toMatchObject({ settings: { restitution: 0.5, lifetime: Infinity }, state: { ticks: 45 } });
    expect(shot.owner?.features).toContain(builtIn.mantle);

    for (let tick = 0; tick < 30; tick++) s.stepWorld(world);
    expect(shot.owner?.state).toMatchObject({ mode: "walk", position: { y: expect.closeTo(1.9, 1) } });
  });
});

test("the frozen capture's level still has the fingerprint that it had", () => {
  const capture = r.loadCapture(text);
  expect(capture).toMatchObject({ firstTick: 36, lastTick: 45, cutOff: null });
  expect(r.fingerprintLevel(r.createReplay(capture).world)).toBe(capture.levelFingerprint);
  const kinds = [...capture.shared.level.entries.values()].map(({ kind }) => kind);
  // Format 1 had no gravity fields, winds, zip lines or seats.
  expect(new Set([...kinds, "gravityField", "wind", "zipLine", "seat"])).toEqual(new Set(ITEM_KINDS));
});

test.each([1, 2])("the frozen capture of a level that changes, in format %i, plays, seeks and trims", (format) => {
  const whole = readFileSync(new URL(`samples/building-${format}.jsonl`, import.meta.url), "utf8");
  const capture = r.loadCapture(whole);
  const replay = playToEnd(r.trimCapture(capture, { from: 4 }));
  const describe = () => {
    const { meshes, characters } = replay.world;
    const [{ state }] = characters;
    return [meshes.get(state.groundMesh)?.name, state.cell, s.listTriggers(replay.world).map(({ name }) => name)];
  };
  expect(describe()).toEqual(["deck", null, []]);
  r.seekReplay(replay, 7);
  expect(describe()).toEqual(["lift", "shaft", ["car"]]);
  expect(replay.world.meshes.size).toBe(format === 1 ? 2 : 6);
  expect(r.fingerprintLevel(r.createReplay(capture).world)).toBe(capture.levelFingerprint);
  expect(() => r.loadCapture(whole.replace('"car"', '"cab"'))).toThrow(/does not match its fingerprint/);
});

test.each(["capture", "snapshot"])(
  "the frozen %s of a moon keeps its ups and fields, and goes on from there",
  (kind) => {
    const saved = readFileSync(new URL("moon-2.snapshot", SNAPSHOTS));
    const moon = readFileSync(new URL("samples/moon-2.jsonl", import.meta.url), "utf8");
    const { world } = playToEnd(editCapture(moon, (line) => Object.assign(line, line.format && { simulation: 0 })));
    if (kind === "snapshot") {
      for (const character of [...world.characters]) s.removeCharacter(world, character);
      expect(s.restoreWorld(world, saved)).toEqual([]);
    }
    expect(nameValues(takeSnapshot(world))).toMatchObject(nameValues(decodeSnapshot("test", saved)));
    expect(r.fingerprintLevel(world)).toBe(r.loadCapture(moon).levelFingerprint);
    expect(world.up).toEqual({ x: 0, y: 0, z: 1 });
    expect(new Set(s.listGravityFields(world).map(({ key }) => key))).toEqual(new Set(["pull", "ring", "cabin"]));

    for (let tick = 0; tick < 20; tick++) s.stepWorld(world);
    expect(world.characters.map(({ state }) => state)).toMatchObject([
      { support: "ground", fieldGravity: 12 },
      { up: { x: 1, y: 0, z: 0 } },
      { hold: "attached", up: { y: expect.closeTo(-0.33, 1) } },
    ]);
  },
);

test("the frozen snapshot of a yard keeps its moves, crates, mount and tween, and goes on from there", () => {
  const saved = readFileSync(new URL("yard-2.snapshot", SNAPSHOTS));
  const world = s.createWorld({ features: [...MOVES_AND_MODES, builtIn.sit, builtIn.pull] });
  addYard(world);
  const hoist = addFittings(world);
  expect(s.restoreWorld(world, saved)).toEqual([]);
  expect(nameValues(takeSnapshot(world))).toMatchObject(nameValues(decodeSnapshot("test", saved)));

  s.stepWorld(world);
  const [horse, rider] = world.characters.slice(-2);
  const modes = [...MOVES.flatMap(({ modes }) => modes), "sit", "pull", "walk", "walk"];
  expect(world.characters.map(({ state }) => state.mode)).toEqual(modes);
  expect(horse.state.driver).toBe(rider.id);
  expect(s.findCrate(world, "pulled")?.state.position.z).toBeCloseTo(11);
  for (let tick = 0; tick < 30; tick++) s.stepWorld(world);
  expect(s.getMeshPose(world, hoist).position.y).toBe(5);
});

test("a capture whose characters lack a field of today's plays with its default, and says so", () => {
  const replay = playToEnd(text.replaceAll('"settings.jumpSpeed"', '"settings.gone"'));
  expect(replay.unverifiable).not.toBeNull();
  expect(replay.world.characters[0]).toMatchObject({ settings: { jumpSpeed: 7 }, state: { cell: "porch" } });
});

test("every feature and every saved part is in some frozen sample", () => {
  const all = readdirSync(SNAPSHOTS).map((name) => decodeSnapshot(name, readFileSync(new URL(name, SNAPSHOTS))));
  const features = all.flatMap(({ layouts }) => layouts.flatMap((layout) => layout.features.map(([name]) => name)));
  const parts = all.flatMap((it) => it.parts.map(({ name }) => name));
  const wanted = Object.values(builtIn).flatMap((it) => ("equip" in it ? it.name : []));
  expect(features).toEqual(expect.arrayContaining(wanted));
  // The tour has every kind of level item, and so every part that comes with a level.
  const { world } = playToEnd(text);
  for (const { use } of SPAWNED_PARTS) use(world);
  expect(new Set(parts)).toEqual(new Set(listPartStates(world).map(([name]) => name)));
});
