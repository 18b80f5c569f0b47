// Whatever is lower than a step is walked over, whatever its shape.
import { expect } from "vitest";
import { APEX, STEP_HEIGHT } from "../../../testing/layouts.ts";
import {
  expectBlocked,
  expectGrounded,
  expectLevel,
  expectPace,
  expectStanding,
  expectStill,
  furthest,
  highest,
} from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { arc, box, cylinder, floor, grade, place, profile, repeat, terrain, wall } from "../../../testing/shapes.ts";

const ridge = (halfWidth, height) =>
  profile(
    [
      [-halfWidth, 0],
      [0, height],
      [halfWidth, 0],
    ],
    { width: 30 },
  );
const pipe = (radius, y = radius) => profile(arc([0, y], radius, [360, 0], 12), { width: 30 });

const LOW_THINGS = {
  "a pipe": (random) => pipe(random(0.04, 0.16)),
  "a pipe held off the floor": (random) => pipe(0.03, random(0.15, 0.3)),
  "a half-buried log": (random) => pipe(0.5, random(-0.35, -0.18)),
  "a fin with no thickness": (random) =>
    wall(
      [
        [0, -15],
        [0, 15],
      ],
      { y: [0, random(0.1, 0.33)] },
    ),
  "a leaning fin": (random) =>
    profile(
      [
        [0, 0],
        [random(-0.25, 0.25), random(0.15, 0.32)],
      ],
      { width: 30 },
    ),
  "a sharp ridge": (random) => ridge(random(0.02, 0.15), random(0.2, 0.33)),
  "a saw-toothed strip": (random) =>
    repeat(8, (i) => place(ridge(0.08, random(0.12, 0.25)), { at: [0.16 * i - 0.6, 0, 0] })),
  "a railway track": () => repeat(2, (i) => box([1.4 * i - 0.73, 0, -15], [1.4 * i - 0.67, 0.17, 15])),
  "a door sill": (random) => box([0, 0, -15], [0.04, random(0.01, 0.06), 15]),
  "a plank on edge, askew": (random) =>
    place(box([-0.02, -0.1, -15], [0.02, 0.28, 15]), { tiltDegrees: random(-40, 40) }),
  "a speed bump with steep sides": (random) => {
    const height = random(0.15, 0.33);
    const foot = 0.3 + height / grade(random(50, 80));
    return profile(
      [
        [-foot, 0],
        [-0.3, height],
        [0.3, height],
        [foot, 0],
      ],
      { width: 30 },
    );
  },
};

const KERBS = {
  bevelled: (top) => [
    [0, 0],
    [0, top - 0.1],
    [0.06, top],
  ],
  battered: (top) => [
    [0, 0],
    [top / grade(58), top],
  ],
  rounded: (top) => [[0, 0], ...arc([0.15, top - 0.15], 0.15, [180, 90], 6)],
  undercut: (top) => [
    [0.2, 0],
    [0, top],
  ],
  coved: (top) => arc([0, top], top, [270, 360], 6),
};

for (const [name, make] of Object.entries(LOW_THINGS)) {
  scenario(`walks over ${name}, there and back at an angle`, ({ add, spawn, random }) => {
    add(floor(), make(random));
    const walker = spawn([-1.5, 0, 0]);
    const speed = random(0.6, 6);
    walker.walkTo(1.5, { speed });
    walker.walkTo(-1.5, { speed, z: speed * random(0.3, 1.5) });
    expectGrounded(walker.path);
    expect(highest(walker.path)).toBeLessThan(STEP_HEIGHT);
  });
}

for (const [name, outline] of Object.entries(KERBS)) {
  scenario(`steps up and down a ${name} kerb`, ({ add, spawn, random }) => {
    const top = random(0.2, 0.33);
    add(floor(), profile([...outline(top), [9, top]], { width: 30 }));
    const walker = spawn([-1, 0, 0]);
    const speed = random(0.5, 6);
    walker.walkTo(1, { speed, z: speed * random(0, 1) });
    expectStanding(walker, top);
    walker.walkTo(-1, { speed });
    expectGrounded(walker.path);
  });

  scenario(`a ${name} kerb over the step height is a wall`, ({ add, spawn, random }) => {
    add(floor(), profile([...outline(0.6), [9, 0.6]], { width: 30 }));
    const walker = spawn([-1, 0, 0]);
    expectBlocked(walker, { x: random(1, 6) });
    expect(highest(walker.path)).toBeLessThan(STEP_HEIGHT + 0.05);
  });
}

scenario("crosses a bed of low spikes", ({ add, spawn, random }) => {
  const spike = (i, j) =>
    place(cylinder({ radius: 0.06, topRadius: 0, height: random(0.1, 0.25), sides: 4 }), {
      at: [0.25 * i, 0, 0.25 * j - 1.5],
    });
  add(
    floor(),
    repeat(10, (i) => repeat(13, (j) => spike(i, j))),
  );
  expectGrounded(spawn([-1, 0, random(-0.3, 0.3)]).walkTo(3.5, { speed: random(1, 5) }));
});

