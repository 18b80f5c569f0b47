import { describe, expect } from "vitest";
import { hillside, RADIUS, STEP_HEIGHT } from "../../../testing/layouts.ts";
import {
  expectBlocked,
  expectGrounded,
  expectLevel,
  expectNear,
  expectPace,
  expectStanding,
  expectStill,
} from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { box, cylinder, flip, floor, grade, place, ramp, stairs, wall } from "../../../testing/shapes.ts";

describe("a body spawned", () => {
  scenario("waist-deep in a floor comes up on to it", ({ add, spawn, random }) => {
    add(floor({ cell: 4 }));
    expectStanding(spawn([0, -random(0.4, 1.2), 0]), 0);
  });

  scenario("with a thin wall through it ends beside the wall", ({ add, spawn, random }) => {
    add(
      floor(),
      wall(
        [
          [0, -9],
          [0, 9],
        ],
        { y: [0, 9] },
      ),
    );
    const walker = spawn([random() < 0.5 ? 0 : random(-0.1, 0.1), 0, 0]);
    expectStanding(walker, 0);
    expectNear(Math.abs(walker.now.x), RADIUS, 0.2, "the distance from the wall");
  });

  scenario("inside a crate ends on it or beside it", ({ add, spawn, random }) => {
    add(floor(), box([-0.5, 0, -0.5], [0.5, 1, 0.5]));
    const walker = spawn([random(-0.3, 0.3), 0, random(-0.3, 0.3)]);
    walker.walkTo(walker.now.x < 0 ? -3 : 3);
    walker.wait(0.5);
    expectStanding(walker, 0);
  });

  scenario("around a pole steps off it", ({ add, spawn }) => {
    add(floor(), cylinder({ radius: 0.1, height: 9 }));
    const walker = spawn([0, 0, 0]);
    expectStanding(walker, 0);
    expect(Math.hypot(walker.now.x, walker.now.z)).toBeLessThan(1);
  });

  scenario("inside stairs stands on them", ({ add, spawn, random }) => {
    add(floor(), stairs());
    const walker = spawn([random(0.5, 1.5), 0, 0]);
    walker.walkTo(4);
    expectStanding(walker, 1.44);
  });

  scenario("with its head in a ceiling stays in the room", ({ add, spawn, random }) => {
    add(floor(), floor({ y: 2.2 }));
    expectStanding(spawn([0, random(0.45, 0.7), 0]), 0);
  });

  scenario("in the corner of a room stays in the room", ({ add, spawn, random }) => {
    add(flip(box([-6, 0, -6], [0, 2.4, 0])));
    const walker = spawn([-random(0.05, 0.2), -random(0, 0.2), -random(0.05, 0.2)]);
    expectStanding(walker, 0);
    expect(Math.max(walker.now.x, walker.now.z)).toBeLessThan(0);
  });

  scenario("under a table comes out, and not through the floor", ({ add, spawn, random }) => {
    add(floor(), box([-0.8, 0.7, -0.5], [0.8, 0.75, 0.5]));
    const walker = spawn([random(-0.5, 0.5), 0, 0]);
    walker.wait(0.5);
    expect(walker.now.support).toBe("ground");
  });

  scenario("on a slope, by a point of its surface, stays there", ({ add, spawn, random }) => {
    const degrees = random(20, 43);
    add(hillside(degrees));
    const walker = spawn([3, 3 * grade(degrees), 0]);
    expectNear(walker.now.x, 3, 0.1, "x");
    expectStill(walker.wait(0.5));
  });
});

scenario("a teleport into a wall ends beside it", ({ add, spawn, random }) => {
  add(floor(), box([0, 0, -9], [2, 9, 9]));
  const walker = spawn([-5, 0, 0]);
  walker.teleport([-random(0.02, 0.3), 0, 0]);
  walker.wait(0.5);
  expectStanding(walker, 0);
  expectNear(walker.now.x, -RADIUS, 0.1, "x");
});

