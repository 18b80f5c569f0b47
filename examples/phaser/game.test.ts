import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";

test.skipIf(!has("chromium"))("the Phaser game is won with keys and a click", async () => {
  const [browser, server] = await Promise.all([launchChromium(), servePage("examples/phaser")]);
  onTestFinished(() => browser.close().finally(server.close));
  const { page, errors } = await openPage(browser, server.url, { viewport: { width: 384, height: 224 } });
  const sprites = () =>
    page.evaluate(() =>
      scene.children.list.filter((s) => s.anims).map((s) => `${s.x},${s.y} ${s.anims.currentAnim.key}`),
    );

  await page.waitForFunction(() => window.leader);
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => leader.state.pushing === "right");
  await page.keyboard.up("ArrowRight");
  expect((await sprites()).sort()).toEqual(["40,32 stand-right", "56,32 stand-right", "72,32 stand-right"]);

  await page.mouse.click(10.5 * 32, 1.5 * 32);
  await page.waitForFunction(() => scene.children.list.some((s) => s.anims?.currentAnim.key === "walk-down"));
  await page.getByText("You have the coin!").waitFor();
  expect(errors).toEqual([]);
});
