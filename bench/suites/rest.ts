import { measureFresh } from "../fresh.ts";
import { populate, timeTicks } from "../populate.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNT = 1000;
/** With even one walker, everyone else must be watched for it. */
const WALKERS = [COUNT, 0, 1];
const MAX_SHARE = 0.1;

export function measureRest({ walkers, options }: { walkers: number; options: Options }): number {
  return timeTicks(populate(COUNT), walkers, options);
}

async function run(options: Options): Promise<Report> {
  const micros = await measureFresh(
    import.meta.url,
    measureRest,
    WALKERS.map((walkers) => ({ walkers, options })),
  );
  const [walking, alone, watchful] = micros;
  return {
    rows: WALKERS.map((walkers, i) => ({ walking: walkers, resting: COUNT - walkers, "µs a step": micros[i] })),
    targets: [
      { name: "A step at rest", value: alone / walking, atMost: MAX_SHARE, unit: "× walking" },
      { name: "A step at rest while another walks", value: watchful / walking, atMost: MAX_SHARE, unit: "× walking" },
    ],
  };
}

export const suite: Suite = {
  name: "rest",
  about: "CPU time for one character and one tick, at rest and walking, among 1,000 that collide.",
  run,
};
