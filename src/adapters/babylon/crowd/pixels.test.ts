import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../../../testing/browser.ts";
import { has } from "../../../../testing/needs.ts";

/** Each with the share of the covered pixels that may differ. */
const MOMENTS = [
  { name: "a fade into a walk", isRightHanded: false, move: { z: 0.3 }, frames: 6, share: 0.1 },
  { name: "a strafe, left-handed", isRightHanded: false, move: { x: 0.8 }, frames: 40, share: 0.02 },
  { name: "a strafe, right-handed", isRightHanded: true, move: { x: 0.8 }, frames: 40, share: 0.02 },
];

test.skipIf(!has("chromium"))("an instance looks like a view, with its tint, staff and shadow", async () => {
  const [browser, server] = await Promise.all([launchChromium(), servePage("testing/babylon-crowd")]);
  onTestFinished(() => browser.close().finally(server.close));
  const { page, errors } = await openPage(browser, server.url);

  for (const { name, share, ...moment } of MOMENTS) {
    const { covered, different } = await page.evaluate((it) => compare(it), moment);
    expect(covered, name).toBeGreaterThan(2000);
    expect(different / covered, name).toBeLessThan(share);
  }
  expect(errors).toEqual([]);
});
