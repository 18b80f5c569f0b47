import { ATTACHMENTS } from "../edits/attachments.ts";
import { type Job, startYard } from "../edits/job.ts";
import { NEAR_PROPS } from "../edits/yard.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNTS = [NEAR_PROPS, 30_000];
const MAX_GROWTH = 2;
const TICKS_A_ROUND = 60;
/** Enough to fill a recorder's 30 seconds. A slow job stops at a time limit instead. */
const ROUNDS = { quick: 40, full: 200 };
const MAX_MICROS = { quick: 1.5e6, full: 15e6 };

/** The two sizes take turns. It is the mean that counts, as a rescan may come only once in many ticks. */
export async function measureEdits(job: Job): Promise<number[]> {
  const length = job.options.quick ? "quick" : "full";
  const ticks = await Promise.all(COUNTS.map((count) => startYard(job, count)));
  const runRounds = (): number[] => {
    const totals = [0, 0];
    let round = 0;
    for (; round < ROUNDS[length] && totals[0] + totals[1] < MAX_MICROS[length]; round++) {
      for (const [i, tick] of ticks.entries()) {
        totals[i] += measureCpu(() => {
          for (let done = 0; done < TICKS_A_ROUND; done++) tick();
        });
      }
    }
    return totals.map((total) => total / round / TICKS_A_ROUND);
  };
  runRounds();
  return runRounds();
}

function listJobs(options: Options): Job[] {
  const drivers = (["surefoot", "jolt", "rapier"] as const).filter((driver) => options.drivers.includes(driver));
  const plain = [false, true].flatMap((isTrigger) =>
    [false, true].flatMap((isAnywhere) => drivers.map((driver) => ({ driver, isTrigger, isAnywhere, options }))),
  );
  const near = plain.filter(({ driver, isAnywhere }) => driver === "surefoot" && !isAnywhere);
  return [...plain, ...near.flatMap((job) => Object.keys(ATTACHMENTS).map((attached) => ({ ...job, attached })))];
}

async function run(options: Options): Promise<Report> {
  const jobs = listJobs(options);
  const results = await measureFresh(import.meta.url, measureEdits, jobs);
  const rows = results.map(([small, large], i) => ({
    driver: jobs[i].driver,
    replaces: `a ${jobs[i].isTrigger ? "trigger" : "mesh"} ${jobs[i].isAnywhere ? "anywhere" : "near"}`,
    with: jobs[i].attached ?? "",
    "µs among 300": small,
    "µs among 30,000": large,
    "×": large / small,
  }));
  const ours = rows.filter(({ driver }) => driver === "surefoot").map((row) => row["×"]);
  const name = "An edit among 100 times as many, at worst";
  return { rows, targets: ours.length > 0 ? [{ name, value: Math.max(...ours), atMost: MAX_GROWTH, unit: "×" }] : [] };
}

export const suite: Suite = {
  name: "edits",
  about: "CPU time of a tick in which 16 characters walk and one mesh or trigger is replaced.",
  run,
};
