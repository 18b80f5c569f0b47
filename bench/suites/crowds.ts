import { measureFresh } from "../fresh.ts";
import { populate, timeTicks } from "../populate.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNTS = [1000, 10_000];
const MAX_GROWTH = 2;

export function measureCrowd({ count, options }: { count: number; options: Options }): number {
  return timeTicks(populate(count), count, options);
}

async function run(options: Options): Promise<Report> {
  const micros = await measureFresh(
    import.meta.url,
    measureCrowd,
    COUNTS.map((count) => ({ count, options })),
  );
  return {
    rows: COUNTS.map((count, i) => ({ count, "µs a step": micros[i] })),
    targets: [
      { name: "A step among 10,000", value: micros[1] / micros[0], atMost: MAX_GROWTH, unit: "× one among 1,000" },
    ],
  };
}

export const suite: Suite = {
  name: "crowds",
  about: "CPU time for one character and one tick, in walking crowds that collide, with 4 m² for each.",
  run,
};
