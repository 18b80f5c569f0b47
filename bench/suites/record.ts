import { climb, crouch, doubleJump, fly, mantle, sprint, swim } from "surefoot/features";
import { startRecording } from "surefoot/replay";
import { measureFresh } from "../fresh.ts";
import { measureCpu, median } from "../meters.ts";
import { createRoamers } from "../roamers.ts";
import { createScene, type Scene } from "../scenes.ts";
import type { Options, Report, Suite } from "../suite.ts";

const WALKERS = 100;
const ROUNDS = { quick: 20, full: 100 };
const MAX_PERCENT = 25;
const KITS = { none: [], "every mode": [crouch, sprint, swim, climb, mantle, fly, doubleJump] };

interface Job {
  scene: Scene;
  kit: keyof typeof KITS;
  options: Options;
}

/** A recorded world and a plain one take turns, so that whatever else the machine does falls on both. */
export function measureRecording({ scene, kit, options }: Job): { micros: number; percent: number } {
  const [plain, recorded] = [0, 1].map(() => createRoamers(scene, WALKERS, options.seed, KITS[kit]));
  startRecording(recorded.world);
  const count = ROUNDS[options.quick ? "quick" : "full"];
  let steps = 0;
  // Two legs a round, so that each round pays for one keyframe.
  const time = ({ runLeg }: typeof plain): number =>
    measureCpu(() => {
      steps = runLeg() + runLeg();
    });
  const rounds = Array.from({ length: 2 * count }, () => [time(plain), time(recorded)]).slice(count);
  return {
    micros: median(rounds.map(([base]) => base)) / steps,
    percent: 100 * (median(rounds.map(([base, own]) => own / base)) - 1),
  };
}

async function run(options: Options): Promise<Report> {
  const scene = await createScene("level", WALKERS, options.level);
  const jobs = (Object.keys(KITS) as Job["kit"][]).map((kit) => ({ scene, kit, options }));
  const results = await measureFresh(import.meta.url, measureRecording, jobs);
  const worst = Math.max(...results.map(({ percent }) => percent));
  return {
    rows: results.map(({ micros, percent }, i) => ({
      features: jobs[i].kit,
      "µs a plain step": micros,
      "% added": percent,
    })),
    targets: [{ name: "Recording", value: worst, atMost: MAX_PERCENT, unit: "% of a step" }],
  };
}

export const suite: Suite = {
  name: "record",
  about: "What keeping the last 30 seconds adds to a step, for 100 characters who roam the level.",
  run,
};