scenario("a slab added under the feet lifts the body", ({ add, spawn, random }) => {
  add(floor());
  const walker = spawn([0, 0, 0]);
  const top = random(0.1, 0.8);
  add(box([-3, 0, -3], [3, top, 3]));
  walker.wait(0.6);
  expectStanding(walker, top);
});

scenario("a door that appears in the body pushes it aside without flinging it", ({ add, spawn, random }) => {
  add(floor());
  const walker = spawn([0, 0, 0]);
  const x = random(0.05, 0.3);
  add(box([x, 0, -3], [x + 0.1, 4, 3]));
  walker.wait(1);
  expectStanding(walker, 0);
  expectNear(walker.now.x, x - RADIUS, 0.1, "x");
});

scenario("a wall that appears just ahead stops a runner, and its removal frees them", ({ add, remove, spawn }) => {
  add(floor());
  const walker = spawn([-3, 0, 0]);
  walker.walkTo(0, { speed: 5 });
  const door = add(
    place(
      wall([
        [0, -3],
        [0, 3],
      ]),
      { at: [walker.now.x + 0.37, 0, 0] },
    ),
  );
  expectBlocked(walker, { x: 5 }, 0.2);
  remove(door);
  walker.walkTo(4, { speed: 5, pace: 0.9 });
});

scenario("a body at rest falls when its floor is removed", ({ add, remove, spawn }) => {
  add(floor({ y: -3 }));
  const trapdoor = add(floor());
  const walker = spawn([0, 0, 0]);
  walker.wait(1);
  remove(trapdoor);
  walker.wait(1);
  expect(walker.events).toEqual(["leaveGround", "land"]);
  expectStanding(walker, -3);
});

scenario("swapping the floor for a finer one goes unnoticed", ({ add, remove, spawn }) => {
  const coarse = add(floor());
  const walker = spawn([0, 0, 0]);
  remove(coarse);
  add(floor({ x: [-2, 2], z: [-2, 2], cell: 0.3 }));
  expectStill(walker.wait(0.5));
  expect(walker.events).toEqual([]);
});

scenario("chunks stream in and out under a runner without a bump", ({ add, remove, spawn, random, hz }) => {
  const chunk = (i) =>
    add(
      floor({ x: [4 * i - 2, 4 * i + 2], z: [-2, 2], cell: random(0.5, 4) }),
      wall([
        [4 * i - 2, 1],
        [4 * i + 2, 1],
      ]),
    );
  const chunks = [chunk(0)];
  const walker = spawn([-1.5, 0, 0.6]);
  walker.hold(0.3, { x: 4, z: 1 });
  walker.forget();
  for (let i = 1; i < 6; i++) {
    chunks.push(chunk(i));
    walker.walkTo(4 * i, { speed: 4, z: 1 });
    remove(chunks.shift());
  }
  expectPace(walker.path, 4 / hz);
  expectLevel(walker.path);
  expectGrounded(walker.path);
});

scenario("stairs whose every step is a mesh of its own", ({ add, spawn, random }) => {
  add(floor());
  for (let i = 0; i < 8; i++) add(box([0.28 * i, 0, -2], [6, 0.18 * (i + 1), 2]));
  const walker = spawn([-1, 0, 0]);
  expectGrounded(walker.walkTo(3, { speed: random(1, 6) }));
  expectStanding(walker, 1.44);
});

scenario(
  "10 km out, a steep slope, stairs and rest behave as at home",
  ({ add, spawn }) => {
    add(floor(), stairs({ landing: 2 }), place(ramp({ degrees: 55, length: 2, cell: 0.5 }), { at: [4, 1.44, 0] }));
    const walker = spawn([-1, 0, 0]);
    expectBlocked(walker, { x: 4 }, 3);
    expectNear(walker.now.y, 1.44, STEP_HEIGHT, "y");
    expectGrounded(walker.path);
  },
  { distance: 10_000 },
);
