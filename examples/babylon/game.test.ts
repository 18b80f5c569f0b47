import { expect, onTestFinished, test } from "vitest";
import { holdUntil, launchChromium, openPage, servePage } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";

test.skipIf(!has("chromium"))("the Babylon.js game is won by running up the stairs, and right is right", async () => {
  const [browser, server] = await Promise.all([launchChromium(), servePage("examples/babylon")]);
  onTestFinished(() => browser.close().finally(server.close));
  const { page, errors } = await openPage(browser, server.url, { viewport: { width: 320, height: 240 } });

  await page.waitForFunction(() => window.view?.pose.clip.name === "idle" && controls.camera.getScene().isReady());
  await page.keyboard.down("w");
  await page.waitForFunction(() => view.pose.clip.name === "run");
  await page.getByText("You have the gem!").waitFor();
  await page.keyboard.up("w");

  // Looking along +z in a left-handed scene, +x is to the right.
  await holdUntil(page, "d", () => Math.abs(view.object.position.x) > 0.5);
  expect(await page.evaluate(() => view.object.position.x)).toBeGreaterThan(0);
  await page.mouse.move(150, 200);
  await page.mouse.down();
  await page.mouse.move(200, 200, { steps: 3 });
  await page.waitForFunction(() => Math.abs(controls.camera.rotation.y) > 0.05);
  expect(await page.evaluate(() => controls.camera.rotation.y)).toBeGreaterThan(0);

  expect(errors).toEqual([]);
});
