import {
  addMesh,
  addPlatform,
  addTrigger,
  applyCrateImpulse,
  attachCharacter,
  type Crate,
  findCrate,
  getDrawPose,
  listCrates,
  removeCrate,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  spawnCrate,
  teleportCharacter,
  teleportCrate,
  type Vec3,
  type World,
} from "surefoot";
import { pull } from "surefoot/features";
import { castRayAsPeer, disposeClient, getLabel, setLabel } from "surefoot/net";
import { describe, expect, test } from "vitest";
import { addYard, at, block } from "../../../../testing/crates.ts";
import { createNetwork, type Network, type Player, POOR_LINK, remoteOf } from "../../../../testing/network.ts";
import { nextRandom } from "../../../base/random.ts";
import { distance } from "../../../base/vector.ts";
import { CRATES, type CrateSet } from "../../../world/crates/set.ts";
import { findPart } from "../../../world/part.ts";
import { createReader, createWriter } from "../../wire/bytes.ts";
import { type CrateEntry, readCrateEntry, takeReport, writeCrate } from "./wire.ts";

function createYardNetwork(
  options: Parameters<typeof createNetwork>[1] = {},
  build: (world: World) => void = addYard,
): Network {
  return createNetwork(build, { features: [pull], ...options });
}

function copyOf({ client }: Player, { id }: Crate): Crate {
  return client.crates.find((crate) => crate.id === id) as Crate;
}

function expectAgreement({ world, players }: Network): void {
  for (const { client } of players)
    expect(client.crates.map(({ state }) => state)).toEqual(listCrates(world).map(({ state }) => state));
}

/** Returns what gives the farthest that a point has moved between two calls. */
function watchJumps(locate: () => Vec3): () => number {
  let last = { ...locate() };
  let most = 0;
  return () => {
    most = Math.max(most, distance(last, locate()));
    last = { ...locate() };
    return most;
  };
}

describe.each([0, 0.075, 0.4])("alone on a clean link of %f s each way, nothing is corrected", (latency) => {
  test("in pushing a row with a stack on it to a wall, and pulling one back", () => {
    const network = createYardNetwork();
    const [first] = [at(3), at(4.5), at(4.5, 1)].map((position) => spawnCrate(network.world, { position }));
    const player = network.join({ position: at(1.5), features: [pull] }, { latency });
    const { client } = player;
    network.run(150);
    client.input.move.x = 1;
    network.run(20);
    // It answers at once, and is shown against the player.
    network.run(120, () =>
      expect(copyOf(player, first).state.position.x - (client.character?.state.position.x ?? 0)).toBeCloseTo(0.85, 2),
    );
    Object.assign(client.input, { pull: true }).move.x = -1;
    network.run(60);
    Object.assign(client.input, { pull: false }).move.x = 0;
    network.run(120);
    expect(first.state.position.x).toBeCloseTo(4.5, 0);
    expect(client.stats.corrections).toBe(0);
    expectAgreement(network);
  });

  test("in standing on one that a platform carries, and pushing another off it", () => {
    const network = createYardNetwork({}, (world) => {
      addYard(world);
      const keyframes = [
        { time: 0, position: at() },
        { time: 3, position: at(0, 1, 6) },
      ];
      addPlatform(world, { ...block([-2, 0.5, -2], [2, 1, 2]), keyframes, loop: "pingPong" });
    });
    const [, other] = [at(-1, 1), at(1, 1)].map((position) =>
      spawnCrate(network.world, { position, size: at(1, position.x + 2, 1) }),
    );
    const { client } = network.join({ position: at(-1, 2) }, { latency });
    network.run(180);
    client.input.move.x = 1;
    network.run(80);
    client.input.move.x = 0;
    network.run(120);
    expect(other.state.position.y).toBeLessThan(0.01);
    expect(client.stats.corrections).toBe(0);
  });
});

test.each([0, 10, 25, 60])(
  "two who push against each other on a poor link, %i ticks apart, see no jump and agree at rest",
  (lag) => {
    const network = createYardNetwork();
    const crate = spawnCrate(network.world, { position: at() });
    const players = [-1.5, 1.5 + lag / 20].map((x) => network.join({ position: at(x) }, POOR_LINK));
    network.run(90);
    const watches = players.flatMap((player) => [
      watchJumps(() => copyOf(player, crate).state.position),
      watchJumps(() => getDrawPose(player.client.world, player.client.character as Player["body"]).position),
    ]);
    network.run(480, (tick) => {
      players[0].client.input.move.x = tick < 200 ? 1 : 0;
      players[1].client.input.move.x = tick >= lag && tick < 260 + lag ? -1 : 0;
      for (const watch of watches) watch();
    });
    for (const watch of watches) expect(watch()).toBeLessThan(0.1);
    expectAgreement(network);
  },
);

test.each([1.2, 10, 19])(
  "an onlooker %f m away sees a pusher, its crate and a rider move together, and hits it there",
  (z) => {
    const network = createYardNetwork();
    const crate = spawnCrate(network.world, { position: at(0, 0, 0) });
    const [pusher, rider, onlooker] = [at(-1), at(0, 1), at(2, 0, z)].map((position) =>
      network.join({ position }, { latency: 0.075 }),
    );
    network.run(90);
    pusher.client.input.move.x = 1;
    network.run(40);
    const seen = new Map<number, number>();
    network.run(100, () => {
      const { x } = copyOf(onlooker, crate).state.position;
      seen.set(onlooker.client.world.tick, x);
      const hit = castRayAsPeer(network.host, onlooker.peer, at(7.9, 0.5), at(-1));
      const then = seen.get(network.world.tick - 1);
      if (then) expect(hit?.point.x).toBeCloseTo(then + 0.5, 1);
      expect(x - remoteOf(onlooker, pusher.body).state.position.x).toBeCloseTo(0.85, 1);
      expect(remoteOf(onlooker, rider.body).state.position.x).toBeCloseTo(x, 2);
    });
    expect(crate.state.position.x).toBeGreaterThan(4);
    expect(onlooker.client.stats.corrections).toBe(0);
  },
);

