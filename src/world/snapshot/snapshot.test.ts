// How snapshots outlast the version that made them. The frozen samples are opened in ../replay/samples.test.ts.
import { expect, test } from "vitest";
import * as s from "../../index.ts";
import { applySnapshot, takeSnapshot } from "./snapshot.ts";

function saveWith(feature, input = {}) {
  const world = s.createWorld();
  Object.assign(s.spawnCharacter(world, { features: [feature], speed: 3 }).input, input);
  s.stepWorld(world);
  return s.saveWorld(world);
}

function restoreWith(feature, snapshot) {
  const world = s.createWorld({ features: [feature] });
  s.restoreWorld(world, snapshot);
  return world;
}

const first = s.defineFeature({
  name: "pack",
  version: 1,
  input: { thrust: false },
  state: { tank: { litres: 2 }, stage: 1 },
});

test("a field that was not saved takes its default, and one that is no longer known is dropped", () => {
  const world = s.createWorld();
  const hero = s.spawnCharacter(world, { speed: 3, jumpSpeed: 9 });
  hero.state.stunTime = 1;
  const snapshot = takeSnapshot(world);
  const [layout] = snapshot.layouts;
  layout.fields = layout.fields.map((field) => field.replace(/jumpSpeed|stunTime/, "gone"));
  applySnapshot(world, snapshot);
  expect(hero).toMatchObject({ settings: { speed: 3, jumpSpeed: 7 }, state: { stunTime: 0 } });
});

test("a feature may gain state, input and settings with no migration, and a held button stays held", () => {
  const grown = s.defineFeature({
    ...first,
    input: { boost: false, thrust: false, tilt: 0.5 },
    settings: { power: 4 },
    state: { presses: 0, ...first.state },
    start(step, own) {
      if (s.wasPressed(step, "thrust")) own.presses++;
    },
  });
  const world = restoreWith(grown, saveWith(first, { thrust: true }));
  s.stepWorld(world);
  expect(world.characters[0]).toMatchObject({
    input: { boost: false, thrust: true, tilt: 0.5 },
    settings: { speed: 3, power: 4 },
    state: { features: { pack: { presses: 0, stage: 1 } } },
  });
});

test("a migration sees the fields that were renamed or changed their type", () => {
  const second = s.defineFeature({
    name: "pack",
    version: 2,
    state: { fuel: 0, stage: "off" },
    migrate(state, version, saved) {
      const { tank, stage } = saved as { tank: { litres: number }; stage: number };
      Object.assign(state, { fuel: 1000 * tank.litres, stage: `${state.stage} ${stage} of ${version}` });
    },
  });
  const [hero] = restoreWith(second, saveWith(first)).characters;
  expect(s.getFeatureState(hero, second)).toEqual({ fuel: 2000, stage: "off 1 of 1" });
  expect(() => restoreWith(first, saveWith(second))).toThrow(/version 2 of "pack", newer than 1/);
  const unraised = s.defineFeature({ ...second, version: 1 });
  expect(() => restoreWith(unraised, saveWith(first))).toThrow(/pack.stage cannot be 1/);
});

test("a snapshot that was stored as text still opens, and one of a newer format is refused with the remedy", () => {
  const saved = saveWith(first);
  const text = new TextDecoder().decode(saved);
  const copy = Buffer.from(`\ufeff${text}\n`.replaceAll("\n", "\r\n"));
  expect(s.saveWorld(restoreWith(first, copy))).toEqual(saved);
  expect(() => restoreWith(first, Buffer.from(text.replace("snapshot 2", "snapshot 3")))).toThrow(/format 3.*Upgrade/);
  expect(() => restoreWith(first, saved.subarray(0, -1))).toThrow(/cut short/);
  expect(() => restoreWith(first, text)).toThrow(/It is text: pass its bytes/);
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [wide, Buffer.from(wide).swap16()]) expect(s.saveWorld(restoreWith(first, bytes))).toEqual(saved);
  expect(() => restoreWith(first, wide.subarray(2))).toThrow(/It is UTF-16 with no byte order mark/);
});
