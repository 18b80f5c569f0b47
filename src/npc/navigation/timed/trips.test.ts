import { expect, test } from "vitest";
import { measureCoverage, runTrips } from "../../../../testing/npc-trips.ts";
import { bakeWaterworks } from "../../../../testing/waterworks.ts";

test("among lifts, ferries, pools, ladders, ducts and doors, what bots reach is planned for, and trips arrive", () => {
  const { navigation, spawn } = bakeWaterworks(1, 1);
  expect(measureCoverage(navigation, spawn, 100)).toBeGreaterThanOrEqual(0.9);
  expect(runTrips(navigation, spawn, 15).failures).toEqual([]);
});
