import { addMesh, type Vec3 } from "surefoot";
import { findRandomPoint, type Navigation, updateNavigation } from "surefoot/npc";
import { has } from "../../testing/needs.ts";
import { bakeSharedLevel, measureCoverage, runTrips, TRIP_LEVELS } from "../../testing/npc-trips.ts";
import { box, toMesh } from "../../testing/shapes.ts";
import { bakeIsland, bakeWaterworks } from "../../testing/waterworks.ts";
import { measureCpu, median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const TRIPS = { quick: 50, full: 500 };
const BOTS = { quick: 200, full: 2000 };
const MAX_UNPLANNED_PERCENT = 10;
const DOORS = 5;
const MAX_FAILED_PERCENT = 0.5;

/** The median CPU time of `updateNavigation`, after a door is put at each of a few places. */
function measureRebuild(navigation: Navigation, spawn: Vec3, seed: number): number {
  const random = { seed };
  const micros = Array.from({ length: DOORS }, () => {
    const { x, y, z } = findRandomPoint(navigation, spawn, random) ?? spawn;
    addMesh(navigation.world, toMesh(box([x - 1, y, z - 0.1], [x + 1, y + 3, z + 0.1])));
    return measureCpu(() => updateNavigation(navigation));
  });
  return median(micros) / 1000;
}

async function run({ quick, seed }: Options): Promise<Report> {
  const report: Report = { rows: [], targets: [] };
  const trips = TRIPS[quick ? "quick" : "full"];
  const levels = {
    island: bakeIsland,
    waterworks: () => bakeWaterworks(seed, 2),
    ...Object.fromEntries((has("shared") ? TRIP_LEVELS : []).map((file) => [file, () => bakeSharedLevel(file)])),
  };
  for (const [level, bake] of Object.entries(levels)) {
    const { navigation, spawn } = await bake();
    const planned = 100 * measureCoverage(navigation, spawn, BOTS[quick ? "quick" : "full"], seed);
    const { failures, ...totals } = runTrips(navigation, spawn, trips, seed);
    for (const failure of failures) console.error(`${level}: ${failure}`);
    report.rows.push({
      level,
      trips,
      failed: failures.length,
      ...totals,
      "roamed, planned %": planned,
      "rebuild ms": measureRebuild(navigation, spawn, seed),
    });
    const value = (100 * failures.length) / trips;
    report.targets.push({ name: `Failed trips on ${level}`, value, atMost: MAX_FAILED_PERCENT, unit: "%" });
    const name = `Roamed places with no complete path on ${level}`;
    report.targets.push({ name, value: 100 - planned, atMost: MAX_UNPLANNED_PERCENT, unit: "%" });
  }
  return report;
}

export const suite: Suite = {
  name: "trips",
  about:
    "NPCs sent along complete paths on real and generated levels, which must stop within 5 cm of the goal with no rescue or crush.",
  run,
};
