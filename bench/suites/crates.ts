import { addMesh, createShape, listCrates, spawnCrate, stepWorld, type World } from "surefoot";
import { addFloor, createNetwork } from "../../testing/network.ts";
import { measureFresh } from "../fresh.ts";
import { populate, timeTicks } from "../populate.ts";
import type { Options, Report, Suite } from "../suite.ts";

const WALKERS = 100;
const CRATES = 1000;
const MAX_GROWTH = 1.1;
/** Seconds. */
const SETTLING = 3;
const LISTENING = 5;

/** Stacks of two in a square, on a quay that begins just beyond where the walkers go. */
function stackCrates(world: World, count: number): void {
  const shape = createShape({ box: { x: 50, y: 1, z: 50 } });
  addMesh(world, { shape, position: { x: -30, y: 0, z: 10 } });
  for (let i = 0; i < count; i++) {
    const stack = i >> 1;
    spawnCrate(world, {
      position: { x: -7 - 2 * (stack % 23), y: 0.5 + (i % 2), z: -12 + 2 * Math.floor(stack / 23) },
    });
  }
}

export function measureCrates({ count, options }: { count: number; options: Options }): number {
  const world = populate(WALKERS);
  stackCrates(world, count);
  for (let tick = 0; tick < SETTLING * world.tickRate; tick++) stepWorld(world);
  if (listCrates(world).filter(({ state }) => state.isAsleep).length !== count)
    throw new Error("A crate is not at rest.");
  return timeTicks(world, WALKERS, options) * WALKERS;
}

/** Bytes a second to a player who has them all in view. */
function measureBytes(count: number): number {
  const network = createNetwork(addFloor);
  const { world } = network;
  stackCrates(world, count);
  const { peer, client } = network.join({}, { latency: 0.05 });
  network.run(SETTLING * world.tickRate);
  if (client.crates.length !== count) throw new Error("The player lacks a crate.");
  const before = peer.stats.bytesSent;
  network.run(LISTENING * world.tickRate);
  return (peer.stats.bytesSent - before) / LISTENING;
}

async function run(options: Options): Promise<Report> {
  const counts = [0, CRATES];
  const micros = await measureFresh(
    import.meta.url,
    measureCrates,
    counts.map((count) => ({ count, options })),
  );
  const bytes = counts.map(measureBytes);
  return {
    rows: counts.map((crates, i) => ({ crates, "µs a tick": micros[i], "bytes a second": bytes[i] })),
    targets: [
      {
        name: "A tick of 100 walkers, with 1,000 crates at rest",
        value: micros[1] / micros[0],
        atMost: MAX_GROWTH,
        unit: "× none",
      },
      {
        name: "What 1,000 crates at rest add to a player's traffic",
        value: bytes[1] - bytes[0],
        atMost: 0,
        unit: "bytes a second",
      },
    ],
  };
}

export const suite: Suite = {
  name: "crates",
  about: "CPU time for a tick of 100 walkers, and the bytes that a player is sent, with 1,000 crates at rest.",
  run,
};
