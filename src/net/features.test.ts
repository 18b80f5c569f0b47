// Features that come and go while a character is online, and what onlookers see of a feature's state.
import fc from "fast-check";
import * as s from "surefoot";
import { crouch, doubleJump, fly, mannequinMotion, sprint } from "surefoot/features";
import { addPeer, removePeer } from "surefoot/net";
import { createReplay, loadCapture, saveCapture, startRecording, stepReplay } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { at } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { distance } from "../base/vector.ts";

/** Written as the docs advise: input changes the shared keys in `start`, and `finish` announces the changes. */
const gun = s.defineFeature({
  name: "gun",
  version: 1,
  input: { fire: false, zoom: 1 },
  settings: { magazine: 6 },
  state: { shots: 0, isFiring: false, scope: { zoom: 1 }, marks: [], announced: 0, wasFiring: false },
  shared: ["shots", "isFiring", "scope", "marks"],
  start(step, own) {
    const { fire, zoom } = step.character.input;
    if (s.wasPressed(step, "fire")) own.shots++;
    own.isFiring = fire;
    own.marks = fire ? [own.shots] : [];
    own.scope = { zoom };
  },
  finish({ world, character, seconds }, own) {
    for (; own.announced < own.shots; own.announced++) if (seconds > 0) s.emitEvent(world, "shot", { character });
    if (own.isFiring !== own.wasFiring) s.emitEvent(world, "trigger", { character });
    own.wasFiring = own.isFiring;
    own.scope.zoom = character.input.zoom;
  },
});

const FEATURES = [crouch, doubleJump, fly, gun, mannequinMotion, sprint];
const LATE = { latency: 0.1 };

function setUp(features = [], link = LATE, options = {}) {
  const net = createNetwork(addFloor, { features: FEATURES, ...options });
  const owner = net.join({ features }, link);
  const onlooker = net.join({ position: at(0, 0, 50) }, link);
  net.run(120);
  const { client } = owner;
  return { ...net, owner, onlooker, client, hero: client.character, remote: remoteOf(onlooker, owner.body) };
}

/** Runs on, and returns the longest way that each character was drawn to go in one tick. */
function measureLeaps({ run, client, hero, onlooker, remote }, ticks, each) {
  const draw = () => [s.getDrawPose(client.world, hero), s.getDrawPose(onlooker.client.world, remote)];
  let [before, longest] = [draw(), 0];
  run(ticks, (tick) => {
    const now = draw();
    longest = Math.max(longest, ...now.map(({ position }, i) => distance(position, before[i].position)));
    before = now;
    each?.(tick);
  });
  return longest;
}

describe.each([
  ["each tick", {}],
  ["in batches", { inputRate: 20 }],
])("with inputs sent %s", (_, options) => {
  test("an added feature is predicted after one correction, with no leap and the same handles", () => {
    const game = setUp([doubleJump], LATE, options);
    const { world, owner, client, hero, remote } = game;
    const { input } = hero;
    // The button is held before the character has it.
    Object.assign(client.input, { move: at(1, 0, 0), sprint: true });
    const leap = measureLeaps(game, 150, (tick) => {
      if (tick === 40) s.addFeature(world, owner.body, sprint, { sprintSpeed: 9 });
    });

    expect(leap).toBeLessThan(1.2 * (9 / 60));
    expect([client.stats.corrections, client.mismatch.field, client.stats.rejected]).toEqual([1, "features", 0]);
    expect(client.character === hero && hero.input === input && remoteOf(game.onlooker, hero) === remote).toBe(true);
    for (const copy of [owner.body, hero, remote]) {
      expect(copy).toMatchObject({ features: [doubleJump, sprint], settings: { sprintSpeed: 9 } });
      expect(copy.state.speed).toBeCloseTo(9, 1);
    }
  });

  test("the buttons and axes after a removed feature's stay what they are, and none is pressed twice", () => {
    const { world, owner, client, run } = setUp([crouch, sprint, gun], LATE, options);
    Object.assign(client.input, { move: at(1, 0, 0), sprint: true, fire: true, zoom: 4 });
    run(30);
    s.removeFeature(world, owner.body, crouch);
    run(60, () => expect(owner.body.input).toMatchObject({ sprint: true, fire: true, zoom: 4 }));
    expect([s.getFeatureState(owner.body, gun).shots, eventsOf(owner.events, owner.body, "shot").length]).toEqual([
      1, 1,
    ]);
    expect([client.stats.corrections, client.stats.correctedDistance, owner.peer.stats.rejected]).toEqual([1, 0, 0]);
  });
});

test("everyone sees a flier who loses the feature change its mode once, fall and land", () => {
  const game = setUp([fly]);
  const { world, owner, onlooker, client, remote, run } = game;
  Object.assign(client.input, { fly: true, move: at(0, 1, 0) });
  run(30);
  client.input.move.y = 0;
  run(60);
  s.removeFeature(world, owner.body, fly);
  // It is shown in the past, where it flies for a while yet.
  const leap = measureLeaps(game, 120, () => expect(remote.features.length).toBe(Number(remote.state.mode === "fly")));

  expect(leap).toBeLessThan(0.35);
  const summarise = (events) => eventsOf(events, owner.body).map(({ type, to }) => to ?? type);
  expect(summarise(game.events)).toEqual(["fly", "leaveGround", "walk", "land"]);
  for (const { events } of [owner, onlooker]) expect(summarise(events)).toEqual(summarise(game.events));
  expect(client.stats.corrections).toBe(1);
});

