import { expect } from "vitest";
import { APEX, RADIUS, STEP_HEIGHT } from "../../../testing/layouts.ts";
import {
  expectBlocked,
  expectGrounded,
  expectLevel,
  expectNear,
  expectPace,
  expectStanding,
  highest,
  isGrounded,
} from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import {
  arc,
  box,
  cylinder,
  flip,
  floor,
  grade,
  place,
  profile,
  repeat,
  stairs,
  wall,
} from "../../../testing/shapes.ts";

const facingWall = (x, options) =>
  wall(
    [
      [x, -15],
      [x, 15],
    ],
    { y: [0, 8], ...options },
  );

/** Walls with things on them that are too small to stand on. */
const FALSE_LADDERS = {
  "trims 3 cm deep": () => [
    ...facingWall(0),
    ...repeat(20, (i) => box([-0.03, 0.3 * i + 0.25, -15], [0, 0.3 * i + 0.3, 15])),
  ],
  "courses set back 4 cm each": () => stairs({ steps: 24, rise: 0.25, run: 0.04, width: 30 }),
  louvres: () =>
    repeat(30, (i) =>
      profile(
        [
          [0, 0.2 * i],
          [0.1, 0.2 * i + 0.08],
        ],
        { width: 30 },
      ),
    ),
  "stacked logs": () => repeat(20, (i) => profile(arc([0.15, 0.3 * i + 0.15], 0.15, [270, 90], 6), { width: 30 })),
  "fence rails": () => repeat(20, (i) => box([0, 0.3 * i + 0.2, -15], [0.05, 0.3 * i + 0.26, 15])),
};

for (const [name, make] of Object.entries(FALSE_LADDERS)) {
  scenario(`a wall of ${name} is not walked up`, ({ add, spawn, random }) => {
    add(floor(), make());
    const walker = spawn([-1, 0, 0]);
    expectBlocked(walker, { x: random(1, 7) });
    walker.hold(2, { x: 3, z: 3 });
    expect(walker.now.z).toBeGreaterThan(5);
    expect(highest(walker.path)).toBeLessThan(STEP_HEIGHT);
    expectGrounded(walker.path);
  });

  scenario(`a wall of ${name} is not hopped up`, ({ add, spawn, random }) => {
    add(floor(), make());
    const walker = spawn([-1, 0, 0]);
    expect(highest(walker.hold(4, { x: random(1, 7), jump: "mash" }))).toBeLessThan(APEX + STEP_HEIGHT);
    walker.wait(1.5);
    expectStanding(walker, 0);
  });
}

scenario("slides along a skirting board without a bump", ({ add, spawn, random, hz }) => {
  add(
    floor(),
    wall([
      [-2, 0],
      [15, 0],
    ]),
    box([-2, 0, 0], [15, random(0.1, 0.3), random(0.02, 0.05)]),
  );
  const walker = spawn([0, 0, 0.5]);
  walker.hold(0.4, { x: 3, z: -3 });
  const path = walker.hold(2, { x: 3, z: -3 });
  expectPace(path, 3 / hz);
  expectLevel(path);
  expectGrounded(path);
});

scenario("slides along a wall of panels a few millimetres out of line", ({ add, spawn, random }) => {
  add(
    floor(),
    repeat(16, (i) => box([i - 2, 0, -1], [i - 1, 3, random(0, 0.004)])),
  );
  const path = spawn([0, 0, 0.4]).walkTo(10, { speed: 4, z: -2, pace: 0.9 });
  expectLevel(path);
  expectGrounded(path);
});

scenario("slides past shallow pilasters", ({ add, spawn, random }) => {
  add(
    floor(),
    wall([
      [-2, 0],
      [15, 0],
    ]),
    repeat(6, (i) => box([1.5 * i + 1, 0, 0], [1.5 * i + 1.3, 3, 0.04])),
  );
  expectLevel(spawn([0, 0, 0.4]).walkTo(10, { speed: random(3, 5), z: -1, pace: 0.7 }));
});

for (const [name, radius] of [
  ["round pillar", 0.6],
  ["thin pole", 0.02],
]) {
  scenario(`slips round a ${name}`, ({ add, spawn, random }) => {
    add(floor(), cylinder({ radius, height: 4, sides: 32 }));
    const path = spawn([-2, 0, (radius + RADIUS) * random(0.3, 0.7)]).walkTo(2, { speed: random(2, 7), pace: 0.45 });
    expectLevel(path);
    expectGrounded(path);
  });
}

scenario("follows the wall of a round room to its far side, and rests", ({ add, spawn, random }) => {
  add(floor(), wall(arc([0, 0], 3, [0, 360], 24)));
  const walker = spawn([0, 0, random(1.5, 2.5)]);
  expectBlocked(walker, { x: 5 }, 4);
  expect(walker.now.x).toBeGreaterThan(2.5);
  expectLevel(walker.path);
});

