import { describe, expect, test } from "vitest";
import { holdUntil, pressButton, setUpPlayground } from "../../testing/browser.ts";
import { clickOn, listPieces } from "../../testing/building.ts";
import { has } from "../../testing/needs.ts";

describe.skipIf(!has("chromium"))("the landscape and build mode", () => {
  const openPlayground = setUpPlayground();

  test("a wall is placed, stops the hero, and is moved and removed; then far ground streams in", async () => {
    const page = await openPlayground("?quality=low&landscape");
    await page.waitForFunction(() => window.playground?.world.meshes.size > 20 && playground.level.isLandscape);
    // Nothing must cover the scene in so small a window.
    await page.addStyleTag({ content: ".card { display: none !important }" });
    await page.evaluate(() => Object.assign(playground.controls, { yaw: Math.PI }));
    const y = await page.evaluate(() => playground.hero.state.position.y);

    await page.keyboard.press("3");
    await clickOn(page, { x: 1, y, z: -3.25 });
    await expect.poll(() => listPieces(page)).toEqual([[1, -3.25]]);
    await page.keyboard.press("7");
    await clickOn(page, { x: 1, y: y + 1, z: -3 });
    await clickOn(page, { x: 1, y, z: -4.25 });
    await expect.poll(() => listPieces(page)).toEqual([[1, -4.25]]);
    await holdUntil(page, "w", () => playground.hero.state.position.z < -3.6 && playground.hero.state.speed < 0.1);
    expect(await page.evaluate(() => playground.hero.state.position.z)).toBeCloseTo(-3.65, 1);
    await pressButton(page, "Remove");
    await clickOn(page, { x: 1, y: y + 1, z: -4 });
    await expect.poll(() => listPieces(page)).toEqual([]);

    await pressButton(page, "Summit");
    await page.waitForFunction(({ state } = playground.hero) => state.position.y > 200 && state.support === "ground");
    await pressButton(page, "Island");
    await page.waitForFunction(() => ![...playground.world.meshes.values()].some(({ streamed }) => streamed));
  });
});
