// A shot that is dead on what the player sees hits that, whatever the link has just done.
import {
  addPlatform,
  defineFeature,
  emitEvent,
  findMesh,
  getDrawPose,
  getMeshPose,
  spawnCharacter,
  wasPressed,
} from "surefoot";
import { vec3 } from "surefoot/kit";
import { castRayAsPeer } from "surefoot/net";
import { expect, test } from "vitest";
import { addFloor, createNetwork } from "../../../testing/network.ts";
import { box, toMesh } from "../../../testing/shapes.ts";

const rifle = defineFeature({
  name: "rifle",
  version: 1,
  input: { fire: false },
  start(step) {
    if (wasPressed(step, "fire")) emitEvent(step.world, "shot", { character: step.character });
  },
});
const EYE = vec3(0, 1, 0);
const PLATE = { ...toMesh(box([-0.2, 0, 20], [0.2, 2, 20.1])), key: "plate" };

/** Shoots every seventh tick at `findTarget`, through a stall of some links. Returns each hit. */
function shootThroughStall(net, player, links, length, findTarget) {
  const { client } = player;
  const pipes = links.map((name) => ({ link: player[name], deliver: player[name].deliver, held: [] }));
  const hits = [];
  // A picture that stood still for the whole stall, and a press that then waited as long, add up to over a second.
  const options = links.length * length > 60 ? { maxRewind: 2 } : {};
  for (let tick = 0; tick < 240; tick++) {
    const isStalled = tick >= 20 && tick < 20 + length;
    for (const { link, deliver, held } of pipes) {
      link.deliver = isStalled ? (bytes) => held.push(bytes) : deliver;
      if (!isStalled) for (const bytes of held.splice(0)) deliver(bytes);
    }
    const { x, z } = findTarget();
    Object.assign(client.input, { aim: vec3(x, 0, z), fire: tick < 140 && tick % 7 === 0 });
    net.run(1);
    if (net.world.events.some(({ type }) => type === "shot"))
      hits.push(castRayAsPeer(net.host, player.peer, EYE, player.body.input.aim, options));
  }
  expect(hits).toHaveLength(20);
  return hits;
}

const STALLS = [["up"], ["down"], ["up", "down"]].flatMap((links) =>
  [4, 10, 18, 30, 42].map((length) => [links, length]),
);

test.each(STALLS)("a runner is hit through a stall of %j for %i ticks", (links, length) => {
  const net = createNetwork(addFloor, { features: [rifle] });
  const player = net.join({ features: [rifle] }, { latency: 0.05 });
  const runner = spawnCharacter(net.world, { position: vec3(-15, 0, 20) });
  runner.input.move.x = 1;
  net.run(90);
  const { world, remotes } = player.client;
  const hits = shootThroughStall(net, player, links, length, () => getDrawPose(world, remotes[0]).position);
  expect(hits.map((hit) => hit?.character === runner)).not.toContain(false);
});

const ROUTES = {
  poseAt: { poseAt: (seconds) => ({ position: vec3(5 * seconds - 15, 0, 0) }) },
  keyframes: { keyframes: [0, 10].map((time) => ({ time, position: vec3(5 * time - 15, 0, 0) })) },
};

test.each(Object.keys(ROUTES).flatMap((route) => [0, 18].map((length) => [route, length])))(
  "a platform with %s that was added in play is hit through a stall of %i ticks",
  (route, length) => {
    const net = createNetwork(addFloor, { features: [rifle] });
    const player = net.join({ features: [rifle] }, { latency: 0.1 });
    net.run(60);
    const plate = addPlatform(net.world, { ...PLATE, ...ROUTES[route] });
    net.run(60);
    const { world } = player.client;
    const findTarget = () => ({ x: getMeshPose(world, findMesh(world, "plate")).position.x, z: 20 });
    const hits = shootThroughStall(net, player, ["up"], length, findTarget);
    expect(hits.map((hit) => hit?.mesh === plate)).not.toContain(false);
  },
);
