// Characters on each other's heads, and driven into each other.
import * as s from "surefoot";
import { crouch } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { at, block, deepestPair, play, RATES, slab, typesOf } from "../../../testing/moving.ts";
import { box, floor, stairs, toMesh } from "../../../testing/shapes.ts";

describe.each(RATES)("at %i Hz", (hz) => {
  function createLevel(...shapes) {
    const world = s.createWorld({ tickRate: hz, features: [crouch] });
    s.addMesh(world, toMesh(...shapes));
    return world;
  }

  /** From the bottom up. They are spawned from the top down, against the order in which they must be stepped. */
  function stack(world, count, x = 0) {
    const spawn = (i) =>
      s.spawnCharacter(world, { position: at(x, 1.85 * i, 0), canBeStoodOn: true, features: [crouch] });
    const tower = Array.from({ length: count }, (_, i) => spawn(count - 1 - i)).reverse();
    play(world, 1);
    return tower;
  }

  function expectStacked(tower) {
    for (const [i, { state }] of tower.slice(1).entries()) {
      const { position, height } = tower[i].state;
      expect(state.groundCharacter).toBe(tower[i].id);
      expect(state.position).toEqual(
        at(...[position.x, position.y + height, position.z].map((it) => expect.closeTo(it, 1))),
      );
    }
  }

  test.each([at(0, 2, 0), at(0, -6, 0), at(4, 0, 1)])("a tower of three rides a platform at %j", (velocity) => {
    const world = createLevel(floor({ y: -50 }));
    const poseAt = (seconds, { position }) => {
      for (const axis of "xyz") position[axis] = velocity[axis] * Math.max(0, seconds - 1);
    };
    s.addPlatform(world, { ...slab(), poseAt });
    const tower = stack(world, 3);
    const saved = s.saveWorld(world);
    expect(typesOf(play(world, 2, () => expectStacked(tower)))).toEqual([]);
    expect(tower[2].state.speed).toBe(0);

    const hash = s.hashWorld(world);
    s.restoreWorld(world, saved);
    play(world, 2);
    expect(s.hashWorld(world)).toBe(hash);
  });

  test("a walker carries its rider up stairs, and the rider jumps off with their speed", () => {
    const world = createLevel(floor(), stairs({ landing: 20 }));
    const tower = stack(world, 2, -2);
    tower[0].input.move.x = 1;
    expect(typesOf(play(world, 1.5, () => expectStacked(tower)))).toEqual([]);
    expect(tower[0].state.position.y).toBeCloseTo(1.44);
    tower[1].input.jump = true;
    play(world, 0.2);
    expect(tower[1].state).toMatchObject({ support: "air", velocity: { x: expect.closeTo(5) } });
  });

  test("one who lands on a head in a lift stays there", () => {
    for (const speed of [-2, 2]) {
      const world = createLevel(floor({ y: -50 }));
      s.addPlatform(world, {
        ...slab(),
        poseAt: (seconds, { position }) => void Object.assign(position, { y: speed * seconds }),
      });
      const under = s.spawnCharacter(world, { canBeStoodOn: true });
      const over = s.spawnCharacter(world, { position: at(0, 3, 0) });
      expect(typesOf(play(world, 2))).toEqual(["land"]);
      expectStacked([under, over]);
    }
  });

  test.each([
    [9, 1.2],
    [4, 0.4],
  ])("under a roof at %d m, the one below jumps %d m with its rider", (roof, height) => {
    const world = createLevel(floor(), floor({ y: roof }));
    const tower = stack(world, 2);
    tower[0].input.jump = true;
    let top = 0;
    play(world, 1, () => {
      expectStacked(tower);
      top = Math.max(top, tower[0].state.position.y);
    });
    expect(top).toBeCloseTo(height, 0.5);
  });

  test("a seat that drives its rider into someone at a wall crushes that one", () => {
    const world = createLevel(
      floor(),
      box([2, 0, -1], [3, 3, 1]),
      box([1, 0, 0.36], [3, 3, 1]),
      box([1, 0, -1], [3, 3, -0.36]),
    );
    const keyframes = [0, 1.55].map((x, time) => ({ time, position: at(x, 5, 0) }));
    const crane = s.addPlatform(world, { ...slab(), keyframes, loop: false });
    s.attachCharacter(world, s.spawnCharacter(world), crane);
    s.spawnCharacter(world, { position: at(1.6, 0, 0) });
    play(world, 1.5);
    expect(listCrushed(play(world, 0.2))).toEqual([2]);
  });

  test("a lintel scrapes a rider off", () => {
    const world = createLevel(floor(), box([2, 2.2, -5], [3, 9, 5]));
    const [under, over] = stack(world, 2);
    under.input.move.x = 1;
    play(world, 2, () => expect(deepestPair(world)).toBeLessThan(0.1));
    expect(under.state.position.x).toBeGreaterThan(8);
    expect(over.state).toMatchObject({ support: "ground", position: { y: expect.closeTo(0) } });
  });

  test("a teleport leaves the rider behind", () => {
    const world = createLevel(floor());
    const [under, over] = stack(world, 2);
    s.teleportCharacter(world, under, at(0, 9, 0));
    play(world, 0.2);
    expect(over.state.position.y).toBeLessThan(1.8);
  });

  test.each([
    [9, 1.8],
    [3.3, 1.1],
  ])("under a roof at %d m, one who stands up with a rider is %d m tall", (roof, height) => {
    const world = createLevel(floor());
    const tower = stack(world, 2);
    tower[0].input.crouch = true;
    play(world, 0.3, () => expectStacked(tower));
    s.addMesh(world, toMesh(floor({ y: roof })));
    tower[0].input.crouch = false;
    play(world, 0.5, () => expectStacked(tower));
    expect(tower[0].state.height).toBe(height);
  });

  test("growing lifts a rider", () => {
    const world = createLevel(floor());
    const tower = stack(world, 2);
    s.configureCharacter(world, tower[0], { height: 3 });
    play(world, 0.3, () => expectStacked(tower));
    expect(tower[0].state.height).toBe(3);
  });

  const listCrushed = (events) =>
    [...new Set(events.flatMap((it) => (it.type === "crushed" ? it.character.id : [])))].sort();

  test("all in a row that a piston holds in each other are crushed on each tick, until it lets go", () => {
    const world = createLevel(
      floor(),
      box([2.13, 0, -1], [3, 3, 1]),
      box([-5, 0, 0.36], [3, 3, 1]),
      box([-5, 0, -1], [3, 3, -0.36]),
    );
    const keyframes = [-1, 0.5, 0.5, -3].map((x, i) => ({ time: 1.5 * i, position: at(x, 0, 0) }));
    s.addPlatform(world, { ...block([-1, 0, -0.35], [0, 3, 0.35]), keyframes, loop: false });
    for (const x of [0.355, 1.065, 1.775]) s.spawnCharacter(world, { position: at(x, 0, 0) });
    play(world, 2);
    play(world, 0.9, () => expect(world.events.map(({ character }) => character.id).sort()).toEqual([1, 2, 3]));
    play(world, 1.5);
    expect(listCrushed(play(world, 1))).toEqual([]);
  });

  test("a lift that drives a stack into the top of its shaft crushes both", () => {
    const shaft = [0.36, -1.36].flatMap((from) => [
      box([from, 0, -2], [from + 1, 9, 2]),
      box([-2, 0, from], [2, 9, from + 1]),
    ]);
    const world = createLevel(floor({ y: 5 }), ...shaft);
    const keyframes = [0, 0, 2].map((y, time) => ({ time, position: at(0, y, 0) }));
    s.addPlatform(world, { ...slab(0.35), keyframes, loop: false });
    stack(world, 2);
    play(world, 1.2);
    expect(listCrushed(play(world, 0.2))).toEqual([1, 2]);
  });

  test("those who spawn in one spot in a moving cabin are not crushed", () => {
    const world = createLevel(floor({ y: -50 }));
    const cabin = toMesh(box([-1.2, 0, -1.2], [1.2, 3, 1.2]));
    s.addPlatform(world, {
      ...cabin,
      poseAt: (seconds, { position }) => void Object.assign(position, at(seconds, seconds, 0)),
    });
    for (let i = 0; i < 5; i++) s.spawnCharacter(world, { position: at(0.7, 0, 0) });
    expect(listCrushed(play(world, 2))).toEqual([]);
  });
});
