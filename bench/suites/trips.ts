import { addMesh, type Vec3 } from "surefoot";
import { findRandomPoint, type Navigation, updateNavigation } from "surefoot/npc";
import { has } from "../../testing/needs.ts";
import { bakeSharedLevel, runTrips, TRIP_LEVELS } from "../../testing/npc-trips.ts";
import { box, toMesh } from "../../testing/shapes.ts";
import { measureCpu, median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const TRIPS = { quick: 50, full: 500 };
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
  for (const level of has("shared") ? TRIP_LEVELS : []) {
    const { navigation, spawn } = await bakeSharedLevel(level);
    const { failures, ...totals } = runTrips(navigation, spawn, trips, seed);
    for (const failure of failures) console.error(`${level}: ${failure}`);
    report.rows.push({
      level,
      trips,
      failed: failures.length,
      ...totals,
      "rebuild ms": measureRebuild(navigation, spawn, seed),
    });
    const value = (100 * failures.length) / trips;
    report.targets.push({ name: `Failed trips on ${level}`, value, atMost: MAX_FAILED_PERCENT, unit: "%" });
  }
  return report;
}

export const suite: Suite = {
  name: "trips",
  about: "NPCs sent along complete paths on real levels, which must stop within 5 cm of the goal with no rescue.",
  run,
};
