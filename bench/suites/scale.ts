import { createRandom } from "../../testing/random.ts";
import { DRIVERS } from "../drivers/index.ts";
import { measureFresh } from "../fresh.ts";
import { MEGABYTE, measureCpu, measureLiveBytes } from "../meters.ts";
import { populate, timeTicks } from "../populate.ts";
import { createTerrain, terrainHeight } from "../scenes.ts";
import type { Options, Report, Suite, Target } from "../suite.ts";
import { timeCrowds } from "../wander.ts";

/** Half a million triangles, and five million. */
const TERRAIN_CELLS = [500, 1581];
const COUNTS = [1000, 10_000];
const WALKERS = 100;
/** Ten times the job may cost this many times as much: a tree's extra depth, and memory that no cache holds. */
const MAX_GROWTH = 20;

type Costs = Record<string, number>;

/** What is measured is held here, out of the collector's reach. */
const kept: object[] = [];

export async function measureLevel({ cells, options }: { cells: number; options: Options }): Promise<Costs> {
  const { createStage } = await DRIVERS.surefoot();
  const level = createTerrain(cells);
  const random = createRandom(options.seed);
  const starts = Array.from({ length: WALKERS * WALKERS }, () => {
    const [x, z] = [random(-0.2, 0.2) * cells, random(-0.2, 0.2) * cells];
    return { x, y: terrainHeight(x, z) + 0.5, z };
  });
  const before = await measureLiveBytes();
  let stage!: ReturnType<typeof createStage>;
  const micros = measureCpu(() => {
    stage = createStage(level);
  });
  kept.push(level, stage);
  const MB = ((await measureLiveBytes()) - before) / MEGABYTE;
  const route = { scene: { starts, bottom: -Infinity }, seed: options.seed, measure: measureCpu };
  const [tally] = timeCrowds(stage, route, [WALKERS], options.quick);
  return { "build ms": micros / 1000, MB, "µs a step": tally.micros / tally.steps };
}

export async function measureCrowd({ count, options }: { count: number; options: Options }): Promise<Costs> {
  const before = await measureLiveBytes();
  const world = populate(count);
  kept.push(world);
  const micros = timeTicks(world, count, options);
  const MB = ((await measureLiveBytes()) - before) / MEGABYTE;
  return { "ms a tick": (micros * count) / 1000, MB, "µs a step": micros };
}

function listGrowth(job: string, [small, large]: Costs[], keys: string[]): Target[] {
  return keys.map((key) => ({
    name: `Ten times the ${job}: ${key}`,
    value: large[key] / small[key],
    atMost: MAX_GROWTH,
    unit: "×",
  }));
}

async function run(options: Options): Promise<Report> {
  const { url } = import.meta;
  const levels = await measureFresh(
    url,
    measureLevel,
    TERRAIN_CELLS.map((cells) => ({ cells, options })),
  );
  const crowds = await measureFresh(
    url,
    measureCrowd,
    COUNTS.map((count) => ({ count, options })),
  );
  return {
    rows: [
      ...TERRAIN_CELLS.map((cells, i) => ({ triangles: 2 * cells * cells, characters: WALKERS, ...levels[i] })),
      ...COUNTS.map((characters, i) => ({ characters, ...crowds[i] })),
    ],
    targets: [
      ...listGrowth("triangles", levels, ["build ms", "MB"]),
      ...listGrowth("characters", crowds, ["ms a tick", "MB"]),
    ],
  };
}

export const suite: Suite = {
  name: "scale",
  about:
    "time and memory at ten times the usual size: of a level, and of a walking crowd that collides, with 4 m² for each.",
  run,
};