test.each([0, 1, 2])("a take-off %i ticks before a change of features is seen at its own tick", (ticks) => {
  const { world, owner, onlooker, events, run } = setUp();
  s.applyImpulse(world, owner.body, at(0, 8, 0));
  run(ticks);
  s.addFeature(world, owner.body, gun);
  run(120);
  const summarise = (all) => eventsOf(all, owner.body).map(({ type, tick }) => [type, tick]);
  expect(summarise(onlooker.events)).toEqual(summarise(events));
});

test("a late joiner, and a player who comes back, get the features of the present", () => {
  const { world, host, owner, client, hero, join, run } = setUp([crouch]);
  s.addFeature(world, owner.body, gun, { magazine: 30 });
  removePeer(host, owner.peer);
  s.removeFeature(world, owner.body, crouch);
  run(30);
  owner.peer = addPeer(host, { character: owner.body, send: owner.down.send });
  const late = join({ position: at(9, 0, 9) });
  run(90);
  client.input.fire = true;
  run(60);
  expect(client.character).toBe(hero);
  for (const copy of [hero, remoteOf(late, hero)]) {
    expect(copy).toMatchObject({
      features: [gun],
      settings: { magazine: 30 },
      state: { features: { gun: { shots: 1 } } },
    });
  }
});

test("a client whose world lacks an added feature is told which", () => {
  const { world, owner, onlooker, run } = setUp();
  s.addFeature(world, owner.body, s.defineFeature({ name: "wings", version: 1 }));
  run(30);
  for (const { client } of [owner, onlooker]) {
    expect(client.refusal).toEqual({ reason: "feature", message: expect.stringMatching(/"wings".*createWorld/) });
  }
});

test("what a client's own game does to a character's features is undone", () => {
  const { client, hero, onlooker, remote, owner, run } = setUp([gun]);
  for (const [world, copy] of [
    [client.world, hero],
    [onlooker.client.world, remote],
  ]) {
    s.removeFeature(world, copy, gun);
    s.addFeature(world, copy, fly);
  }
  client.input.fire = true;
  run(60);
  for (const copy of [owner.body, hero, remote]) {
    expect([copy.features, s.getFeatureState(copy, gun).shots]).toEqual([[gun], 1]);
  }
});

test("after any run of changes on a poor link, everyone agrees, and the host's capture replays", () => {
  const change = fc.tuple(fc.constantFrom(...FEATURES), fc.boolean(), fc.nat(12));
  const property = fc.property(fc.array(change, { minLength: 20, maxLength: 40 }), (changes) => {
    const game = setUp([], { ...POOR_LINK, jitter: 0.12, repeats: 0.05 });
    const { world, owner, onlooker, client, hero, remote, run } = game;
    const recorder = startRecording(world);
    const toggle = (feature) =>
      (owner.body.features.includes(feature) ? s.removeFeature : s.addFeature)(world, owner.body, feature);
    const inHook = [];
    s.onBeforeTick(world, () => inHook.splice(0).forEach(toggle));
    for (const [feature, isOn, ticks] of changes) {
      if (ticks % 2 === 1) inHook.push(feature);
      else toggle(feature);
      Object.assign(client.input, { fly: isOn, fire: isOn, jump: isOn, crouch: !isOn, zoom: ticks });
      client.input.move.x = isOn ? 1 : -1;
      run(ticks);
    }
    Object.assign(client.input, { move: at(0, 0, 0), jump: false });
    run(180);

    expect([client.character === hero, remoteOf(onlooker, hero) === remote]).toEqual([true, true]);
    expect([hero.state, hero.settings, hero.input]).toEqual([owner.body.state, owner.body.settings, owner.body.input]);
    expect([remote.features, remote.settings, remote.state.mode]).toEqual([
      hero.features,
      hero.settings,
      hero.state.mode,
    ]);
    expect(distance(remote.state.position, hero.state.position)).toBeLessThan(0.01);
    expect([owner.peer.stats.rejected, owner.peer.error, onlooker.client.stats.rejected]).toEqual([0, null, 0]);
    const replay = createReplay(loadCapture(saveCapture(recorder)), { features: [gun] });
    while (stepReplay(replay));
    expect([replay.mismatch, replay.unverifiable, s.hashWorld(replay.world)]).toEqual([null, null, s.hashWorld(world)]);
  });
  fc.assert(property, { seed: 15, numRuns: 12 });
});

test.each([
  ["clean", LATE],
  ["poor", POOR_LINK],
])("on a %s link, shared keys that a feature writes from input never flicker on a remote", (_, link) => {
  const { owner, onlooker, client, remote, run } = setUp([mannequinMotion, gun], link);
  const seen = [];
  run(400, (tick) => {
    Object.assign(client.input, { fire: tick < 300 && tick % 100 < 50, zoom: tick < 300 && tick % 100 < 50 ? 4 : 1 });
    const { shots, isFiring, scope, marks } = s.getFeatureState(remote, gun);
    const text = JSON.stringify([shots, isFiring, scope.zoom, marks]);
    if (text !== seen.at(-1)) seen.push(text);
  });
  expect(seen).toEqual(["[0,false,1,[]]", ...[1, 2, 3].flatMap((n) => [`[${n},true,4,[${n}]]`, `[${n},false,1,[]]`])]);
  for (const { events } of [owner, onlooker]) {
    expect(["shot", "trigger"].map((type) => eventsOf(events, owner.body, type).length)).toEqual([3, 6]);
  }
});
