// Whatever arrives, neither end throws, and nobody else is moved.
import fc from "fast-check";
import { addCells, addMovingMesh, createWorld, hashWorld, moveMesh, setPortalOpen, spawnProjectile } from "surefoot";
import { createMotion, crouch } from "surefoot/features";
import { createClient, receiveFromHost, receiveFromPeer, stepClient } from "surefoot/net";
import { expect, test } from "vitest";
import { damage, seal } from "../../testing/forging.ts";
import { createTable } from "../../testing/motion.ts";
import { at, meshAt, slab } from "../../testing/moving.ts";
import { addFloor, createNetwork } from "../../testing/network.ts";
import { createRandom } from "../../testing/random.ts";
import { house } from "../../testing/rooms.ts";
import { createReader, createWriter } from "./wire/bytes.ts";
import { readChanges, writeChanges } from "./wire/values.ts";

const features = [crouch, createMotion(createTable())];

function build(world) {
  addFloor(world);
  addMovingMesh(world, { ...slab(), position: at(30, 0, 0) });
  addCells(world, house());
}

/** Two players, far apart. `meddle` sees each message of the first's, in one direction. */
function play(direction, meddle, ticks = 400) {
  const net = createNetwork(build, { features });
  const [first, second] = [0, 400].map((z) => net.join({ position: at(0, 0, z), features }, { latency: 0.03 }));
  const { deliver } = first[direction];
  first[direction].deliver = (bytes) => meddle(bytes, deliver);
  net.run(ticks, (tick) => {
    moveMesh(net.world, meshAt(net.world, 1), { position: at(30, tick / 100, 0) });
    setPortalOpen(net.world, "inner", tick % 8 < 4);
    if (tick % 10 === 0) spawnProjectile(net.world, { position: at(-40, 0.1, 9), lifetime: 0.15, restitution: 0.5 });
    for (const { client } of [first, second]) {
      Object.assign(client.input, {
        move: at(Math.sin(tick / 9), 0, 0),
        jump: tick % 50 === 0,
        crouch: tick % 90 > 60,
      });
    }
  });
  return { net, first, second };
}

const undisturbed = play("up", (bytes, deliver) => deliver(bytes));

test.each(["up", "down"])("damaged copies of messages on the way %s change nothing", (direction) => {
  const random = createRandom("damage", direction);
  const { net, first } = play(direction, (bytes, deliver) => {
    for (let i = 0; i < 2; i++) deliver(Uint8Array.from(damage(bytes, random)));
    deliver(bytes);
  });
  expect(hashWorld(net.world)).toBe(hashWorld(undisturbed.net.world));
  expect(first.client.stats.corrections).toBe(0);
  expect((direction === "up" ? first.peer : first.client).stats.rejected).toBeGreaterThan(200);
});

test.each([1, 2, 3, 4, 5, 6])("a client's forged messages move nobody else, and gain no speed (seed %i)", (seed) => {
  const random = createRandom("forge", seed);
  const { first, second } = play("up", (bytes, deliver) => {
    for (let i = 0; i < 3; i++) deliver(seal(damage(bytes.subarray(0, -4), random)));
    deliver(bytes);
  });
  expect(second.body.state).toEqual(undisturbed.second.body.state);
  expect(second.client.stats.corrections).toBe(0);
  expect(Math.hypot(first.body.state.position.x, first.body.state.position.z)).toBeLessThan((400 / 60) * 5);
});

test("a host's forged messages never make a client throw", () => {
  const messages = [];
  play("down", (bytes, deliver) => deliver(bytes, messages.push(bytes)), 40);
  const random = createRandom("host");
  const statuses = new Set();
  for (let trial = 0; trial < 600; trial++) {
    const world = createWorld({ features });
    build(world);
    const client = createClient(world, { send() {} });
    for (let step = 0; step < 3; step++) stepClient(client);
    for (const [i, bytes] of messages.slice(0, 6).entries()) {
      receiveFromHost(client, i === trial % 5 ? seal(damage(bytes.subarray(0, -4), random)) : bytes);
      for (let step = 0; step < 3; step++) stepClient(client);
    }
    statuses.add(client.status);
    for (const { state } of world.characters) expect(Math.abs(state.position.x)).toBeLessThan(Infinity);
  }
  expect([...statuses]).toEqual(expect.arrayContaining(["playing", "refused"]));
}, 60_000);

test("what is no message, too long or too often is counted and dropped", () => {
  const { net, first } = play("up", (bytes, deliver) => deliver(bytes), 30);
  const rubbish = [null, undefined, "text", 7, {}, [], new Uint8Array(), new ArrayBuffer(9), new Uint8Array(5e6)];
  for (const message of rubbish) {
    receiveFromPeer(net.host, first.peer, message);
    receiveFromHost(first.client, message);
  }
  net.run(1);
  expect([first.peer.stats.rejected, first.client.stats.rejected]).toEqual([9, 9]);
  const sound = first.up.inFlight[0].bytes;
  for (let i = 0; i < 10_000; i++) {
    receiveFromPeer(net.host, first.peer, sound);
    receiveFromHost(first.client, sound);
  }
  expect(first.peer.stats.rejected).toBeGreaterThan(9700);
  expect(first.client.inbox.length).toBe(256);
});

test("state arrives bit for bit", () => {
  const number = fc.oneof(fc.double({ noNaN: true }), fc.integer(), fc.constant(0.1));
  const value = fc.oneof(number, fc.boolean(), fc.string({ unit: "grapheme" }), fc.constant(null), fc.array(number));
  const roundTrip = fc.property(fc.array(value, { maxLength: 40 }), (values) => {
    const base = values.map(() => 1);
    const writer = createWriter();
    writeChanges(writer, values, base);
    expect(readChanges({ ...createReader(), bytes: writer.bytes, end: writer.at }, base)).toEqual(values);
  });
  fc.assert(roundTrip, { seed: 1 });
});
