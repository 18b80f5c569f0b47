// The owner's side: exact prediction, and what the game sees when it is wrong.
import {
  addCells,
  addLadder,
  addMesh,
  addMovingMesh,
  addPlatform,
  addTrigger,
  addWater,
  applyImpulse,
  configureCharacter,
  defineFeature,
  getDrawPose,
  getMeshPose,
  moveMesh,
  onBeforeTick,
  teleportCharacter,
  wasPressed,
} from "surefoot";
import { climb, createMotion, crouch, doubleJump, mantle, sprint, swim } from "surefoot/features";
import { advanceClient } from "surefoot/net";
import { expect, test } from "vitest";
import { createTable } from "../../testing/motion.ts";
import { at, block, meshAt, slab, turn } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { createRandom } from "../../testing/random.ts";
import { distance } from "../base/vector.ts";

const dash = defineFeature({
  name: "dash",
  version: 1,
  input: { dash: false, power: 1 },
  settings: { dashSpeed: 9 },
  state: { cooldown: 0 },
  steer(step, own) {
    own.cooldown = Math.max(0, own.cooldown - step.seconds);
    if (own.cooldown > 0 || !wasPressed(step, "dash")) return;
    own.cooldown = 0.5;
    step.character.state.velocity.x += step.character.settings.dashSpeed * step.character.input.power;
  },
});
const motion = createMotion(createTable(), { buttons: { roll: "roll" } });
const FEATURES = [crouch, sprint, swim, climb, mantle, doubleJump, dash, motion];

function buildYard(world) {
  addFloor(world);
  addPlatform(world, {
    ...slab(),
    poseAt(seconds, pose) {
      pose.position = at(Math.sin(seconds), 0.3, 0);
      pose.rotation = turn("y", seconds);
    },
  });
  const keyframes = [0, 2].map((time) => ({ time, position: at(0, time / 2, 5) }));
  addPlatform(world, { ...slab(), keyframes, loop: "pingPong" });
  addMesh(world, block([-9, 0, -4], [-5, 2, 4]));
  addLadder(world, { min: at(-5, 0, -1), max: at(-4.5, 2, 1), facing: at(1, 0, 0) });
  addWater(world, { min: at(4, 0, -9), max: at(9, 3, 9) });
  addTrigger(world, { position: at(0, 0, -4), radius: 2 });
  const corners = [at(-50, -1, -3), at(50, -1, -3), at(50, 20, -3), at(-50, 20, -3)];
  const boxes = [{ min: at(-50, -1, -50), max: at(50, 20, -3) }];
  addCells(world, { cells: [{ name: "hall", boxes }], portals: [{ between: ["hall", null], corners }] });
}

const TOUR = [at(0, 0, 0), at(0, 0, 5), at(7, 0, 0), at(0, 0, -6), at(-3, 0, 0), at(-7, 0, 0)];

/** Tours the yard, pressing buttons at random. */
function tour({ input, character }, tick, random) {
  const goal = TOUR[Math.floor(tick / 150) % TOUR.length];
  input.move.x = goal.x - (character?.state.position.x ?? 0) + random(-0.5, 0.5);
  input.move.z = goal.z - (character?.state.position.z ?? 0) + random(-0.5, 0.5);
  input.power = random();
  for (const button of ["jump", "crouch", "sprint"]) if (random() < 0.04) input[button] = !input[button];
  for (const button of ["dash", "roll"]) input[button] = random() < 0.005;
}

const summarise = (events) => events.map(({ type, tick, name, to }) => [type, tick, name ?? to]);

test.each([...[0, 0.01, 0.075, 0.4, 1.5].map((latency) => [latency, 60]), [0, 20], [0.06, 30], [0.4, 10]])(
  "a clean link of %f s each way, with %i messages a second, needs no correction",
  (latency, inputRate) => {
    const net = createNetwork(buildYard, { features: FEATURES, inputRate });
    const { client, body, events } = net.join({ position: at(0, 1, 0), features: FEATURES, dashSpeed: 6 }, { latency });
    const random = createRandom("tour");
    const modes = new Set();
    const meshes = new Set();
    net.run(2000, (tick) => {
      tour(client, tick, random);
      modes.add(body.state.mode);
      meshes.add(body.state.groundMesh);
    });

    expect([client.mismatch, client.stats.corrections, client.stats.rejected]).toEqual([null, 0, 0]);
    expect(client.character.settings).toEqual(body.settings);
    expect([...modes]).toEqual(expect.arrayContaining(["walk", "crouch", "swim"]));
    expect([...meshes]).toEqual(expect.arrayContaining([1, 2].map((place) => meshAt(net.world, place).id)));
    const isShared = ({ tick }) => tick > 200 && tick <= net.world.tick;
    const told = eventsOf(events, body).filter(isShared);
    expect(summarise(told)).toEqual(summarise(eventsOf(net.events, body).filter(isShared)));
    expect(told.map(({ type }) => type)).toEqual(
      expect.arrayContaining(["enterCell", "actionCancelled", "marker", "jump"]),
    );
  },
);

