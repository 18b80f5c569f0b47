// A driver's mount is predicted, and everyone draws its riders in the saddle.
import {
  addMesh,
  addPlatform,
  addSeat,
  applyImpulse,
  attachCharacter,
  configureCharacter,
  defineFeature,
  detachCharacter,
  getDrawPose,
  removeCharacter,
  removeSeat,
  spawnCharacter,
  spawnCrate,
  spawnProjectile,
} from "surefoot";
import { fly, mannequinMotion, sprint } from "surefoot/features";
import { addPeer, castRayAsPeer, removePeer } from "surefoot/net";
import { describe, expect, test } from "vitest";
import { damage, seal } from "../../testing/forging.ts";
import { measureSlip, PILLION, SADDLE } from "../../testing/mounts.ts";
import { at, block } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { createRandom } from "../../testing/random.ts";
import { distance } from "../base/vector.ts";

const throttle = defineFeature({
  name: "throttle",
  version: 1,
  input: { throttle: 1 },
  ranges: { throttle: [0, 2] },
  steer({ wish, character: { input } }) {
    wish.x *= input.throttle;
    wish.z *= input.throttle;
  },
});
const features = [sprint, fly, throttle, mannequinMotion];

function buildYard(world) {
  addFloor(world);
  addMesh(world, block([3, 0, -30], [30, 0.2, 30]));
  addMesh(world, block([-30, 0, 9], [30, 4, 10]));
}

/** A driver on a horse, once it has settled in. */
function ride({ link = { latency: 0.075 }, build = buildYard, horseFeatures = features, ...options } = {}) {
  const net = createNetwork(build, { features: [...features, ...horseFeatures], ...options });
  const driver = net.join({ position: at(0, 0, -2), features: [mannequinMotion] }, link);
  const horse = spawnCharacter(net.world, { radius: 0.5, height: 1.5, features: horseFeatures });
  net.run(40 + 240 * link.latency);
  attachCharacter(net.world, driver.body, horse, { position: SADDLE, drives: true });
  net.run(20 + 180 * link.latency);
  return { net, driver, horse, client: driver.client };
}

function gallop({ input }, tick) {
  Object.assign(input, { jump: tick % 50 > 40, sprint: tick % 90 > 45, throttle: 0.5 + (tick % 7) / 7 });
  Object.assign(input.move, { x: Math.cos(tick / 40), z: Math.sin(tick / 40) });
}

describe("a lone driver", () => {
  test.each([0, 0.075, 0.4])("is never corrected at a latency of %f s, and needs no exact state", (latency) => {
    const { net, driver, horse, client } = ride({ link: { latency } });
    const before = [client.stats.corrections, driver.peer.stats.exactStates];
    expect(client.stats.corrections).toBe(1);

    net.run(200, (tick) => gallop(client, tick));
    Object.assign(client.input, { move: at(0, 0, 0), jump: false });
    net.run(120);

    expect([client.stats.corrections, driver.peer.stats.exactStates]).toEqual(before);
    expect(distance(horse.state.position, at(0, 0, 0))).toBeGreaterThan(3);
    expect(remoteOf(driver, horse).state.position).toEqual(horse.state.position);
    expect(eventsOf(driver.events, horse, "jump").length).toBe(eventsOf(net.events, horse, "jump").length);
    expect(eventsOf(net.events, horse, "jump").length).toBe(4);
  });

  test("is answered in the same tick, and its mount's axis is held to its range", () => {
    const { net, driver, horse, client } = ride();
    Object.assign(client.character.input, { throttle: 50 }).move.z = -1;
    net.run(1);
    expect(getDrawPose(client.world, remoteOf(driver, horse)).position.z).toBeLessThan(0);
    net.run(60);
    expect(horse.state.speed).toBeCloseTo(2 * horse.settings.speed);
    expect(client.stats.corrections).toBe(1);
  });

  test("is not corrected on a turning platform, or under a budget, or by an edit far away", () => {
    const keyframes = [0, 1, 2].map((i) => ({ time: 9 * i, rotation: { x: 0, y: Math.sin(i), z: 0, w: Math.cos(i) } }));
    const build = (world) => addPlatform(world, { ...block([-40, -1, -40], [40, 0, 40]), keyframes });
    const { net, client } = ride({ build, snapshotBudget: 1200 });
    net.run(150, (tick) => {
      gallop(client, tick);
      if (tick === 70) addMesh(net.world, block([90, 0, 90], [91, 1, 91]));
    });
    expect(client.stats.corrections).toBe(1);
  });

  test("pushes a crate with its mount, among projectiles, and is not corrected", () => {
    const { net, client } = ride();
    const crate = spawnCrate(net.world, { position: at(-3, 0, 0), size: at(1, 1, 1) });
    spawnProjectile(net.world, { position: at(0, 3, -5) });
    net.run(30);
    client.input.move.x = -1;
    net.run(150);
    expect(crate.state.position.x).toBeLessThan(-4);
    expect(client.stats.corrections).toBe(1);
  });

  test("takes the reins up again after a stall, and after a new connection", () => {
    const { net, driver, horse, client } = ride();
    net.run(120, (tick) => Object.assign(driver, { isStalled: tick < 90 }));
    removePeer(net.host, driver.peer, { keepsReins: true });
    driver.peer = addPeer(net.host, { character: driver.body, send: driver.down.send });
    net.run(90);
    const { corrections } = client.stats;
    net.run(90, (tick) => gallop(client, tick));
    expect([client.stats.corrections, horse.state.speed > 1]).toEqual([corrections, true]);
  });

  test("sees a push on its mount fade in, and is told which field was wrong", () => {
    const { net, driver, horse, client } = ride();
    const shown = () => getDrawPose(client.world, remoteOf(driver, horse)).position;
    applyImpulse(net.world, horse, at(-4, 0, 0));
    let [last, longest] = [shown(), 0];
    net.run(90, () => {
      longest = Math.max(longest, distance(last, shown()));
      last = shown();
    });
    expect(client.mismatch.field).toBe("mount.position.x");
    expect(longest).toBeLessThan(0.05);
    expect(last.x).toBeCloseTo(horse.state.position.x, 3);
  });

  test("follows a change of its mount's settings with one correction at most", () => {
    const { net, horse, client } = ride();
    configureCharacter(net.world, horse, { speed: 2 });
    net.run(90, (tick) => gallop(client, tick));
    expect(client.stats.corrections).toBeLessThanOrEqual(2);
  });
});

