import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, type Served, servePage } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";

describe.skipIf(!has("chromium"))("in Chromium", () => {
  let browser: Browser;
  let server: Served;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), servePage("testing/controls-page")]);
  });
  afterAll(() => browser?.close().finally(server.close));

  async function open(options = {}) {
    const { page, errors } = await openPage(browser, server.url, options);
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    return { page, runFrame: () => page.evaluate(() => runFrame()) };
  }

  test("a chat box stops the walk, and a key that is lifted in it stays lifted", async () => {
    const { page, runFrame } = await open();
    await page.keyboard.down("w");
    expect((await runFrame()).forward).toBe(1);

    await page.focus("textarea");
    expect((await runFrame()).forward).toBe(0);
    await page.keyboard.up("w");
    await page.keyboard.type("was");
    await page.click("canvas");
    expect((await runFrame()).forward).toBe(0);
    expect(await page.inputValue("textarea")).toBe("was");
  });

  test("a button that was clicked leaves the game its keys", async () => {
    const { page, runFrame } = await open();
    await page.click("input");
    for (const key of ["w", "Shift"]) await page.keyboard.down(key);

    expect(await runFrame()).toMatchObject({ forward: 1, sprint: true });
  });

  test("a move has a touch button, which a tap presses for one frame", async () => {
    const { page, runFrame } = await open({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } });
    const readDash = () => runFrame().then(() => page.evaluate(() => controls.character.input.dash));
    await runFrame();
    await page.getByText("Dash").tap();
    expect([await readDash(), await readDash()]).toEqual([true, false]);
  });

  test("every button fits a phone either way up, with its label as text, and follows the character", async () => {
    const { page, runFrame } = await open({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });
    await page.evaluate(() => playAs(["sprint", "<b>hi</b>", ...Array.from({ length: 16 }, (_, i) => `spell${i}`)]));
    await runFrame();
    for (const [width, height] of [
      [360, 640],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      const measure = (discs) => discs.map((it) => it.getBoundingClientRect().toJSON());
      const listBoxes = () => page.locator("p + div > div").evaluateAll(measure);
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const isWrong = (box, _, all) => box.left < 0 || box.top < 0 || box.width < 40 || all.some((it) => meet(box, it));
      await expect.poll(async () => (await listBoxes()).filter(isWrong)).toEqual([]);
      expect(await listBoxes()).toHaveLength(20);
    }
    expect(await page.getByText("<b>hi</b>").count()).toBe(1);
    expect(await page.getByText("Dash").count()).toBe(0);
  });

  test("a double tap keeps sprint down until the next tap", async () => {
    const { page, runFrame } = await open({ hasTouch: true, isMobile: true });
    await runFrame();
    const tap = (times) =>
      page.getByText("Sprint").evaluate((disc, times) => {
        for (let i = 0; i < 2 * times; i++) {
          disc.dispatchEvent(
            new PointerEvent(i % 2 ? "pointerup" : "pointerdown", { pointerType: "touch", bubbles: true }),
          );
        }
        return [runFrame().sprint, runFrame().sprint];
      }, times);
    expect([await tap(2), await tap(1)]).toEqual([
      [true, true],
      [true, false],
    ]);
  });

  test("a key that is listened for neither clicks the focused button nor acts until it is pressed again", async () => {
    const { page, runFrame } = await open();
    await page.evaluate(() => {
      window.clicks = 0;
      document.querySelector("input").onclick = () => rebindNext("forward", clicks++);
    });
    await page.click("input");
    for (let i = 0; i < 2; i++) await page.keyboard.down("Space");
    expect((await runFrame()).forward).toBe(0);
    await page.keyboard.up("Space");
    expect(await page.evaluate(() => clicks)).toBe(1);

    await page.click("canvas");
    await page.keyboard.down("Space");
    expect((await runFrame()).forward).toBe(1);
  });

  test("a right click lifts the keys only where it opens a menu", async () => {
    const { page, runFrame } = await open();
    await page.keyboard.down("w");
    await page.click("canvas", { button: "right" });
    expect((await runFrame()).forward).toBe(1);

    await page.click("p", { button: "right" });
    expect((await runFrame()).forward).toBe(0);
  });

  test("the keyboard works in a frame that may not use gamepads, until the frame loses the focus", async () => {
    const { page } = await open();
    await page.setContent(`<iframe allow="gamepad 'none'" src="${server.url}"></iframe><button>Outside</button>`);
    const [frame] = page.mainFrame().childFrames();
    await frame.click("canvas", { position: { x: 9, y: 9 } });
    await page.keyboard.down("w");
    await expect(frame.evaluate(() => navigator.getGamepads())).rejects.toThrow("SecurityError");
    expect((await frame.evaluate(() => runFrame())).forward).toBe(1);

    await page.click("button");
    expect((await frame.evaluate(() => runFrame())).forward).toBe(0);
  });

  test("a captured mouse turns the view by what the hand did, without a false jump", async () => {
    const { page, runFrame } = await open();
    await page.evaluate(() => void Object.assign(controls, { perspective: "firstPerson" }));
    await page.mouse.click(20, 100);
    await page.waitForFunction(() => document.pointerLockElement);
    const { yaw: before } = await runFrame();
    await page.evaluate(() => {
      for (const movementX of [5, 5, -620, 5, 150, 200, 35]) {
        document.pointerLockElement.dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", movementX }));
      }
    });

    expect(before - (await runFrame()).yaw).toBeCloseTo(400 * 0.0025);
  });

  test("a top-down camera gives back the pointer that was captured over the shoulder", async () => {
    const { page, runFrame } = await open();
    await page.evaluate(() => void Object.assign(controls, { perspective: "overShoulder" }));
    await page.mouse.click(20, 100);
    await page.waitForFunction(() => document.pointerLockElement);
    await page.evaluate(() => void Object.assign(controls, { perspective: "topDown" }));
    await runFrame();
    await expect.poll(() => page.evaluate(() => document.pointerLockElement === null)).toBe(true);
  });

  test("a finger that is lifted on a panel lets go of the stick", async () => {
    const { page, runFrame } = await open({ hasTouch: true });
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 200, y: 250 });
    await touch("touchMove", { x: 200, y: 150 });
    await expect.poll(async () => (await runFrame()).forward).toBe(1);

    await touch("touchEnd");
    await expect.poll(async () => (await runFrame()).forward).toBe(0);
  });
});
