// Joining, leaving, time and bytes.
import {
  addMesh,
  addWater,
  createWorld,
  removeCharacter,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { createMotion, crouch } from "surefoot/features";
import {
  addPeer,
  advanceHost,
  advanceSimulatedLink,
  createClient,
  createHost,
  createSimulatedLink,
  disposeClient,
  getLabel,
  receiveFromHost,
  receiveFromPeer,
  removePeer,
  setLabel,
  stepClient,
  stepHost,
} from "surefoot/net";
import { expect, onTestFinished, test, vi } from "vitest";
import { createTable } from "../../testing/motion.ts";
import { at, slab } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";

/** A host and a client that call each other directly. */
function wire(clientWorld = createWorld(), options = {}) {
  const world = createWorld();
  for (const it of [world, clientWorld]) addFloor(it);
  const host = createHost(world);
  const body = spawnCharacter(world, options);
  const peer = addPeer(host, {
    character: body,
    label: { name: "Ada" },
    send: (bytes) => receiveFromHost(client, bytes),
  });
  const client = createClient(clientWorld, { send: (bytes) => receiveFromPeer(host, peer, bytes) });
  function run(ticks, clientSteps = 1, hostSteps = 1) {
    for (let tick = 0; tick < ticks; tick++) {
      for (let i = 0; i < clientSteps; i++) stepClient(client);
      for (let i = 0; i < hostSteps; i++) stepHost(host);
    }
  }
  return { world, host, body, peer, client, run };
}

/** Ticks from a press until the host's character jumps. */
function measureLag(net, { client, body }) {
  client.input.jump = true;
  let ticks = 0;
  for (; ticks < 300 && body.state.support === "ground"; ticks++) net.run(1);
  client.input.jump = false;
  net.run(60);
  return ticks;
}

test.each([
  ["together", 0, 0],
  ["the host first", 0, 1],
  ["the client first", 1, 0],
])("a client joins over direct calls, started %s", (_, clientSteps, hostSteps) => {
  const { client, body, run } = wire(createWorld(), { speed: 3 });
  client.input.move.x = 1;
  run(1000, clientSteps, hostSteps);
  expect(client.character).toBeNull();
  run(120);
  client.input.move.x = 0;
  run(120);
  expect([client.status, client.stats.corrections, getLabel(client.character)]).toEqual([
    "playing",
    0,
    { name: "Ada" },
  ]);
  expect(body.state.position.x).toBeGreaterThan(5.5);
  expect(client.character.state).toEqual(body.state);
});

test("P16 twenty inputs a tick gain no ground, and the queue stays bounded", () => {
  const { client, body, peer, run } = wire();
  const { length } = peer.commands.slots;
  for (let tick = 0; tick < 600; tick++) {
    client.input.move.x = 1 + tick / 1000;
    run(1, 20);
  }
  expect(body.state.position.x).toBeLessThanOrEqual(50);
  expect(body.state.position.x).toBeGreaterThan(40);
  expect(peer.commands.slots.length).toBe(length);
});

test("a peer keeps only the commands that are still to run", () => {
  const { peer, run } = wire();
  run(300);
  expect(peer.commands.slots.filter(Boolean).length + peer.commands.spare.length).toBeLessThan(10);
});

test.each([0.98, 1.02])("a client whose clock runs at %f of the host's keeps in step", (rate) => {
  const { client, body, run } = wire();
  for (let tick = 0; tick < 3000; tick++) {
    client.input.move.x = Math.sin(tick / 20);
    run(1, Math.floor((tick + 1) * rate) - Math.floor(tick * rate));
  }
  client.input.move.x = 0;
  run(120);
  expect(client.stats.corrections).toBe(0);
  expect(client.character.state).toEqual(body.state);
});

const STALLS = {
  "the client": (_, player, isOn) => Object.assign(player, { isStalled: isOn }),
  "the host": (net, _, isOn) => Object.assign(net, { isStalled: isOn }),
  "the way up": (_, { up }, isOn) => Object.assign(up, { loss: Number(isOn) }),
  "the way down": (_, { down }, isOn) => Object.assign(down, { loss: Number(isOn) }),
  "a socket that then delivers everything": (_, { up, down }, isOn) => {
    for (const link of [up, down]) {
      link.latency = isOn ? 10 : 0.05;
      if (!isOn) for (const message of link.inFlight) message.due = Math.min(message.due, link.time + 0.05);
    }
  },
};

test.each(Object.keys(STALLS).flatMap((name) => [10, 60, 500].map((ticks) => [name, ticks])))(
  "a stall of %s for %i ticks leaves no lasting lag",
  (name, ticks) => {
    const net = createNetwork();
    const player = net.join({}, { latency: 0.05 });
    const npc = spawnCharacter(net.world, { position: at(0, 0, 9) });
    net.run(60);
    const lag = measureLag(net, player);
    const delay = net.world.tick - player.client.remoteTick;
    player.client.input.move.x = 1;
    npc.input.move.x = 1;
    STALLS[name](net, player, true);
    net.run(ticks);
    STALLS[name](net, player, false);
    net.run(180);
    expect(measureLag(net, player)).toBeLessThanOrEqual(lag + 1);
    expect(net.world.tick - player.client.remoteTick).toBeLessThanOrEqual(delay + 1);
    player.client.input.move.x = 0;
    net.run(120);
    expect(player.client.character.state).toEqual(player.body.state);
    expect(eventsOf(player.events, player.body, "jump")).toHaveLength(2);
  },
);

test.each([0.05, 0.4])("at a loss of %f, a tap is one jump, and a held button is no more", (loss) => {
  const net = createNetwork();
  const { client, body, events } = net.join({}, { ...POOR_LINK, loss, repeats: 0.2 });
  net.run(120);
  net.run(6000, (tick) => {
    client.input.jump = tick % 200 === 0 || (tick % 200 >= 80 && tick % 200 < 180);
  });
  expect([net.events, events].map((list) => eventsOf(list, body, "jump").length)).toEqual([60, 60]);
});

test("a silent peer's character stops, and what is sent to it is bounded", () => {
  const net = createNetwork();
  const player = net.join();
  player.client.input.move.x = 1;
  net.run(60);
  player.isStalled = true;
  net.run(320);
  const { bytesSent } = player.peer.stats;
  net.run(600);
  expect([player.peer.stats.bytesSent, player.body.state.speed]).toEqual([bytesSent, 0]);
});

test.each([2 ** 16, 2 ** 31, 2 ** 32])("play goes on across tick %i", (edge) => {
  const net = createNetwork();
  net.world.tick = edge - 100;
  const [a, b] = [0, 5].map((z) => net.join({ position: at(0, 0, z) }, { latency: 0.05 }));
  net.run(300, (tick) => {
    a.client.input.move.x = tick < 150 ? Math.sin(tick / 50) : 0;
  });
  expect([a.client.stats.corrections, a.client.character.state]).toEqual([0, a.body.state]);
  expect(remoteOf(b, a.body).state.position.x).toBeCloseTo(a.body.state.position.x, 3);
});

test("a client that comes back on a new connection keeps its character and its handles", () => {
  const net = createNetwork();
  const [player, other] = [0, 5].map((z) => net.join({ position: at(0, 0, z) }, POOR_LINK));
  const { client, body } = player;
  client.input.move.x = 1;
  net.run(60);
  const handles = [client.character, ...client.remotes];
  removePeer(net.host, player.peer);
  net.run(120);
  expect([body.state.speed, net.host.peers, other.client.remotes.length]).toEqual([0, [other.peer], 1]);
  player.peer = addPeer(net.host, { character: body, send: player.down.send });
  net.run(90);
  expect([client.status, body.state.speed]).toEqual(["playing", expect.closeTo(5)]);
  expect([client.character, ...client.remotes].every((it, i) => it === handles[i])).toBe(true);
});

test("a new client can take over a world, a peer's character, or the peer itself", () => {
  const net = createNetwork();
  const player = net.join({ position: at(3, 0, 0) });
  const first = player.client;
  net.run(30);
  expect(() => createClient(first.world, { send() {} })).toThrow("disposeClient");

  let client = first;
  const peer = addPeer(net.host, { character: player.body, send: (bytes) => receiveFromHost(client, bytes) });
  net.run(5);
  expect([first.status, first.refusal.reason, net.host.peers]).toEqual(["refused", "removed", [peer]]);
  for (let i = 0; i < 2; i++) {
    disposeClient(client);
    client = createClient(first.world, { send: (bytes) => receiveFromPeer(net.host, peer, bytes) });
    net.run(90, () => stepClient(client));
    expect([client.status, client.character.state]).toEqual(["playing", player.body.state]);
  }
});

test("clients follow the host back to a saved world", () => {
  const net = createNetwork();
  const [a, b] = [0, 5].map((z) => net.join({ position: at(0, 0, z) }, POOR_LINK));
  net.run(60);
  const saved = saveWorld(net.world);
  a.client.input.move.x = 1;
  net.run(200);
  a.client.input.move.x = 0;
  net.run(30);
  restoreWorld(net.world, saved);
  net.run(90);
  expect([a.client.character.state.position.x, remoteOf(b, a.body).state.position.x]).toEqual([0, 0]);
});

test("a client is told why it cannot play", () => {
  const otherLevel = createWorld();
  addMesh(otherLevel, slab());
  const flooded = createWorld();
  addWater(flooded, { min: at(0, 0, 0), max: at(1, 1, 1) });
  const [rolls, walks] = [{ roll: "roll" }, {}].map((buttons) =>
    createMotion(createTable(), { name: "hero", buttons }),
  );
  const slowTable = createTable();
  slowTable.clips[0].duration = 2;
  const slow = createMotion(slowTable, { name: "hero" });
  const removed = wire();
  removed.run(9);
  removeCharacter(removed.world, removed.body);
  const cases = [
    [wire(otherLevel), "level", "level fingerprint"],
    [wire(createWorld({ tickRate: 30 })), "level", "tick rate is 30, and the host's is 60"],
    [wire(createWorld({ gravity: 9.81 })), "level", "gravity is 9.81"],
    [wire(createWorld(), { features: [crouch] }), "feature", 'the feature "crouch"'],
    [wire(flooded), "level", "Its water count is 1 and the host's 0."],
    [wire(createWorld({ features: [rolls] }), { features: [crouch] }), "feature", 'world has "hero"'],
    [wire(createWorld({ features: [rolls] }), { features: [walks] }), "feature", 'feature "hero" differs'],
    [wire(createWorld({ features: [slow] }), { features: [walks] }), "feature", 'feature "hero" differs'],
    [removed, "removed", "removed this character"],
  ];
  for (const [{ client, run }, reason, words] of cases) {
    run(9);
    expect([client.status, client.refusal]).toEqual(["refused", { reason, message: expect.stringContaining(words) }]);
  }
});

test("at a lower input rate a client sends that often, a little earlier, and every tick while snapshots go missing", () => {
  const [often, seldom] = [60, 20].map((inputRate) => {
    const net = createNetwork(addFloor, { inputRate });
    const player = net.join({}, { latency: 0.05 });
    const { deliver } = player.up;
    let messages = 0;
    player.up.deliver = (bytes) => deliver(bytes, messages++);
    function countMessages(loss) {
      player.down.loss = loss;
      net.run(660);
      messages = 0;
      net.run(60);
      return messages;
    }
    const counts = [0, 0.1, 0].map(countMessages);
    return { counts, lag: measureLag(net, player), ...player.client.stats, ...player.peer.stats };
  });
  expect(seldom).toMatchObject({
    counts: [20, 60, 20],
    lag: often.lag + 2,
    roundTrip: often.roundTrip,
    corrections: 0,
  });
});

test.each(["stepHost", "stepClient"])("a second loop beside %s is warned of, once", (name) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { world, client, run } = wire();
  run(30);
  for (let tick = 0; tick < 30; tick++) {
    stepWorld(name === "stepHost" ? world : client.world);
    run(1);
  }
  expect(warn.mock.calls).toEqual([[expect.stringContaining(`${name} steps the world itself`)]]);
});

