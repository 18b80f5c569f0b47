// A player's own shots, from the press to the host's last word.
import {
  addMesh,
  addPlatform,
  applyImpulse,
  attachCharacter,
  defineFeature,
  getFeatureState,
  getProjectileDrawPosition,
  launchProjectile,
  listProjectiles,
  removeMesh,
  spawnCharacter,
  wasPressed,
} from "surefoot";
import { getLabel } from "surefoot/net";
import { expect, test } from "vitest";
import { addFloor, createNetwork, POOR_LINK } from "../../../../testing/network.ts";
import { box, toMesh } from "../../../../testing/shapes.ts";
import { addScaled, distance, scaleVec3, vec3 } from "../../../base/vector.ts";

const SPEED = 20;

function defineGun({ phase = "start", kinds = ["bolt"], isAutomatic = false, ...options } = {}) {
  return defineFeature({
    name: "gun",
    version: 1,
    input: { fire: false },
    state: { ammo: 1000, cooldown: 0 },
    [phase](step, own) {
      const { state, input } = step.character;
      own.cooldown = Math.max(0, own.cooldown - 1);
      if (own.ammo === 0 || own.cooldown > 0 || !(isAutomatic ? input.fire : wasPressed(step, "fire"))) return;
      own.ammo--;
      own.cooldown = 6;
      for (const [i, kind] of kinds.entries()) {
        const position = addScaled(vec3(), state.position, state.up, 1 + i / 4);
        const velocity = scaleVec3(vec3(), input.aim, SPEED);
        launchProjectile(step, { position, velocity, gravityScale: 0, removeOnHit: true, label: { kind }, ...options });
      }
    },
  });
}

function addRange(world) {
  addFloor(world);
  addMesh(world, toMesh(box([-50, 0, 20], [50, 9, 21])));
}

function setUp(link, gunOptions = {}, hostOptions = {}) {
  const gun = defineGun(gunOptions);
  const net = createNetwork(addRange, { features: [gun], ...hostOptions });
  const player = net.join({ features: [gun] }, link);
  player.client.input.aim.z = 1;
  net.run(90 + 300 * (link.latency ?? 0));
  return { net, player, gun, client: player.client };
}

/** Runs the network, and returns the drawn path of each handle that the player had. */
function watch(net, { client }, ticks, each = (_) => {}) {
  const paths = new Map();
  for (let tick = 0; tick < ticks; tick++) {
    net.run(1, () => each(tick));
    for (const shot of client.projectiles) {
      if (!paths.has(shot)) paths.set(shot, { first: tick, points: [] });
      paths.get(shot).points.push(getProjectileDrawPosition(client.world, shot));
    }
  }
  return paths;
}

const findLongestStep = (paths) =>
  Math.max(...[...paths.values()].flatMap(({ points }) => points.slice(1).map((it, i) => distance(it, points[i]))));
const ofType = (events, type) => events.filter((event) => event.type === type);

test.each([
  [0, "start", {}],
  [0.075, "steer", {}],
  [0.075, "move", { interestRadius: 2 }],
  [0.075, "finish", { snapshotBudget: 1200 }],
  [0.7, "start", { inputRate: 20 }],
])("at %f s each way, shots from %s with %j are there at once, and become the host's", (latency, phase, options) => {
  const { net, player, client } = setUp({ latency }, { phase, kinds: ["red", "blue", "blue"] }, options);
  const paths = watch(net, player, 200, (tick) => Object.assign(client.input, { fire: tick === 4 }));

  expect([...paths].map(([shot, { first }]) => [shot.id, getLabel(shot).kind, shot.owner, first])).toEqual(
    ["red", "blue", "blue"].map((kind, i) => [i + 1, kind, client.character, 4]),
  );
  expect(findLongestStep(paths)).toBeCloseTo(SPEED / 60, 6);
  for (const type of ["projectileHit", "projectileEnd"])
    expect(ofType(player.events, type).map(({ projectile }) => projectile)).toEqual([...paths.keys()]);
  expect([client.projectiles, client.stats.corrections, listProjectiles(client.world)]).toEqual([[], 0, []]);
});

