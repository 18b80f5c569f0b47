import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, type Served, servePage } from "../../testing/browser.ts";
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
});
