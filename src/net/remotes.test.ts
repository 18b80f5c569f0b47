// The observer's side: contact and pose are derived from positions alone.
import {
  addMesh,
  addMovingMesh,
  addPlatform,
  applyImpulse,
  attachCharacter,
  freezeCharacter,
  getDrawPose,
  getFeatureState,
  removeCharacter,
  spawnCharacter,
  teleportCharacter,
} from "surefoot";
import { createMotion, crouch, listQueuedClips, playAction } from "surefoot/features";
import { advanceClient, castRayAsPeer, getLabel, setLabel } from "surefoot/net";
import { expect, test } from "vitest";
import { createTable } from "../../testing/motion.ts";
import { at, block, meshAt, seenFrom, slab, turn } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { place, ramp, stairs, toMesh } from "../../testing/shapes.ts";
import { distance } from "../base/vector.ts";

const motion = createMotion(createTable());
const isEdge = ({ type }) => type === "land" || type === "leaveGround";
const edgesOf = (events, body) =>
  eventsOf(events, body)
    .filter(isEdge)
    .map(({ type, tick }) => [type, tick]);

/** A character of the game's own, and a player who watches it from afar. */
function watch(build = addFloor, options = {}, link = { latency: 0.05 }) {
  const net = createNetwork(build, { features: [motion, crouch] });
  const observer = net.join({ position: at(0, 0, 100) }, link);
  net.run(60);
  const body = spawnCharacter(net.world, { speed: 4, features: [motion], ...options });
  net.run(18);
  const remote = remoteOf(observer, body);
  const runUntil = (isOver) => {
    for (let tick = 0; tick < 600 && !isOver(); tick++) net.run(1);
  };
  const queue = () => listQueuedClips(remote).map(({ name }) => name);
  return { net, observer, body, remote, runUntil, queue, state: remote.state.features.motion };
}

const withFloor = (mesh) => (world) => {
  addFloor(world);
  addMesh(world, mesh);
};

test.each(["sweeps", "placements"])("C2 player, NPC and remote cross the same edges by %s", (by) => {
  const net = createNetwork();
  const player = net.join({ position: at(0, 3, 0) }, { latency: 0.05 });
  const npc = spawnCharacter(net.world, { position: at(5, 3, 0) });
  net.run(20);
  const both = (act) => [player.body, npc].map(act);
  const put = (y) => both((body) => teleportCharacter(net.world, body, at(body.state.position.x, y, 0)));
  if (by === "placements") put(0);
  net.run(60);
  if (by === "placements") put(50);
  else both((body) => applyImpulse(net.world, body, at(0, 30, 0)));
  net.run(40);

  for (const events of [net.events, player.events]) {
    for (const { id } of [player.body, npc]) {
      const edges = events.filter((event) => isEdge(event) && event.character.id === id);
      const placement = by === "placements";
      expect(edges).toMatchObject([
        { type: "land", placement },
        { type: "leaveGround", placement },
      ]);
    }
  }
});

test("C6 a ledge needs no packet", () => {
  const { net, observer, body } = watch(withFloor(block([-2, 0, -2], [2, 1, 2])), { position: at(0, 1, 0) });
  body.input.move.x = 1;
  net.run(120);
  const edges = edgesOf(observer.events, body);
  expect(edges.map(([type]) => type)).toEqual(["leaveGround", "land"]);
  expect(edges[1][1] - edges[0][1]).toBeLessThan(24);
  expect(edges).toEqual(edgesOf(net.events, body));
});

test("C7 a second jump on the tick after a landing is seen", () => {
  const { net, observer, body, remote, runUntil } = watch();
  for (let jump = 0; jump < 2; jump++) {
    applyImpulse(net.world, body, at(0, 6, 0));
    net.run(1);
    runUntil(() => body.state.support === "ground");
  }
  net.run(30);
  const edges = edgesOf(observer.events, body);
  expect(edges.map(([type]) => type)).toEqual(["leaveGround", "land", "leaveGround", "land"]);
  for (const first of [0, 2]) expect(Math.abs(edges[first + 1][1] - edges[first][1] - 36)).toBeLessThanOrEqual(1);
  expect(remote.settings.gravityScale).toBe(1);
  const [{ fallHeight, velocity }] = eventsOf(observer.events, body, "land");
  expect(fallHeight).toBeCloseTo(0.9, 1);
  expect(Math.abs(velocity.y + 6)).toBeLessThan(1);
});

test.each([
  ["a ramp", ramp({ degrees: 30, landing: 30 })],
  ["stairs", stairs({ rise: 0.3, landing: 30 })],
])("C8 running up and down %s raises no edge", (_, shape) => {
  const { net, observer, body, remote } = watch(withFloor(toMesh(shape)), { position: at(-1, 0, 0) }, POOR_LINK);
  let top = 0;
  net.run(400, (tick) => {
    body.input.move.x = tick < 180 ? 1 : -1;
    top = Math.max(top, remote.state.position.y);
  });
  expect([edgesOf(observer.events, body), edgesOf(net.events, body), top > 2]).toEqual([[], [], true]);
});

