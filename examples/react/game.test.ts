import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";

test.skipIf(!has("chromium"))("in the React game, under StrictMode, the hero jumps and rides the lift", async () => {
  // Only React's development build runs effects twice.
  const define = { "process.env.NODE_ENV": '"development"' };
  const [browser, server] = await Promise.all([launchChromium(), servePage("examples/react", { define })]);
  onTestFinished(() => browser.close().finally(server.close));
  const { page, errors } = await openPage(browser, server.url, { viewport: { width: 320, height: 240 } });

  await page.waitForFunction(() => window.world?.characters[0]?.state.support === "ground");
  await page.keyboard.press("Space");
  await page.getByText("Jumps: 1").waitFor();
  await page.keyboard.down("w");
  await page.waitForFunction(
    () => world.characters[0].state.position.z > 7 && world.characters[0].state.position.y > 1.9,
  );

  expect(await page.evaluate(() => [world.characters.map(({ id }) => id), world.meshes.size])).toEqual([[1, 2], 2]);
  expect(errors).toEqual([]);
});
