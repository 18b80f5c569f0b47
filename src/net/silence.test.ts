// What a character does while its player is not heard from.
import { defineFeature, getFeatureState, wasPressed } from "surefoot";
import { removePeer } from "surefoot/net";
import { expect, test } from "vitest";
import { at } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf } from "../../testing/network.ts";

const gun = defineFeature({
  name: "gun",
  version: 1,
  input: { fire: false, throttle: 0, zoom: 1 },
  state: { presses: 0, heldTicks: 0 },
  start(step, own) {
    if (wasPressed(step, "fire")) own.presses++;
    if (step.character.input.fire) own.heldTicks++;
  },
});
const BUSY = { fire: true, jump: true, throttle: 1, zoom: 4, move: at(1, 0, 0), aim: at(0, 0, 1) };

function holdEverything() {
  const net = createNetwork(addFloor, { features: [gun] });
  const player = net.join({ features: [gun] }, { latency: 0.05 });
  net.run(60);
  Object.assign(player.client.input, structuredClone(BUSY));
  net.run(60);
  return { net, player, ...player, own: getFeatureState(player.body, gun) };
}

const SILENCES = {
  "a hidden tab": (player, isOn) => Object.assign(player, { isStalled: isOn }),
  "a dead way up": ({ up }, isOn) => Object.assign(up, { loss: Number(isOn) }),
  "a dead way down": ({ down }, isOn) => Object.assign(down, { loss: Number(isOn) }),
};

test.each(Object.keys(SILENCES))("%s lets go of everything, and its return presses nothing again", (name) => {
  const { net, player, body, events, own } = holdEverything();
  SILENCES[name](player, true);
  net.run(150);
  expect(body.input).toEqual({ ...body.input, fire: false, jump: false, throttle: 0, zoom: 1, move: at(0, 0, 0) });
  expect(body.input.aim).toEqual(BUSY.aim);

  SILENCES[name](player, false);
  net.run(120);
  expect(body.input).toMatchObject(BUSY);
  expect([own.presses, ...[net.events, events].map((list) => eventsOf(list, body, "jump").length)]).toEqual([1, 1, 1]);
});

test("a short stall lets go of no button", () => {
  const { net, player, body } = holdEverything();
  player.up.loss = 1;
  net.run(50, () => expect(body.input.fire).toBe(true));
});

test.each([0, 0.05])("a tab that comes back with nothing held does nothing more, %f s from the host", (latency) => {
  const { net, player, client, body, own } = holdEverything();
  for (const link of [player.up, player.down]) link.latency = latency;
  player.isStalled = true;
  net.run(120);
  const before = [own.heldTicks, body.state.position.x];
  Object.assign(client.input, { fire: false, move: at(0, 0, 0) });
  player.isStalled = false;
  net.run(120);
  expect([own.heldTicks, body.state.position.x]).toEqual(before);
});

test("an axis has its declared value before the first input, and after the peer has gone", () => {
  const net = createNetwork(addFloor, { features: [gun] });
  const { body, client, peer } = net.join({ features: [gun] }, { latency: 0.1 });
  net.run(5, () => expect(body.input.zoom).toBe(1));
  client.input.zoom = 4;
  net.run(60);
  removePeer(net.host, peer);
  expect(body.input.zoom).toBe(1);
});
