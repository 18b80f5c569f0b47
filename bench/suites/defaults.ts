import { measureFresh } from "../fresh.ts";
import { compareWithJolt } from "../report.ts";
import { createScene } from "../scenes.ts";
import type { Options, Report, Suite } from "../suite.ts";
import { measureSteps } from "./step.ts";

const COUNT = 100;
const COMPARED = ["surefoot", "defaults", "animated", "jolt"];

async function run(options: Options): Promise<Report> {
  const runs = [];
  for (const name of options.scenes) {
    const scene = await createScene(name, COUNT, options.level);
    const jobs = COMPARED.map((driver) => ({ driver, scene, options: { ...options, counts: [COUNT] } }));
    runs.push(...(await measureFresh(import.meta.resolve("./step.ts"), measureSteps, jobs)).flat());
  }
  return { rows: compareWithJolt(runs), targets: [] };
}

export const suite: Suite = {
  name: "defaults",
  about: `the step for ${COUNT} characters with the default settings, so that they block each other, and with animation too.`,
  run,
};
