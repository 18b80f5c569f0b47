// The island's crates, cart, benches and ball over a slow link, with no browser.
import { addLevel, findCrate, listProjectiles } from "surefoot";
import { getMotionPose } from "surefoot/features";
import { expect, test } from "vitest";
import { createNetwork, remoteOf } from "../../testing/network.ts";
import { FEATURES, HERO } from "../hero.ts";
import { buildIsland } from "../level/island.ts";
import { addMovers, startIslandLife } from "../level/life.ts";

const island = buildIsland();
const ROUND_TRIP_OF_150_MS = { latency: 0.075 };

function join(place) {
  let life = null;
  const net = createNetwork(
    (world) => {
      const level = addLevel(world, island);
      if (life) addMovers(world);
      else life = startIslandLife(world, level);
    },
    { features: FEATURES },
  );
  const { position, yaw } = island.spawns.find(({ name }) => name === place);
  const player = net.join({ ...HERO, position, yaw }, ROUND_TRIP_OF_150_MS);
  net.run(120);
  const { client } = player;
  function hold(ticks, input) {
    Object.assign(client.input.move, { x: 0, z: 0 }, input.move);
    if (input.button) client.input[input.button] = true;
    net.run(ticks);
    if (input.button) client.input[input.button] = false;
  }
  return { net, life, player, client, hold };
}

test("pushing a crate on to the plate, riding the lift and throwing cost no correction", () => {
  const { net, player, client, hold } = join("Crates");
  hold(110, { move: { x: 1 } });
  hold(20, { move: { z: 1 } });
  hold(50, { move: { x: 1 } });
  hold(20, { move: { z: -1 } });
  hold(390, {});
  client.input.aim.z = 1;
  hold(1, { button: "throw" });

  expect(findCrate(net.world, "crate to push").state.position.x).toBeGreaterThan(18);
  expect(player.body.state.position.y).toBeGreaterThan(3.9);
  expect(listProjectiles(client.world)).toHaveLength(1);
  hold(30, {});
  expect(client.stats.corrections).toBe(0);
});

test("once on the cart, driving it round and backing it cost no correction", () => {
  const { life, player, client, hold } = join("Cart");
  hold(2, { button: "sit" });
  hold(60, {});
  const { corrections } = client.stats;
  hold(120, { move: { x: 1 } });
  hold(40, { move: { z: -1 } });
  hold(60, { move: { z: 1 }, button: "reverse" });
  hold(60, {});

  expect(life.cart.state.position.x).toBeGreaterThan(-8);
  expect(remoteOf(player, life.cart).state.position).toEqual(life.cart.state.position);
  expect(client.stats.corrections).toBe(corrections);
});

test("sitting, getting up and dancing cost no correction", () => {
  const { net, player, client, hold } = join("Benches");
  hold(1, { button: "sit" });
  expect(client.character.state.mode).toBe("sit");
  hold(60, {});
  hold(1, { button: "sit" });
  hold(20, { move: { z: -1 } });
  hold(1, { button: "dance" });
  hold(60, {});

  expect(getMotionPose(net.world, player.body).command).toBe("dance");
  expect(client.stats.corrections).toBe(0);
});
