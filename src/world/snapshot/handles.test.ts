import { readFileSync } from "node:fs";
import * as s from "surefoot";
import { getLabel, setLabel } from "surefoot/net";
import { createCrowd, restoreCrowd, saveCrowd, spawnNpc } from "surefoot/npc";
import { saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { collectGarbage, listSurvivors } from "../../../testing/memory.ts";
import { applySnapshot, takeSnapshot } from "./snapshot.ts";

const ORIGIN = { x: 0, y: 0, z: 0 };

function inWorld(world = s.createWorld()) {
  return { world, save: () => s.saveWorld(world), restore: (bytes) => s.restoreWorld(world, bytes) };
}

function withCharacters() {
  const game = inWorld();
  const spawn = (userData) => s.spawnCharacter(game.world, { userData });
  return { ...game, spawn, list: () => [...game.world.characters], remove: (it) => s.removeCharacter(game.world, it) };
}

function withProjectiles() {
  const game = inWorld();
  const spawn = (userData) => s.spawnProjectile(game.world, { position: ORIGIN, userData });
  return {
    ...game,
    spawn,
    list: () => s.listProjectiles(game.world),
    remove: (it) => s.removeProjectile(game.world, it),
  };
}

function withNpcs() {
  const game = withCharacters();
  const crowd = createCrowd(game.world, null);
  const spawn = (userData) => spawnNpc(crowd, { userData }).character;
  return { ...game, spawn, save: () => saveCrowd(crowd), restore: (bytes) => restoreCrowd(crowd, bytes) };
}

describe.each([withCharacters, withProjectiles, withNpcs].map((start) => [start.name, start]))("%s", (_, start) => {
  const listUserData = (game) => game.list().map(({ userData }) => userData);

  test("labels are restored after a restart", () => {
    const [game, restarted] = [start(), start()];
    game.spawn(null);
    setLabel(game.spawn("secret"), { kind: "zombie", level: 3, boss: true, guild: null });
    const bytes = game.save();
    restarted.restore(bytes);
    expect(restarted.list().map(getLabel)).toEqual([{}, { kind: "zombie", level: 3, boss: true, guild: null }]);
    expect(new TextDecoder().decode(bytes)).not.toContain("secret");
    expect(listUserData(restarted)).toEqual([undefined, undefined]);
  });

  test("a rewind undoes changes of label, and leaves the same object where there was none", () => {
    const game = start();
    const [renamed, named, same] = [0, 1, 2].map(game.spawn);
    for (const it of [renamed, same]) setLabel(it, { name: "Ada" });
    const [bytes, label] = [game.save(), getLabel(same)];
    for (const it of [renamed, named]) setLabel(it, { name: "Bob" });
    game.restore(bytes);
    expect([renamed, named].map(getLabel)).toEqual([{ name: "Ada" }, {}]);
    expect(getLabel(same)).toBe(label);
  });

  test.each([
    ["the array", (game) => game.save()],
    ["only its buffer", (game) => game.save().buffer],
  ])("userData survives a collection while the game holds %s", async (_, save) => {
    const game = start();
    game.spawn({ health: 9 });
    const held = save(game);
    game.list().forEach(game.remove);
    await collectGarbage();
    game.restore(held);
    expect(listUserData(game)).toEqual([{ health: 9 }]);
  });

  test("a save that was read from storage keeps the handles that it first made", async () => {
    const [game, restarted] = [start(), start()];
    game.spawn(null);
    const stored = Buffer.from(game.save());
    restarted.restore(stored);
    restarted.list()[0].userData = "given after loading";
    restarted.list().forEach(restarted.remove);
    await collectGarbage();
    restarted.restore(stored);
    expect(listUserData(restarted)).toEqual(["given after loading"]);
  });

  test.each([
    ["the bytes", (bytes) => bytes],
    ["a copy of the bytes", (bytes) => bytes.slice()],
  ])("what was given the same id after a rewind is not taken for what was saved in %s", (_, store) => {
    const game = start();
    const early = game.save();
    const baker = game.spawn("bread");
    setLabel(baker, { kind: "baker" });
    const late = store(game.save());
    game.restore(early);
    const slime = game.spawn("poison");
    const other = store(game.save());
    expect(slime.id).toBe(baker.id);
    game.restore(late);
    expect(game.list()[0]).toBe(baker);
    game.restore(other);
    expect(game.list()[0]).toBe(slime);
  });

  test("a stored save whose handle has been collected gets a new one, and not another's", async () => {
    const game = start();
    const early = game.save();
    game.spawn("bread");
    const stored = game.save().slice();
    game.restore(early);
    game.spawn("poison");
    await collectGarbage();
    game.restore(stored);
    expect(listUserData(game)).toEqual([undefined]);
  });

  test("what has left the world is let go with the snapshot", async () => {
    const game = start();
    const survivors = await listSurvivors(() => {
      const userData = {};
      const handle = game.spawn(userData);
      const bytes = game.save();
      game.restore(bytes);
      game.remove(handle);
      game.save();
      return { userData, handle, bytes };
    });
    expect([survivors, game.list()]).toEqual([[], []]);
  });

  test("a snapshot does not keep a world that the game has dropped", async () => {
    const held = [];
    const survivors = await listSurvivors(() => {
      const game = start();
      const handle = game.spawn(null);
      held.push(game.save());
      return { world: game.world, handle };
    });
    expect([survivors, held.length]).toEqual([[], 1]);
  });
});

test("bytes that are filled with another snapshot do not bring back the handles of the first", () => {
  const [game, other] = [withCharacters(), withCharacters()];
  const first = game.spawn("first");
  const bytes = game.save();
  game.restore(other.save());
  const second = game.spawn("second");
  s.configureCharacter(game.world, second, { speed: first.settings.speed + 1 });
  bytes.set(game.save());
  game.restore(bytes);
  expect(game.list()[0]).toBe(second);
});

test("a character that is made anew, because its feature was replaced, keeps its userData", () => {
  const { world, save, restore } = inWorld();
  const [before, after] = [0, 1].map(() => s.defineFeature({ name: "pack", version: 1, state: { fuel: 1 } }));
  const hero = s.spawnCharacter(world, { features: [before], userData: "hero" });
  const bytes = save();
  s.removeCharacter(world, hero);
  s.spawnCharacter(world, { features: [after] });
  restore(bytes);
  expect(world.characters).toMatchObject([{ userData: "hero", features: [after] }]);
});

test("a recording goes on through a restore that gives an id back to another character", async () => {
  const game = withCharacters();
  const recorder = startRecording(game.world);
  const early = game.save();
  game.spawn("bread");
  s.stepWorld(game.world);
  const late = game.save();
  game.restore(early);
  s.spawnCharacter(game.world, { speed: 1 });
  s.stepWorld(game.world);
  game.restore(late);
  s.stepWorld(game.world);
  expect(await verifyCapture(saveCapture(recorder))).toMatchObject({ verified: true });
});

test("a faulty label is refused, and changes nothing", () => {
  const game = withCharacters();
  const snapshot = { ...takeSnapshot(game.world), labels: { characters: { 1: { name: [] } } } };
  game.spawn(null);
  expect(() => applySnapshot(game.world, snapshot)).toThrow(/restoreWorld: "name" must be text/);
  expect(game.list()).toHaveLength(1);
});

test("a save of format 1 has no labels, and leaves those that the game has set", () => {
  const crowd = createCrowd(s.createWorld(), null);
  const { character } = spawnNpc(crowd);
  setLabel(character, { kind: "zombie" });
  restoreCrowd(crowd, readFileSync(new URL("../../npc/samples/crowd-1.snapshot", import.meta.url)));
  expect(crowd.npcs[0].character).toBe(character);
  expect(getLabel(character)).toEqual({ kind: "zombie" });
});

test("the sample of format 2 opens with its labels", () => {
  const { world, restore } = inWorld();
  restore(readFileSync(new URL("../samples/labels-2.snapshot", import.meta.url)));
  expect([...world.characters, ...s.listProjectiles(world)].map(getLabel)).toEqual([
    { name: "Zoë", level: 3, isGuest: false, guild: null },
    {},
    { kind: "arrow" },
  ]);
});