scenario("a corridor that narrows to nothing stops it, and lets it back", ({ add, spawn, random }) => {
  const tip = random(6, 20);
  add(
    floor(),
    wall(
      [
        [-1, 0.5],
        [tip, 0],
        [-1, -0.5],
      ],
      { cell: 1.5 },
    ),
  );
  const walker = spawn([0, 0, 0]);
  expectBlocked(walker, { x: random(4, 9), z: random(-1, 1) });
  expect(highest(walker.jump({ x: 4 }))).toBeGreaterThan(APEX - 0.1);
  walker.walkTo(-0.5, { pace: 0.8 });
});

scenario("a gap between two posts is passed only if it is wide enough", ({ add, spawn, random }) => {
  const post = (x, z) => place(cylinder({ radius: 0.1, height: 3, sides: 24 }), { at: [x, 0, z] });
  add(floor(), post(0, -0.46), post(0, 0.46), post(3, -0.43), post(3, 0.43));
  const walker = spawn([-1, 0, random(-0.15, 0.15)]);
  expectBlocked(walker, { x: random(3, 9) });
  expectNear(walker.now.x, 2.85, 0.1, "x");
});

scenario("jumps in a corner as high as in the open", ({ add, spawn, random }) => {
  const half = 6 * grade(random(15, 60));
  add(
    floor(),
    wall(
      [
        [-6, half],
        [0, 0],
        [-6, -half],
      ],
      { cell: 1 },
    ),
  );
  const walker = spawn([-3, 0, 0]);
  expectBlocked(walker, { x: 5 }, 1);
  expectNear(highest(walker.jump({ x: 5 })), APEX, 0.03, "the apex");
});

scenario("falls down a wall as fast when pushing into it", ({ add, drop, hz }) => {
  add(floor(), facingWall(0, { cell: 1 }));
  const path = drop([-0.36, 5, 0]).hold(2, { x: 5, until: isGrounded });
  expectNear((path.length - 1) / hz, Math.sqrt(0.5), 0.01 + 1 / hz, "the time of the fall");
});

scenario("slides along an overhanging wall without leaving the floor", ({ add, spawn, random }) => {
  add(
    floor(),
    profile(
      [
        [2, 0],
        [2 - 4 / grade(random(35, 80)), 4],
      ],
      { width: 30, cell: 2 },
    ),
  );
  const walker = spawn([-2, 0, -5]);
  walker.hold(3, { x: 4, z: 3 });
  expect(walker.now.z).toBeGreaterThan(3);
  expectLevel(walker.path);
  expectGrounded(walker.path);
});

scenario("jumping under an overhang brings it back to the floor", ({ add, spawn, random }) => {
  add(
    floor(),
    profile([
      [2, 0],
      [2 - 4 / grade(random(20, 70)), 4],
    ]),
  );
  const walker = spawn([-5, 0, 0]);
  walker.hold(3, { x: 5, jump: "mash" });
  expectBlocked(walker, { x: 5 }, 1);
  expectStanding(walker, 0);
});

scenario("passes through an arch off centre", ({ add, spawn, random }) => {
  const vault = profile([[0.9, 0], ...arc([0, 1.1], 0.9, [0, 180], 12), [-0.9, 0]], { width: 2 });
  add(floor(), place(vault, { yawDegrees: 90 }));
  const path = spawn([-2, 0, random(0.3, 0.55)]).walkTo(2, { speed: random(2, 5) });
  expectLevel(path);
  expectGrounded(path);
});

scenario("a beam at forehead height stops it, and one just above does not", ({ add, spawn, random }) => {
  add(floor(), box([0, 1.81, -4], [0.2, 2, 4]), box([3, random(1.5, 1.77), -4], [3.2, 2, 4]));
  const walker = spawn([-1, 0, 0]);
  expectBlocked(walker, { x: random(3, 9) });
  expectNear(walker.now.x, 2.8, 0.2, "x");
  expectLevel(walker.path);
});

scenario("runs and mashes jump in a tunnel 2 cm taller than itself", ({ add, spawn }) => {
  add(floor(), floor({ y: 1.82, cell: 2 }));
  const walker = spawn([0, 0, 0]);
  walker.walkTo(8, { speed: 5, pace: 0.6, jump: "mash" });
  walker.wait(0.3);
  expectStanding(walker, 0);
});

scenario("a blast into a corner of thin walls does not get through", ({ add, spawn, random }) => {
  add(flip(box([-6, 0, -6], [6, 4, 6])));
  const walker = spawn([0, 0, 0]);
  walker.shove([random(60, 150), random(5, 60), random(60, 150)]);
  walker.wait(2);
  expect(Math.max(Math.abs(walker.now.x), Math.abs(walker.now.z))).toBeLessThan(6);
  expectStanding(walker, 0);
});