test.each([0.4, 0.6, 3])("C8 a rider stays on a turning lift that rises at %f m/s", (speed) => {
  const poseAt = (seconds, pose) =>
    Object.assign(pose, { position: at(seconds, speed * seconds, 0), rotation: turn("y", seconds) });
  const build = (world) => [addPlatform(world, { ...slab(), poseAt }), addFloor(world)];
  const { net, observer, body, remote } = watch(build, { position: at(2, speed, 0) }, POOR_LINK);
  const { world } = observer.client;
  const seat = seenFrom(net.world, meshAt(net.world, 0), body.state.position);
  net.run(200, () => {
    expect(distance(seenFrom(world, meshAt(world, 0), remote.state.position), seat)).toBeLessThan(0.002);
    expect([remote.state.support, remote.state.speed]).toEqual(["ground", 0]);
  });
  expect(edgesOf(observer.events, body)).toEqual([]);
});

test.each([0.0005, 0.01, 1])("C8 one that hangs %f m up stays airborne", (height) => {
  const { net, observer, body, remote } = watch(addFloor, { position: at(0, 3, 0), gravityScale: 0 });
  body.state.position.y = 0.001 + height;
  net.run(60);
  expect([body.state.support, remote.state.support, edgesOf(observer.events, body)]).toEqual(["air", "air", []]);
});

test("a steep face, a conveyor, a head, a seat and a crouch are seen for what they are", () => {
  const { net, observer } = watch((world) => {
    withFloor(toMesh(place(ramp({ degrees: 60, length: 40 }), { at: [0, 0, -20] })))(world);
    addMesh(world, { ...block([20, 0, 20], [60, 1, 24]), surface: { conveyor: at(1.7, 0, 0) } });
    addMovingMesh(world, { ...slab(), position: at(-20, 3, 0) });
  });
  const spawn = (options) => spawnCharacter(net.world, options);
  const [slider, carried] = [spawn({ position: at(30, 52.4, -20) }), spawn({ position: at(21, 1, 22) })];
  const [base, acrobat] = [spawn({ position: at(9, 0, 9), canBeStoodOn: true }), spawn({ position: at(9, 2, 9) })];
  const [seated, frozen] = [spawn({ position: at(-9, 0, 0) }), spawn({ position: at(-9, 5, 9) })];
  const ducker = spawn({ position: at(-5, 0, 5), features: [crouch] });
  ducker.input.crouch = true;
  attachCharacter(net.world, seated, meshAt(net.world, 3), { position: at(0, 0, 0) });
  freezeCharacter(net.world, frozen);
  net.run(80);
  const read = ({ state: { support, mode, height } }) => [support, mode, height.toFixed(2)];
  const bodies = [slider, carried, base, acrobat, seated, frozen, ducker];
  expect(bodies.map((body) => read(remoteOf(observer, body)))).toEqual(bodies.map(read));
  expect([slider.state.support, acrobat.state.support, remoteOf(observer, carried).state.speed]).toEqual([
    "steep",
    "ground",
    0,
  ]);
});

test("M2 a remote that never moved by itself lands into idle", () => {
  const { remote, state, runUntil, queue } = watch(addFloor, { position: at(0, 4, 0) });
  expect(queue()).toEqual(["fall"]);
  runUntil(() => remote.state.support === "ground");
  expect([queue(), state.command]).toEqual([["fall>ready", "ready"], "ready"]);
});

function leap() {
  const scene = watch();
  scene.body.input.move.x = 1;
  scene.net.run(60);
  scene.body.input.jump = true;
  scene.runUntil(() => scene.remote.state.support === "air");
  const land = (each = () => {}) => scene.runUntil(() => each() || scene.remote.state.support === "ground");
  return { ...scene, land };
}

test("M3 intent survives a remote's fall", () => {
  const { state, queue, land } = leap();
  expect(queue()).toEqual(["run>fall", "fall"]);
  land(() => void expect(state.command).toBe("run"));
  expect(queue()).toEqual(["fall>run", "run"]);
});

test("M4 a change in the air leaves the fall alone", () => {
  const { net, body, state, queue, land } = leap();
  body.input.move.x = 0;
  body.state.velocity.x = 0;
  net.run(20);
  expect([state.command, queue()]).toEqual(["ready", ["run>fall", "fall"]]);
  expect(state.queue.time).toBeCloseTo(20 / 60);
  land();
  expect(queue()).toEqual(["fall>ready", "ready"]);
});