test("a misspelt option, or a label for what is no character, is named", () => {
  const { world, body } = wire();
  expect(() => createHost(world, { snapshotrate: 10 })).toThrow("Did you mean snapshotRate?");
  expect(() => createHost(world, { inputRate: 1 / 20 })).toThrow("messages a second");
  for (const subject of [world, { character: body }]) expect(() => setLabel(subject, {})).toThrow("npc.character");
});

test("16 players who run and turn take under 4.5 kB/s each", () => {
  const net = createNetwork();
  const players = Array.from({ length: 16 }, (_, i) => net.join({ position: at(2 * (i % 4), 0, i >> 1) }, POOR_LINK));
  const steer = (tick) => {
    for (const [i, { client }] of players.entries()) {
      Object.assign(client.input.move, { x: Math.sin(tick / (30 + i) + i), z: Math.cos(tick / (30 + i) + i) });
    }
  };
  net.run(300, steer);
  for (const { peer } of players) expect(peer.stats.bytesSent / 5).toBeLessThan(4500);
});

test("a send that throws costs its own peer alone, and bytes that were handed out never change", () => {
  const net = createNetwork();
  const [broken, sound] = [0, 5].map((z) => net.join({ position: at(0, 0, z) }));
  const kept = [];
  const send = (bytes) => {
    kept.push([bytes, bytes.slice()]);
    throw new Error("closed");
  };
  removePeer(net.host, broken.peer);
  broken.peer = addPeer(net.host, { character: broken.body, send });
  net.run(30);
  expect([sound.client.status, broken.peer.stats.failedSends]).toEqual(["playing", 10]);
  for (const [bytes, copy] of kept) expect(bytes).toEqual(copy);
});

