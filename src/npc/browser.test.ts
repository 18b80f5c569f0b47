import { build } from "esbuild";
import { hashWorld } from "surefoot";
import { spawnNpc } from "surefoot/npc";
import { saveCapture, startRecording } from "surefoot/replay";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../testing/browser.ts";
import { at, crowdOn, gapTo, runCrowd } from "../../testing/crowds.ts";
import { has, rootPath } from "../../testing/needs.ts";
import { floor } from "../../testing/shapes.ts";

test.skipIf(!has("chromium"))("N13: a capture of NPCs replays in a browser", { timeout: 90_000 }, async () => {
  const crowd = crowdOn([floor()]);
  const guard = spawnNpc(crowd, { patrol: [at(9, 0, 0), at(0, 0, 9)] });
  spawnNpc(crowd, { position: at(-9, 0, 0) });
  const recorder = startRecording(crowd.world, { seconds: Infinity });
  runCrowd(crowd, 10);
  expect(gapTo(guard, at(0, 0, 0))).toBeGreaterThan(5);

  const { outputFiles } = await build({
    stdin: { contents: 'export { verifyCapture } from "surefoot/replay";', resolveDir: rootPath(".") },
    bundle: true,
    globalName: "replay",
    conditions: ["surefoot-source"],
    write: false,
  });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });

  const verdict = await page.evaluate((capture) => replay.verifyCapture(capture), saveCapture(recorder));
  expect(verdict).toMatchObject({ mismatch: null, characterSteps: 1200, hash: hashWorld(crowd.world) });
});
