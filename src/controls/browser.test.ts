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
