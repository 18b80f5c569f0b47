import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, openPage, type Served, servePage } from "../testing/browser.ts";
import { has, rootPath } from "../testing/needs.ts";

describe.skipIf(!has("chromium"))("the playground's moving world", () => {
  let browser: Browser;
  let served: Served;
  let page: Page;
  let errors: string[];

  beforeAll(async () => {
    [browser, served] = await Promise.all([launchChromium(), servePage("playground")]);
    ({ page, errors } = await openPage(browser, `${served.url}?quality=low`));
    await page.waitForFunction(() => window.playground);
    await page.getByText("Settings", { exact: true }).click();
  });

  afterAll(async () => {
    await browser?.close();
    served?.close();
    expect(errors).toEqual([]);
  });

  const goTo = (name) => page.getByRole("button", { name, exact: true }).click();

  async function holdUntil(key, condition) {
    await page.keyboard.down(key);
    await page.waitForFunction(condition);
    await page.keyboard.up(key);
  }

  test("keys ride the lift, swim, dive, climb and fly", async () => {
    // Boarding takes timing that a slow machine lacks, so the hero is put over the shaft and lands on the deck.
    await page.evaluate(() =>
      Object.assign(playground.island.spawns.find(({ name }) => name === "Platforms").position, { y: 4.1, z: 22.75 }),
    );
    await goTo("Platforms");
    await page.waitForFunction(() => playground.hero.state.position.y < 0.5);
    await page.waitForFunction(() => playground.hero.state.position.y > 3.9);

    await goTo("Pool");
    await holdUntil("w", () => playground.hero.state.mode === "swim");
    await holdUntil("c", () => playground.hero.state.position.y < -2.5);

    await goTo("Ladders");
    await holdUntil("w", () => playground.hero.state.mode === "climb" && playground.hero.state.position.y > 2);
    expect(await page.locator(".mode-help").textContent()).toMatch(/^On a ladder/);

    await page.keyboard.press("f");
    await page.waitForFunction(() => playground.hero.state.mode === "fly");
    await page.keyboard.press("f");
  });

  test("a level with cells can be opened twice running", async () => {
    const file = { mimeType: "model/gltf+json", buffer: readFileSync(rootPath("src/level/samples/marked.gltf")) };
    for (const name of ["one.gltf", "two.gltf"]) {
      await page
        .locator("details", { hasText: /^Level/ })
        .locator("[type=file]")
        .setInputFiles({ ...file, name });
      await page.waitForFunction((name) => playground.level.name === name, name);
    }
    expect(await page.evaluate(() => playground.world.characters.length)).toBe(1);
  });
});
