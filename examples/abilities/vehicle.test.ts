import { addWater, attachCharacter, createWorld, spawnCharacter, stepWorld } from "surefoot";
import { fly, swim } from "surefoot/features";
import { expect, test } from "vitest";
import { addFloor, createNetwork } from "../../testing/network.ts";
import { vehicle } from "./vehicle.ts";

const SEAT = { position: { x: 0, y: 1, z: 0 }, drives: true };

function drive(input, ticks, features = [], world = createWorld()) {
  addFloor(world);
  const cart = spawnCharacter(world, { features: [vehicle, ...features] });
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

test("with swim it floats and steers, and with fly it rises and steers", () => {
  const lake = createWorld();
  addWater(lake, { min: { x: -50, y: 0, z: -50 }, max: { x: 50, y: 3, z: 50 } });
  const boat = drive({ move: { x: 1, y: 0, z: 0 } }, 240, [swim], lake);
  expect([boat.position.y, boat.yaw]).toEqual([expect.closeTo(3 - 0.75 * 1.8), expect.closeTo(Math.PI / 2)]);
  const bike = drive({ move: { x: 1, y: 1, z: 0 }, fly: true }, 120, [fly]);
  expect([bike.position.y > 5, bike.yaw]).toEqual([true, expect.closeTo(Math.PI / 2)]);
});

test("its driver is never corrected", () => {
  const net = createNetwork(addFloor, { features: [vehicle] });
  const cart = spawnCharacter(net.world, { features: [vehicle] });
  const { client, body } = net.join({}, { latency: 0.1 });
  attachCharacter(net.world, body, cart, SEAT);
  net.run(240, (tick) => Object.assign(client.input, { move: { x: 1, y: 0, z: -1 }, reverse: tick > 180 }));
  expect([client.stats.corrections, cart.input.reverse, cart.state.speed > 1]).toEqual([0, true, true]);
});
