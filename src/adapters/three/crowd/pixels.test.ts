import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, type OpenPage, openPage, type Served, servePage } from "../../../../testing/browser.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";

describe.skipIf(!has("chromium"))("in Chromium", { timeout: 120_000 }, () => {
  let browser: Browser;
  let served: Served;
  let opened: OpenPage;
  beforeAll(async () => {
    [browser, served] = await Promise.all([launchChromium(), servePage("testing/crowd-page")]);
    opened = await openPage(browser, served.url);
  }, 120_000);
  afterAll(() => browser?.close().finally(served.close));

  async function compare(trial) {
    const outcome = await opened.page.evaluate((it) => globalThis.compare(it), trial);
    expect(opened.errors).toEqual([]);
    expect(outcome.covered).toBeGreaterThan(2000);
    return outcome;
  }

  test("half way through a cross-fade, instances look as views do, with a tint, a staff and shadows", async () => {
    const { covered, different, differentUnfaded, calls, leaked } = await compare({ light: "sun", frames: 5 });
    expect(different / covered).toBeLessThan(0.02);
    expect(different / differentUnfaded).toBeLessThan(0.05);
    // The floor, and the bodies and the staff for the light and for the camera.
    expect([calls, leaked]).toEqual([5, 0]);
  });

  test("they match in a fade into a diagonal strafe, where the trunk turns back from the legs", async () => {
    const { covered, different } = await compare({ light: "sun", frames: 8, isStrafe: true });
    expect(different / covered).toBeLessThan(0.02);
  });

  test.each([
    { light: "point", frames: 20 },
    { light: "spot", frames: 20, isShadowOnly: true },
    { light: "sun", frames: 20, isWebGpu: true },
  ])("once it is over they match: %o", async (trial) => {
    const { covered, different } = await compare(trial);
    expect(different / covered).toBeLessThan(0.02);
  });

  test.skipIf(!has("shared"))(
    "a knight of many skinned and rigid meshes is one draw call, and matches in a fade",
    async () => {
      const file = readFileSync(sharedPath("assets/characters/kaykit-knight.glb"), "base64");
      const { covered, different, calls } = await compare({ file, light: "sun", frames: 5 });
      expect(different / covered).toBeLessThan(0.02);
      expect(calls).toBe(5);
    },
  );
});
