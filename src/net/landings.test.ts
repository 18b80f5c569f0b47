// Jumps, bunny hops and ledge drops over rough ground, watched through a poor link.
import { addMesh, addPlatform, spawnCharacter } from "surefoot";
import { createMotion } from "surefoot/features";
import { expect, test } from "vitest";
import { createTable } from "../../testing/motion.ts";
import { at, block, seenFrom, slab, turn } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { createRandom } from "../../testing/random.ts";
import { place, ramp, stairs, terrain, toMesh } from "../../testing/shapes.ts";
import { distance } from "../base/vector.ts";

const motion = createMotion(createTable());

test("on a poor link, 99% of 10,000 landings are seen within 3 ticks, and none is invented", {
  timeout: 120_000,
}, () => {
  const net = createNetwork(
    (world) => {
      addFloor(world);
      addMesh(
        world,
        toMesh(terrain((x, z) => 0.5 + Math.sin(x) * Math.cos(z) * 0.5, { x: [-12, -3], z: [-12, 12], cell: 1 })),
      );
      addMesh(world, toMesh(stairs({ landing: 2 }), place(ramp({ degrees: 35, length: 3 }), { at: [7, 0, 0] })));
      for (let x = -2; x < 10; x += 3) addMesh(world, block([x, 0, 6], [x + 1.5, 0.5 + (x + 2) / 20, 9]));
      addMesh(world, { ...block([-2, 0.6, -11], [2, 0.65, -9]), oneWay: true });
      const poseAt = (seconds, pose) =>
        Object.assign(pose, { position: at(6 + 2 * Math.sin(seconds), 0.6, -8), rotation: turn("y", seconds) });
      addPlatform(world, { ...slab(), poseAt });
    },
    { features: [motion] },
  );
  const observer = net.join({ position: at(0, 0, 100) }, POOR_LINK);
  const random = createRandom("landings");
  const bodies = Array.from({ length: 45 }, (_, i) => {
    const features = i % 5 === 0 ? [motion] : [];
    return spawnCharacter(net.world, {
      position: at(0, 0, -8),
      blocksCharacters: false,
      jumpSpeed: random(2, 7),
      features,
    });
  });
  net.run(60);
  net.run(9000, (tick) => {
    for (const [i, { input, state }] of bodies.entries()) {
      if (tick % 45 === i)
        Object.assign(input.move, { x: random(-11, 11) - state.position.x, z: random(-11, 11) - state.position.z });
      input.jump = i % 3 > 0 ? tick % 2 === 0 : random() < 0.02;
    }
  });
  for (const { input } of bodies) Object.assign(input, { move: at(0, 0, 0), jump: false });
  net.run(180);

  const tally = { landings: 0, seen: 0, invented: 0 };
  const [truth, observed] = [net.events, observer.events].map((events) => events.filter(({ type }) => type === "land"));
  for (const body of bodies) {
    const real = new Set(eventsOf(truth, body).map(({ tick }) => tick));
    tally.landings += real.size;
    for (const { tick } of eventsOf(observed, body)) {
      const isReal = [0, -1, 1, -2, 2, -3, 3].some((offset) => real.delete(tick + offset));
      tally[isReal ? "seen" : "invented"]++;
    }
    const { state } = remoteOf(observer, body);
    expect([state.support, state.features.motion?.playing ?? "ready"]).toEqual(["ground", "ready"]);
    // The two ends show the platform at different ticks, so a body is compared in the frame of what it stands on.
    const locate = (world, { position, groundMesh }) => seenFrom(world, world.meshes.get(groundMesh), position);
    expect(distance(locate(observer.client.world, state), locate(net.world, body.state))).toBeLessThan(0.001);
  }
  expect(tally.landings).toBeGreaterThan(10_000);
  expect(tally.seen / tally.landings).toBeGreaterThanOrEqual(0.99);
  expect(tally.invented).toBe(0);
});
