import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { verifyCapture } from "surefoot/replay";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../testing/browser.ts";
import { ensureAllBuilt } from "../../testing/built.ts";
import { captureShuffle } from "../../testing/captures.ts";
import { has, rootPath } from "../../testing/needs.ts";
import { FEATURES } from "../hero.ts";

test.skipIf(!has("chromium"))(
  "the playground records, downloads, opens and scrubs captures",
  async () => {
    const [browser, served] = await Promise.all([launchChromium(), servePage("playground")]);
    onTestFinished(async () => {
      await browser.close();
      served.close();
    });
    const { page, errors } = await openPage(browser, `${served.url}?quality=low`, {
      viewport: { width: 900, height: 500 },
    });
    const press = (name) => page.locator("button", { hasText: name }).dispatchEvent("click");
    const open = (text) =>
      page
        .getByLabel("Capture file")
        .setInputFiles({ name: "bug.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });
    const heroPosition = () => page.evaluate(() => ({ ...playground.hero.state.position }));
    const lifeIsShown = (shown) =>
      page.waitForFunction((it) => playground.stage.scene.getObjectByName("island life").visible === it, shown);
    const scrubTo = async (tick) => {
      await page.getByLabel("Tick", { exact: true }).fill(`${tick}`);
      await page.getByLabel("Replay position").getByText(`tick ${tick} of`).waitFor();
    };

    await page.waitForFunction(() => window.playground?.world.tick > 0);
    const start = await heroPosition();
    await page.keyboard.down("KeyW");
    await page.keyboard.down("Space");
    await page.waitForFunction(() => playground.hero.state.support === "air");
    await page.waitForFunction(() => playground.hero.state.support === "ground");
    await page.keyboard.up("KeyW");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
    const text = readFileSync(await download.path(), "utf8");
    ensureAllBuilt();
    const command = [rootPath("dist/cli/main.js"), "replay", await download.path(), "--json"];
    expect(JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }))).toMatchObject({ verified: true });
    expect(await verifyCapture(text, { features: FEATURES })).toMatchObject({ verified: true, firstTick: 0 });

    await open(text);
    await scrubTo(1);
    expect(await heroPosition()).toEqual(start);
    await lifeIsShown(false);
    await press("Close");
    await lifeIsShown(true);
    expect(await heroPosition()).not.toEqual(start);

    await open(captureShuffle(-0.04, 0.04, 0));
    await scrubTo(20);
    expect(await page.getByLabel("Recorded cell").textContent()).toBe("porch");
    await page.getByText("flickers between cells at tick 3").waitFor();

    await open("{}");
    await page.getByText("bug.jsonl: it is not a capture").waitFor();
    expect(errors).toEqual([]);
  },
  180_000,
);
