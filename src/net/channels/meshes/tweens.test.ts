// Lifts and doors that the host sends to a pose.
import {
  addMovingMesh,
  findMesh,
  getDrawPose,
  getMeshPose,
  moveMesh,
  restoreWorld,
  saveWorld,
  tweenMesh,
} from "surefoot";
import { expect, test } from "vitest";
import { addFloor, createNetwork, POOR_LINK } from "../../../../testing/network.ts";
import { box, toMesh } from "../../../../testing/shapes.ts";
import { distance, vec3 } from "../../../base/vector.ts";

const LIFT = { ...toMesh(box([-3, 0, -3], [3, 0.2, 3])), key: "lift" };
const DOOR = { ...toMesh(box([-3, 0, 0], [3, 3, 0.2])), position: vec3(20, 3, 3), key: "door" };
const TURNED = { x: 0, y: 0.6, z: 0, w: 0.8 };

function build(world) {
  addFloor(world);
  for (const options of [LIFT, DOOR]) addMovingMesh(world, options);
}

const poseOf = ({ world }, key = "lift") => getMeshPose(world, findMesh(world, key));
const countArrivals = ({ events }) => events.filter(({ type }) => type === "meshArrive").length;
const send = ({ world }, pose, seconds, key = "lift") => tweenMesh(world, findMesh(world, key), pose, { seconds });

const LINKS = [0, 0.02, 0.075, 0.4, 1.6].map((latency) => [latency, {}]);
const RATES = [{ inputRate: 10 }, { snapshotRate: 5 }, { snapshotRate: 60 }, { tickRate: 20 }, { snapshotBudget: 300 }];

test.each([...LINKS, ...RATES.map((it) => [0.075, it])])(
  "at %f s each way with %j, a rider is never corrected",
  (latency, options) => {
    const net = createNetwork(build, options);
    const { tickRate } = net.world;
    const player = net.join({ position: vec3(1, 0.2, 0) }, { latency });
    const { client } = player;
    net.run((1 + 5 * latency) * tickRate);
    const { corrections } = client.stats;
    let last = getDrawPose(client.world, client.character).position;
    net.run((6 + 3 * latency) * tickRate, (tick) => {
      if (tick === 0) send(net, { position: vec3(0, 4, 0), rotation: TURNED }, 2);
      if (tick === tickRate + 1) send(net, { position: vec3(2, 1, 0) }, 1);
      if (tick === 3 * tickRate + 2) send(net, { position: vec3(2, 3, 0) }, 1);
      const { position } = getDrawPose(client.world, client.character);
      expect(distance(position, last) * tickRate).toBeLessThan(5);
      last = position;
    });
    expect(poseOf(client)).toEqual(poseOf(net));
    expect([client.stats.corrections - corrections, countArrivals(player), countArrivals(net)]).toEqual([0, 2, 2]);
    expect(last.y).toBeCloseTo(3.2, 2);
  },
);

test.each([0.02, 0.3])("at %f s each way, a door that shuts on a walker's way corrects nothing", (latency) => {
  const net = createNetwork(build);
  const { client, body } = net.join({ position: vec3(20, 0, -5) }, { latency });
  net.run(180);
  client.input.move.z = 1;
  net.run(30);
  send(net, { position: vec3(20, 0, 3) }, 0.2, "door");
  net.run(200);
  expect([client.stats.corrections, Math.round(body.state.position.z)]).toEqual([0, 3]);
});

test("a tween costs no bytes on its way, and late joiners follow it or find it over", () => {
  const net = createNetwork(build);
  const first = net.join({ position: vec3(9, 0, 0) }, { latency: 0.05 });
  const measure = () => {
    const before = first.peer.stats.bytesSent;
    net.run(60);
    return first.peer.stats.bytesSent - before;
  };
  net.run(150);
  const idle = measure();
  send(net, { position: vec3(0, 8, 0) }, 5);
  expect(measure() - idle).toBeLessThan(100);
  expect(measure()).toBe(idle);
  const second = net.join({ position: vec3(12, 0, 0) }, POOR_LINK);
  net.run(240);
  const third = net.join({ position: vec3(15, 0, 0) }, POOR_LINK);
  net.run(60);
  expect([first, second, third].map((it) => [poseOf(it.client).position.y, countArrivals(it)])).toEqual([
    [8, 1],
    [8, 1],
    [8, 0],
  ]);
});

test("on a poor link, tweens and moves take over from each other, on a mesh added in play and after a restore", () => {
  const net = createNetwork();
  const player = net.join({ position: vec3(0, 2, 0) }, POOR_LINK);
  const { world } = net;
  const lift = addMovingMesh(world, LIFT);
  const expectAgreement = () => {
    net.run(150);
    expect(poseOf(player.client)).toEqual(poseOf(net));
  };
  net.run(90);
  send(net, { position: vec3(0, 4, 0) }, 2);
  net.run(60);
  const saved = saveWorld(world);
  moveMesh(world, lift, {});
  expectAgreement();
  send(net, { position: vec3(0, 9, 0) }, 1);
  net.run(6);
  moveMesh(world, lift, {});
  expectAgreement();
  moveMesh(world, lift, { position: vec3(1, 1, 0) }, { teleport: true });
  send(net, { rotation: TURNED }, 1);
  expectAgreement();
  restoreWorld(world, saved);
  expectAgreement();
  expect(poseOf(net).position.y).toBe(4);
});

test("one player's slow link holds a lift back from the others by about half a second at most", () => {
  const net = createNetwork(build);
  for (const latency of [0.02, 1]) net.join({ position: vec3(9, 0, 9 * latency) }, { latency });
  net.run(400);
  send(net, { position: vec3(0, 4, 0) }, 0);
  net.run(34);
  expect(poseOf(net).position.y).toBe(4);
});

test("on a poor link, a mesh that is moved tick by tick seldom pauses", () => {
  const net = createNetwork(build);
  const { client } = net.join({ position: vec3(-9, 0, 0) }, POOR_LINK);
  const places = new Set();
  net.run(480, (tick) => {
    moveMesh(net.world, findMesh(net.world, "lift"), { position: vec3(tick / 20, 0, 0) });
    if (tick >= 180) places.add(poseOf(client).position.x);
  });
  expect(places.size).toBeGreaterThan(0.95 * 300);
});
