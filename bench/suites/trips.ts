import { has } from "../../testing/needs.ts";
import { bakeSharedLevel, runTrips, TRIP_LEVELS } from "../../testing/npc-trips.ts";
import type { Options, Report, Suite } from "../suite.ts";

const TRIPS = { quick: 50, full: 500 };
const MAX_FAILED_PERCENT = 0.5;

async function run({ quick, seed }: Options): Promise<Report> {
  const report: Report = { rows: [], targets: [] };
  const trips = TRIPS[quick ? "quick" : "full"];
  for (const level of has("shared") ? TRIP_LEVELS : []) {
    const { navigation, spawn } = await bakeSharedLevel(level);
    const { failures, ...totals } = runTrips(navigation, spawn, trips, seed);
    for (const failure of failures) console.error(`${level}: ${failure}`);
    report.rows.push({ level, trips, failed: failures.length, ...totals });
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
