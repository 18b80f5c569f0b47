// The host rewinds as far as a player's link accounts for, and no further.
import { expect, test } from "vitest";
import { createNetwork, POOR_LINK } from "../../testing/network.ts";
import {
  beginMessage,
  createReader,
  createWriter,
  endMessage,
  INPUTS,
  openMessage,
  readUint,
  writeBytes,
  writeUint,
} from "./wire/bytes.ts";

/** Lets `change` see and rewrite the header of each inputs message. */
function tamper({ up }, change) {
  const { deliver } = up;
  up.deliver = (bytes) => {
    if (bytes[0] !== INPUTS) return deliver(bytes);
    const [reader, writer] = [createReader(), createWriter()];
    openMessage(reader, bytes);
    const header = Object.fromEntries(["steps", "confirmed", "tick", "lag"].map((key) => [key, readUint(reader)]));
    beginMessage(writer, INPUTS, bytes[1]);
    for (const value of Object.values({ ...header, ...change(header) })) writeUint(writer, value);
    writeBytes(writer, bytes, reader.at, reader.end);
    deliver(endMessage(writer));
  };
}

const LINKS = [{}, { latency: 0.03 }, { latency: 0.3 }, POOR_LINK, { latency: 0.1, jitter: 0.1, loss: 0.2 }];
const RATES = [{}, { inputRate: 20 }, { snapshotRate: 60 }, { snapshotRate: 10, inputRate: 10 }, { tickRate: 144 }];

test.each(LINKS.flatMap((link) => RATES.map((rates) => [link, rates])))(
  "an honest client on %j with %j is believed",
  (link, rates) => {
    const net = createNetwork(undefined, rates);
    const player = net.join({}, link);
    const claims = new Map();
    // What it saw on every tick, and not only on those whose message came through.
    const noteClaim = ({ world: { tick }, viewTick }) => claims.set(tick, claims.get(tick) ?? tick - viewTick);
    net.run(400, () => noteClaim(player.client));
    const shortfalls = [];
    net.run(900, () => {
      noteClaim(player.client);
      const slot = player.peer.commands.slots.find((it) => it?.tick === net.world.tick);
      const nearby = [0, 1, 2, 3, 4, 5, 6].flatMap((ahead) => claims.get(net.world.tick + ahead) ?? []);
      if (slot && nearby.length > 0) shortfalls.push(Math.min(...nearby) - player.peer.commands.viewLag);
    });
    expect(shortfalls.length).toBeGreaterThan(500);
    expect(Math.max(...shortfalls)).toBeLessThanOrEqual(link.loss ? 1 : 0);
  },
);

test.each([
  ["a long lag", () => ({ lag: 60 })],
  ["a slightly longer lag", ({ lag }) => ({ lag: lag + 10 })],
  ["an old snapshot, now and then", ({ confirmed, tick }) => ({ lag: 60, confirmed: confirmed - (tick % 2) * 30 })],
  ["no snapshot at all", () => ({ lag: 60, confirmed: 0 })],
])("a client that claims %s gains under a tenth of a second", (_, lie) => {
  const net = createNetwork();
  const [honest, cheat] = [net.join({}, { latency: 0.015 }), net.join({}, { latency: 0.015 })];
  net.run(300);
  tamper(cheat, lie);
  net.run(10);
  net.run(10, () => expect(cheat.peer.commands.viewLag - honest.peer.commands.viewLag).toBeLessThan(6));
  expect(cheat.peer.stats.rejected).toBe(0);
});

/** Each rewrites the nth header from the start of the lie, at the host's tick `now`. Steps of 3 keep the hashes in place. */
const behind = (tick, now, by) => tick - 3 * Math.ceil((tick - now + by) / 3);
const MISTIMINGS = {
  "one input a second early, and the rest just late": ({ tick }, n, now) => (n > 0 ? behind(tick, now, 0) : tick + 60),
  "every input well late": ({ tick }, _, now) => behind(tick, now, 20),
  "inputs a second early, between others too early to wait": ({ tick }, n) => tick + (n % 2 ? 300 : 60),
};

test.each(Object.keys(MISTIMINGS))("a client that claims a long lag and sends %s gains no more", (name) => {
  const net = createNetwork();
  const [honest, cheat] = [net.join({}, { latency: 0.015 }), net.join({}, { latency: 0.015 })];
  net.run(300);
  let n = 0;
  tamper(cheat, (header) => ({ lag: 60, tick: MISTIMINGS[name](header, n++, net.world.tick) }));
  net.run(120);
  net.run(30, () => expect(cheat.peer.commands.viewLag - honest.peer.commands.viewLag).toBeLessThan(6));
  expect(cheat.peer.stats.rejected).toBe(0);
});
