import { createEditableStage } from "../drivers/surefoot.ts";
import { ATTACHMENTS } from "../edits/attachments.ts";
import { addProps, createFloor, NEAR_PROPS, startPlay, type Yard } from "../edits/yard.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu, measureLiveBytes } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNTS = [NEAR_PROPS, 30_000];
const MAX_GROWTH = 2;
/** A prop is about a kilobyte, so one that stayed behind would be far over this. */
const MAX_BYTES_AN_EDIT = 50;
const TICKS_A_ROUND = 60;
/** Enough to fill a recorder's 30 seconds. A slow job stops at a time limit instead. */
const ROUNDS = { quick: 40, full: 200 };
const MAX_MICROS = { quick: 1.5e6, full: 15e6 };

const PEERS = { jolt: () => import("../drivers/jolt.ts"), rapier: () => import("../drivers/rapier.ts") };

interface Job extends Pick<Yard, "isTrigger" | "isAnywhere"> {
  driver: "surefoot" | keyof typeof PEERS;
  attached?: string;
  options: Options;
}

/** Returns what runs one tick, with its edit. */
async function startYard({ driver, attached, options, ...edit }: Job, count: number): Promise<() => void> {
  const yard = { ...edit, count, seed: options.seed };
  const copyWorld = () => {
    const copy = createEditableStage(createFloor(count));
    addProps(copy, yard);
    return copy.world;
  };
  const own = driver === "surefoot" ? createEditableStage(createFloor(count)) : null;
  const stage = own ?? (await PEERS[driver as keyof typeof PEERS]()).createEditableStage(createFloor(count), count);
  const play = startPlay(stage, yard, addProps(stage, yard));
  const step = own && attached ? await ATTACHMENTS[attached]({ ...options, world: own.world, copyWorld }) : stage.step;
  return () => {
    play();
    step();
  };
}

/** The two sizes take turns. It is the mean that counts, as a rescan may come only once in many ticks. */
export async function measureEdits(job: Job): Promise<{ micros: number[]; bytes: number }> {
  const length = job.options.quick ? "quick" : "full";
  const ticks = await Promise.all(COUNTS.map((count) => startYard(job, count)));
  const runRounds = (): { totals: number[]; edits: number } => {
    const totals = [0, 0];
    let round = 0;
    for (; round < ROUNDS[length] && totals[0] + totals[1] < MAX_MICROS[length]; round++) {
      for (const [i, tick] of ticks.entries()) {
        totals[i] += measureCpu(() => {
          for (let done = 0; done < TICKS_A_ROUND; done++) tick();
        });
      }
    }
    return { totals, edits: round * TICKS_A_ROUND };
  };
  runRounds();
  const { totals, edits } = runRounds();
  const before = await measureLiveBytes();
  const later = runRounds();
  const bytes = ((await measureLiveBytes()) - before) / (ticks.length * later.edits);
  return { micros: totals.map((total) => total / edits), bytes };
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
  const rows = results.map(({ micros: [small, large], bytes }, i) => ({
    driver: jobs[i].driver,
    replaces: `a ${jobs[i].isTrigger ? "trigger" : "mesh"} ${jobs[i].isAnywhere ? "anywhere" : "near"}`,
    with: jobs[i].attached ?? "",
    "µs among 300": small,
    "µs among 30,000": large,
    "×": large / small,
    "bytes kept an edit": jobs[i].driver === "surefoot" ? Math.round(bytes) : "",
  }));
  const ours = rows.filter(({ driver }) => driver === "surefoot");
  const worst = (key: keyof (typeof rows)[number]): number => Math.max(...ours.map((row) => Number(row[key])));
  const targets = [
    { name: "An edit among 100 times as many, at worst", value: worst("×"), atMost: MAX_GROWTH, unit: "×" },
    { name: "Kept of an edit, at worst", value: worst("bytes kept an edit"), atMost: MAX_BYTES_AN_EDIT, unit: "bytes" },
  ];
  return { rows, targets: ours.length > 0 ? targets : [] };
}

export const suite: Suite = {
  name: "edits",
  about:
    "CPU time of a tick in which 16 characters walk and one mesh or trigger is replaced, and memory that it leaves.",
  run,
};
