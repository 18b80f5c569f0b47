import { measureFresh } from "../fresh.ts";
import { createGround } from "../online/field.ts";
import { rehearse } from "../online/rehearse.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNTS = [100, 1000];
/** Metres. */
const INTEREST_RADIUS = 30;
/** Metres between vertices. The ground is coarse because every client has a copy. */
const CELL = 12;
const MAX_GROWTH = 2;

export function measureInterest({ count, seconds }: { count: number; seconds: number }): ReturnType<typeof rehearse> {
  return rehearse({ ground: createGround(count, CELL), count, seconds, interestRadius: INTEREST_RADIUS });
}

async function run({ quick }: Options): Promise<Report> {
  const variants = COUNTS.map((count) => ({ count, seconds: quick ? 2 : 4 }));
  const costs = await measureFresh(import.meta.url, measureInterest, variants);
  const [few, many] = costs;
  const [atMost, unit] = [MAX_GROWTH, "× one among 100"];
  return {
    rows: costs.map(({ inView, cpuMicros, bytesDown }, i) => ({
      players: COUNTS[i],
      "in view": inView,
      "µs/s": cpuMicros,
      "bytes/s down": bytesDown,
    })),
    targets: [
      { name: "Host CPU for a player among 1,000", value: many.cpuMicros / few.cpuMicros, atMost, unit },
      { name: "Bytes down to a player among 1,000", value: many.bytesDown / few.bytesDown, atMost, unit },
    ],
  };
}

export const suite: Suite = {
  name: "interest",
  about: "What each running player costs one host, without sockets, with 100 m² each and an interest radius of 30 m.",
  run,
};
