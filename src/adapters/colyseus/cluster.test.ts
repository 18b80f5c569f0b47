import { getLabel } from "surefoot/net";
import { expect, onTestFinished, test, vi } from "vitest";
import { has } from "../../../testing/needs.ts";
import { startRedis, startSource } from "../../../testing/processes.ts";
import { startBot } from "../../../testing/rooms-game.ts";

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function keep(starting) {
  const started = await starting;
  onTestFinished(() => started.stop());
  return started;
}

async function walk({ client }) {
  const goal = client.character.state.position.x + 2;
  client.input.move.x = 1;
  await until(() => expect(client.character.state.position.x).toBeGreaterThan(goal));
  client.input.move.x = 0;
  // Long enough to stop, and for a checkpoint.
  await pause(1000);
  return client.character.state.position.x;
}

test.skipIf(!has("redis")).each(["SIGKILL", "SIGTERM"])(
  "a character travels between two processes, and after a %s to one the other plays on and takes its players",
  async (signal) => {
    vi.spyOn(console, "info").mockImplementation(() => {});
    const redis = await keep(startRedis());
    const [east, west] = await Promise.all([0, 1].map(() => keep(startSource("testing/rooms-process.ts", redis.url))));
    const join = async (first, second, name) => (await keep(startBot([first.url, second.url], name))).connection;
    const [ada, bob] = [await join(east, west, "yard"), await join(east, west, "yard")];
    const cyd = await join(west, east, "garden");
    const whoIs = ({ room }) => room.request("whoAmI");
    const [{ processId: eastId }, { processId: westId }] = [await whoIs(ada), await whoIs(cyd)];
    await Promise.all([ada.room.request("grow", 12), bob.room.request("grow", 34)]);
    const [adaX, bobX] = await Promise.all([walk(ada), walk(bob)]);
    const garden = cyd.room;

    ada.room.send("travel", { name: "garden" });

    await until(() => expect(cyd.client.remotes.map(getLabel)).toEqual([{ name: "Ada" }]));
    await until(() => expect([ada.status, ada.room.roomId]).toEqual(["connected", garden.roomId]));
    expect(eastId).not.toBe(westId);
    expect(await whoIs(ada)).toMatchObject({ processId: westId, arrival: "travelled", data: { coins: 12 } });
    expect(cyd.client.remotes[0]).toMatchObject({
      settings: { speed: 7 },
      state: { position: { x: expect.closeTo(adaX, 2) } },
    });
    await until(() => expect(bob.client.remotes).toEqual([]));
    const yard = bob.room;

    await east.stop(signal);

    const further = await walk(ada);
    await until(() => expect(cyd.client.remotes[0].state.position.x).toBeCloseTo(further, 2));
    expect(cyd.room).toBe(garden);
    await until(() => expect(bob.room).not.toBe(yard));
    expect(await whoIs(bob)).toMatchObject({ processId: westId, arrival: "recovered", data: { coins: 34 } });
    const dee = await join(east, west, "yard");
    await until(() => expect(dee.client.remotes[0].state.position.x).toBeCloseTo(bobX, 2));
    const onward = await walk(bob);
    await until(() => expect(dee.client.remotes[0].state.position.x).toBeCloseTo(onward, 2));
  },
);
