import { createRandom } from "../../testing/random.ts";
import { arc, lathe, type Point, toMesh, transform } from "../../testing/shapes.ts";
import type { Field, Level, Scatter } from "../drivers/driver.ts";
import { DRIVERS } from "../drivers/index.ts";
import { measureFresh } from "../fresh.ts";
import { MEGABYTE, measureCpu, median } from "../meters.ts";
import { terrainHeight } from "../scenes.ts";
import type { Options, Report, Suite, Target } from "../suite.ts";
import { wander } from "../wander.ts";
import { measureBuild } from "./build.ts";

const MAX_MEGABYTES = 8;
const MAX_ROCKS_MS = 50;
const ROCKS = 5000;
const REPEATS = { quick: 1, full: 5 };
/** Heights along a side of the ground that is walked, and metres from its rim within which nobody starts. */
const WALKED_SIDE = 256;
const RIM = 35;
const WALKERS = 100;
const ROUNDS = { quick: 5, full: 15 };

function createField(side: number): Field {
  const heights = Float32Array.from({ length: side * side }, (_, at) =>
    terrainHeight(at % side, Math.floor(at / side)),
  );
  return { heights, side, spacing: 1 };
}

/** The same triangles as the engines make of it. */
function toTriangles({ heights, side }: Field): Level {
  const positions = Float32Array.from([...heights].flatMap((y, at) => [at % side, y, Math.floor(at / side)]));
  const firsts = [...heights.keys()].filter((at) => at % side < side - 1 && at + side < heights.length);
  const indices = firsts.flatMap((at) => [at, at + side, at + 1, at + side + 1, at + 1, at + side]);
  return { positions, indices: Uint32Array.from(indices) };
}

/** A lumpy ball of 500 triangles, each copy turned and scaled, over a square kilometre. */
function createRocks(seed: number): Scatter {
  const random = createRandom("rocks", seed);
  const roughen = ([x, y, z]: Point): Point => [x, y + 0.15 * Math.sin(5 * x) * Math.cos(4 * z), z];
  const places = Array.from({ length: ROCKS }, () => {
    const turn = random(0, Math.PI);
    const position = { x: random(0, 1000), y: random(-5, 5), z: random(0, 1000) };
    return { position, rotation: { x: 0, y: Math.sin(turn), z: 0, w: Math.cos(turn) }, scale: random(0.5, 2) };
  });
  return { mesh: toMesh(transform(lathe(arc([0, 0], 1, [-80, 80], 10), 25), roughen)), places };
}

/** Microseconds a step on a heightfield and on its triangles. They take turns, and walk the same routes. */
export async function measureWalks({ driver, options }: { driver: string; options: Options }): Promise<number[]> {
  const { createStage } = await DRIVERS[driver]();
  const field = createField(WALKED_SIDE);
  const stages = [field, toTriangles(field)].map((level) => createStage(level as never));
  const random = createRandom("starts", options.seed);
  const starts = Array.from({ length: WALKERS }, () => {
    const [x, z] = [0, 1].map(() => Math.round(random(RIM, WALKED_SIDE - RIM)));
    return { x, y: terrainHeight(x, z) + 0.5, z };
  });
  const route = { scene: { starts, bottom: -20 }, seed: options.seed, measure: measureCpu };
  const runRound = (): number[] =>
    stages.map((stage) => {
      const { micros, steps, fallen } = wander(stage, route, WALKERS, ({ walkers }) => walkers > 0);
      return fallen > WALKERS / 10 ? Number.NaN : micros / steps;
    });
  // Ours is ten times as quick, so it takes more rounds to warm up and to time.
  const count = ROUNDS[options.quick ? "quick" : "full"];
  const rounds = Array.from({ length: driver === "surefoot" ? 6 * count : Math.ceil(count / 2) }, runRound);
  return stages.map((_, i) => median(rounds.slice(rounds.length >> 1).map((round) => round[i])));
}

async function measureLevel(driver: string, level: Level, { quick }: Options): Promise<{ ms: number; MB: number }> {
  const jobs = Array(REPEATS[quick || driver !== "surefoot" ? "quick" : "full"]).fill({ driver, level });
  const builds = await measureFresh(new URL("build.ts", import.meta.url).href, measureBuild, jobs);
  return { ms: median(builds.map(({ ms }) => ms)), MB: median(builds.map(({ bytes }) => bytes)) / MEGABYTE };
}

async function run(options: Options): Promise<Report> {
  const rows = [];
  const targets: Target[] = [];
  for (const driver of options.drivers.filter((it) => it !== "crashcat")) {
    const field = await measureLevel(driver, createField(1001), options);
    const rocks = await measureLevel(driver, createRocks(options.seed), options);
    const [[onField, onTriangles]] = await measureFresh(import.meta.url, measureWalks, [{ driver, options }]);
    rows.push({
      driver,
      "km² ms": field.ms,
      "km² MB": field.MB,
      "rocks ms": rocks.ms,
      "rocks MB": rocks.MB,
      "µs a step on heights": onField,
      "on their triangles": onTriangles,
    });
    if (driver !== "surefoot") continue;
    targets.push(
      { name: "A square kilometre of heights at 1 m", value: field.MB, atMost: MAX_MEGABYTES, unit: "MB" },
      { name: "5,000 rocks, memory", value: rocks.MB, atMost: MAX_MEGABYTES, unit: "MB" },
      { name: "5,000 rocks, time", value: rocks.ms, atMost: MAX_ROCKS_MS, unit: "ms" },
      { name: "A step on a heightfield", value: onField / onTriangles, atMost: 1, unit: "× its triangles" },
    );
  }
  return { rows, targets };
}

export const suite: Suite = {
  name: "shapes",
  about: "CPU time and memory of a cold build of a heightfield and of 5,000 rocks, and a step on a heightfield.",
  run,
};
