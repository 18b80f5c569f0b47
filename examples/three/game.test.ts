import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";

test.skipIf(!has("chromium"))("the three.js game is won by running up the stairs", async () => {
  const [browser, server] = await Promise.all([launchChromium(), servePage("examples/three")]);
  onTestFinished(() => browser.close().finally(server.close));
  const { page, errors } = await openPage(browser, server.url, { viewport: { width: 320, height: 240 } });

  await page.waitForFunction(() => window.view?.pose.clip.name === "idle");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => view.object.position.y > 0.5 && view.pose.command === "fall");
  await page.keyboard.down("w");
  await page.waitForFunction(() => view.pose.clip.name === "run");
  await page.getByText("You have the gem!").waitFor();

  expect(errors).toEqual([]);
});
