import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { hashWorld } from "surefoot";
import * as r from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { captureShuffle, editCapture, findField } from "../../../testing/captures.ts";

const text = captureShuffle(0.06, 0.14);
const clean = await r.verifyCapture(text);

describe("the flicker check", () => {
  test("R2: shuffling on a sill changes the cell once at most", () => {
    expect(r.findFlicker(r.loadCapture(captureShuffle(-0.04, 0.04)))).toEqual({ cellChanges: 0, flickers: [] });
    expect(clean).toMatchObject({ cellChanges: 1, flickers: [] });
  });

  test("R2: a doorway with no depth changes as a static lookup would, and is flagged", () => {
    expect(r.findFlicker(r.loadCapture(captureShuffle(-0.04, 0.04, 0)))).toMatchObject({
      cellChanges: 39,
      flickers: [{ character: 1, tick: 3, cells: [null, "porch"], count: 38 }],
    });
  });

  test("really going in and out is not flagged", () => {
    const capture = r.loadCapture(captureShuffle(-0.3, 0.3));
    expect(r.findFlicker(capture)).toEqual({ cellChanges: 39, flickers: [] });
    expect(r.findFlicker(capture, { flickerBand: 1 }).flickers).toHaveLength(1);
    expect(r.findFlicker(capture, { flickerBand: 1, flickerWindow: 0 }).flickers).toEqual([]);
  });
});

test("R12: a slice matches exactly, and an altered keyframe is named by tick and field", async () => {
  const range = { from: 10, to: 39 };
  expect(await r.verifyCapture(text, range)).toMatchObject({ verified: true, firstTick: 10, characterSteps: 29 });
  const altered = editCapture(text, (line) => {
    if (line.type === "keyframe" && line.tick === 20) line.characters[0].values[findField(text, "state.cell")] = null;
  });
  const { verified, mismatch } = await r.verifyCapture(altered, range);
  expect(verified).toBe(false);
  expect(r.formatMismatch(mismatch as r.Mismatch)).toBe(
    `At tick 20, character 1's state.cell was recorded as null and replayed as "porch".`,
  );
  expect((await r.verifyCapture(altered, { to: 19 })).verified).toBe(true);
  await expect(r.verifyCapture(text, { from: 41 })).rejects.toThrow(/from 0 to 40, got 41/);
});

test("an altered hash is a mismatch", async () => {
  const altered = editCapture(text, (line) => Object.assign(line, line.type === "end" && { hash: "0" }));
  expect((await r.verifyCapture(altered)).mismatch).toMatchObject({ tick: 40, field: "hash", replayed: clean.hash });
});

test("a capture from another simulation plays as recorded, and says why it cannot be verified", async () => {
  const older = editCapture(text, (line) => Object.assign(line, line.format && { simulation: 0, gravity: 0 }));
  expect(await r.verifyCapture(older)).toMatchObject({ verified: false, mismatch: null, cellChanges: 1 });
  const replay = r.createReplay(r.loadCapture(older));
  while (r.stepReplay(replay));
  expect(replay.unverifiable).toMatch(/version 0 of the simulation/);
  expect(hashWorld(replay.world)).toBe(clean.hash);
});

test("a character's samples follow it from tick to tick", () => {
  const samples = r.listCharacterSamples(r.loadCapture(text), 1);
  expect(samples.findIndex(({ cell }) => cell === "porch")).toBe(2);
  expect(samples.at(-1)).toMatchObject({ tick: 40, support: "ground", position: { x: expect.closeTo(0.14) } });
});

test("the step gives the bits of its SIMULATION_VERSION", async () => {
  const { mismatch, unverifiable } = await r.verifyCapture(
    readFileSync(new URL("../samples/course.jsonl", import.meta.url)),
  );
  const remedy = "if the change is meant, raise SIMULATION_VERSION and run `npm run record-sample`";
  expect(mismatch ?? unverifiable, remedy).toBeNull();
});

test("the wrong kind of argument is answered with the right one", async () => {
  for (const use of [r.createReplay, r.trimCapture, r.findFlicker, r.listCharacterSamples]) {
    expect(() => use(text as never, undefined as never)).toThrow(/expected what loadCapture returns/);
  }
  expect(() => r.loadCapture(new Blob([text]) as never)).toThrow(/text or bytes, got \[object Blob\]/);
  await expect(r.verifyCapture(r.loadCapture(text) as never)).rejects.toThrow(/text, bytes or stream/);
});

describe("files as they are saved", () => {
  const utf16 = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  test.each([
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["CR", text.replaceAll("\n", "\r")],
    ["a BOM", `\ufeff${text}`],
    ["a BOM, as bytes", Buffer.from(`\ufeff${text}`)],
    ["blank lines", `\n \n${text.replaceAll("\n", "\n\n\t\n")}`],
    ["keys in another order", text.replace('"oneWay":false,"layers":1', '"layers":1,"oneWay":false')],
    ["no last line break", text.trim()],
    ["UTF-16 in single bytes", Array.from(utf16, (byte) => Uint8Array.of(byte))],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
  ])("%s changes nothing", async (_, source) => {
    expect(await r.verifyCapture(source)).toEqual(clean);
  });

  test("cut off anywhere, it replays up to there and says so", async () => {
    const start = text.indexOf('{"type":"change"');
    for (let length = start; length < text.length - 1; length += 97) {
      const head = text.slice(0, length);
      const ticks = head.match(/^\{"type":"tick".*\}$/gm)?.length ?? 0;
      const cutOff = expect.stringContaining(`after tick ${ticks}.`);
      expect(await r.verifyCapture(head)).toMatchObject({ verified: true, lastTick: ticks, cutOff });
    }
  });

  const lines = text.split("\n");
  test.each([
    ["", /empty/],
    ['{"asset":{}}', /not a capture/],
    ["x".repeat(10_000), /not a capture/],
    [Buffer.from(text, "utf16le"), /UTF-16 with no byte order mark/],
    [gzipSync(text), /it is gzipped/],
    [text.slice(0, 40), /cut off before its first keyframe/],
    [text.slice(0, 500), /cut off before its first keyframe/],
    [text.replace('"version":2', '"version":3'), /format 3, newer than 2/],
    [lines.with(9, "{oops").join("\n"), /line 10 is damaged: it is not JSON/],
    [lines.toSpliced(8, 1).join("\n"), /Lines are missing/],
    [text + text, /after the capture's end/],
    [text.replace('"depth":0.2', '"depth":0.3'), /does not match its fingerprint/],
    [text.replace('"float32":[-', '"float32":['), /triangles of mesh "#\w+" are damaged/],
  ])("bad input %# is refused with the cause", async (source, cause) => {
    await expect(r.verifyCapture(source)).rejects.toThrow(cause);
  });

  test("damage never crashes a replay", async () => {
    const damage = fc.tuple(fc.nat(text.length - 1), fc.constantFrom("", "9", "-", "null", '"', "[]", "1e99"));
    const property = fc.asyncProperty(damage, async ([at, put]) => {
      const outcome = await r.verifyCapture(text.slice(0, at) + put + text.slice(at + 1)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(r.CaptureError);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  }, 30_000);
});