test.each([
  ["+y", at(0, 1, 0)],
  ["-y", at(0, -1, 0)],
])("with up along %s, driver, passengers and onlooker all draw riders in the saddle", (_, up) => {
  const build = (world) => addMesh(world, block([-60, Math.min(0, -up.y), -60], [60, Math.max(0, -up.y), 60]));
  const net = createNetwork(build, { features, up, interestRadius: 50 });
  const [child, passenger, driver, onlooker] = [2, 4, 6, 30].map((x) => net.join({ position: at(x, 0, 0) }, POOR_LINK));
  const horse = spawnCharacter(net.world, { features });
  attachCharacter(net.world, child.body, passenger.body, { position: SADDLE });
  attachCharacter(net.world, passenger.body, horse, { position: PILLION, yaw: 1 });
  attachCharacter(net.world, driver.body, horse, { position: SADDLE, drives: true });
  const pairs = [
    [driver.body, horse, SADDLE],
    [passenger.body, horse, PILLION],
    [child.body, passenger.body, SADDLE],
  ];
  net.run(90);
  let worst = 0;
  net.run(150, (tick) => {
    gallop(driver.client, tick);
    passenger.client.input.move.x = -1;
    for (const player of net.players) {
      const { world, character } = player.client;
      const find = (body) => (body === player.body ? character : remoteOf(player, body));
      world.clock.blend = (tick % 4) / 3;
      for (const [rider, mount, place] of pairs)
        worst = Math.max(worst, measureSlip(world, find(rider), find(mount), place));
    }
  });
  expect(distance(remoteOf(onlooker, horse).state.position, at(0, 0, 0))).toBeGreaterThan(3);
  expect(worst).toBeLessThan(0.001);
  expect(passenger.client.stats.corrections + child.client.stats.corrections).toBe(0);
});

test("a client steers only what it was given the reins of", () => {
  const { net, driver, horse, client } = ride();
  attachCharacter(net.world, driver.body, horse, { position: PILLION });
  net.run(30);
  remoteOf(driver, horse).state.driver = client.character.id;
  net.run(60, (tick) => gallop(client, tick));
  expect([horse.state.position.x, horse.state.position.z]).toEqual([0, 0]);
});

describe("a galloping mount stops", () => {
  test.each([
    ["when its driver gets off", ({ net, driver }) => detachCharacter(net.world, driver.body)],
    ["when its driver's peer is removed", ({ net, driver }) => removePeer(net.host, driver.peer)],
    ["when its driver is removed", ({ net, driver }) => removeCharacter(net.world, driver.body)],
    ["when its driver falls silent", ({ driver }) => Object.assign(driver, { isStalled: true })],
  ])("%s", (_, lose) => {
    const it = ride();
    it.client.input.move.x = -1;
    it.net.run(40);
    expect(it.horse.state.speed).toBeGreaterThan(1);
    lose(it);
    it.client.input.move.x = it.driver.body.state.hold === "free" ? 0 : -1;
    it.net.run(90);
    expect(it.horse.state.speed).toBe(0);
  });

  test("and one that flies stays in the air", () => {
    const { net, driver, horse, client } = ride();
    Object.assign(client.input, { fly: true, move: at(0, 1, 0) });
    net.run(60);
    driver.isStalled = true;
    net.run(120);
    removePeer(net.host, driver.peer, { keepsReins: true });
    net.run(30);
    expect([horse.state.mode, horse.state.speed]).toEqual(["fly", 0]);
  });
});

