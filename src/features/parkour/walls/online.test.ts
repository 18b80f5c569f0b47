import { addMesh } from "surefoot";
import { crouch, dash, slide, wallJump, wallRun } from "surefoot/features";
import { expect, test } from "vitest";
import { addFloor, createNetwork, eventsOf } from "../../../../testing/network.ts";
import { box, toMesh } from "../../../../testing/shapes.ts";

const features = [crouch, dash, slide, wallJump, wallRun];

test.each([20, 60])("at %i Hz a player is never corrected, and an onlooker sees each mode once", (tickRate) => {
  const network = createNetwork(
    (world) => {
      addFloor(world);
      addMesh(world, toMesh(box([-9, 0, 0.5], [99, 9, 1])));
    },
    { tickRate, features },
  );
  const player = network.join({ features, dashDistance: 0.2 }, { latency: 0.05 });
  const onlooker = network.join({ features, position: { x: 0, y: 0, z: -20 } });
  network.run(tickRate);
  const before = player.client.stats.corrections;
  network.run(6 * tickRate, (tick) => {
    const during = (from: number, to: number): boolean => tick >= from * tickRate && tick < to * tickRate;
    const { input } = player.client;
    Object.assign(input.move, { x: during(0, 4) ? 1 : 0, z: during(2, 3) ? 0.3 : 0 });
    Object.assign(input, { dash: during(0.3, 0.4), slide: during(1, 1.5), jump: during(2.3, 2.5) || during(2.9, 3) });
  });
  const [own, seen] = [network.events, onlooker.events].map((events) =>
    eventsOf(events, player.body, "changeMode").map(({ to }) => to),
  );
  expect(own).toEqual(["dash", "walk", "slide", "walk", "wallRun", "walk"]);
  expect(seen).toEqual(own);
  expect(eventsOf(player.events, player.body, "jumpOffWall")).toHaveLength(1);
  expect(player.client.stats.corrections).toBe(before);
});
