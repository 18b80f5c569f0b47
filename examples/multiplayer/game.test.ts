import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage, servePage } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";
import { startSource } from "../../testing/processes.ts";

test.skipIf(!has("chromium"))(
  "in the multiplayer game, one page sees the other run to the coin and score",
  async () => {
    const rooms = await startSource("examples/multiplayer/server.ts", "0");
    onTestFinished(() => rooms.stop());
    const [browser, server] = await Promise.all([launchChromium(), servePage("examples/multiplayer")]);
    onTestFinished(() => browser.close().finally(server.close));
    const open = () =>
      openPage(browser, `${server.url}?port=${new URL(rooms.url).port}`, { viewport: { width: 240, height: 160 } });
    const ada = await open();
    await ada.page.getByText("You: 0. Others: nobody yet.").waitFor();
    const bob = await open();
    await bob.page.getByText("You: 0. Others: 0.").waitFor();

    await ada.page.keyboard.down("w");

    await bob.page.getByText(/You: 0\. Others: [12]\./).waitFor();
    await bob.page.waitForFunction(() => connection.client.remotes[0].state.position.z > 1);
    expect([...ada.errors, ...bob.errors]).toEqual([]);
  },
);