test.each([20, 144])("nor does one at %i ticks a second", (tickRate) => {
  const net = createNetwork(buildYard, { features: FEATURES, tickRate });
  const { client } = net.join({ position: at(0, 1, 0), features: FEATURES }, { latency: 0.06 });
  const random = createRandom("tour");
  net.run(900, (tick) => tour(client, tick, random));
  expect([client.status, client.mismatch]).toEqual(["playing", null]);
});

test("on a poor link, all agree once at rest", () => {
  const net = createNetwork(buildYard, { features: FEATURES });
  const link = { ...POOR_LINK, repeats: 0.1 };
  const players = [0, 1, 2].map((z) => net.join({ position: at(0, 1, z), features: FEATURES }, link));
  const random = createRandom("crowd");
  net.run(1490, (tick) => players.map(({ client }) => tour(client, tick, random)));
  for (const { client } of players)
    Object.assign(client.input, { move: at(0, 0, 0), jump: false, roll: false, dash: false });
  net.run(400);

  for (const player of players) {
    expect(player.client.character.state.position).toEqual(player.body.state.position);
    expect(player.client.character.state.cell).toBe("hall");
    for (const { body } of players.filter((other) => other !== player)) {
      const { position, cell, support, mode } = remoteOf(player, body).state;
      expect(distance(position, body.state.position)).toBeLessThan(0.001);
      expect([cell, support, mode]).toEqual([body.state.cell, "ground", body.state.mode]);
    }
  }
});

test.each([
  ["sideways", 0, 1],
  ["under a landing", 30, 0],
])("P18 a correction %s repeats no event", (_, after, sideways) => {
  for (let offset = 0; offset < 14; offset++) {
    const net = createNetwork();
    const { client, body, events } = net.join({}, { latency: 0.125 });
    net.run(200, (tick) => {
      client.input.jump = tick === 90;
      if (tick !== 90 + after + offset) return;
      body.state.position.z += 0.05 * sideways;
      body.state.position.y += 0.3 * (1 - sideways);
    });
    expect(client.stats.corrections).toBe(1);
    expect(eventsOf(events, body).map(({ type }) => type)).toEqual(["jump", "leaveGround", "land"]);
  }
});

test("a mismatch names the tick and the field", () => {
  const net = createNetwork(addFloor, { features: [dash] });
  const { client, body } = net.join({ features: [dash] }, { latency: 0.05 });
  net.run(60);
  body.state.features.dash.cooldown = 1;
  net.run(30);
  expect(client.mismatch).toEqual({
    tick: 63,
    field: "features.dash.cooldown",
    predicted: 0,
    actual: expect.closeTo(0.95),
  });
});

test("what only the host did reaches the game as events, and a teleport is not smoothed", () => {
  const net = createNetwork(buildYard);
  const { client, body, events } = net.join({ position: at(2, 0, -2.7) }, { latency: 0.1 });
  teleportCharacter(net.world, body, at(0, 0, 20));
  net.run(60);
  events.length = 0;
  applyImpulse(net.world, body, at(0, 8, 0));
  net.run(90);
  teleportCharacter(net.world, body, at(0, 0, -4));
  net.run(30, () => expect([20, -4]).toContain(getDrawPose(client.world, client.character).position.z));
  expect(events.map(({ type }) => type)).toEqual(["leaveGround", "land", "enterCell", "enterTrigger"]);
});

test("a change of settings reaches the owner and observers", () => {
  const net = createNetwork();
  const [a, b] = [net.join({}, POOR_LINK), net.join({ position: at(0, 0, 5) }, POOR_LINK)];
  net.run(60);
  configureCharacter(net.world, a.body, { speed: 2, acceleration: Infinity });
  a.client.input.move.x = 1;
  net.run(60);
  expect(a.client.character.state.velocity.x).toBe(2);
  expect(remoteOf(b, a.body).settings).toEqual(a.body.settings);
});

