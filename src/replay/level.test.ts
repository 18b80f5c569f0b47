import { readFileSync } from "node:fs";
import * as s from "surefoot";
import * as r from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { editCapture, point } from "../../testing/captures.ts";
import { createEditor } from "../../testing/editor.ts";
import { addFloor, bumps, createNetwork, POOR_LINK } from "../../testing/network.ts";
import { createRecordedLevel, editLevel } from "./level.ts";

const listShapeLines = (text) => r.loadCapture(text).lines.filter(({ type }) => type === "shape");

function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) s.stepWorld(world);
}

test.each([1, 2])("a host's and a client's captures of random edits replay, seek and trim (%i)", async (seed) => {
  const net = createNetwork();
  const { edit, below } = createEditor(net.world, seed);
  const { client } = net.join({ position: point(1, 0, 1) }, POOR_LINK);
  net.join({ position: point(4, 0, 2) });
  const ends = [net.world, client.world].map((world) => {
    const recorder = r.startRecording(world, { seconds: 2, keyframeTicks: 25 });
    const levels = new Map();
    s.onBeforeTick(world, () => levels.set(recorder.lastTick + 1, r.fingerprintLevel(world)));
    return { recorder, levels };
  });
  net.run(300, (tick) => {
    client.input.move.x = s.sin(tick / 20);
    for (let left = below(3) === 0 ? 1 + below(4) : 0; left > 0; left--) edit();
  });
  for (const { recorder, levels } of ends) {
    const capture = r.loadCapture(r.saveCapture(recorder));
    const replay = r.createReplay(capture);
    const expectLevel = () => expect(r.fingerprintLevel(replay.world)).toBe(levels.get(replay.tick));
    expect(capture.firstTick).toBeGreaterThan(100);
    do expectLevel();
    while (r.stepReplay(replay));
    for (let left = 20; left > 0; left--) {
      r.seekReplay(replay, capture.firstTick + below(100));
      r.stepReplay(replay);
      expectLevel();
    }
    expect([replay.mismatch, replay.unverifiable]).toEqual([null, null]);
    const from = capture.firstTick + 40;
    const verdict = await r.verifyCapture(r.trimCapture(capture, { from }));
    expect(verdict).toMatchObject({ verified: true, levelFingerprint: levels.get(from) });
  }
});

test("a shape is stored once however often it is used, and an edit's line holds only that edit", () => {
  const world = s.createWorld();
  const place = (x) => s.addMesh(world, { ...bumps(4), position: point(5 * x), key: `hill ${x}` });
  const hills = Array.from({ length: 50 }, (_, x) => place(x));
  const recorder = r.startRecording(world);
  s.removeMesh(world, hills[7]);
  s.removeMesh(world, place(60));
  place(70);
  run(world, 1);
  const text = r.saveCapture(recorder);
  expect(listShapeLines(text)).toHaveLength(1);
  expect(r.loadCapture(text).lines.findLast(({ type }) => type === "level")).toMatchObject({
    remove: [{ kind: "mesh", id: hills[7].id }],
    add: [{ kind: "mesh", data: { key: "hill 70" } }],
  });
});

describe("with no room for every shape", () => {
  test("what was built in play is carried, as the level cannot have it", async () => {
    const [world, level] = [s.createWorld(), s.createWorld()];
    for (const it of [world, level]) s.addMesh(it, bumps(20));
    const recorder = r.startRecording(world, { seconds: 0, keyframeTicks: 5 });
    s.addMesh(world, { ...bumps(22), position: point(0, 1) });
    s.spawnCharacter(world, { position: point(3, 1.2, 3) });
    run(world, 22);
    for (const maxTriangles of [1000, 2000]) {
      expect(await r.verifyCapture(r.saveCapture(recorder, { maxTriangles }), { level })).toMatchObject({
        verified: true,
      });
    }
  });

  test("a streamed mesh is carried if it was stood on, and the others are done without", async () => {
    const world = s.createWorld();
    for (const x of [0, 1, 2]) {
      const mesh = s.addMovingMesh(world, {
        ...bumps(20 + x),
        position: point(30 * x),
        key: `chunk ${x}`,
        streamed: true,
      });
      s.addTrigger(world, { mesh, position: point(), radius: 1 });
    }
    const hero = s.spawnCharacter(world, { position: point(63, 0.2, 3) });
    const recorder = r.startRecording(world);
    run(world, 20);
    const text = r.saveCapture(recorder, { maxTriangles: 1000 });
    expect(listShapeLines(text)).toHaveLength(1);
    expect(await r.verifyCapture(text)).toMatchObject({ verified: true });

    const bare = r.saveCapture(recorder, { maxTriangles: 0 });
    const replay = r.createReplay(r.loadCapture(bare));
    while (r.stepReplay(replay));
    expect(replay).toMatchObject({ mismatch: null, unverifiable: expect.stringMatching(/not carry.*"chunk/) });
    expect(replay.world.characters[0].state.position).toEqual(hero.state.position);
    expect(await r.verifyCapture(bare, { level: world })).toMatchObject({ verified: true });
  });
});

test("any value in the level's lines may be wrong, even under a good sum, and only a CaptureError comes of it", async () => {
  const text = readFileSync(new URL("samples/building-2.jsonl", import.meta.url), "utf8");
  const world = s.createWorld();
  addFloor(world);
  const { below, pick } = createEditor(world, 5);
  const spoil = (record) => {
    const key = pick(Object.keys(record));
    if (typeof record[key] === "object" && record[key] && below(6) > 0) spoil(record[key]);
    else record[key] = pick([undefined, null, -1, 0, 1e30, 0.5, "", "mesh", [], {}, true]);
  };
  let refusals = 0;
  for (let round = 0; round < 250; round++) {
    const level = createRecordedLevel();
    const spoilt = editCapture(text, (line) => {
      if ((line.type === "level" || line.type === "shape") && below(5) === 0) spoil(line);
      if (line.type !== "level") return;
      try {
        editLevel(level, line);
      } catch {
        line.sum = level.sum;
      }
    });
    await r.verifyCapture(spoilt).catch((error) => {
      expect(error).toBeInstanceOf(r.CaptureError);
      refusals++;
    });
  }
  expect(refusals).toBeGreaterThan(100);
});
