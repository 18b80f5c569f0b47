import { describe, expect, test } from "vitest";
import { has, isCi } from "../../../testing/needs.ts";
import { describeFault, roam } from "../../../testing/roam.ts";
import { loadSharedLevel, SHARED_LEVELS } from "../../../testing/roam-levels.ts";
import { ROUND_LEVELS } from "../../../testing/round-levels.ts";

// A million steps of the largest level take too long for CI; bench/roam.ts runs them.
const steps = Number(process.env.SUREFOOT_ROAM_STEPS ?? (isCi() ? 300_000 : 30_000));

describe.skipIf(!has("shared"))(`bots roam for ${steps} steps with no fault`, () => {
  test.each(SHARED_LEVELS)("in $file", async (level) => {
    const { faults, metres, groundedSteps } = roam(await loadSharedLevel(level), { steps });

    expect(faults.length, faults.slice(0, 3).map(describeFault).join("\n")).toBe(0);
    expect(metres / steps, "metres a step").toBeGreaterThan(0.02);
    expect(groundedSteps / steps, "share of steps on the ground").toBeGreaterThan(0.4);
  });
});

test.each(Object.entries(ROUND_LEVELS))("bots roam a bumpy %s with no fault", (_, create) => {
  const { faults, falls, metres } = roam(create(), { steps: 30_000 });
  expect([faults.map(describeFault), falls]).toEqual([[], 0]);
  expect(metres).toBeGreaterThan(1000);
});