test.each([0, 0.1, 0.3, 0.6])("two players who run into each other %f m off line see no drawn jump", (z) => {
  const net = createNetwork();
  const players = [net.join({ position: at(-4, 0, 0) }, POOR_LINK), net.join({ position: at(4, 0, z) }, POOR_LINK)];
  net.run(90);
  const draw = () =>
    players.flatMap(({ client: { world } }) => world.characters.map((it) => getDrawPose(world, it).position));
  let last = draw();
  let longest = 0;
  net.run(360, (tick) => {
    players[0].client.input.move.x = tick % 240 < 120 ? 1 : -1;
    players[1].client.input.move.x = -players[0].client.input.move.x;
    const now = draw();
    longest = Math.max(longest, ...now.map((position, i) => distance(position, last[i])));
    last = now;
  });
  expect(players[0].client.stats.corrections).toBeGreaterThan(0);
  expect(longest).toBeLessThan(0.1);
});

test("a mesh that the host moves glides to its exact pose, carries its rider, and is there for a late joiner", () => {
  const net = createNetwork((world) => addMovingMesh(world, slab()));
  const rider = net.join({}, { latency: 0.05 });
  const poseOf = (world) => getMeshPose(world, meshAt(world, 0));
  net.run(60);
  let last = 0;
  net.run(150, (tick) => {
    if (tick < 100) moveMesh(net.world, meshAt(net.world, 0), { position: at(0, tick / 30, 0) });
    const { y } = poseOf(rider.client.world).position;
    expect(y - last).toBeLessThan(0.05);
    expect(rider.client.character.state.position.y).toBeCloseTo(y, 2);
    last = y;
  });
  const late = net.join({ position: at(1.5, 4, 1.5) }, POOR_LINK);
  net.run(60);
  expect([poseOf(rider.client.world), poseOf(late.client.world)]).toEqual([poseOf(net.world), poseOf(net.world)]);
  expect(rider.client.character.state).toEqual(rider.body.state);
  expect(eventsOf(rider.events, rider.body)).toEqual([]);
});

test("advanceClient keeps a tap between ticks, and hooks write input before it is sent", () => {
  const net = createNetwork();
  const player = net.join();
  const { client, body } = player;
  net.run(30);
  player.isStalled = true;
  onBeforeTick(client.world, () => {
    client.input.move.x = 0.123456789;
  });
  net.run(30, (tick) => {
    for (let frame = 0; frame < 4; frame++) {
      client.input.jump = tick === 5 && frame === 1;
      advanceClient(client, 1 / 240);
    }
  });
  expect([eventsOf(net.events, body, "jump").length, client.stats.corrections]).toEqual([1, 0]);
  expect(body.state.velocity.x).toBeCloseTo(0.617, 2);
});

test("the character's own input steers it too, as offline, through corrections and between ticks", () => {
  const net = createNetwork(addFloor, { features: [dash] });
  const player = net.join({ features: [dash] }, { latency: 0.05 });
  const { client, body } = player;
  net.run(30);
  player.isStalled = true;
  const { input } = client.character;
  input.move.x = 0.123456789;
  client.input.power = 0.1;
  net.run(60, (tick) => {
    if (tick === 20) body.state.position.z += 1;
    for (let frame = 0; frame < 4; frame++) {
      input.jump = tick === 5 && frame === 1;
      advanceClient(client, 1 / 240);
    }
  });
  expect([eventsOf(net.events, body, "jump").length, client.stats.corrections]).toEqual([1, 1]);
  expect([input.move.x, client.input.move.x, input.power]).toEqual([0.123456789, 0.123456789, 0.1]);
  expect(body.input).toMatchObject({ move: { x: expect.closeTo(0.1235, 3) }, power: Math.fround(0.1), jump: false });
});

test("input that is no number is the game's fault, and is named", () => {
  const net = createNetwork();
  const { client } = net.join();
  net.run(10);
  client.input.move.x = Number.NaN;
  expect(() => net.run(1)).toThrow("stepClient: input.move.x");
  client.input.move.x = 1;
  net.run(30);
  expect(client.character.state.velocity.x).toBe(5);
});
