import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../testing/browser.ts";
import { ensureAllBuilt } from "../../testing/built.ts";
import { has, rootPath } from "../../testing/needs.ts";
import { startNode } from "../../testing/processes.ts";

const VIEWPORT = { width: 240, height: 160 };

describe.skipIf(!has("chromium"))("the playground's NPCs", { timeout: 180_000 }, () => {
  let browser: Browser;

  beforeAll(async () => {
    browser = await launchChromium();
  });

  afterAll(() => browser?.close());

  async function open(url) {
    const opened = await openPage(browser, `${url}?quality=low&npcs`, { viewport: VIEWPORT });
    onTestFinished(() => opened.page.close());
    await opened.page.waitForFunction(() => window.playground);
    await opened.page.getByText("Settings", { exact: true }).click();
    await opened.page.getByText("Fast zombie:").waitFor();
    return opened;
  }

  const countCharacters = (page) => page.evaluate(() => playground.world.characters.length);
  const waitForCount = (page, count) => page.waitForFunction((it) => playground.world.characters.length === it, count);

  /** Has the hero walk to the ground under the pointer, which is behind it. */
  async function walkBack(page) {
    const start = await page.evaluate(() => ({ ...playground.hero.state.position }));
    await page.getByLabel("A click or tap walks the hero there").check();
    await page.getByText("Settings", { exact: true }).click();
    await page.mouse.click(VIEWPORT.width / 2, VIEWPORT.height * 0.85);
    await page.waitForFunction(({ x, z }) => {
      const { position, speed } = playground.hero.state;
      return Math.hypot(position.x - x, position.z - z) > 1 && speed === 0;
    }, start);
  }

  /** Adds twenty wanderers, calls them to the hero's feet, and takes them away again. */
  async function command(page) {
    const before = await countCharacters(page);
    await page.getByLabel("Wanderers").fill("20");
    await waitForCount(page, before + 20);

    await page.getByLabel("A click sends them there").check();
    await page.getByText("Settings", { exact: true }).click();
    await page.mouse.click(VIEWPORT.width / 2, VIEWPORT.height * 0.7);
    await page.waitForFunction(() => {
      const { x, z } = playground.hero.state.position;
      const isNear = ({ state: { position } }) => Math.hypot(position.x - x, position.z - z) < 4;
      return playground.world.characters.filter(isNear).length > 10;
    });

    await page.getByText("Settings", { exact: true }).click();
    await page.getByLabel("Wanderers").fill("0");
    await waitForCount(page, before);
  }

  test("alone, the slider adds wanderers, and a click sends them or the hero", async () => {
    const served = await servePage("playground");
    onTestFinished(() => served.close());
    const { page, errors } = await open(served.url);
    await command(page);
    await walkBack(page);
    expect(errors).toEqual([]);
  });

  test("online, the server does the same, and ignores faulty requests", async () => {
    ensureAllBuilt();
    const server = await startNode(rootPath("dist/cli/main.js"), "serve", "--port", "0");
    onTestFinished(() => server.stop());
    const { page, errors } = await open(server.url);
    await page.waitForFunction(() => playground.world.characters.length === 9);
    await command(page);

    await page.evaluate(() => {
      connection.room.send("setWanderers", 10);
      for (const type of ["setWanderers", "sendNpcs", "askNpcs"]) {
        for (const value of [1e9, 201, -1, 0.5, Number.NaN, "30", null, {}, [1, 2], [0, Number.NaN, 0], [1e300, 0, 0]])
          connection.room.send(type, value);
      }
      connection.room.send("sendNpcs", [1e6, -1e6, 1e6]);
    });
    await expect.poll(() => page.getByLabel("Wanderers").inputValue(), { timeout: 30_000 }).toBe("10");
    await waitForCount(page, 19);
    expect(await page.evaluate(() => connection.status)).toBe("connected");
    expect(errors).toEqual([]);
  });
});