scenario("crosses rubble", ({ add, spawn, random }) => {
  const stone = () => {
    const at = [random(0, 4), random(0, 0.1), random(-1.5, 1.5)];
    return place(box([-0.12, -0.08, -0.15], [0.12, 0.08, 0.15]), {
      rollDegrees: random(0, 90),
      tiltDegrees: random(0, 90),
      yawDegrees: random(0, 360),
      at,
    });
  };
  add(floor(), repeat(90, stone));
  expectGrounded(spawn([-1, 0, 0]).walkTo(5, { speed: random(1, 6) }));
});

scenario("crosses jagged ground whose every face is steep", ({ add, spawn, random }) => {
  add(
    floor({ y: -0.1 }),
    terrain(() => random(-0.1, 0.12), { x: [0, 3], z: [-1, 1], cell: 0.1 }),
  );
  expectGrounded(spawn([-1, -0.1, 0]).walkTo(4, { speed: random(1, 5) }));
});

scenario("stands still on a rail and jumps from it", ({ add, spawn, random }) => {
  add(floor(), ridge(0.03, 0.3));
  const walker = spawn([random(-0.1, 0.1), 0.31, 0]);
  expectStill(walker.wait(1));
  expectGrounded(walker.path);
  expect(highest(walker.jump())).toBeGreaterThan(APEX);
});

scenario("walks along a rail without being shaken", ({ add, spawn, random, hz }) => {
  add(floor(), place(pipe(0.1), { yawDegrees: 90 }));
  const walker = spawn([0, 0.21, random(-0.1, 0.1)]);
  walker.hold(0.3, { x: 3 });
  const path = walker.hold(2, { x: 3 });
  expectPace(path, 3 / hz);
  expectLevel(path);
  expectGrounded(path);
});

scenario("crosses a grate of thin bars over a pit", ({ add, spawn, random }) => {
  const pitch = random(0.08, 0.2);
  const bars = repeat(Math.ceil(3 / pitch), (i) =>
    wall(
      [
        [i * pitch, -4],
        [i * pitch, 4],
      ],
      { y: [-0.1, 0] },
    ),
  );
  add(floor({ x: [-5, 0] }), floor({ x: [3, 9] }), bars);
  const walker = spawn([-1, 0, 0]);
  walker.walkTo(1.5, { speed: random(0.5, 5), pace: 0.8 });
  expectBlocked(walker, {}, 0.3);
  walker.walkTo(4, { speed: random(0.5, 5), pace: 0.8 });
  expectGrounded(walker.path);
});

scenario("crosses a bridge of planks with gaps", ({ add, spawn, random }) => {
  const pitch = 0.25 + random(0.05, 0.35);
  const plank = (i) => box([i * pitch, -0.1, -2], [i * pitch + 0.25, random(-0.02, 0.02), 2]);
  add(floor({ x: [-5, 0] }), repeat(10, plank), floor({ x: [10 * pitch, 19] }));
  expectGrounded(spawn([-1, 0, 0]).walkTo(10 * pitch + 1, { speed: random(0.5, 7), pace: 0.7 }));
});

scenario("walks out of a slot a little narrower than itself", ({ add, spawn, random }) => {
  const half = random(0.25, 0.33);
  add(box([-9, -3, -9], [-half, 0, 9]), box([half, -3, -9], [9, 0, 9]));
  const walker = spawn([0, 0, 0]);
  expectGrounded(walker.wait(0.3));
  walker.walkTo(2, { speed: random(1, 4), pace: 0.4 });
  expectStanding(walker, 0);
});

scenario("a fin over the step height is a wall", ({ add, spawn, random }) => {
  add(
    floor(),
    wall(
      [
        [0, -15],
        [0, 15],
      ],
      { y: [0, random(0.38, 0.6)] },
    ),
  );
  const path = spawn([-1, 0, 0]).hold(2, { x: random(1, 8), z: random(0, 3) });
  expect(furthest(path)).toBeLessThan(0);
  expect(highest(path)).toBeLessThan(0.05);
});

scenario("steps on to a kerb that meets a wall at any angle, while leaning on the wall", ({ add, spawn, random }) => {
  const kerb = place(box([0, 0, -9], [9, random(0.12, 0.33), 9]), { yawDegrees: random(-65, 65), at: [2, 0, 0.35] });
  add(floor(), box([-4, 0, -1], [12, 3, 0], random(0.5, 3)), kerb);
  const walker = spawn([-1, 0, 0.4]);
  walker.walkTo(4, { speed: random(1, 3), z: -random(0.1, 3) });
  expectGrounded(walker.path);
});

scenario("a pipe at the foot of a wall does not shake a body pressed to it", ({ add, spawn, random }) => {
  add(
    floor(),
    pipe(0.08),
    place(
      wall([
        [0, -15],
        [0, 15],
      ]),
      { at: [random(0.08, 0.4), 0, 0] },
    ),
  );
  const walker = spawn([-1, 0, 0]);
  expectBlocked(walker, { x: 4 });
  expectGrounded(walker.path);
});
