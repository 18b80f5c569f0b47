import { chromium } from "playwright-core";
import { programPath } from "../../testing/needs.ts";
import { bundle, NODE_MODULES } from "../bundle.ts";
import { compareWithJolt } from "../report.ts";
import { createScene, type Scene } from "../scenes.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNT = 100;

/** A page has no CPU clock, so this is elapsed time, and needs an idle machine. */
function writeEntry(driver: string): string {
  return `
    import { createStage } from "./bench/drivers/${driver}.ts";
    import { timeCrowds } from "./bench/wander.ts";

    globalThis.measureStep = ({ scene, seed, quick }) => {
      const measure = (work) => {
        const start = performance.now();
        work();
        return 1000 * (performance.now() - start);
      };
      const [{ micros, steps }] = timeCrowds(createStage(scene.mesh), { scene, seed, measure }, [${COUNT}], quick);
      return micros / steps;
    };`;
}

declare const measureStep: (job: { scene: Scene; seed: number; quick: boolean }) => number;

async function run({ scenes, drivers, level, seed, quick }: Options): Promise<Report> {
  const browser = await chromium.launch({ executablePath: programPath("chromium") });
  const runs = [];
  try {
    for (const name of scenes) {
      const scene = await createScene(name, COUNT, level);
      for (const driver of new Set([...drivers, "jolt"])) {
        const page = await browser.newPage();
        await page.addScriptTag({ type: "module", content: (await bundle(writeEntry(driver), NODE_MODULES)).code });
        await page.waitForFunction(() => "measureStep" in globalThis);
        const micros = await page.evaluate((job) => measureStep(job), { scene, seed, quick });
        runs.push({ driver, scene: name, micros });
        await page.close();
      }
    }
    return { rows: compareWithJolt(runs).map((row) => ({ Chromium: browser.version(), ...row })), targets: [] };
  } finally {
    await browser.close();
  }
}

export const suite: Suite = {
  name: "browser",
  about: `the step for ${COUNT} characters in Chromium, bundled and minified as a game would be, in elapsed time.`,
  run,
};
