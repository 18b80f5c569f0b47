// What must go on working when one end is of another release.
import { readFileSync } from "node:fs";
import { createWorld, getMeshPose, getPortals, spawnCharacter } from "surefoot";
import {
  addPeer,
  createClient,
  createHost,
  getLabel,
  receiveFromHost,
  receiveFromPeer,
  stepClient,
  stepHost,
} from "surefoot/net";
import { expect, test } from "vitest";
import { meshAt } from "../../testing/moving.ts";
import { buildSampleLevel, SAMPLE_FILE, SAMPLE_TICKS } from "../../testing/wire-sample.ts";
import { createWriter, endMessage, writeBytes } from "./wire/bytes.ts";

const sample = JSON.parse(readFileSync(SAMPLE_FILE, "utf8"));

function createLevel() {
  const world = createWorld();
  buildSampleLevel(world);
  return world;
}

function seal(body) {
  const writer = createWriter();
  writeBytes(writer, Uint8Array.from(body));
  return endMessage(writer);
}

function serve() {
  const host = createHost(createLevel());
  const sent = [];
  const peer = addPeer(host, { character: spawnCharacter(host.world), send: (bytes) => sent.push(bytes) });
  return { host, peer, sent };
}

// If one of these two fails after a release, a version must rise. testing/wire-sample.ts records the sample.
test("a client reads what a host of this protocol sent", () => {
  const world = createLevel();
  const client = createClient(world, { send() {} });
  const events = [];
  for (let tick = 0; tick < SAMPLE_TICKS; tick++) {
    stepClient(client);
    events.push(...client.events);
    if (sample.down[tick]) receiveFromHost(client, Buffer.from(sample.down[tick], "hex"));
  }

  const [[ada], [ball]] = [client.remotes, client.projectiles];
  expect([client.status, client.stats.rejected]).toEqual(["playing", 0]);
  expect(client.character.state).toMatchObject({ position: { x: 1, z: 2 }, cell: "porch", support: "ground" });
  expect([ada.state.position.x, ada.settings.speed, getLabel(ada)]).toEqual([5, 3, { name: "Ada" }]);
  expect([ball.state.position.x, ball.settings.radius, ball.owner, getLabel(ball).kind]).toEqual([
    7,
    0.25,
    ada,
    "ball",
  ]);
  expect(events.find(({ type }) => type === "projectileHit").normal).toEqual({ x: 0, y: 1, z: 0 });
  expect([getPortals(world).get("inner").open, getMeshPose(world, meshAt(world, 1)).position.y]).toEqual([false, 4]);
});

test("a host reads what a client of this protocol sent", () => {
  const { host, peer } = serve();
  for (let tick = 0; tick < SAMPLE_TICKS; tick++) {
    if (sample.up[tick]) receiveFromPeer(host, peer, Buffer.from(sample.up[tick], "hex"));
    stepHost(host);
  }
  expect([peer.refusal, peer.isJoined, peer.stats.rejected, peer.character.input.aim.z]).toEqual([null, true, 0, 0.5]);
});

test.each([
  [[99, 1, 2, 3], /protocol version is 99, and the host's is 2. The host is older/],
  [[0], /protocol version is 0, and the host's is 2. The client is older: reload/],
  [[2, 99], /simulation version is 99/],
])("a hello that opens with %j is told which end to update, whatever follows", (body, message) => {
  const { host, peer, sent } = serve();
  const client = createClient(createLevel(), { send() {} });

  receiveFromPeer(host, peer, seal([1, 0, ...body]));
  stepHost(host);
  receiveFromHost(client, sent[0]);
  stepClient(client);

  expect(client.refusal).toEqual({ reason: "version", message: expect.stringMatching(message) });
});

test("a client that comes back to an updated host is asked for its hello, though its inputs cannot be read", () => {
  const { host, peer, sent } = serve();
  receiveFromPeer(host, peer, seal([3, 7, 255, 255]));
  stepHost(host);
  expect(sent.map((bytes) => Buffer.from(bytes).toString("hex"))).toEqual([Buffer.from(seal([5, 7])).toString("hex")]);
});

test("a refusal with a reason or fields of a later release is still shown", () => {
  const client = createClient(createLevel(), { send() {} });
  receiveFromHost(client, seal([2, 0, 40, 3, ...Buffer.from("No."), 1, 2, 3]));
  stepClient(client);
  expect(client.refusal).toEqual({ reason: "version", message: "No." });
});