test("advanceHost runs the ticks that are due, as one batch of events", () => {
  const { host, world } = wire();
  expect([advanceHost(host, 0.1), world.tick, world.events.map(({ type }) => type)]).toEqual([6, 6, ["land"]]);
  expect(() => advanceHost(host, undefined)).toThrow("advanceHost: seconds");
});

test("the round trip that is reported is the usual one, not the luckiest", () => {
  const network = createNetwork();
  const { stats } = network.join({}, POOR_LINK).client;
  let sum = 0;
  network.run(120);
  network.run(600, () => {
    sum += stats.roundTrip;
  });
  expect(Math.abs(sum / 600 - 2 * POOR_LINK.latency)).toBeLessThan(0.025);
});

test("a link delays, loses, repeats and reorders as it is told", () => {
  const delays = [];
  let now = 0;
  const link = createSimulatedLink({
    latency: 0.1,
    jitter: 0.03,
    loss: 0.2,
    repeats: 0.5,
    deliver: ([sent]) => delays.push(now - sent),
  });
  for (; now < 5200; now++) {
    advanceSimulatedLink(link, 0.001);
    if (now < 5000) link.send([now]);
  }
  expect([Math.min(...delays), Math.max(...delays)]).toEqual([71, 130]);
  expect(delays.length / 5000).toBeCloseTo(0.8 * 1.5, 1);
  expect(() => createSimulatedLink({ latency: 75, deliver() {} })).toThrow("pass 0.075, not 75");
});
