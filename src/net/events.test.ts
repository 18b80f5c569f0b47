// A player hears of each event of its own character once, however wrong its predictions were.
import {
  addMovingMesh,
  addTrigger,
  applyImpulse,
  defineFeature,
  emitEvent,
  getFeatureState,
  moveMesh,
  spawnCharacter,
  teleportCharacter,
  wasPressed,
} from "surefoot";
import { createMotion, playAction } from "surefoot/features";
import { advanceHost } from "surefoot/net";
import { expect, test } from "vitest";
import { createTable } from "../../testing/motion.ts";
import { at, meshAt, slab } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { createRandom } from "../../testing/random.ts";

/** Fires while the button is held, and when `owed` says so. `describe` gives the fields of each shot's event. */
function defineGun(ticksApart, describe = ({ character }) => ({ character })) {
  return defineFeature({
    name: "gun",
    version: 1,
    input: { fire: false },
    state: { cooldown: 0, owed: 0 },
    start(step, own) {
      const isPulled = ticksApart === 0 ? wasPressed(step, "fire") : step.character.input.fire;
      own.cooldown = Math.max(0, own.cooldown - 1);
      if (own.owed === 0 && (own.cooldown > 0 || !isPulled)) return;
      own.owed = 0;
      own.cooldown = ticksApart + 1;
      emitEvent(step.world, "shot", describe(step));
    },
  });
}

function play(features, link = { latency: 0.05 }, build = addFloor, options = {}) {
  const net = createNetwork(build, { features, ...options });
  const player = net.join({ features }, link);
  net.run(90);
  net.events.length = 0;
  player.events.length = 0;
  const count = (type) => [net.events, player.events].map((list) => list.filter((it) => it.type === type).length);
  return { net, player, count, ...player };
}

const LINKS = { clean: { latency: 0.05 }, slow: { latency: 0.3 }, poor: { ...POOR_LINK, repeats: 0.1 } };
const GUNS = Object.keys(LINKS).flatMap((link) => [1, 5, 20].map((ticks) => [ticks, link]));

test.each(GUNS)(
  "a gun that waits %i ticks is heard in full on a %s link, by a rider who is corrected all the way",
  (ticks, link) => {
    const { net, client, count } = play([defineGun(ticks)], LINKS[link], (world) => addMovingMesh(world, slab()));
    client.input.fire = true;
    net.run(400, (tick) => moveMesh(net.world, meshAt(net.world, 0), { position: at(0, tick / 60, 0) }));
    client.input.fire = false;
    net.run(90);

    const [fired, told] = count("shot");
    expect(client.stats.corrections).toBeGreaterThan(50);
    expect([told, fired > 300 / (ticks + 1)]).toEqual([fired, true]);
  },
);

test.each([
  ["names no character", ({ character }) => ({ from: { ...character.state.position } })],
  ["names it otherwise", ({ character }) => ({ shooter: character })],
  ["holds what cannot be sent", ({ character }) => ({ character, callback: () => {} })],
])("an event that %s is not repeated by corrections", (_, describe) => {
  const { net, client, body, count } = play([defineGun(5, describe)]);
  client.input.fire = true;
  net.run(120, () => Object.assign(body.state.position, { z: body.state.position.z + 0.01 }));
  client.input.fire = false;
  net.run(60);
  expect(count("shot")).toEqual([20, 20]);
});

test.each(Object.keys(LINKS))(
  "shoves, lost inputs and shots that only the host knew of add up, on a %s link",
  (link) => {
    const gun = defineGun(0);
    const { net, client, body, count } = play([gun], LINKS[link], addFloor, { inputRate: 20 });
    const random = createRandom(link);
    net.run(3000, (tick) => {
      client.input.fire = tick % 12 < 4;
      client.input.jump = tick % 90 < 4;
      if (random() < 0.1) body.state.position.z += 0.05;
      if (tick % 120 === 6) getFeatureState(body, gun).owed = 1;
    });
    client.input.fire = false;
    net.run(120);
    for (const type of ["shot", "jump", "leaveGround", "land"]) expect(count(type)[1], type).toBe(count(type)[0]);
  },
);

test("a press that reaches the host late is heard once", () => {
  const { net, client, up, count } = play([defineGun(0)]);
  up.latency = 0.45;
  net.run(24, (tick) => Object.assign(client.input, { fire: tick === 1 }));
  up.latency = 0.05;
  for (const message of up.inFlight) message.due = up.time + 0.01;
  net.run(90);
  expect(count("shot")).toEqual([1, 1]);
});

test("an event that only the host raised comes with its fields, as the client's own handles", () => {
  const describe = ({ world, character }) => ({
    character,
    victim: world.characters[1],
    mesh: meshAt(world, 0),
    hit: { point: at(1, 2, 3), tags: ["head"] },
  });
  const gun = defineGun(0, describe);
  const { net, player, client, body, events } = play([gun]);
  const victim = spawnCharacter(net.world, { position: at(5, 0, 0) });
  net.run(30);
  getFeatureState(body, gun).owed = 1;
  net.run(30);

  const [shot, ...more] = eventsOf(events, body, "shot");
  expect([shot.hit, shot.tick, more]).toEqual([{ point: at(1, 2, 3), tags: ["head"] }, 121, []]);
  expect(shot.character).toBe(client.character);
  expect(shot.victim).toBe(remoteOf(player, victim));
  expect(shot.mesh).toBe(meshAt(client.world, 0));
});

test("a fall and a trigger that a hidden tab missed are told as they were, and the game's own events stay on the host", () => {
  const { net, player, body, events } = play([], undefined, (world) => {
    addFloor(world);
    addTrigger(world, { position: at(0, 5, 0), radius: 0.5 });
  });
  player.isStalled = true;
  teleportCharacter(net.world, body, at(0, 9, 0));
  emitEvent(net.world, "suspected", { character: body });
  net.run(120);
  player.isStalled = false;
  net.run(60);

  expect(events.map(({ type }) => type)).toEqual(["leaveGround", "enterTrigger", "exitTrigger", "land"]);
  expect(events[3].fallHeight).toBeCloseTo(9, 1);
});

test("an action that the host cuts short between ticks is cancelled once, in a batch of ticks too", () => {
  const { net, body, events } = play([createMotion(createTable())]);
  playAction(net.world, body, "wave", { upperBody: true });
  net.run(5);
  playAction(net.world, body, "wave", { upperBody: true });
  advanceHost(net.host, 4 / 60);
  net.run(300);
  const ends = events.filter(({ type }) => type.startsWith("action"));
  expect(ends.map(({ type, number }) => [type, number])).toEqual([
    ["actionCancelled", 1],
    ["actionDone", 2],
  ]);
});

test("a knock-back's own landing is told, with its height", () => {
  const { net, body, events } = play([], { latency: 0.4 });
  applyImpulse(net.world, body, at(0, 3, 0));
  net.run(120);
  const summarise = (list) => eventsOf(list, body).map(({ type, fallHeight }) => [type, fallHeight]);
  expect(summarise(events)).toEqual(summarise(net.events));
});
