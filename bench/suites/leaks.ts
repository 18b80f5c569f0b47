import { ATTACHMENTS } from "../edits/attachments.ts";
import { type Job, startYard } from "../edits/job.ts";
import { NEAR_PROPS } from "../edits/yard.ts";
import { measureFresh } from "../fresh.ts";
import { measureLiveBytes } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

/** A prop that stayed behind would be far over this. */
const MAX_BYTES_AN_EDIT = 50;
/** In each of three stretches. The first fills whatever has a limit, such as a recorder's 30 seconds. */
const EDITS = { quick: 4000, full: 20_000 };
const SAMPLES = 10;

export async function measureLeak(job: Job): Promise<number> {
  const edits = EDITS[job.options.quick ? "quick" : "full"];
  const tick = await startYard(job, NEAR_PROPS);
  /** The least of several, as work that is under way holds memory for a while. */
  async function runStretch(): Promise<number> {
    let least = Infinity;
    for (let done = 1; done <= edits; done++) {
      tick();
      if (done % (edits / SAMPLES) === 0) least = Math.min(least, await measureLiveBytes());
    }
    return least;
  }
  await runStretch();
  const before = await runStretch();
  return ((await runStretch()) - before) / edits;
}

async function run(options: Options): Promise<Report> {
  const jobs = [false, true].flatMap((isTrigger) =>
    ["", ...Object.keys(ATTACHMENTS)].map(
      (attached): Job => ({ driver: "surefoot", isTrigger, isAnywhere: true, attached, options }),
    ),
  );
  const bytes = await measureFresh(import.meta.url, measureLeak, jobs);
  return {
    rows: jobs.map(({ isTrigger, attached = "" }, i) => ({
      replaces: isTrigger ? "a trigger" : "a mesh",
      with: attached,
      "bytes kept an edit": bytes[i],
    })),
    targets: [
      { name: "Kept of an edit, at worst", value: Math.max(...bytes), atMost: MAX_BYTES_AN_EDIT, unit: "bytes" },
    ],
  };
}

export const suite: Suite = {
  name: "leaks",
  about: "Memory that stays behind, in a long run that replaces a mesh or trigger in every tick.",
  run,
};
