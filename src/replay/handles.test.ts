import { expect, test } from "vitest";
import { createWorld, spawnCharacter } from "../index.ts";
import * as r from "./index.ts";

test("a capture, a recorder and a replay are not taken for each other", () => {
  const world = createWorld();
  const hero = spawnCharacter(world);
  const recorder = r.startRecording(world);
  const capture = r.loadCapture(r.saveCapture(recorder));
  expect(() => r.stepReplay(capture)).toThrow(/stepReplay: expected what createReplay returned/);
  expect(() => r.seekReplay(capture, 0)).toThrow(/seekReplay: expected what createReplay returned/);
  expect(() => r.stopRecording(world)).toThrow(/expected what startRecording returned/);
  expect(() => r.listCharacterSamples(capture, hero)).toThrow(/Pass character.id/);
  expect(() => r.fingerprintLevel(capture)).toThrow(/must be a world/);
});
