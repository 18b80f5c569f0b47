import { describe, expect, test } from "vitest";
import { at, play, RATES, slab, turn, typesOf } from "../../../testing/moving.ts";
import { floor, toMesh, wall } from "../../../testing/shapes.ts";
import { addMesh, addMovingMesh, addPlatform, createWorld, getSurface, spawnCharacter } from "../../index.ts";

describe.each(RATES)("at %i Hz", (tickRate) => {
  function on(options, settings = {}) {
    const world = createWorld({ tickRate });
    addMesh(world, { ...toMesh(floor({ x: [-99, 99] })), ...options });
    const hero = spawnCharacter(world, settings);
    return { world, hero, state: hero.state };
  }

  test("ice lengthens a stop by its friction", () => {
    const { world, hero, state } = on({ surface: { friction: 0.05, material: "ice" } });
    hero.input.move.x = 1;
    play(world, 3);
    const from = state.position.x;
    hero.input.move.x = 0;
    play(world, 3);
    expect(state.position.x - from).toBeCloseTo(5, 2);
    expect(getSurface(world, hero)?.material).toBe("ice");
  });

  test("a conveyor carries an idle character, also through a jump", () => {
    const { world, hero, state } = on({ surface: { conveyor: at(2, 0, 0) } });
    play(world, 1);
    expect(state.speed).toBeCloseTo(0);
    hero.input.jump = true;
    play(world, 2);
    expect(state.position.x).toBeCloseTo(6, 2);
  });

  test("a conveyor turns with its mesh", () => {
    const world = createWorld({ tickRate });
    addMovingMesh(world, { ...slab(9), rotation: turn("y", Math.PI / 2), surface: { conveyor: at(0, 0, 2) } });
    const { state } = spawnCharacter(world);
    play(world, 1);
    expect(state.position.x).toBeCloseTo(2, 2);
  });

  test("a bounce pad throws to the same height every time", () => {
    const { world, state } = on({ surface: { bounce: 10 } });
    for (let bounce = 0; bounce < 3; bounce++) {
      let apex = 0;
      const events = play(world, 1.1, () => {
        apex = Math.max(apex, state.position.y);
      });
      expect(apex).toBeCloseTo(2.5, 1);
      expect(typesOf(events)).toContain("bounce");
    }
  });

  test("a one-way floor is walked under, jumped through and stood on", () => {
    const { world, hero, state } = on({});
    addMesh(world, { ...toMesh(floor({ x: [1, 9], y: 1 })), oneWay: true });
    hero.input.move.x = 1;
    play(world, 1);
    expect(state.position).toEqual(at(expect.closeTo(4.75), expect.closeTo(0), 0));
    Object.assign(hero.input, { jump: true, move: at(0, 0, 0) });
    expect(typesOf(play(world, 1))).toEqual(["jump", "leaveGround", "land"]);
    expect(state.position.y).toBeCloseTo(1, 2);
  });

  test.each([
    [1, 0],
    [3, 3.35],
  ])("a character that collides with layers %i ends at x = %f after a wall on layer 2 passes", (collidesWith, x) => {
    const { world, state } = on({}, { collidesWith });
    addPlatform(world, {
      ...toMesh(
        wall([
          [0, -5],
          [0, 5],
        ]),
      ),
      layers: 2,
      poseAt: (seconds, { position }) => {
        position.x = 4 * seconds - 1;
      },
    });
    play(world, 1);
    expect(state.position.x).toBeCloseTo(x, 2);
  });
});
