import { describe, expect, test } from "vitest";
import { at, block, play, RATES, seenFrom, turn, typesOf } from "../../../testing/moving.ts";
import { floor, toMesh, wall } from "../../../testing/shapes.ts";
import {
  addMesh,
  addMovingMesh,
  addPlatform,
  castRay,
  createWorld,
  moveMesh,
  spawnCharacter,
  teleportCharacter,
} from "../../index.ts";

describe.each(RATES)("at %i Hz", (tickRate) => {
  function yard(position = at(0, 0, 0)) {
    const world = createWorld({ tickRate });
    addMesh(world, toMesh(floor({ x: [-200, 200], z: [-200, 200] })));
    const hero = spawnCharacter(world, { position });
    return { world, hero, state: hero.state };
  }
  const sheet = toMesh(
    wall([
      [0, -5],
      [0, 5],
    ]),
  );

  test.each([1, 10, 100])("a sheet at %i m/s pushes a resting character ahead of it", (speed) => {
    const { world, state } = yard();
    addPlatform(world, {
      ...sheet,
      poseAt: (seconds, { position }) => {
        position.x = speed * (seconds - 1);
      },
    });
    expect(typesOf(play(world, 2))).toEqual([]);
    expect(state.position.x).toBeCloseTo(speed + 0.35, 2);
    expect(state.speed).toBe(0);
  });

  test("a swinging door sweeps a character aside", () => {
    const { world, state } = yard(at(0.6, 0, 1));
    const door = addMovingMesh(world, block([-0.03, 0, 0], [0.03, 2.2, 2]));
    play(world, 0.2);
    const events = play(world, 1, () => {
      moveMesh(world, door, { rotation: turn("y", Math.min(6 * (world.tick / tickRate - 0.2), 1.5)) });
      expect(seenFrom(world, door, state.position).x).toBeGreaterThan(0.375);
    });
    expect(typesOf(events)).toEqual([]);
  });

  test.each([1, 20])("a ram at %i m/s crushes a character against a wall, and not through it", (speed) => {
    const { world, state } = yard();
    addMesh(
      world,
      toMesh(
        wall([
          [2, -5],
          [2, 5],
        ]),
      ),
    );
    const keyframes = [
      { time: 0, position: at(-1, 0, 0) },
      { time: 3 / speed, position: at(2, 0, 0) },
    ];
    const ram = addPlatform(world, { ...block([-3, 0, -3], [0, 3, 3]), keyframes, loop: "pingPong" });
    const events = play(world, 6 / speed, () => expect(state.position.x).toBeLessThan(1.651));
    expect(new Set(typesOf(events))).toEqual(new Set(["crushed"]));
    expect(events.at(-1)).toMatchObject({ mesh: ram });
    expect(state.position.x).toBeGreaterThan(1.53);
    expect(state.crushedBy).toBe(0);
  });

  test.each([
    [0.2, 0],
    [3, 0],
    [3, 1],
    [3, -0.5],
  ])("a press %f m thick that comes down to %f m goes back up alone", (thickness, lowest) => {
    const { world, state } = yard();
    const keyframes = [3, lowest, lowest, 3].map((y, time) => ({ time, position: at(0, y, 0) }));
    addPlatform(world, { ...block([-2, 0, -2], [2, thickness, 2]), keyframes, loop: false });
    const events = play(world, 3, () => expect(state.position).toEqual(at(0, expect.closeTo(0, 2), 0)));
    expect(new Set(typesOf(events))).toEqual(new Set(["crushed"]));
    expect(play(world, 0.5)).toEqual([]);
  });

  test.each([0.2, 5])(
    "a lift %f m thick does not force its rider through a ceiling, and brings it down again",
    (thickness) => {
      const { world, hero, state } = yard();
      addMesh(world, toMesh(floor({ y: 4 })));
      const keyframes = [0.3, 3.9, 0.3].map((y, time) => ({ time, position: at(0, y, 0) }));
      addPlatform(world, { ...block([-2, -thickness, -2], [2, 0, 2]), keyframes, loop: false });
      teleportCharacter(world, hero, at(0, 0.3, 0));
      expect(typesOf(play(world, 3, () => expect(state.position.y).toBeLessThan(2.201)))).toContain("crushed");
      expect(state.position.y).toBeCloseTo(0.3, 2);
    },
  );

  test("a pair of doors crushes a character between them, and it can walk out", () => {
    const { world, hero, state } = yard();
    for (const side of [-1, 1]) {
      const keyframes = [
        { time: 0, position: at(3 * side, 0, 0) },
        { time: 1, position: at(1.1 * side, 0, 0) },
      ];
      addPlatform(world, { ...block([-1, 0, -1], [1, 3, 1]), keyframes, loop: false });
    }
    expect(typesOf(play(world, 1.5))).toContain("crushed");
    expect(Math.abs(state.position.x)).toBeLessThan(0.05);
    hero.input.move.z = 1;
    play(world, 1);
    expect(state.position.z).toBeGreaterThan(2);
    expect(state.crushedBy).toBe(0);
  });

  test("a teleported mesh pushes nobody on its way", () => {
    const { world, state } = yard();
    const mesh = addMovingMesh(world, { ...sheet, position: at(-3, 0, 0) });
    moveMesh(world, mesh, { position: at(3, 0, 0) }, { teleport: true });
    play(world, 0.2);
    expect(state.position.x).toBe(0);
    expect(castRay(world, at(0, 1, 0), at(1, 0, 0))?.distance).toBeCloseTo(3);
  });
});
