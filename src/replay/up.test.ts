// Captures and snapshots of worlds and characters whose up is not +y.
import { readFileSync } from "node:fs";
import * as s from "surefoot";
import * as r from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { editCapture } from "../../testing/captures.ts";
import { at } from "../../testing/moving.ts";
import { createPlanetWorld, ORIGIN, walkAhead } from "../../testing/planets.ts";

const Z_UP = at(0, 0, 1);
const TICKS = 240;

/** One walks round a planet. Another, far from it, is turned, and then caught by a field that comes and goes. */
function record(up: s.Vec3) {
  const world = createPlanetWorld({ up });
  const walker = s.spawnCharacter(world, { position: at(0, -8, 1) });
  const faller = s.spawnCharacter(world, { position: at(60, 0, 0) });
  const recorder = r.startRecording(world, { keyframeTicks: 50 });
  const hashes = [s.hashWorld(world)];
  for (let tick = 0; tick < TICKS; tick++) {
    walkAhead(walker);
    walker.input.jump = tick % 60 < 5;
    if (tick === 20) s.setCharacterUp(world, faller, at(1, -2, 3));
    if (tick === 70) s.addGravityField(world, { position: at(60, 0, 0), radius: 35, axis: at(1, 2, 3), strength: 7 });
    if (tick === 90) s.spawnProjectile(world, { position: at(0, 0, -12), velocity: at(3, 0, 0) });
    if (tick === 170) s.removeGravityField(world, s.listGravityFields(world)[1]);
    s.stepWorld(world);
    hashes.push(s.hashWorld(world));
  }
  return { world, hashes, text: r.saveCapture(recorder) };
}

describe.each([at(0, 1, 0), Z_UP, at(1, 1, 1), at(0.3, -2, 0.7)])("a capture of a world whose up is %j", (up) => {
  const { world, hashes, text } = record(up);
  const capture = r.loadCapture(text);

  test("verifies, whole or trimmed", async () => {
    for (const source of [text, r.trimCapture(capture, { from: 75, to: 200 })])
      expect(await r.verifyCapture(source)).toMatchObject({ mismatch: null, unverifiable: null });
  });

  test("seeks to any tick, in a world with the same up", () => {
    const replay = r.createReplay(capture);
    for (const tick of [200, 25, 110, 0, TICKS]) {
      r.seekReplay(replay, tick);
      expect(s.hashWorld(replay.world)).toBe(hashes[tick]);
      expect(replay.world.up).toEqual(world.up);
      expect(s.listGravityFields(replay.world)).toHaveLength(tick === 110 ? 2 : 1);
    }
  });
});

test("a capture whose up has no length is refused", () => {
  const text = editCapture(record(Z_UP).text, (line) => Object.assign(line, line.format && { up: ORIGIN }));
  expect(() => r.loadCapture(text)).toThrow(/line 1 is damaged: up: expected a direction of length 1/);
});

test("a body that keeps crossing between cells on the spot is a flicker, whatever its up", () => {
  const world = s.createWorld({ up: Z_UP, gravity: 0 });
  s.addCells(world, { cells: [{ name: "shed", boxes: [{ min: at(0, -5, -5), max: at(5, 5, 5) }] }] });
  const body = s.spawnCharacter(world, { position: at(-0.02, 0, 0) });
  const recorder = r.startRecording(world);
  for (let tick = 0; tick < 10; tick++) {
    s.teleportCharacter(world, body, at(tick % 2 ? 0.02 : -0.02, 0, 0), { cell: tick % 2 ? "shed" : null });
    s.stepWorld(world);
  }
  expect(r.findFlicker(r.loadCapture(r.saveCapture(recorder))).flickers).toHaveLength(1);
});

describe("a snapshot", () => {
  test.each([Z_UP, at(1, 1, 1)])("of a world whose up is %j goes on alike in another", (up) => {
    const { world } = record(up);
    const other = createPlanetWorld({ up: world.up });
    s.restoreWorld(other, s.saveWorld(world));
    expect(s.hashWorld(other)).toBe(s.hashWorld(world));
    for (let tick = 0; tick < 60; tick++) for (const it of [world, other]) s.stepWorld(it);
    expect(other.characters[0].state).toEqual(world.characters[0].state);
  });

  test("is refused by a world with another up, which stays as it was", () => {
    const [upright, lying] = [s.createWorld(), s.createWorld({ up: Z_UP })];
    s.spawnCharacter(upright);
    expect(() => s.restoreWorld(upright, s.saveWorld(lying))).toThrow(/whose up is \(0, 0, 1\), not \(0, 1, 0\)/);
    expect(() => s.restoreWorld(lying, s.saveWorld(upright))).toThrow(/whose up is \(0, 1, 0\), not \(0, 0, 1\)/);
    expect(upright.characters).toHaveLength(1);
  });

  test("in format 1 makes a tilted character upright", () => {
    const { world } = r.createReplay(r.loadCapture(readFileSync(new URL("samples/tour-1.jsonl", import.meta.url))));
    s.teleportCharacter(world, world.characters[0], at(0, 9, 0), { up: Z_UP });
    s.restoreWorld(world, readFileSync(new URL("../world/samples/tour-1.snapshot", import.meta.url)));
    s.stepWorld(world);
    expect(world.characters[0].state).toMatchObject({ up: at(0, 1, 0), support: "ground" });
  });
});
