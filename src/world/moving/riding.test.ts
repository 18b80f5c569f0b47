import { describe, expect, test } from "vitest";
import { at, block, play, RATES, seenFrom, slab, turn, typesOf } from "../../../testing/moving.ts";
import { floor, toMesh, wall } from "../../../testing/shapes.ts";
import { addMesh, addPlatform, createWorld, removeMesh, spawnCharacter } from "../../index.ts";

describe.each(RATES)("at %i Hz", (tickRate) => {
  function ride(poseAt, { shape = slab(), position = at(0, 0, 0), ...options } = {}) {
    const world = createWorld({ tickRate });
    const mesh = addPlatform(world, { ...shape, ...options, poseAt });
    const hero = spawnCharacter(world, { position });
    return { world, mesh, hero, state: hero.state, local: () => seenFrom(world, mesh, hero.state.position) };
  }

  test.each([3, 30])("P7: a lift that reverses at %i m/s never loses its rider", (speed) => {
    const { world, state, local } = ride((seconds, { position }) => {
      position.y = 6 - Math.abs(((seconds * speed) % 12) - 6);
    });
    const events = play(world, 20, () => {
      expect(local().y).toBeCloseTo(0.001, 3);
      expect(state.support).toBe("ground");
    });
    expect(typesOf(events)).toEqual([]);
  });

  test.each(
    [-30, -10, -3, 3, 10, 30].flatMap((speed) => [
      [speed, false],
      [speed, true],
    ]),
  )("a jump on a lift at %i m/s is as on the ground (one-way: %s)", (speed, oneWay) => {
    const { world, hero, local } = ride(
      (seconds, { position }) => {
        position.y = speed * seconds;
      },
      { oneWay },
    );
    play(world, 0.25);
    hero.input.jump = true;
    let apex = 0;
    const events = play(world, 1.5, () => {
      apex = Math.max(apex, local().y);
    });
    const edges = events.filter(({ type }) => type !== "fellOut");
    expect(typesOf(edges)).toEqual(["jump", "leaveGround", "land"]);
    expect(apex).toBeCloseTo(1.226, 1);
    expect(Math.abs(edges[2].tick - edges[0].tick + 1 - Math.round(0.7 * tickRate))).toBeLessThanOrEqual(1);
    expect(local().y).toBeCloseTo(0.001, 3);
  });

  test("a jump keeps a train's speed, and lands where it left", () => {
    const { world, hero, state, local } = ride((seconds, { position }) => {
      position.x = 20 * seconds;
    });
    play(world, 0.25);
    hero.input.jump = true;
    play(world, 0.3);
    expect(state.velocity.x).toBeCloseTo(20);
    play(world, 1);
    expect(local().x).toBeCloseTo(0, 2);
    expect(state.speed).toBe(0);
  });

  test("a jump against the front wall and roof of a fast cabin is not thrown back", () => {
    const shape = block([-3, 0, -2], [1, 2.4, 2]);
    const { world, hero, local } = ride(
      (seconds, { position }) => Object.assign(position, at(15 * seconds, 8 * seconds, 0)),
      { shape },
    );
    hero.input.move.x = 1;
    play(world, 0.5);
    hero.input.jump = true;
    play(world, 1, () => expect(local().x).toBeCloseTo(0.65, 1));
  });

  test("a turntable turns its rider, with no drift in a minute", () => {
    const { world, state, local } = ride(
      (seconds, pose) => {
        pose.rotation = turn("y", 2 * seconds);
      },
      { shape: slab(5), position: at(4, 0, 0) },
    );
    expect(typesOf(play(world, 60))).toEqual([]);
    expect(Math.hypot(local().x - 4, local().z)).toBeLessThan(1e-6);
    expect(Math.cos(state.yaw - 120)).toBeCloseTo(1, 9);
  });

  test("a deck that rocks holds its rider, and one that tips up sheds it", () => {
    const options = { shape: slab(4), position: at(2, 0, 1) };
    const rocking = ride((seconds, pose) => {
      pose.rotation = turn("z", 0.5 * Math.sin(2 * seconds));
    }, options);
    expect(typesOf(play(rocking.world, 5 * Math.PI))).toEqual([]);
    expect(rocking.local().x).toBeCloseTo(2, 1);
    const tipping = ride((seconds, pose) => {
      pose.rotation = turn("z", Math.min(seconds, 1.1));
    }, options);
    expect(typesOf(play(tipping.world, 2.2))).toEqual(["leaveGround"]);
    expect(tipping.state.position.y).toBeLessThan(-4);
  });

  test("it walks from the ground over a turntable and off again without leaving the ground", () => {
    const { world, hero, state } = ride(
      (seconds, pose) => {
        pose.position.y = 0.15;
        pose.rotation = turn("y", seconds);
      },
      { position: at(-5, 0, 0) },
    );
    addMesh(world, toMesh(floor()));
    play(world, 0.2);
    hero.input.move.x = 1;
    const stoodOn = new Set();
    expect(typesOf(play(world, 2.5, () => stoodOn.add(state.groundMesh)))).toEqual([]);
    expect(stoodOn.size).toBe(2);
    expect(state.position.x).toBeGreaterThan(5);
  });

  test.each([1, 12])("a lift at %i m/s picks a character off the floor and sets it down again", (speed) => {
    const { world, state } = ride((seconds, { position }) => {
      position.y = 2 - Math.abs(seconds * speed - 3);
    });
    addMesh(world, toMesh(floor()));
    play(world, 3 / speed);
    expect(state.position.y).toBeCloseTo(2, 2);
    expect(typesOf(play(world, 3 / speed))).toEqual([]);
    expect(state.position.y).toBeCloseTo(0, 2);
  });

  test("a wall scrapes a rider off", () => {
    const { world, state } = ride((seconds, { position }) => {
      position.x = 4 * seconds;
    });
    addMesh(
      world,
      toMesh(
        wall(
          [
            [2, -5],
            [2, 5],
          ],
          { y: [-9, 4] },
        ),
      ),
    );
    const events = play(world, 1.6, () => expect(state.position.x).toBeLessThan(1.651));
    expect(typesOf(events)).toEqual(["leaveGround"]);
  });

  test("a rider falls when its platform is removed", () => {
    const { world, mesh, state } = ride(() => {});
    play(world, 1);
    removeMesh(world, mesh);
    expect(typesOf(play(world, 0.5))).toEqual(["leaveGround"]);
    expect(state.position.y).toBeLessThan(-2);
  });

  test("a platform that wraps round neither flings its rider nor ploughs through a bystander", () => {
    const { world, state } = ride((seconds, { position }) => Object.assign(position, at((2 * seconds) % 8, 1, 0)), {
      shape: slab(1),
      position: at(0, 1, 0),
    });
    addMesh(world, toMesh(floor()));
    play(world, 3.8);
    const bystander = spawnCharacter(world, { position: at(4, 0, 0) });
    expect(typesOf(play(world, 1))).toEqual(["leaveGround", "land"]);
    expect(bystander.state.position.x).toBe(4);
    expect(Math.abs(state.position.x - 8.6)).toBeLessThan(0.3);
  });
});
