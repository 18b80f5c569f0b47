import { createWorld, spawnCharacter } from "surefoot";
import {
  addPeer,
  advanceClient,
  createClient,
  createHost,
  receiveFromHost,
  receiveFromPeer,
  stepHost,
} from "surefoot/net";
import { expect, onTestFinished, test, vi } from "vitest";
import { addFloor } from "../../../testing/network.ts";
import { createRandom } from "../../../testing/random.ts";
import { startLoop } from "./loop.ts";

/** Ten seconds of a player who turns all the time, on a made-up clock. `latency` and `jitter` are in milliseconds. */
function play(inputRate, latency, jitter = 0) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [world, clientWorld] = [createWorld(), createWorld()];
  for (const it of [world, clientWorld]) addFloor(it);
  const host = createHost(world, { inputRate });
  const [wakes, pressedAt, lags] = [new Set(), new Map(), []];
  const random = createRandom("jitter");
  let messages = 0;
  const loop = startLoop(host, () => {
    stepHost(host);
    wakes.add(performance.now());
  });
  const later = (work) => setTimeout(work, latency + random(0, jitter));
  const character = spawnCharacter(world);
  const peer = addPeer(host, {
    character,
    send(bytes) {
      if (world.tick > 300) lags.push(performance.now() - pressedAt.get(character.input.aim.x));
      later(() => receiveFromHost(client, bytes));
    },
  });
  const client = createClient(clientWorld, {
    send(bytes) {
      messages++;
      later(() => {
        loop.noteOverdue();
        receiveFromPeer(host, peer, bytes);
      });
    },
  });
  for (let frame = 0; frame < 1000; frame++) {
    client.input.move.x = Math.sin(frame / 20);
    client.input.aim.x = frame;
    pressedAt.set(frame, performance.now());
    advanceClient(client, 0.01);
    vi.advanceTimersByTime(10);
  }
  loop.stop();
  const lag = lags.reduce((sum, it) => sum + it) / lags.length;
  return { ticks: world.tick, wakes: wakes.size, messages, lag, ...client.stats };
}

test.each([
  [1, 0],
  [25, 0],
  [40, 20],
  [200, 0],
])("at %i ms and %i of jitter, batches take a third of the wakes and messages, and delay nothing", (...link) => {
  const [single, batched] = [play(60, ...link), play(20, ...link)];

  expect([single.corrections, batched.corrections]).toEqual([0, 0]);
  expect(batched.ticks).toBeGreaterThanOrEqual(597);
  expect(batched.wakes).toBeLessThanOrEqual(200);
  expect(batched.messages).toBeLessThan(230);
  // Jitter may be rounded up to another tick, which is two of these frames.
  expect(batched.lag).toBeLessThan(single.lag + (link[1] > 0 ? 21 : 1));
});

test("batches that straddle snapshots are run tick by tick, and need no correction either", () => {
  expect(play(30, 25)).toMatchObject({ wakes: expect.closeTo(600, -1), corrections: 0 });
});
