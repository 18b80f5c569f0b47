// What is replicated besides characters: portals and projectiles.
import {
  addCells,
  addMesh,
  addMovingMesh,
  addPlatform,
  getMeshPose,
  getPortals,
  getProjectileDrawPosition,
  moveMesh,
  onBeforeTick,
  removeCharacter,
  removeProjectile,
  restoreWorld,
  saveWorld,
  setPortalOpen,
  spawnCharacter,
  spawnProjectile,
} from "surefoot";
import { addPeer, disposeClient, getLabel, removePeer, setLabel } from "surefoot/net";
import { expect, test } from "vitest";
import { listSurvivors } from "../../testing/memory.ts";
import { at, block, meshAt, slab } from "../../testing/moving.ts";
import { addFloor, createNetwork, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { createRandom } from "../../testing/random.ts";
import { house } from "../../testing/rooms.ts";
import { distance, subtractVec3 } from "../base/vector.ts";

function buildHouse(world) {
  addFloor(world);
  addCells(world, house());
}

function buildRange(world) {
  addFloor(world);
  addMesh(world, block([10, 0, -20], [11, 5, 20]));
}

const listClosed = (world) => [...getPortals(world).values()].filter(({ open }) => !open).map(({ name }) => name);

test("portals open and close as on the host, through loss, for a late joiner, and after a restore", () => {
  const net = createNetwork(buildHouse);
  const { client } = net.join({}, { ...POOR_LINK, loss: 0.3 });
  const random = createRandom("portals");
  const saved = saveWorld(net.world);
  for (let round = 0; round < 10; round++) {
    net.run(20, () => setPortalOpen(net.world, ["front", "inner", "hatch"][Math.floor(random(0, 3))], random() < 0.5));
    net.run(40);
    expect(listClosed(client.world)).toEqual(listClosed(net.world));
  }
  setPortalOpen(net.world, "hatch", false);
  const late = net.join({ position: at(0, 0, 9) });
  net.run(30);
  expect(listClosed(late.client.world)).toEqual(listClosed(net.world));

  restoreWorld(net.world, saved);
  net.run(120);
  expect(listClosed(client.world)).toEqual([]);
});

test("a door and a portal that change before a client has added their chunk are right once it has", () => {
  const net = createNetwork();
  const { client } = net.join({}, POOR_LINK);
  const addChunk = (world) => {
    addCells(world, house());
    return addMovingMesh(world, block([4, 0, 0], [5, 2, 1]));
  };
  net.run(60);
  moveMesh(net.world, addChunk(net.world), { position: at(0, 3, 0) });
  setPortalOpen(net.world, "inner", false);
  setPortalOpen(net.world, "front", false);
  net.run(60);
  setPortalOpen(net.world, "front", true);
  net.run(240);
  const door = addChunk(client.world);
  net.run(15);
  expect([getMeshPose(client.world, door).position, listClosed(client.world)]).toEqual([at(0, 3, 0), ["inner"]]);
});

test("a portal that stays closed, and a projectile at rest, cost almost no bytes", () => {
  const costs = [false, true].map((hasThings) => {
    const net = createNetwork(buildHouse);
    const { peer } = net.join();
    setPortalOpen(net.world, "front", !hasThings);
    if (hasThings) spawnProjectile(net.world, { position: at(5, 1, 5) });
    net.run(180);
    const before = peer.stats.bytesSent;
    net.run(3);
    return peer.stats.bytesSent - before;
  });
  expect(costs[1] - costs[0]).toBe(3);
});

const summarise = (events) =>
  events
    .filter(({ type }) => type.startsWith("projectile"))
    .map(({ type, tick, projectile, cause, mesh, character }) => [
      projectile.id,
      tick,
      type,
      cause,
      mesh?.id,
      character?.id,
    ])
    .sort((a, b) => a[0] - b[0]);

test.each([
  ["clean", { latency: 0.05 }, 0.02],
  ["poor", { ...POOR_LINK, repeats: 0.1 }, 0.15],
])("on a %s link projectiles follow the host's path, and each hit and end is told once", (_, link, tolerance) => {
  const net = createNetwork(buildRange);
  const observer = net.join({ position: at(-9, 0, 0) }, link);
  const { client } = observer;
  const owner = spawnCharacter(net.world);
  spawnCharacter(net.world, { position: at(0.9, 0, 0) });
  const random = createRandom("shots");
  const [shots, paths, errors] = [[], new Map(), []];
  net.run(60);
  net.run(600, (tick) => {
    for (const { id, state } of shots) paths.set(`${id} ${net.world.tick}`, { ...state.position });
    for (const shown of client.projectiles) {
      const path = paths.get(`${shown.id} ${client.remoteTick}`);
      if (path) errors.push(distance(getProjectileDrawPosition(client.world, shown), path));
      expect([shown.owner, getLabel(shown).number]).toEqual([remoteOf(observer, owner), shown.id]);
    }
    if (tick % 7 !== 0 || tick > 400) return;
    const velocity = at(random(5, 40), random(-3, 6), random(-15, 15));
    const options = { position: at(0, 1, 0), velocity, owner, lifetime: 1.5, restitution: 0.5 };
    shots.push(spawnProjectile(net.world, { ...options, removeOnHit: tick % 2 === 0 }));
    setLabel(shots.at(-1), { number: shots.length });
  });

  expect(summarise(observer.events)).toEqual(summarise(net.events));
  expect(summarise(net.events).length).toBeGreaterThan(120);
  expect(errors.length).toBeGreaterThan(1500);
  expect(errors.sort((a, b) => a - b)[Math.floor(0.99 * errors.length)]).toBeLessThan(tolerance);
  expect([client.projectiles, client.stats.rejected]).toEqual([[], 0]);
});

test("a host and a client let go of a projectile that has ended", async () => {
  const net = createNetwork();
  const { client, events } = net.join();
  const survivors = await listSurvivors(() => {
    const shot = spawnProjectile(net.world, { position: at(5, 1, 5), lifetime: 1 });
    net.run(30);
    const [shown] = client.projectiles;
    net.run(180);
    for (const log of [events, net.events]) log.length = 0;
    return { shot, shown };
  });
  expect([survivors, client.status]).toEqual([[], "playing"]);
});

test("projectiles come and go with distance, removal, a new connection and the client", () => {
  const net = createNetwork(addFloor, { interestRadius: 20 });
  const [near, far] = [5, 50].map((x) => spawnProjectile(net.world, { position: at(x, 1, 0), radius: 0.2 }));
  net.run(300);
  const player = net.join({}, POOR_LINK);
  const { client, events, body } = player;
  const listShown = () => client.projectiles.map(({ id }) => id);
  net.run(60);
  expect(listShown()).toEqual([near.id]);
  expect(client.projectiles[0]).toMatchObject({ settings: near.settings, state: { support: "ground" } });

  body.state.position.x = 45;
  setLabel(far, { isLit: true });
  net.run(60);
  expect([listShown(), getLabel(client.projectiles[0])]).toEqual([[far.id], { isLit: true }]);

  removePeer(net.host, player.peer);
  player.peer = addPeer(net.host, { character: body, send: player.down.send });
  net.run(60);
  expect(listShown()).toEqual([far.id]);

  removeProjectile(net.world, far);
  const last = spawnProjectile(net.world, { position: at(40, 9, 0), gravityScale: 0 });
  net.run(60);
  expect([listShown(), summarise(events)]).toEqual([[last.id], []]);
  disposeClient(client);
  expect(listShown()).toEqual([]);
});

test("a projectile that lies on a moving platform is shown there, at no cost, and gets there with no leap", () => {
  const keyframes = [0, 20].map((time) => ({ time, position: at(2 * time, time, 0) }));
  const net = createNetwork((world) => addPlatform(world, { ...slab(), keyframes }));
  const { client, peer } = net.join({ position: at(-1, 0.1, -1) }, { latency: 0.1 });
  const onDeck = (world, { state }) =>
    subtractVec3(at(0, 0, 0), state.position, getMeshPose(world, meshAt(world, 0)).position);
  const measureBytes = () => -peer.stats.bytesSent + (net.run(60) ?? peer.stats.bytesSent);
  net.run(60);
  const bare = measureBytes();
  const ball = spawnProjectile(net.world, { position: at(5, 3, 1), velocity: at(2, 0, 0) });
  net.run(150, () => {
    for (const { previous, state } of client.projectiles) expect(distance(previous, state.position)).toBeLessThan(0.2);
  });

  expect(distance(onDeck(client.world, client.projectiles[0]), onDeck(net.world, ball))).toBeLessThan(0.002);
  expect(measureBytes() - bare).toBeLessThan(120);
});

test("a hit reaches a client though a hook of that tick removes a character with unread events", () => {
  const net = createNetwork();
  const { events } = net.join();
  net.run(60);
  const extra = spawnCharacter(net.world, { position: at(9, 0, 9) });
  onBeforeTick(net.world, () => removeCharacter(net.world, extra));
  spawnProjectile(net.world, { position: at(3, 0.5, 0), velocity: at(0, -99, 0), removeOnHit: true });
  net.run(60);
  expect(events.slice(-2).map(({ type }) => type)).toEqual(["projectileHit", "projectileEnd"]);
});
