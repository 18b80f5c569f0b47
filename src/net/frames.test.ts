// Whoever a ship carries is seen at the same place on it, however they came aboard.
import { addLadder, addMesh, addPlatform, addWater, spawnCharacter } from "surefoot";
import { climb, mantle, swim } from "surefoot/features";
import { expect, test } from "vitest";
import { at, block } from "../../testing/moving.ts";
import { createNetwork, POOR_LINK, remoteOf } from "../../testing/network.ts";

const features = [climb, swim, mantle];
const DECK = block([-4, -1, -4], [4, 0, 4]);
const QUAY = block([-4, -1, -4], [40, 0, 0.9]);
const LADDER = { min: at(-20, 0, 1), max: at(20, 9, 1.1) };

/** A ship that sails along x at 5 m/s from `leavesAt` seconds on, and a body that a player watches from afar. */
function watchShip({ hull, leavesAt, build, ...options }) {
  const sailed = (seconds) => 5 * Math.max(0, seconds - leavesAt);
  const buildLevel = (world) => {
    addMesh(world, block([-9, -1, 90], [9, 0, 110]));
    const poseAt = (seconds, { position }) => {
      position.x = sailed(seconds);
    };
    build(world, addPlatform(world, { ...hull, poseAt }));
  };
  const net = createNetwork(buildLevel, { features });
  const observer = net.join({ position: at(0, 0, 100) }, POOR_LINK);
  const body = spawnCharacter(net.world, { features, ...options });
  net.run(30);
  const remote = remoteOf(observer, body);
  const aboard = ({ tick, tickRate }, { state }) => state.position.x - sailed(tick / tickRate);
  const measureTrail = () => Math.abs(aboard(net.world, body) - aboard(observer.client.world, remote));
  return { net, body, remote, measureTrail };
}

const withLadder = (world, mesh) => addLadder(world, { ...LADDER, mesh });

test.each([
  ["under way, from the deck", { hull: DECK, leavesAt: 0, build: withLadder }],
  ["before it sails, from the deck", { hull: DECK, leavesAt: 2, build: withLadder }],
  [
    "from the quay",
    {
      hull: block([-4, -1, 1.1], [4, 0, 4]),
      leavesAt: 0,
      build: (world, mesh) => [withLadder(world, mesh), addMesh(world, QUAY)],
    },
  ],
])("one who takes a ship's ladder %s is seen on it", (_, ship) => {
  const { net, body, remote, measureTrail } = watchShip(ship);
  body.input.move.z = 1;
  net.run(60);
  body.input.move.z = 0;
  net.run(120);
  expect([remote.state.mode, remote.state.speed]).toEqual(["climb", 0]);
  expect(measureTrail()).toBeLessThan(0.01);
});

test("one who jumps off a ship's ladder is seen to keep up with the ship", () => {
  const { net, body, remote, measureTrail } = watchShip({ hull: DECK, leavesAt: 0, build: withLadder });
  body.input.move.z = 1;
  net.run(90);
  Object.assign(body.input, { move: at(0, 0, 0), jump: true });
  net.run(30, () => expect(measureTrail()).toBeLessThan(0.05));
  expect(remote.state).toMatchObject({ mode: "walk", support: "air" });
});

test("one who falls into a ship's pool is seen in it", () => {
  const { net, remote, measureTrail } = watchShip({
    hull: block([-9, -6, -4], [9, -5, 4]),
    leavesAt: 0,
    build: (world, mesh) => addWater(world, { min: at(-9, -5, -4), max: at(9, 0, 4), mesh }),
    position: at(0, 1, 0),
  });
  net.run(180);
  expect(remote.state.mode).toBe("swim");
  expect(measureTrail()).toBeLessThan(0.01);
});

test("one who mantles on to a passing ship is seen at its ledge", () => {
  const { net, body, remote, measureTrail } = watchShip({
    hull: block([-20, -1, 1], [20, 2.2, 4]),
    leavesAt: 0,
    build: (world) => addMesh(world, QUAY),
    position: at(0, 0, 0.5),
    mantleSpeed: 1,
  });
  Object.assign(body.input, { move: at(0, 0, 1), jump: true });
  net.run(60);
  expect([body.state.mode, remote.state.mode]).toEqual(["mantle", "mantle"]);
  expect(measureTrail()).toBeLessThan(0.01);
});

test("one who falls overboard is left behind in the sea", () => {
  const { net, body, remote } = watchShip({
    hull: DECK,
    leavesAt: 0,
    build: (world) => addWater(world, { min: at(-90, -9, -20), max: at(90, -1, 20) }),
  });
  body.input.move.z = 1;
  net.run(90);
  body.input.move.z = 0;
  net.run(120);
  expect(remote.state.mode).toBe("swim");
  expect(remote.state.position.x).toBeCloseTo(body.state.position.x, 2);
});
