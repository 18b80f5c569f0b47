// What a character does while its player is not heard from.
import { defineFeature, getFeatureState, setMode, wasPressed } from "surefoot";
import { crouch, fly } from "surefoot/features";
import { addPeer, removePeer } from "surefoot/net";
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

/** A game's own mode, which lasts while the first of its buttons is held. */
function defineMode(mode, buttons, traits = {}) {
  return defineFeature({
    name: mode,
    version: 1,
    input: Object.fromEntries(buttons.map((button) => [button, false])),
    modes: { [mode]: traits },
    start: ({ world, character }) => setMode(world, character, character.input[buttons[0]] ? mode : "walk"),
  });
}

function holdMode(feature) {
  const features = [gun, feature];
  const net = createNetwork(addFloor, { features });
  const player = net.join({ features }, { latency: 0.05 });
  net.run(60);
  for (const button of ["fire", ...Object.keys(feature.input)]) player.client.input[button] = true;
  net.run(60);
  return { net, player, ...player };
}

const ABSENCES = {
  ...Object.fromEntries(Object.entries(SILENCES).map(([name, set]) => [name, (_, ...rest) => set(...rest)])),
  "a lost connection": ({ host }, player, isOn) => {
    if (isOn) removePeer(host, player.peer);
    else player.peer = addPeer(host, { character: player.body, send: player.down.send });
  },
};
const MODES = [fly, crouch, defineMode("glide", ["glide", "bomb"]), defineMode("afloat", ["rise"], { isHeldUp: true })];

test.each(MODES.flatMap((feature) => Object.keys(ABSENCES).map((name) => [feature.name, name, feature])))(
  "the mode %s outlasts %s and the return from it, and triggers do not",
  (mode, name, feature) => {
    const { net, player, body, client } = holdMode(feature);
    const [button] = Object.keys(feature.input);
    ABSENCES[name](net, player, true);
    net.run(150);
    expect(body.buttons.filter((it) => body.input[it])).toEqual([button]);
    ABSENCES[name](net, player, false);
    net.run(90);
    expect(eventsOf(net.events, body, "changeMode").map(({ to }) => to)).toEqual([mode]);

    client.input[button] = false;
    net.run(30);
    expect(body.state.mode).toBe("walk");
  },
);

test("a trigger that has a mode of its own is let go", () => {
  const { net, player, body } = holdMode(defineMode("spraying", ["spray"]));
  player.isStalled = true;
  net.run(150);
  expect(body.state.mode).toBe("walk");
});
