import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { holdUntil, launchChromium, openPage, type Served, servePage } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";
import { startSource } from "../../testing/processes.ts";

describe.skipIf(!has("chromium"))("the multiplayer game", () => {
  let browser: Browser;
  let served: Served;

  beforeAll(async () => {
    [browser, served] = await Promise.all([launchChromium(), servePage("examples/multiplayer")]);
  });

  afterAll(() => browser?.close().finally(served.close));

  /** Two pages in a new room, each with a round trip of 150 ms. */
  async function join() {
    const rooms = await startSource("examples/multiplayer/server.ts", "0");
    onTestFinished(() => rooms.stop());
    async function open(text) {
      const url = `${served.url}?lag=150&port=${new URL(rooms.url).port}`;
      const { page, errors } = await openPage(browser, url, { viewport: { width: 240, height: 160 } });
      onTestFinished(async () => {
        await page.close();
        expect(errors).toEqual([]);
      });
      await page.getByText(text).waitFor();
      return page;
    }
    return [await open("You: 0. Others: nobody yet."), await open("You: 0. Others: 0.")];
  }

  test("one page sees the other run to the coin and score", async () => {
    const [ada, bob] = await join();

    await ada.keyboard.down("w");

    await bob.getByText(/You: 0\. Others: [12]\./).waitFor();
    await bob.waitForFunction(() => connection.client.remotes.some(({ state }) => state.position.z > 1));
  });

  test("a player sits, gets up and dances, and the other sees it", async () => {
    const [ada, bob] = await join();

    await holdUntil(bob, "s", () => connection.client.character.state.position.z < -4);
    await bob.keyboard.press("t");
    await ada.waitForFunction(() => connection.client.remotes.some(({ state }) => state.mode === "sit"));
    await bob.keyboard.press("t");
    await ada.waitForFunction(() => connection.client.remotes.every(({ state }) => state.mode === "walk"));
    await bob.keyboard.press("l");
    await ada.waitForFunction(() =>
      connection.client.remotes.some(({ state }) => state.features.motion?.command === "dance"),
    );
  });

  test("one player works the lift with the crates and throws a ball, while the other drives the cart", async () => {
    const [ada, bob] = await join();

    await holdUntil(ada, "d", () => connection.client.crates.every(({ state }) => state.position.x < -5.9));
    await bob.waitForFunction(() => findLift().y > 1);
    await ada.keyboard.down("b");
    await ada.waitForFunction(() => connection.client.character.state.mode === "pull");
    await holdUntil(ada, "a", () => connection.client.crates.every(({ state }) => state.position.x > -4.5));
    await ada.keyboard.up("b");
    await bob.waitForFunction(() => findLift().y < 1);
    await ada.keyboard.down("k");
    await bob.waitForFunction(() => connection.client.projectiles.length > 0);
    await ada.keyboard.up("k");

    await holdUntil(bob, "a", () => connection.client.character.state.position.x > 5.5);
    await bob.keyboard.press("t");
    await bob.waitForFunction(() => connection.client.character.state.hold === "attached");
    await bob.keyboard.down("w");
    await ada.waitForFunction(() =>
      connection.client.remotes.some(({ state }) => state.driver > 0 && state.position.z > 0),
    );
  });
});
