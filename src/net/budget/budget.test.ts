import {
  addMovingMesh,
  type Character,
  defineFeature,
  emitEvent,
  getDrawPose,
  getFeatureState,
  getMeshPose,
  type Mesh,
  moveMesh,
  removeCharacter,
  spawnCharacter,
  spawnCrate,
  spawnProjectile,
  teleportCharacter,
} from "surefoot";
import { castRayAsPeer, createHost, getLabel, type HostOptions, setLabel } from "surefoot/net";
import { expect, test } from "vitest";
import { damage, seal } from "../../../testing/forging.ts";
import { slab } from "../../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, type Network, POOR_LINK, remoteOf } from "../../../testing/network.ts";
import { createRandom } from "../../../testing/random.ts";
import { distance, vec3 } from "../../base/vector.ts";

const SPEED = 4;
const GHOST = { speed: SPEED, blocksCharacters: false };

/** One player at the corner of a square of others, who are 2 m apart. */
function buildPlaza(count: number, options: HostOptions, link = {}) {
  const net = createNetwork(addFloor, options);
  const player = net.join({ position: vec3(-4, 0, -4), blocksCharacters: false }, link);
  const sizes: number[] = [];
  Object.assign(player.peer, {
    send(bytes: Uint8Array): void {
      sizes.push(bytes.length);
      player.down.send(bytes);
    },
  });
  const crowd = Array.from({ length: count }, (_, i) =>
    spawnCharacter(net.world, { ...GHOST, position: vec3(2 * (i % 10), 0, 2 * Math.floor(i / 10)) }),
  );
  return { net, player, client: player.client, crowd, sizes };
}

function circle({ world }: Network, crowd: readonly Character[]): void {
  for (const [i, { input }] of crowd.entries()) {
    input.move.x = Math.sin(i + world.tick / 50);
    input.move.z = Math.cos(i + world.tick / 50);
  }
}

test("the nearest are drawn as with no budget, and the rest stay in view and move evenly", () => {
  const [limited, free] = [{ snapshotBudget: 400 }, {}].map((options) => buildPlaza(60, options));
  const { client, player, crowd, sizes } = limited;
  const run = (): void => {
    for (const { net, crowd } of [limited, free]) net.run(1, () => circle(net, crowd));
  };
  for (let tick = 0; tick < 180; tick++) run();
  const { remotes } = client;
  expect(remotes).toHaveLength(60);
  const strides: number[] = [];
  let worst = 0;
  for (let tick = 0; tick < 120; tick++) {
    const before = remotes.map((it) => getDrawPose(client.world, it).position);
    run();
    const after = remotes.map((it) => getDrawPose(client.world, it).position);
    strides.push(...after.map((it, i) => (60 * distance(it, before[i])) / SPEED));
    const [nearest] = crowd.toSorted(
      (a, b) => a.state.position.x + a.state.position.z - b.state.position.x - b.state.position.z,
    );
    worst = Math.max(
      worst,
      distance(remoteOf(player, nearest).state.position, remoteOf(free.player, nearest).state.position),
    );
  }
  expect(client.remotes).toBe(remotes);
  expect(worst).toBeLessThan(0.001);
  expect(Math.min(...strides)).toBeGreaterThan(0.5);
  expect(Math.max(...strides)).toBeLessThan(1.51); // One that comes near makes up a tick in three.
  expect(Math.max(...sizes)).toBeLessThanOrEqual(400);
  expect(Math.min(...free.sizes.slice(-10))).toBeGreaterThan(400);
  expect(client.stats.rejected).toBe(0);
});

test("on a poor link no landing is lost, all come to rest where the host has them, and then cost nothing", () => {
  const { net, player, client, crowd, sizes } = buildPlaza(50, { snapshotBudget: 400, inputRate: 10 }, POOR_LINK);
  net.run(180, () => circle(net, crowd));
  net.events.length = player.events.length = 0;
  net.run(240, (tick) => {
    circle(net, crowd);
    for (const [i, { input }] of crowd.entries()) input.jump = (tick + 7 * i) % 120 < 10;
  });
  for (const { input } of crowd) Object.assign(input, { move: vec3(), jump: false });
  net.run(200);
  for (const it of crowd) {
    expect(eventsOf(player.events, it, "land")).toHaveLength(eventsOf(net.events, it, "land").length);
    expect(distance(remoteOf(player, it).state.position, it.state.position)).toBeLessThan(0.005);
  }
  expect(Math.min(...sizes.slice(-5))).toBeLessThan(20);
  expect(client.stats.rejected).toBe(0);
});

test("a ray hits a far remote where it is drawn, though that is later than the near ones", () => {
  const { net, player, client, crowd } = buildPlaza(80, { snapshotBudget: 300 });
  const target = spawnCharacter(net.world, { speed: 6, position: vec3(-20, 0, -60) });
  target.input.move.x = 1;
  net.run(240, () => circle(net, crowd));
  const { position } = getDrawPose(client.world, remoteOf(player, target));
  // A near remote would trail by under a metre.
  expect(target.state.position.x - position.x).toBeGreaterThan(1.5);
  const aim = Object.assign(client.input.aim, vec3(position.x + 4, 0, position.z + 4));
  for (let left = 30; left > 0 && player.body.input.aim.z === 0; left--) net.run(1);
  const hit = castRayAsPeer(net.host, player.peer, vec3(-4, 1, -4), aim);
  expect(hit?.character).toBe(target);
});

