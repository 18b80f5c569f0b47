import { attachCharacter, createWorld, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { addFloor, createNetwork } from "../../testing/network.ts";
import { vehicle } from "./vehicle.ts";

const SEAT = { position: { x: 0, y: 1, z: 0 }, drives: true };

function drive(input, ticks) {
  const world = createWorld();
  addFloor(world);
  const cart = spawnCharacter(world, { features: [vehicle] });
  const driver = spawnCharacter(world);
  attachCharacter(world, driver, cart, SEAT);
  Object.assign(driver.input, input);
  for (let tick = 0; tick < ticks; tick++) stepWorld(world);
  return cart.state;
}

test("it turns on a circle of its turning radius", () => {
  const { position, yaw } = drive({ move: { x: 1, y: 0, z: 0 } }, 180);
  expect(yaw).toBeCloseTo(Math.PI / 2);
  expect(Math.abs(position.z - 3)).toBeLessThan(0.2);
});

test("it backs without turning round, and cannot turn on the spot", () => {
  const backed = drive({ move: { x: 0, y: 0, z: -1 }, reverse: true }, 60);
  expect([backed.yaw, backed.position.z < -1]).toEqual([expect.closeTo(0), true]);
  expect(drive({ face: { x: 1, y: 0, z: 0 } }, 30).yaw).toBe(0);
});

test("its driver is never corrected", () => {
  const net = createNetwork(addFloor, { features: [vehicle] });
  const cart = spawnCharacter(net.world, { features: [vehicle] });
  const { client, body } = net.join({}, { latency: 0.1 });
  attachCharacter(net.world, body, cart, SEAT);
  net.run(240, (tick) => Object.assign(client.input, { move: { x: 1, y: 0, z: -1 }, reverse: tick > 180 }));
  expect([client.stats.corrections, cart.input.reverse, cart.state.speed > 1]).toEqual([0, true, true]);
});
