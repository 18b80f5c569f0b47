import { findMesh, getMeshPose, listCrates, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { PLAYER_FEATURES } from "./level.ts";
import { createGame } from "./rules.ts";

function enter(x) {
  const world = createGame();
  const player = spawnCharacter(world, { position: { x, y: 0, z: -2 }, features: PLAYER_FEATURES });
  function run(seconds, move) {
    Object.assign(player.input.move, { x: 0, z: 0 }, move);
    for (let tick = 0; tick < seconds * world.tickRate; tick++) stepWorld(world);
  }
  return { world, player, run };
}

test("the lift is up while the crates are on the plate", () => {
  const { world, player, run } = enter(0);
  const findLiftHeight = () => getMeshPose(world, findMesh(world, "lift")).position.y;
  run(8, { x: -1 });
  expect(findLiftHeight()).toBeCloseTo(1.4);

  player.input.pull = true;
  run(1.5, { x: 1 });
  run(5, {});
  expect(listCrates(world).map(({ state }) => state.position.x > -5)).toEqual([true, true]);
  expect(findLiftHeight()).toBeCloseTo(-1.5);
});

test("a player who has run into the cart can get on and drive it", () => {
  const { player, run } = enter(1.5);
  run(6, { x: 1 });
  player.input.sit = true;
  run(1, { z: 1 });
  expect(player.state.hold).toBe("attached");
  expect(player.state.position.z).toBeGreaterThan(0);
});
