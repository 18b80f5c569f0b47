import { addLadder, addPlatform, cos, createWorld, sin, spawnCharacter } from "surefoot";
import { expect, test } from "vitest";
import { at, meshAt, play, RATES, seenFrom } from "../../testing/moving.ts";
import { createNetwork, remoteOf } from "../../testing/network.ts";
import { box, toMesh } from "../../testing/shapes.ts";
import { rungs } from "./rungs.ts";

/** A ship that sails, heaves and turns a little, with a ladder up its cabin. */
function addShip(world) {
  const mesh = addPlatform(world, {
    ...toMesh(box([-4, -1, -4], [6, 0, 4]), box([1, 0, -4], [6, 4, 4])),
    poseAt(seconds, { position, rotation }) {
      Object.assign(position, at(3 * seconds, sin(seconds), 0));
      Object.assign(rotation, { y: sin(seconds / 40), w: cos(seconds / 40) });
    },
  });
  addLadder(world, { mesh, min: at(0.9, 0, -1), max: at(1, 4, 1), facing: at(1, 0, 0) });
  return mesh;
}

test.each(RATES)("a climber hangs on a ship's ladder, then gets off at the top, at %i Hz", (tickRate) => {
  const world = createWorld({ tickRate });
  const ship = addShip(world);
  const { input, state } = spawnCharacter(world, { features: [rungs] });
  input.move.x = 1;
  play(world, 1);
  input.move.x = 0;
  const held = seenFrom(world, ship, state.position);
  play(world, 2);
  expect(state).toMatchObject({ mode: "rungs", carrier: ship.id });
  expect(seenFrom(world, ship, state.position)).toEqual(at(...Object.values(held).map((it) => expect.closeTo(it))));

  input.move.x = 1;
  play(world, 2);
  expect(state).toMatchObject({ mode: "walk", support: "ground", carrier: 0 });
  expect(seenFrom(world, ship, state.position).y).toBeCloseTo(4);
});

test("one who lets go keeps the ship's speed", () => {
  const world = createWorld();
  addShip(world);
  const { input, state } = spawnCharacter(world, { features: [rungs] });
  input.move.x = 1;
  play(world, 1);
  Object.assign(input, { jump: true }).move.x = 0;
  play(world, 0.1);
  expect(state).toMatchObject({ mode: "walk", support: "air", velocity: { x: expect.closeTo(3, 0) } });
});

test("online, a climber is never corrected, and an onlooker sees it take hold and get off once", () => {
  const net = createNetwork(addShip, { features: [rungs] });
  const climber = net.join({ features: [rungs], blocksCharacters: false }, { latency: 0.05 });
  const onlooker = net.join({ position: at(-3, 0, 3) }, { latency: 0.05 });
  net.run(90);
  const { corrections } = climber.client.stats;
  climber.client.input.move.x = 1;
  net.run(170);
  climber.client.input.move.x = 0;
  net.run(60);

  expect(seenFrom(net.world, meshAt(net.world, 0), climber.body.state.position).y).toBeCloseTo(4);
  expect(climber.client.stats.corrections).toBe(corrections);
  const seen = onlooker.events.filter(
    (it) => it.type === "changeMode" && it.character === remoteOf(onlooker, climber.body),
  );
  expect(seen.map(({ to }) => to)).toEqual(["rungs", "walk"]);
});