test("M5 a poisoned message is reported, and the runner lands into its run", () => {
  const { observer, body, queue, land } = leap();
  const { samples } = observer.client.followed.get(body.id);
  const poison = { command: "fall", action: "fall", actionNumber: 1 };
  const shared = motion.shared.map((key) => poison[key] ?? getFeatureState(body, motion)[key]);
  samples.splice(-1, 0, { ...samples.at(-1), tick: samples.at(-1).tick - 1, shared });
  land();
  expect(eventsOf(observer.events, body, "motionRefused").map(({ name }) => name)).toEqual(["fall", "fall"]);
  expect(queue()).toEqual(["fall>run", "run"]);
});

test("M14 a runner whose updates stop does not run on the spot, and resumes", () => {
  const { net, observer, body, state } = watch();
  body.input.move.x = 1;
  net.run(60);
  expect(state.playing).toBe("run");
  observer.down.loss = 1;
  net.run(60);
  expect([state.playing, state.command]).toEqual(["ready", "run"]);
  observer.down.loss = 0;
  net.run(90);
  expect(state.playing).toBe("run");
});

test("footsteps and actions play on the remote's own timeline, once", () => {
  const { net, observer, body } = watch(addFloor, { speed: 1.5 }, POOR_LINK);
  playAction(net.world, body, "wave");
  net.run(60);
  body.input.move.x = 1;
  net.run(300);
  body.input.move.x = 0;
  net.run(60);
  const count = (events, type) => eventsOf(events, body, type).length;
  expect(count(observer.events, "actionDone")).toBe(1);
  expect(count(net.events, "marker")).toBeGreaterThan(8);
  expect(Math.abs(count(observer.events, "marker") - count(net.events, "marker"))).toBeLessThanOrEqual(1);
});

test("P17 a teleport is not blended, and a walk is", () => {
  const { net, observer, body, remote } = watch();
  const { client } = observer;
  const walker = spawnCharacter(net.world, { position: at(0, 0, 9), speed: 4, acceleration: Infinity });
  net.run(30);
  observer.isStalled = true;
  teleportCharacter(net.world, body, at(50, 0, 0));
  walker.input.move.x = 1;
  const [jumped, walked] = [new Set(), new Set()];
  net.run(30, () => {
    for (let frame = 0; frame < 4; frame++) {
      advanceClient(client, 1 / 240);
      jumped.add(getDrawPose(client.world, remote).position.x);
      walked.add(getDrawPose(client.world, remoteOf(observer, walker)).position.x.toFixed(3));
    }
  });
  expect([...jumped]).toEqual([0, 50]);
  expect([...walked].slice(0, 7)).toEqual(["0.000", "0.017", "0.033", "0.050", "0.067", "0.083", "0.100"]);
});

test("characters come and go with their labels, and with distance", () => {
  const net = createNetwork(addFloor, { interestRadius: 20 });
  const observer = net.join({}, POOR_LINK);
  const { client } = observer;
  const [near, far] = [5, -30].map((x) => spawnCharacter(net.world, { position: at(x, 0, 5) }));
  setLabel(far, { name: "Åsa 🐐", skin: 3 });
  const see = (ticks) => [net.run(ticks), client.remotes.map(({ id }) => id)][1];
  expect(see(60)).toEqual([near.id]);
  far.input.move.x = 1;
  expect(see(240)).toEqual([near.id, far.id]);
  expect(getLabel(remoteOf(observer, far))).toEqual({ name: "Åsa 🐐", skin: 3 });
  setLabel(far, { name: "Bo" });
  removeCharacter(net.world, near);
  expect([see(60), getLabel(remoteOf(observer, far))]).toEqual([[far.id], { name: "Bo" }]);
  expect([see(400), client.world.characters]).toEqual([[], [client.character]]);
  expect(() => setLabel(far, { name: "x".repeat(600) })).toThrow("over the limit of 512");
});

test("a ray hits a runner where the shooter saw it", () => {
  const { net, observer, body, remote } = watch(addFloor, { position: at(-9, 0, 90), speed: 8 }, { latency: 0.1 });
  const { client, peer } = observer;
  body.input.move.x = 1;
  net.run(60);
  const eye = at(remote.state.position.x, 1, 100);
  client.input.jump = true;
  for (let tick = 0; tick < 60 && !peer.character.input.jump; tick++) net.run(1);
  const before = structuredClone(body.state);
  const hit = castRayAsPeer(net.host, peer, eye, at(0, 0, -1));
  expect([hit.character, hit.distance]).toEqual([body, expect.closeTo(9.65, 3)]);
  expect(castRayAsPeer(net.host, peer, eye, at(0, 0, -1), { maxRewind: 0.1 })).toBeNull();
  expect(body.state).toEqual(before);
});