test("labels that are longer than a datagram arrive, in messages that fit", () => {
  const { net, player, client, crowd, sizes } = buildPlaza(12, { snapshotBudget: 1200 }, POOR_LINK);
  const label = { name: "語".repeat(480) };
  for (const it of [player.body, ...crowd]) setLabel(it, label);
  net.run(180, () => circle(net, crowd));
  expect([client.character as Character, ...client.remotes].map(getLabel)).toEqual(Array(13).fill(label));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(1200);
  expect(client.stats.rejected).toBe(0);
});

test("on a poor link, corrections with more events than fit a datagram bring each once", () => {
  const siren = defineFeature({
    name: "siren",
    version: 1,
    state: { owed: 0 },
    start({ world, character }, own) {
      for (; own.owed > 0; own.owed--) emitEvent(world, "wail", { character, text: `${own.owed}`.repeat(200) });
    },
  });
  const net = createNetwork(addFloor, { features: [siren], snapshotBudget: 1200 });
  const player = net.join({ features: [siren] }, POOR_LINK);
  let longest = 0;
  net.run(60);
  net.run(240, (tick) => {
    if (tick < 160 && tick % 40 === 0) getFeatureState(player.body, siren).owed = 9;
    for (const { bytes } of player.down.inFlight) longest = Math.max(longest, bytes.length);
  });
  expect([net, player].map(({ events }) => eventsOf(events, player.body, "wail").length)).toEqual([36, 36]);
  expect(longest).toBeLessThanOrEqual(1200);
});

test("those who are removed or go out of range leave the view, and can come back", () => {
  const { net, player, client, crowd } = buildPlaza(40, { snapshotBudget: 300, interestRadius: 50 }, POOR_LINK);
  const walk = (): void => net.run(120, () => circle(net, crowd));
  walk();
  for (const it of crowd.splice(30)) removeCharacter(net.world, it);
  for (const it of crowd.slice(20)) teleportCharacter(net.world, it, vec3(200, 0, 0));
  walk();
  expect(client.remotes.map(({ id }) => id)).toEqual(crowd.slice(0, 20).map(({ id }) => id));
  for (const it of crowd.slice(20)) teleportCharacter(net.world, it, vec3(10, 0, 0));
  walk();
  expect(client.remotes).toHaveLength(30);
  expect(distance(remoteOf(player, crowd[25]).state.position, crowd[25].state.position)).toBeLessThan(3);
});

test("hundreds of meshes, crates and projectiles share the budget, and a far mesh keeps moving", () => {
  const { net, client, crowd, sizes } = buildPlaza(10, { snapshotBudget: 1200 }, { latency: 0.03 });
  const { world } = net;
  const meshes = Array.from({ length: 100 }, (_, i) =>
    addMovingMesh(world, { ...slab(), position: vec3(0, 9, 9 * i) }),
  );
  for (let i = 0; i < 100; i++) spawnCrate(world, { position: vec3(-20, 1, 2 * i), size: vec3(1, 1, 1) });
  for (let i = 0; i < 200; i++) spawnProjectile(world, { position: vec3(-40, 1, i), lifetime: 60 });
  const findFarX = (): number => getMeshPose(client.world, client.world.meshes.get(meshes[99].id) as Mesh).position.x;
  const places: number[] = [];
  net.run(240, (tick) => {
    circle(net, crowd);
    for (const [i, mesh] of meshes.entries()) moveMesh(world, mesh, { position: vec3(tick / 30, 9, 9 * i) });
    if (tick >= 180) places.push(findFarX());
  });
  net.run(60);

  expect(new Set(places).size).toBe(60);
  expect(findFarX()).toBe(239 / 30);
  expect([client.remotes.length, client.crates.length, client.projectiles.length]).toEqual([10, 100, 200]);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(1200);
  expect(client.stats.rejected).toBe(0);
});

test("forged snapshots, fragments and receipts make neither end throw", () => {
  const random = createRandom("budget");
  let rejected = 0;
  for (let trial = 0; trial < 30; trial++) {
    const { net, player, client, crowd } = buildPlaza(6, { snapshotBudget: 300 });
    setLabel(crowd[0], { name: "x".repeat(400) });
    for (const link of [player.up, player.down]) {
      const { deliver } = link;
      Object.assign(link, {
        deliver(bytes: Uint8Array): void {
          for (let i = 0; i < 3 && net.world.tick > trial; i++) deliver(seal(damage(bytes.subarray(0, -4), random)));
          deliver(bytes);
        },
      });
    }
    net.run(60, () => circle(net, crowd));
    rejected += client.stats.rejected;
    for (const { state } of client.world.characters) expect(Math.abs(state.position.x)).toBeLessThan(Infinity);
  }
  expect(rejected).toBeGreaterThan(300);
});

test("a budget that is too small is refused", () => {
  expect(() => createHost(createNetwork().world, { snapshotBudget: 12 })).toThrow(
    /snapshotBudget.*12.*1200 fits a datagram/s,
  );
});