test.each([undefined, 400])(
  "crates come, go and change with the host's, and cost nothing at rest (budget %s)",
  (snapshotBudget) => {
    const network = createYardNetwork({ interestRadius: 15, snapshotBudget }, (world) => {
      addYard(world);
      addTrigger(world, { min: at(3, 0, 3), max: at(5, 1, 5) });
    });
    const { world } = network;
    const player = network.join({}, { latency: 0.05, loss: 0.1 });
    const measureBytes = (): number => {
      const before = player.peer.stats.bytesSent;
      network.run(60);
      return player.peer.stats.bytesSent - before;
    };
    network.run(200);
    const without = measureBytes();
    const near = Array.from({ length: 20 }, (_, i) => spawnCrate(world, { position: at(-2 - (i % 5), i >> 2, -3) }));
    const far = spawnCrate(world, { position: at(-35) });
    setLabel(near[1], { kind: "powder" });
    network.run(240);
    expect(player.client.crates).toHaveLength(20);
    expect(getLabel(copyOf(player, near[1]))).toEqual({ kind: "powder" });
    expect(measureBytes()).toBeLessThan(1.1 * without);

    teleportCrate(world, near[19], at(4, 0, 4));
    applyCrateImpulse(world, near[18], at(0, 3, -4));
    removeCrate(world, near[0]);
    removeCrate(world, far);
    network.run(180);
    expectAgreement(network);
    expect(player.events.filter(({ type }) => type.startsWith("crate"))).toMatchObject([{ type: "crateEnterTrigger" }]);
    teleportCharacter(world, player.body, at(-35));
    network.run(120);
    expect(player.client.crates).toEqual([]);
    expect(listCrates(player.client.world)).toEqual([]);
  },
);

test("a crate that both ends spawn is there once, with the client's own handle, until it is disposed", () => {
  const network = createYardNetwork({}, (world) => {
    addMesh(world, block([-9, -1, -9], [9, 0, 9]));
    for (const key of ["kept", "removed"]) spawnCrate(world, { position: at(key.length), key });
  });
  removeCrate(network.world, findCrate(network.world, "removed") as Crate);
  teleportCrate(network.world, findCrate(network.world, "kept") as Crate, at(-4));
  const { client } = network.join();
  const own = findCrate(client.world, "kept");
  network.run(30);
  expect(client.crates).toHaveLength(1);
  expect(client.crates[0]).toBe(own);
  expectAgreement(network);
  disposeClient(client);
  expect(
    listCrates(client.world)
      .map(({ state }) => state.position.x)
      .sort(),
  ).toEqual([4, 7]);
});

test("a client follows its host back to a save", () => {
  const network = createYardNetwork();
  const kept = spawnCrate(network.world, { position: at(2) });
  const { client } = network.join({}, { latency: 0.05 });
  network.run(30);
  const saved = saveWorld(network.world);
  removeCrate(network.world, kept);
  spawnCrate(network.world, { position: at(-2) });
  network.run(30);
  restoreWorld(network.world, saved);
  network.run(120);
  expect(client.crates).toHaveLength(1);
  expectAgreement(network);
});

test("one who drives a mount into a crate sees it against the mount, with no correction", () => {
  const network = createYardNetwork();
  const crate = spawnCrate(network.world, { position: at(1.5) });
  const horse = spawnCharacter(network.world);
  const player = network.join({ position: at(-3) }, { latency: 0.1 });
  attachCharacter(network.world, player.body, horse, { position: at(0, 1.5), drives: true });
  network.run(90);
  const { client } = player;
  const { corrections } = client.stats;
  client.input.move.x = 1;
  network.run(20);
  network.run(60, () => {
    expect(copyOf(player, crate).state.position.x - (client.character?.state.position.x ?? 0)).toBeCloseTo(0.85, 2);
  });
  expect(client.stats.corrections).toBe(corrections);
});

test("damaged entries are refused, or else do a client no harm", () => {
  const network = createYardNetwork();
  const crate = spawnCrate(network.world, { position: at(1.2, 0.5), key: "box" });
  const { client } = network.join();
  client.input.move.x = 1;
  network.run(30);
  const random = { seed: 7 };
  const draw = (count: number): number => Math.floor(nextRandom(random) * count);
  const report = takeReport(findPart(network.world, CRATES)?.set as CrateSet, crate);
  const accepted: CrateEntry[] = [];
  for (let trial = 0; trial < 3000; trial++) {
    const writer = createWriter();
    writeCrate(writer, crate, report, draw(2) === 0, draw(2) === 0);
    for (let changes = 1 + draw(3); changes > 0; changes--) writer.bytes[draw(writer.at)] = draw(256);
    try {
      accepted.push(readCrateEntry({ ...createReader(), ...writer, at: 0, end: writer.at }));
    } catch (error) {
      expect(error).toBeInstanceOf(Error);
    }
  }
  expect(accepted.length).toBeGreaterThan(100);
  expect(accepted.length).toBeLessThan(2000);
  const receiver = client.receivers.find(({ beforeRemotes }) => beforeRemotes);
  network.run(150, (tick) => {
    const entries = accepted.slice(4 * tick, 4 * tick + 4);
    receiver?.receive(entries, { tick: client.newest, interval: 3, isFirst: false, isPartial: false });
  });
  expect(client.status).toBe("playing");
  for (const { state } of client.crates) expect(Object.values(state.position).every(Number.isFinite)).toBe(true);
});
