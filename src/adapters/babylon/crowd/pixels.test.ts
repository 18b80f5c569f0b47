import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../../../testing/browser.ts";
import { has } from "../../../../testing/needs.ts";

test.skipIf(!has("chromium"))(
  "in a cross-fade, an instance and its shadow look like a view, in either hand",
  async () => {
    const [browser, server] = await Promise.all([launchChromium(), servePage("testing/babylon-crowd")]);
    onTestFinished(() => browser.close().finally(server.close));
    const { page, errors } = await openPage(browser, server.url);

    for (const isRightHanded of [false, true]) {
      const { covered, different } = await page.evaluate((hand) => compare(hand), isRightHanded);
      expect(covered).toBeGreaterThan(2000);
      expect(different / covered).toBeLessThan(0.1);
    }
    expect(errors).toEqual([]);
  },
);