test.each([[{}], [{ snapshotBudget: 300 }]])(
  "on a poor link with %j and shoves, each end sees every shot once",
  (options) => {
    const { net, player, client } = setUp(POOR_LINK, { isAutomatic: true }, options);
    const onlooker = net.join({ position: vec3(9, 0, 0) }, POOR_LINK);
    const seen = new Set();
    net.run(60);
    const paths = watch(net, player, 600, (tick) => {
      client.input.fire = tick < 400 && tick % 50 < 21;
      if (tick % 35 === 0) applyImpulse(net.world, player.body, vec3(tick % 2 ? 2 : -2, 0, 0));
      for (const shot of onlooker.client.projectiles) seen.add(shot);
    });
    const { length } = ofType(net.events, "projectileEnd");

    expect(Math.min(length, client.stats.corrections)).toBeGreaterThan(10);
    expect([paths.size, seen.size, client.projectiles.length]).toEqual([length, length, 0]);
    for (const { events } of [player, onlooker]) expect(ofType(events, "projectileHit")).toHaveLength(length);
    expect(findLongestStep(paths)).toBeLessThan((1.3 * SPEED) / 60);
  },
);

test.each([
  ["late", 1],
  ["late", 5],
  ["lost", 1],
])("taps that are %s, of %i ticks, keep their handles and their aims", (fault, length) => {
  const { net, player, client } = setUp({ latency: 0.05 });
  const held = [];
  const { deliver } = player.up;
  const paths = watch(net, player, 200, (tick) => {
    const isStalled = tick < 22;
    player.up.deliver = isStalled ? (bytes) => fault === "late" && held.push(bytes) : deliver;
    if (!isStalled) for (const bytes of held.splice(0)) deliver(bytes);
    client.input.fire = tick < 20 && tick % 10 < length;
    client.input.aim.x = tick < 8 ? -0.5 : tick < 16 ? 0 : 0.5;
  });

  expect([...paths].map(([{ id }, { first }]) => [id, first])).toEqual([
    [1, 0],
    [2, 10],
  ]);
  expect(ofType(player.events, "projectileHit").map(({ point }) => Math.round(point.x) + 0)).toEqual([-10, 0]);
  expect(findLongestStep(paths)).toBeLessThan((1.3 * SPEED) / 60);
});

test.each([
  ["a wall", {}, 60],
  ["its time", { lifetime: 0.5 }, 30],
  ["a wall before the host has heard of it", { position: vec3(0, 1, 19) }, 3],
])("a shot that is ended by %s does not hang there until the host agrees", (_, options, ticks) => {
  const { net, player, client } = setUp({ latency: 0.15 }, options);
  const paths = watch(net, player, 120, (tick) => Object.assign(client.input, { fire: tick === 0 }));
  expect([...paths.values()].map(({ points }) => points.length)).toEqual([ticks]);
  expect(ofType(player.events, "projectileEnd").map(({ projectile }) => projectile)).toEqual([...paths.keys()]);
});

test("a shot that met a wall which the host had removed comes back, and flies on", () => {
  const { net, player, client } = setUp({ latency: 0.15 });
  const screen = addMesh(net.world, toMesh(box([-5, 0, 2], [5, 9, 3])));
  net.run(60);
  removeMesh(net.world, screen);
  const paths = watch(net, player, 150, (tick) => Object.assign(client.input, { fire: tick === 0 }));
  expect([...paths.values()].map(({ points }) => points.at(-1).z > 19)).toEqual([true]);
  expect(ofType(player.events, "projectileHit").map(({ point }) => point.z)).toEqual([20]);
});

test("a shot that the host refuses goes away, with no event", () => {
  const { net, player, client, gun } = setUp({ latency: 0.075 });
  getFeatureState(player.body, gun).ammo = 0;
  const paths = watch(net, player, 40, (tick) => Object.assign(client.input, { fire: tick === 0 }));
  expect([paths.size, client.projectiles, listProjectiles(net.world)]).toEqual([1, [], []]);
  expect(player.events.filter(({ type }) => type.startsWith("projectile"))).toEqual([]);
});

test("a grenade that bounces off someone who has moved comes to rest where the host's does, with no leap", () => {
  const { net, player, client } = setUp(
    { latency: 0.1 },
    { gravityScale: 1, removeOnHit: false, restitution: 0.4, radius: 0.2 },
  );
  const runner = spawnCharacter(net.world, { position: vec3(-4.5, 0, 4) });
  net.run(30);
  runner.input.move.x = 1;
  const paths = watch(net, player, 500, (tick) => Object.assign(client.input, { fire: tick === 36 }));

  const hits = ofType(net.events, "projectileHit");
  expect(hits.some(({ character }) => character === runner)).toBe(true);
  expect([paths.size, ofType(player.events, "projectileHit").length]).toEqual([1, hits.length]);
  expect(distance(client.projectiles[0].state.position, listProjectiles(net.world)[0].state.position)).toBeLessThan(
    0.01,
  );
  expect(findLongestStep(paths)).toBeLessThan((1.3 * SPEED) / 60);
});

