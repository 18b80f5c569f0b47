// One who stands on a head is seen on it by everyone, whichever of the two is a player.
import {
  addMesh,
  addPlatform,
  configureCharacter,
  freezeCharacter,
  getDrawPose,
  removeCharacter,
  spawnCharacter,
  teleportCharacter,
} from "surefoot";
import { crouch } from "surefoot/features";
import { castRayAsPeer } from "surefoot/net";
import { describe, expect, test } from "vitest";
import { at, block } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";

const features = [crouch];
const DECK = 0.2;

/**
 * A tower of three on a deck that sails along x at `speed`. The one at the top has the lowest id. `player` is the storey
 * that a client steers, from 0, and otherwise it looks on.
 */
function buildTower({ speed = 0, player = -1, link = POOR_LINK, ...options } = {}) {
  const poseAt = (seconds, { position }) => {
    position.x = speed * Math.max(0, seconds - 1);
  };
  const build = (world) => {
    addFloor(world);
    addMesh(world, block([-30, 0, 12], [60, 9, 13]));
    addPlatform(world, { ...block([-30, 0, -30], [30, DECK, 11.9]), poseAt });
  };
  const net = createNetwork(build, { features, ...options });
  const place = (storey) => ({ position: at(0, DECK + 1.81 * storey, 0), canBeStoodOn: true, features });
  const tower = [2, 1, 0].map((storey) => {
    if (storey !== player) return spawnCharacter(net.world, place(storey));
    const { body } = net.join(place(storey), link);
    configureCharacter(net.world, body, { pushesSoftly: false });
    return body;
  });
  const viewer = net.players[0] ?? net.join({ position: at(0, 0, 20) }, link);
  const { client } = viewer;
  net.run(150);
  const [top, middle, base] = tower;
  const find = (body) => (body === viewer.body ? client.character : remoteOf(viewer, body));
  function measureGap(over, under) {
    const [a, b] = [over, under].map((body) => getDrawPose(client.world, find(body)).position);
    return Math.hypot(a.x - b.x, a.y - b.y - find(under).state.height, a.z - b.z);
  }
  return { net, viewer, client, top, middle, base, find, measureGap, input: player === 0 ? client.input : base.input };
}

const MOVES = {
  "rides a platform": [3, () => {}],
  "zigzags on a platform": [3, ({ move }, tick) => Object.assign(move, { z: tick % 80 < 40 ? -1 : 1 })],
  "runs into a wall": [0, ({ move }) => Object.assign(move, { z: 1 })],
  "jumps and ducks": [0, (input, tick) => Object.assign(input, { jump: tick % 90 < 5, crouch: tick % 90 > 60 })],
};

describe.each([
  ["an onlooker", -1],
  ["the one below", 0],
  ["the one between", 1],
])("%s", (_, player) => {
  test.each(Object.keys(MOVES))("sees a tower stay whole and stand still on one that %s", (name) => {
    const [speed, steer] = MOVES[name];
    const { net, viewer, top, middle, base, find, measureGap, input } = buildTower({ speed, player });
    viewer.events.length = 0;
    net.run(200, (tick) => {
      steer(input, tick);
      expect(Math.max(measureGap(top, middle), measureGap(middle, base))).toBeLessThan(0.03);
    });
    expect(find(top).state).toMatchObject({ support: "ground", groundCharacter: middle.id, speed: 0 });
    expect([top, middle].flatMap((body) => eventsOf(viewer.events, body))).toEqual([]);
  });
});

test.each([
  ["on a still head", { player: 1 }, 0],
  ["on a head that rides a platform", { player: 1, speed: 3 }, 0],
  ["who carries others", { player: 0, speed: 3 }, -1],
])("a player %s is not corrected", (_, options, z) => {
  const { net, client, input } = buildTower({ ...options, link: { latency: 0.1 } });
  const { corrections } = client.stats;
  input.move.z = z;
  net.run(120);
  expect(client.stats.corrections).toBe(corrections);
});

test("a player on a steady walker is corrected by millimetres", () => {
  const { net, client, input } = buildTower({ player: 2, speed: 3, link: { latency: 0.1 } });
  input.move.z = -1;
  net.run(60);
  const { correctedDistance } = client.stats;
  net.run(120);
  expect(client.stats.correctedDistance - correctedDistance).toBeLessThan(0.1);
});

test("one who jumps on a head keeps up with the platform under it, and its edges are the host's", () => {
  const { net, viewer, top, middle, find } = buildTower({ speed: 5 });
  net.run(120, (tick) => {
    top.input.jump = tick < 5;
    expect(find(top).state.position.x).toBeCloseTo(find(middle).state.position.x, 2);
  });
  const listEdges = (events) => eventsOf(events, top).filter(({ type, tick }) => type !== "jump" && tick > 150);
  const [seen, real] = [viewer.events, net.events].map(listEdges);
  expect(seen).toMatchObject(real.map(({ type, tick }) => ({ type, tick })));
  expect(seen[1].fallHeight).toBeCloseTo(real[1].fallHeight, 1);
});

test("a carrier is in view for as long as its rider is", () => {
  const { net, viewer, client, top, base, measureGap, middle } = buildTower({ interestRadius: 5 });
  expect(client.remotes).toEqual([]);
  freezeCharacter(net.world, viewer.body);
  teleportCharacter(net.world, viewer.body, at(0, 8.5, 0));
  net.run(40);
  expect(Math.max(measureGap(top, middle), measureGap(middle, base))).toBeLessThan(0.03);
});

test.each([
  ["removed", (world, body) => removeCharacter(world, body)],
  ["teleported", (world, body) => teleportCharacter(world, body, at(-20, DECK, -20))],
])("riders are seen to come down where they were when their carrier is %s", (_, takeAway) => {
  const { net, viewer, middle, base, find } = buildTower({ interestRadius: 25 });
  takeAway(net.world, base);
  net.run(90, () => {
    expect(Math.hypot(find(middle).state.position.x, find(middle).state.position.z)).toBeLessThan(0.01);
    castRayAsPeer(net.host, viewer.peer, at(0, 1, 5), at(0, 0, -1));
  });
  expect(find(middle).state).toMatchObject({ position: { y: expect.closeTo(DECK) }, groundCharacter: 0 });
});

test.each([-1, 2])("a shot hits a rider where the player of storey %i saw it", (player) => {
  const { net, viewer, client, middle, find, input } = buildTower({ speed: 3, player, link: { latency: 0.1 } });
  input.move.x = 1;
  net.run(60);
  const [seen, own] = [find(middle), client.character].map((it) => getDrawPose(client.world, it).position);
  const { tick } = client.world;
  while (net.world.tick < tick + 1) net.run(1);
  const from = viewer.body.state.position;
  const origin = at(from.x + seen.x - own.x, seen.y + 1, seen.z + 2);
  expect(castRayAsPeer(net.host, viewer.peer, origin, at(0, 0, -1))?.character).toBe(middle);
});
