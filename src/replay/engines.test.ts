// Runs the built package, so build it first. `npm test` does.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import puppeteer from "puppeteer-core";
import sirv from "sirv";
import * as s from "surefoot";
import { climb, createMotion, crouch, doubleJump, fly, mannequinMotion, mantle, sprint, swim } from "surefoot/features";
import { loadLevel } from "surefoot/level";
import { saveCapture, startRecording } from "surefoot/replay";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, serve } from "../../testing/browser.ts";
import { point } from "../../testing/captures.ts";
import { judge } from "../../testing/engine-entry.ts";
import { EVERY_MODE } from "../../testing/masher.ts";
import { has, programPath, rootPath, sharedPath } from "../../testing/needs.ts";
import { createRandom } from "../../testing/random.ts";
import { box, toMesh } from "../../testing/shapes.ts";

const CHARACTERS = 20;
const TICKS = 5000;
const PATIENCE = 240_000;
const KEYFRAMES = [0, 1, 2, 3].map((time) => ({
  time,
  position: point(-2, time % 2, 0),
  rotation: { x: 0, y: Math.sin((time * Math.PI) / 3), z: 0, w: Math.cos((time * Math.PI) / 3) },
}));

/** Puts platforms, a pool, a ladder and a ledge round a level's spawn. Returns the platforms and places to start. */
function furnish(world, { x, y, z }) {
  const at = (dx, dy, dz) => point(x + dx, y + dy, z + dz);
  const slab = toMesh(box([-1, 0, -1], [1, 0.2, 1]));
  const keyframes = KEYFRAMES.map((key) => ({ ...key, position: at(-2, key.position.y, 0) }));
  const platforms = [
    s.addPlatform(world, { ...slab, keyframes }),
    s.addPlatform(world, {
      ...slab,
      poseAt: (seconds, pose) => void Object.assign(pose.position, at(Math.sin(seconds), 0, -2)),
    }),
  ];
  s.addMesh(world, toMesh(box([x + 1.5, y, z - 1], [x + 3, y + 1.6, z + 1])));
  s.addLadder(world, { min: at(1.4, 0, 0.2), max: at(1.5, 1.6, 1) });
  s.addWater(world, { min: at(-2, -1, 1.5), max: at(2, 2, 4) });
  return { platforms, starts: [at(0, 0, 0), at(-2, 1.3, 0), at(0, 0.3, -2), at(0, 0, 2)] };
}

async function record() {
  const level = await loadLevel(sharedPath("assets/levels/zdm2.glb"));
  const world = s.createWorld();
  s.addLevel(world, level);
  const { platforms, starts } = furnish(world, level.spawns[0].position);
  const features = [crouch, sprint, swim, climb, mantle, fly, doubleJump, createMotion(mannequinMotion.table)];
  for (let i = 0; i < CHARACTERS; i++) {
    s.spawnCharacter(world, {
      position: starts[i % starts.length],
      features,
      rescue: true,
      blocksCharacters: i % 2 === 0,
    });
  }
  const random = createRandom(1);
  const recorder = startRecording(world, { seconds: Infinity });
  const seen = new Set();
  for (let tick = 0; tick < TICKS; tick++) {
    for (const character of world.characters) {
      const { id, input, state } = character;
      seen.add(state.mode).add(platforms.some((it) => it.id === state.groundMesh) ? "riding" : "walk");
      if (random() < 0.004) s.teleportCharacter(world, character, starts[id % starts.length]);
      if (random() > 0.04) continue;
      Object.assign(input.move, point(random(-1, 1), random(-1, 1), random(-1, 1)));
      Object.assign(input, {
        jump: random() < 0.4,
        crouch: random() < 0.15,
        sprint: random() < 0.3,
        fly: random() < 0.05,
      });
    }
    s.stepWorld(world);
  }
  return { text: saveCapture(recorder, { maxTriangles: Infinity }), hash: s.hashWorld(world), seen };
}

describe.skipIf(!has("shared"))("one capture of 100,000 character-steps on a real level", () => {
  const program = (capture) =>
    `import("./engine.mjs").then(async ({ judge }) => judge(await ${capture}, ${JSON.stringify(KEYFRAMES)}))`;
  let folder: string;
  let recorded: Awaited<ReturnType<typeof record>>;
  let inNode: string;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "surefoot-engines-"));
    recorded = await record();
    writeFileSync(join(folder, "capture.jsonl"), recorded.text);
    writeFileSync(join(folder, "index.html"), "<!doctype html><title>Engines</title>");
    const entryPoints = [rootPath("testing/engine-entry.ts")];
    const { metafile } = await build({
      entryPoints,
      bundle: true,
      format: "esm",
      metafile: true,
      logLevel: "error",
      outfile: join(folder, "engine.mjs"),
    });
    expect(Object.keys(metafile.inputs).filter((file) => file.startsWith("src/"))).toEqual([]);
    expect(s.stepWorld).toBe((await import(rootPath("dist/index.js"))).stepWorld);
    inNode = await judge(readFileSync(join(folder, "capture.jsonl"), "utf8"), KEYFRAMES);
  }, PATIENCE);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  async function judgeIn(browser) {
    onTestFinished(() => browser.close());
    const served = await serve(createServer(sirv(folder)));
    onTestFinished(() => void served.close());
    const page = await browser.newPage();
    await page.goto(served.url);
    return JSON.parse(await page.evaluate(program('(await fetch("capture.jsonl")).text()')));
  }

  test("has platforms and every mode, and verifies in Node", () => {
    expect([...recorded.seen].sort()).toEqual(["climb", "crouch", "fly", "mantle", "riding", "swim", "walk"]);
    expect(JSON.parse(inNode).verdict).toMatchObject({ mismatch: null, characterSteps: 100_000, hash: recorded.hash });
  });

  test("comes with bots in every move, who do the same again from any tick", () => {
    expect(JSON.parse(inNode).rewinding).toMatchObject({ differsAt: null, modes: EVERY_MODE });
  });

  test.skipIf(!has("chromium"))("gives the same bits in Chromium", { timeout: PATIENCE }, async () => {
    expect(await judgeIn(await launchChromium())).toEqual(JSON.parse(inNode));
  });

  test.skipIf(!has("firefox"))("gives the same bits in Firefox", { timeout: PATIENCE }, async () => {
    const firefox = await puppeteer.launch({ browser: "firefox", executablePath: programPath("firefox") });
    expect(await judgeIn(firefox)).toEqual(JSON.parse(inNode));
  });

  test("gives the same bits in Bun", { timeout: PATIENCE }, () => {
    writeFileSync(join(folder, "main.mjs"), `console.log(await ${program('Bun.file("capture.jsonl").text()')});`);
    const output = execFileSync(rootPath("node_modules/.bin/bun"), ["main.mjs"], { cwd: folder, encoding: "utf8" });
    expect(JSON.parse(output)).toEqual(JSON.parse(inNode));
  });
});
