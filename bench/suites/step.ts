import { createReferee } from "../../testing/referee.ts";
import { DRIVERS, VARIANTS } from "../drivers/index.ts";
import { measureFresh } from "../fresh.ts";
import { geometricMean, measureCpu, median } from "../meters.ts";
import { createScene, type Scene } from "../scenes.ts";
import type { Options, Report, Suite, Target } from "../suite.ts";
import { auditConduct, type Conduct, markSuspect } from "../suspect.ts";
import { timeCrowds } from "../wander.ts";

interface Run extends Conduct {
  scene: string;
  driver: string;
  count: number;
  /** CPU time of one character for one tick. */
  micros: number;
}

type JudgedRun = Run & { marks: string[]; ofJolt: number | undefined };

const MAX_COST_OF_JOLT = 0.1;

export async function measureSteps(job: { driver: string; scene: Scene; options: Options }): Promise<Run[]> {
  const { driver, scene, options } = job;
  const { counts, seed, quick } = options;
  const { createStage } = await (DRIVERS[driver] ?? VARIANTS[driver])();
  const stage = createStage({ positions: scene.mesh.positions.slice(), indices: scene.mesh.indices.slice() });
  const tallies = timeCrowds(stage, { scene, seed, measure: measureCpu }, counts, quick);

  const referee = createReferee(scene.mesh);
  return tallies.map((tally, i) => {
    const micros = tally.micros / tally.steps;
    return { scene: scene.name, driver, count: counts[i], micros, ...auditConduct(tally, referee) };
  });
}

function judge(run: Run, runs: Run[]): JudgedRun {
  const peers = runs.filter(
    ({ scene, count, driver }) => scene === run.scene && count === run.count && driver !== "surefoot",
  );
  const jolt = peers.find(({ driver }) => driver === "jolt");
  const peerMetres = peers.length > 0 ? median(peers.map(({ metres }) => metres)) : undefined;
  return { ...run, marks: markSuspect(run, peerMetres), ofJolt: jolt && run.micros / jolt.micros };
}

function toRow(run: JudgedRun): Report["rows"][number] {
  return {
    scene: run.scene,
    driver: run.driver,
    count: run.count,
    "µs a step": run.micros,
    ...(run.ofJolt && { "× Jolt": run.ofJolt }),
    "% of wished distance": (100 * run.metres) / run.wishedMetres,
    "% fell": (100 * run.fallen) / run.walkers,
    "% grounded": 100 * run.grounded,
    "% sunk": 100 * run.sunk,
    "% hovering": 100 * run.hovering,
    marks: run.marks.length > 0 ? `SUSPECT ${run.marks.join("+")}` : "",
  };
}

function meanOfJolt(runs: JudgedRun[]): number | undefined {
  const ratios = runs.flatMap(({ ofJolt }) => ofJolt ?? []);
  return ratios.length > 0 ? geometricMean(ratios) : undefined;
}

function toMeanRow(driver: string, runs: JudgedRun[]): Report["rows"][number] {
  const own = runs.filter((run) => run.driver === driver);
  const ofJolt = meanOfJolt(own);
  const micros = geometricMean(own.map((run) => run.micros));
  return { scene: "geometric mean", driver, "µs a step": micros, ...(ofJolt && { "× Jolt": ofJolt }) };
}

function listTargets(ours: JudgedRun[]): Target[] {
  if (ours.length === 0) return [];
  const suspects = ours.filter(({ marks }) => marks.length > 0).length;
  const conduct = { name: "Runs marked SUSPECT", value: suspects, atMost: 0, unit: "runs" };
  const ofJolt = meanOfJolt(ours);
  if (ofJolt === undefined) return [conduct];
  return [{ name: "Cost of a character-step", value: ofJolt, atMost: MAX_COST_OF_JOLT, unit: "× Jolt" }, conduct];
}

async function run(options: Options): Promise<Report> {
  const runs: Run[] = [];
  for (const name of options.scenes) {
    const scene = await createScene(name, Math.max(...options.counts), options.level);
    const jobs = options.drivers.map((driver) => ({ driver, scene, options }));
    runs.push(...(await measureFresh(import.meta.url, measureSteps, jobs)).flat());
  }
  const judged = runs.map((one) => judge(one, runs));
  const means = options.drivers.map((driver) => toMeanRow(driver, judged));
  return {
    rows: [...judged.map(toRow), ...means],
    chart: {
      title: "Microseconds for one character-step (less is better)",
      bars: means.map((row) => ({ label: String(row.driver), value: Number(row["µs a step"]) })),
    },
    targets: listTargets(judged.filter(({ driver }) => driver === "surefoot")),
  };
}

export const suite: Suite = {
  name: "step",
  about: "CPU time to set one character's input, step it and read its pose, while it wanders and jumps at 60 Hz.",
  run,
};