test.each([
  [1e6, 4.9e5, false],
  [0, 0, true],
])("a wild aim of %f costs nobody else anything", (size, lift, isFaulty) => {
  const gun = defineFeature({
    name: "gun",
    version: 1,
    start(step) {
      const { state, input } = step.character;
      if (input.jump)
        launchProjectile(step, {
          position: addScaled(vec3(), state.position, state.up, 1),
          velocity: scaleVec3(vec3(), input.aim, size ? 60 : Infinity),
          restitution: 1,
        });
    },
  });
  const net = createNetwork(addRange, { features: [gun] });
  const [wild, other] = [net.join({ features: [gun] }), net.join({ position: vec3(5, 0, 0) })];
  net.run(30);
  Object.assign(wild.client.input, { jump: true, aim: vec3(0, -lift, size) });
  // Its own client would throw before it sent the input.
  wild.client.character.runner.start = () => {};
  net.run(30);
  expect([wild.peer.error !== null, other.client.status, other.client.stats.rejected]).toEqual([
    isFaulty,
    "playing",
    0,
  ]);
});

test("a driven mount's shot is its driver's", () => {
  const gun = defineGun();
  const net = createNetwork(addRange, { features: [gun] });
  const player = net.join({}, { latency: 0.075 });
  const { client } = player;
  const tank = spawnCharacter(net.world, { features: [gun], position: vec3(3, 0, 0) });
  attachCharacter(net.world, player.body, tank, { position: vec3(0, 1.8, 0), drives: true });
  client.input.aim.z = 1;
  net.run(120);
  const paths = watch(net, player, 120, (tick) => Object.assign(client.input, { fire: tick === 4 }));
  expect([...paths].map(([{ id, owner }, { first }]) => [id, owner.id, first])).toEqual([[1, tank.id, 4]]);
  expect(ofType(player.events, "projectileEnd").map(({ projectile }) => projectile)).toEqual([...paths.keys()]);
});

test("a shot that comes to rest on a moving platform rides it, with no leap", () => {
  const { net, player, client } = setUp({ latency: 0.075 }, { gravityScale: 1, removeOnHit: false, friction: 2 });
  const keyframes = [0, 20].map((time) => ({ time, position: vec3(time - 3, 0, 0) }));
  addPlatform(net.world, { ...toMesh(box([-9, 0, 1], [9, 0.2, 9])), keyframes });
  client.input.aim.z = 0.4;
  net.run(30);
  const paths = watch(net, player, 240, (tick) => Object.assign(client.input, { fire: tick === 0 }));
  const [{ points }] = paths.values();
  for (let i = 60; i < points.length; i++) expect(distance(points[i], points[i - 1])).toBeCloseTo(1 / 60, 2);
  const lead = (client.world.tick - net.world.tick) / 60;
  expect(points.at(-1).x - lead).toBeCloseTo(listProjectiles(net.world)[0].state.position.x, 2);
});

test.each([18, 50, 100])("shots stay single through %i ticks with no snapshot", (length) => {
  const { net, player, client } = setUp({ latency: 0.05 });
  const paths = watch(net, player, 300, (tick) => {
    player.down.loss = tick >= 5 && tick < 5 + length ? 1 : 0;
    client.input.fire = tick < 45 && tick % 10 === 0;
  });
  expect([paths.size, ofType(player.events, "projectileEnd").length, client.projectiles]).toEqual([5, 5, []]);
});

test("under a budget, a shot leaves an onlooker's view, and one at rest stays", () => {
  const options = { snapshotBudget: 300, interestRadius: 6 };
  const { net, client } = setUp({ latency: 0.05 }, { removeOnHit: false }, options);
  const onlooker = net.join({ position: vec3(2, 0, 0) }, POOR_LINK);
  net.run(60);
  const paths = watch(net, onlooker, 300, (tick) => {
    client.input.fire = tick === 0 || tick === 20;
    client.input.aim.z = tick < 10 ? 1 : 0;
  });
  expect([paths.size, onlooker.client.projectiles.map(({ id }) => id), client.projectiles.length]).toEqual([2, [2], 2]);
});

test("a client's world lists the shots that it shows, as an offline one does", () => {
  const { net, client } = setUp({ latency: 0.075 });
  client.input.fire = true;
  net.run(2);
  expect(client.projectiles).toHaveLength(1);
  expect(listProjectiles(client.world)).toEqual(client.projectiles);
  net.run(120);
  expect(listProjectiles(client.world)).toEqual([]);
});
