import type { TriangleMesh } from "../../testing/shapes.ts";
import type { Level, Stage } from "../drivers/driver.ts";
import { DRIVERS } from "../drivers/index.ts";
import { measureFresh } from "../fresh.ts";
import { MEGABYTE, measureCpu, measureLiveBytes, median } from "../meters.ts";
import { createTerrain } from "../scenes.ts";
import type { Options, Report, Suite, Target } from "../suite.ts";

const MAX_TIME_OF_JOLT = 1 / 3;
const MAX_MEGABYTES = 20;
const REPEATS = 3;

/** What is measured is held here, out of the collector's reach. */
const kept: (Stage | Level)[] = [];

export async function measureBuild(job: { driver: string; level: Level }): Promise<{ ms: number; bytes: number }> {
  const { createStage } = await DRIVERS[job.driver]();
  // As they arrive, its arrays are views of one message.
  const level = structuredClone(job.level) as TriangleMesh;
  kept.push(job.level, level);

  const before = await measureLiveBytes();
  let levelBytes: number | undefined;
  const micros = measureCpu(() => {
    const stage = createStage(level);
    kept.push(stage);
    levelBytes = stage.levelBytes;
  });
  return { ms: micros / 1000, bytes: levelBytes ?? (await measureLiveBytes()) - before };
}

async function run({ drivers, quick }: Options): Promise<Report> {
  const level = createTerrain();
  const rows = [];
  for (const driver of drivers) {
    const builds = await measureFresh(
      import.meta.url,
      measureBuild,
      Array(quick ? 1 : REPEATS).fill({ driver, level }),
    );
    const MB = median(builds.map(({ bytes }) => bytes)) / MEGABYTE;
    rows.push({ driver, triangles: level.indices.length / 3, ms: median(builds.map(({ ms }) => ms)), MB });
  }

  const ours = rows.find(({ driver }) => driver === "surefoot");
  const jolt = rows.find(({ driver }) => driver === "jolt");
  const targets: Target[] = [];
  if (ours && jolt) {
    targets.push({ name: "Level build time", value: ours.ms / jolt.ms, atMost: MAX_TIME_OF_JOLT, unit: "× Jolt" });
  }
  if (ours) targets.push({ name: "Level memory", value: ours.MB, atMost: MAX_MEGABYTES, unit: "MB" });
  return { rows, targets };
}

export const suite: Suite = {
  name: "build",
  about: "CPU time of a cold build of the terrain, and the memory that it adds to the input arrays.",
  run,
};
