import { describe, expect, test } from "vitest";
import { at, block, play, RATES, typesOf } from "../../testing/moving.ts";
import { floor, toMesh } from "../../testing/shapes.ts";
import { addMesh, addPlatform, createWorld, spawnCharacter } from "../index.ts";
import { dropThrough } from "./index.ts";

function start(tickRate, addFloors, position = at(0, 4, 0)) {
  const world = createWorld({ tickRate });
  addMesh(world, toMesh(floor()));
  addFloors(world);
  const hero = spawnCharacter(world, { position, features: [dropThrough] });
  play(world, 0.5);
  const tap = () => {
    hero.input.drop = true;
    const events = play(world, 1 / tickRate);
    hero.input.drop = false;
    return typesOf([...events, ...play(world, 1)]);
  };
  return { world, hero, tap };
}

describe.each(RATES)("at %i Hz", (hz) => {
  test.each([0, 0.1, 0.3])("a tap drops through one floor %f m thick, and lands on the next", (thickness) => {
    const { hero, tap } = start(hz, (world) => {
      for (const y of [2.5, 4]) addMesh(world, { ...block([-3, y - thickness, -3], [3, y, 3]), oneWay: true });
    });
    for (const y of [2.5, 0]) {
      expect(tap()).toEqual(["leaveGround", "land"]);
      expect(hero.state.position).toMatchObject({ x: 0, y: expect.closeTo(y, 2) });
    }
    expect(tap()).toEqual([]);
  });

  test("held, it goes through every floor", () => {
    const { world, hero } = start(hz, (world) => {
      for (const y of [2, 4]) addMesh(world, { ...toMesh(floor({ y })), oneWay: true });
    });
    hero.input.drop = true;
    play(world, 1.5);
    expect(hero.state.position.y).toBeCloseTo(0, 2);
  });

  test("it drops from the very edge, and beside a wall", () => {
    const { hero, tap } = start(hz, (world) => {
      addMesh(world, { ...block([-3, 3.9, -3], [-0.1, 4, 3]), oneWay: true });
      addMesh(world, block([-3, 0, 0.352], [3, 9, 1]));
    });
    expect(hero.state.support).toBe("ground");
    expect(tap()).toEqual(["leaveGround", "land"]);
    expect(hero.state.position.y).toBeCloseTo(0, 2);
  });

  test.each([3, -1])("it drops through a lift that moves at %i m/s", (speed) => {
    const poseAt = (seconds) => ({ position: at(0, 4 + speed * seconds, 0) });
    const { hero, tap } = start(hz, (world) =>
      addPlatform(world, { ...block([-3, -0.1, -3], [3, 0, 3]), oneWay: true, poseAt }),
    );
    expect(tap()).toEqual(["leaveGround", "land"]);
    expect(hero.state.position.y).toBeCloseTo(0, 2);
  });
});
