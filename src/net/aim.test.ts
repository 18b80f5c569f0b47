import { cos, sin, spawnCharacter } from "surefoot";
import { createReplay, loadCapture, saveCapture, seekReplay, startRecording, stepReplay } from "surefoot/replay";
import { expect, test } from "vitest";
import { at } from "../../testing/moving.ts";
import { createNetwork, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { distance, lengthOf } from "../base/vector.ts";

const sweep = (tick) => at(0.8 * sin(tick / 15), 0.6, 0.8 * cos(tick / 15));

test("a remote aims as its owner did at the tick that is shown, and so does each in a capture", () => {
  const net = createNetwork();
  const [owner, observer] = [net.join(), net.join({ position: at(3, 0, 0) }, { latency: 0.05 })];
  const [onHost, shown] = [new Map(), new Map()];
  const { client } = observer;
  net.run(60);
  const recorders = [net.world, client.world].map((world) => startRecording(world));
  const { aim } = remoteOf(observer, owner.body).input;
  net.run(120, (tick) => {
    Object.assign(owner.client.input.aim, sweep(tick));
    onHost.set(net.world.tick, { ...owner.body.input.aim });
    shown.set(recorders[1].lastTick + 1, { ...aim });
    if (shown.size < 30) return;
    expect(distance(aim, onHost.get(client.remoteTick))).toBeLessThan(0.003);
    expect(lengthOf(aim)).toBeCloseTo(1, 2);
  });
  for (const [i, expected] of [onHost, shown].entries()) {
    const replay = createReplay(loadCapture(saveCapture(recorders[i])));
    seekReplay(replay, replay.tick + 50);
    for (let left = 20; left > 0 && stepReplay(replay); left--) {
      expect(replay.world.characters.find(({ id }) => id === owner.body.id).input.aim).toEqual(
        expected.get(replay.tick),
      );
    }
  }
});

test.each([at(0, 0, 1), at(-900_000, 3, 250), at(1e-5, -2e-5, 0), at(0, 0, 0)])("an aim of %j arrives", (wanted) => {
  const net = createNetwork();
  const [guard, observer] = [spawnCharacter(net.world), net.join({ position: at(3, 0, 0) }, POOR_LINK)];
  guard.input.aim.y = 7;
  net.run(60);
  Object.assign(guard.input.aim, wanted);
  net.run(60);
  expect(distance(remoteOf(observer, guard).input.aim, wanted)).toBeLessThanOrEqual(lengthOf(wanted) / 500);
});

test("a steady aim costs no bytes, and one that sweeps round costs a few a snapshot", () => {
  const countBytes = (aimAt) => {
    const net = createNetwork();
    const [guard, { peer }] = [spawnCharacter(net.world), net.join({ position: at(3, 0, 0) })];
    const run = () => net.run(60, () => Object.assign(guard.input.aim, aimAt(net.world.tick)));
    run();
    const { bytesSent } = peer.stats;
    run();
    return (peer.stats.bytesSent - bytesSent) / (60 / net.host.cadence.interval);
  };
  const none = countBytes(() => at(0, 0, 0));
  expect(countBytes(() => sweep(0))).toBe(none);
  expect(countBytes(sweep) - none).toBeLessThan(7);
});
