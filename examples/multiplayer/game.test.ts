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

  /** Holds a key until the other page sees what it does. On a busy machine, a tap can reach the room too late to count. */
  async function holdUntilSeen(page, key, other, condition) {
    await page.keyboard.down(key);
    await other.waitForFunction(condition);
    await page.keyboard.up(key);
  }

  test("each page sees the other: one runs to the coin and scores, and one dances and sits", async () => {
    const [ada, bob] = await join();

    await ada.keyboard.down("w");
    await bob.getByText(/You: 0\. Others: [12]\./).waitFor();
    await bob.waitForFunction(() => connection.client.remotes.some(({ state }) => state.position.z > 1));
    await holdUntilSeen(bob, "l", ada, () =>
      connection.client.remotes.some(({ state }) => Object.values(state.features).some((it) => it.command === "dance")),
    );
    await holdUntilSeen(bob, "s", ada, () => connection.client.remotes.some(({ state }) => state.position.z < -4));
    await holdUntilSeen(bob, "t", ada, () => connection.client.remotes.some(({ state }) => state.mode === "sit"));
  });

  test("one player works the lift with the crates and throws a ball, while the other drives the cart", async () => {
    const [ada, bob] = await join();

    async function workLift() {
      await holdUntilSeen(ada, "d", bob, () => findLift().y > 0);
      await ada.keyboard.down("b");
      await holdUntilSeen(ada, "a", bob, () => connection.client.crates.every(({ state }) => state.position.x > -5));
      await holdUntilSeen(ada, "k", bob, () => connection.client.projectiles.length > 0);
    }
    async function drive() {
      await holdUntil(bob, "a", () => connection.client.character.state.position.x > 5.5);
      await holdUntil(bob, "t", () => connection.client.character.state.hold === "attached");
      await holdUntilSeen(bob, "w", ada, () => connection.client.remotes.every(({ state }) => state.position.z > 0));
    }
    await Promise.all([workLift(), drive()]);
  });
});