test("riders are set down when their driver's peer is removed, but not when another takes it over", () => {
  const { net, driver, horse } = ride();
  const passenger = net.join({ position: at(-2, 0, 0) });
  attachCharacter(net.world, passenger.body, horse, { position: PILLION });
  const peer = addPeer(net.host, { character: driver.body, send() {} });
  expect(horse.state.driver).toBe(driver.body.id);
  removePeer(net.host, peer);
  net.run(60);
  for (const { state } of [driver.body, passenger.body, passenger.client.character])
    expect(state).toMatchObject({ hold: "free", support: "ground", groundCharacter: 0 });
});

test("a mount that is let go of is a remote again, with no leap", () => {
  const { net, driver, horse, client } = ride();
  const shown = () => getDrawPose(client.world, remoteOf(driver, horse)).position;
  client.input.move.x = -1;
  net.run(40);
  detachCharacter(net.world, driver.body);
  let [last, longest] = [shown(), 0];
  net.run(120, (tick) => {
    if (tick === 10) client.input.move.x = 0;
    longest = Math.max(longest, distance(last, shown()));
    last = shown();
  });
  expect(longest).toBeLessThan(0.15);
  expect([client.character.state.hold, remoteOf(driver, horse).state.hold]).toEqual(["free", "remote"]);
  expect(distance(last, horse.state.position)).toBeLessThan(0.01);
});

test("when its mount is removed, a driver walks on", () => {
  const { net, driver, horse, client } = ride();
  removeCharacter(net.world, horse);
  net.run(60);
  expect(client.remotes).toEqual([]);
  expect(client.character.state.position).toEqual(driver.body.state.position);
  expect(client.character.state).toMatchObject({ hold: "free", support: "ground" });
});

test("a driver's shot starts where it was aimed from", () => {
  const { net, driver, client } = ride();
  client.input.move.x = -1;
  net.run(40);
  const { x } = driver.body.state.position;
  expect(castRayAsPeer(net.host, driver.peer, at(x, 3, 0), at(0, 0, 1)).point.x).toBeCloseTo(x);
});

test("a mount's feature that a driver breaks costs only that peer", () => {
  const fragile = defineFeature({
    name: "fragile",
    version: 1,
    steer({ world, character }) {
      if (character.input.jump && world === it.net.world) throw new Error("Broken.");
    },
  });
  const it = ride({ horseFeatures: [fragile] });
  it.client.input.jump = true;
  it.net.run(30);
  expect([it.driver.peer.error.message, it.client.refusal.reason]).toEqual(["Broken.", "removed"]);
});

test("damaged snapshots of a mount are rejected or survived, and the driver recovers", () => {
  const { net, driver, horse, client } = ride({ link: { latency: 0.02 } });
  const random = createRandom(20);
  const { send } = driver.peer;
  driver.peer.send = (bytes) => {
    const body = bytes.slice(0, -4);
    // The mount's entry ends the message.
    body[body.length - 1 - Math.floor(random() * Math.min(150, body.length - 8))] = Math.floor(random() * 256);
    send(seal([...body]));
  };
  net.run(600, () => {
    applyImpulse(net.world, horse, at(random() - 0.5, 0, 0));
    if (client.status === "refused") Object.assign(client, { status: "playing", refusal: null });
  });
  driver.peer.send = send;
  Object.assign(client, { status: "playing", refusal: null });
  net.run(240);
  expect(client.stats.rejected).toBeGreaterThan(20);
  expect(remoteOf(driver, horse).state.position).toEqual(horse.state.position);
});

test("damaged messages are survived while a driver's controls and the seats keep changing", () => {
  const { net, driver, horse, client } = ride({ link: { latency: 0.02 } });
  const random = createRandom(21);
  const { send } = driver.peer;
  driver.peer.send = (bytes) => send(random() < 0.5 ? bytes : seal(damage(bytes.slice(0, -4), random)));
  let seat = null;
  net.run(600, (tick) => {
    if (client.status === "refused") Object.assign(client, { status: "playing", refusal: null });
    if (tick % 6 !== 0) return;
    attachCharacter(net.world, driver.body, horse, { position: SADDLE, drives: tick % 12 === 0 });
    if (seat) removeSeat(net.world, seat);
    seat = addSeat(net.world, { min: at(5, 0, 5), max: at(6, 1, 6), exit: at(4, 0, 5), clip: "lounge" });
  });
  expect(client.stats.rejected).toBeGreaterThan(20);
  expect(Object.values(getDrawPose(client.world, client.character).position).every(Number.isFinite)).toBe(true);
});
