// Snapshots with shots and tweens in them are damaged, and sealed again so that they reach the decoders.
import * as s from "surefoot";
import { expect, test } from "vitest";
import { addFloor, createNetwork } from "../../../testing/network.ts";
import { box, toMesh } from "../../../testing/shapes.ts";
import { nextRandom } from "../../base/random.ts";
import { vec3 } from "../../base/vector.ts";
import {
  beginMessage,
  createReader,
  createWriter,
  endMessage,
  openMessage,
  readUint,
  writeBytes,
} from "../wire/bytes.ts";

const gun = s.defineFeature({
  name: "gun",
  version: 1,
  start(step) {
    if (step.tick % 9 === 0)
      s.launchProjectile(step, { position: vec3(0, 1, 0), velocity: vec3(9, -3, 0), restitution: 0.5, lifetime: 0.5 });
  },
});
/** The numbers before a snapshot's owner. */
const HEAD_LENGTH = 4;

/** Damages only the channels, in a snapshot that has no exact state and no remotes before them. */
function damage(bytes, random) {
  const reader = createReader();
  openMessage(reader, bytes);
  for (let i = 0; i < HEAD_LENGTH; i++) readUint(reader);
  if (readUint(reader) !== 0 || readUint(reader) !== 0) return bytes;
  const body = bytes.slice(0, reader.end);
  const pick = (count) => Math.floor(nextRandom(random) * count);
  for (let left = 1 + pick(3); left > 0; left--)
    body[reader.at + pick(reader.end - reader.at)] = pick(2) ? pick(256) : pick(8);
  const writer = createWriter();
  beginMessage(writer, body[0], body[1]);
  writeBytes(writer, body, 2);
  return endMessage(writer);
}

test.each([1, 2, 3, 4].flatMap((seed) => [{}, { snapshotBudget: 1200 }].map((options) => [seed, options])))(
  "with seed %i and %j, a client never throws, and draws only numbers",
  (seed, options) => {
    const build = (world) => {
      addFloor(world);
      s.addMovingMesh(world, { ...toMesh(box([3, 0, -1], [4, 2, 1])), key: "door" });
    };
    const net = createNetwork(build, { features: [gun], snapshotRate: 60, ...options });
    const { client, down } = net.join({ features: [gun] }, { latency: 0.03 });
    const random = { seed };
    const { deliver } = down;
    net.run(30);
    down.deliver = (bytes) => deliver(nextRandom(random) < 0.7 ? damage(bytes, random) : bytes);
    net.run(300, (tick) => {
      const pose = { position: vec3(0, tick % 7, 0), rotation: { x: 0, y: tick % 3, z: 0, w: 1 } };
      if (tick % 5 === 0) s.tweenMesh(net.world, s.findMesh(net.world, "door"), pose, { seconds: 0.1 });
      const { position, rotation } = s.getMeshPose(client.world, s.findMesh(client.world, "door"));
      const drawn = [
        position,
        rotation,
        ...client.projectiles.map((it) => s.getProjectileDrawPosition(client.world, it)),
      ];
      expect(drawn.flatMap(Object.values).every(Number.isFinite)).toBe(true);
    });
    // Damage may name a feature that the client lacks, which rightly ends its session.
    expect(client.stats.rejected).toBeGreaterThan(client.refusal ? 0 : 50);
  },
);
