import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { addLevel, createWorld, defineFeature, spawnCharacter, stepWorld } from "surefoot";
import { loadLevel } from "surefoot/level";
import { saveCapture, startRecording } from "surefoot/replay";
import { afterAll, expect, test, vi } from "vitest";
import { captureShuffle } from "../../testing/captures.ts";
import { rootPath } from "../../testing/needs.ts";

vi.setConfig({ testTimeout: 60_000 });
const LEVEL = "src/level/samples/yard.gltf";
const folder = mkdtempSync(join(tmpdir(), "surefoot-replay-"));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function replay(...args) {
  const node = ["--import", "tsx", "--conditions", "surefoot-source", "src/cli/main.ts", "replay"];
  return spawnSync(process.execPath, [...node, ...args], { cwd: rootPath(), encoding: "utf8" });
}

test("a capture that is cut off verifies, and trims into a fixture", () => {
  const file = save("cut.jsonl", captureShuffle(0.06, 0.14).slice(0, -20));
  expect(replay(file)).toMatchObject({ status: 0, stdout: expect.stringMatching(/cut off in line.*Verified/s) });
  const fixture = join(folder, "new folder", "fixture.jsonl");
  expect(replay(file, "--from", "12", "--to", "15", "--trim", fixture).status).toBe(0);
  expect(JSON.parse(replay(fixture, "--json").stdout)).toMatchObject({ verified: true, firstTick: 12, lastTick: 15 });
  for (const taken of [fixture, `${folder}/missing/../cut.jsonl`]) {
    expect(replay(file, "--trim", taken)).toMatchObject({ status: 2, stderr: expect.stringMatching(/already exists/) });
  }
});

test("flicker is a finding, and a missing file is bad input", () => {
  const { status, stdout } = replay(save("flicker.jsonl", captureShuffle(-0.04, 0.04, 0)));
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringMatching(/between outdoors and porch/) });
  expect(replay("lost.jsonl")).toMatchObject({ status: 2, stderr: "error: lost.jsonl: there is no such file.\n" });
});

test("--level and --setup give a game's own level and features", async () => {
  const world = createWorld();
  addLevel(world, await loadLevel(rootPath(LEVEL)));
  spawnCharacter(world, { features: [defineFeature({ name: "cape", version: 1 })] });
  const recorder = startRecording(world);
  stepWorld(world);
  const file = save("game.jsonl", saveCapture(recorder));
  const setup = save(
    "setup.mjs",
    `import { defineFeature } from "${pathToFileURL(rootPath("src/index.ts"))}";
    export const features = [defineFeature({ name: "cape", version: 1 })];`,
  );
  expect(replay(file)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/cannot be verified.*"cape".*--setup/),
  });
  expect(replay(file, "--level", LEVEL, "--setup", setup).status).toBe(0);
  const other = replay(file, "--level", LEVEL, "--scale", "2", "--setup", setup);
  expect(other).toMatchObject({ status: 2, stderr: expect.stringMatching(/another level/) });
});
