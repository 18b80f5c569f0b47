import { expect } from "vitest";
import { kerb } from "../../../testing/layouts.ts";
import {
  expectBlocked,
  expectGrounded,
  expectLevel,
  expectNear,
  expectNoFlicker,
  expectStanding,
  highest,
} from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { arc, box, cylinder, floor, grade, place, profile, repeat, stairs, wall } from "../../../testing/shapes.ts";

const RISE = 0.18;
const RUN = 0.28;
const TOP = 8 * RISE;
const END = 8 * RUN;
const landing = box([END, 0, -4], [END + 6, TOP, 4]);
const treads = (make) => [...repeat(8, (i) => place(make(), { at: [i * RUN, (i + 1) * RISE, 0] })), ...landing];

const FLIGHTS = {
  "with open risers": () => treads(() => box([0, -0.04, -2], [RUN, 0, 2])),
  "of sheets with no thickness": () => treads(() => floor({ x: [0, RUN - 0.05], z: [-2, 2] })),
  "with noses": () => [...stairs(), ...treads(() => box([-0.04, -0.03, -4], [RUN, 0, 4]))],
  "with rounded noses": () => [...stairs(), ...treads(() => profile(arc([0, -0.025], 0.025, [270, 90], 4)))],
  "with worn, tilted treads": (random) =>
    treads(() =>
      place(box([0, -0.3, -2], [RUN + 0.05, 0, 2]), { tiltDegrees: random(-8, 3), rollDegrees: random(-2, 2) }),
    ),
  "narrower than the body": () => [...stairs({ width: 0.4, landing: 0 }), ...landing],
  "between close walls": () => [...stairs(), ...box([-2, 0, 0.38], [9, 5, 1]), ...box([-2, 0, -1], [9, 5, -0.38])],
  "under a low, sloping ceiling": () => [
    ...stairs(),
    ...profile([
      [-3, 2],
      [-RUN - 0.2, 2],
      [END - RUN - 0.2, TOP + 2],
      [9, TOP + 2],
    ]),
  ],
  "under an invisible ramp": () => [
    ...stairs(),
    ...profile([
      [-RUN, 0],
      [END - RUN, TOP],
    ]),
  ],
};

for (const [name, make] of Object.entries(FLIGHTS)) {
  scenario(`up and down stairs ${name}`, ({ add, spawn, random }) => {
    add(floor(), make(random));
    const walker = spawn([-1, 0, 0]);
    walker.walkTo(END + 1, { speed: random(0.5, 7) });
    expectStanding(walker, TOP);
    walker.walkTo(-1, { speed: random(0.5, 7) });
    expectGrounded(walker.path);
  });
}

for (const [name, rise, run] of [
  ["tall steps", 0.33, 0.4],
  ["steps at 45°", 0.25, 0.25],
  ["attic steps", 0.24, 0.2],
  ["tiny steps", 0.04, 0.06],
]) {
  scenario(`up and down ${name}`, ({ add, spawn, random }) => {
    add(floor(), stairs({ steps: 10, rise, run }));
    const walker = spawn([-1, 0, 0]);
    walker.walkTo(10 * run + 1, { speed: random(1, 5), pace: 0.4 });
    expectStanding(walker, 10 * rise);
    walker.walkTo(-1, { speed: random(1, 5) });
    expectGrounded(walker.path);
  });
}

scenario("up and down stairs while pressed against their wall", ({ add, spawn, random }) => {
  add(
    floor(),
    stairs(),
    wall(
      [
        [-4, 1],
        [9, 1],
      ],
      { y: [0, 5], cell: 0.7 },
    ),
  );
  const walker = spawn([-1, 0, 0.5]);
  const push = { speed: random(1, 4), z: random(1, 4) };
  walker.walkTo(END + 1, push);
  walker.walkTo(-1, push);
  expectGrounded(walker.path);
});

scenario("up a spiral staircase", ({ add, spawn, random }) => {
  const tread = (i) => place(box([0, -0.05, -0.3], [1.7, 0, 0.3]), { yawDegrees: -20 * i, at: [0, (i + 1) * RISE, 0] });
  add(
    floor(),
    repeat(24, tread),
    cylinder({ radius: 0.2, height: 8 }),
    wall(arc([0, 0], 1.7, [0, 360], 18), { y: [0, 8] }),
  );
  const walker = spawn([0.5, 0, -0.9]);
  const speed = random(1.5, 4);
  for (let leg = 0; leg < 200 && walker.now.y < 22 * RISE; leg++) {
    const angle = Math.atan2(walker.now.z, walker.now.x);
    walker.hold(0.05, { x: -speed * Math.sin(angle), z: speed * Math.cos(angle) });
  }
  expect(walker.now.y).toBeGreaterThanOrEqual(22 * RISE);
  expectGrounded(walker.path);
});

scenario("stops anywhere on stairs, and stays", ({ add, spawn, random }) => {
  add(floor(), stairs());
  const walker = spawn([-1, 0, 0]);
  for (const x of [random(-0.3, 0), random(0.4, 0.8), random(1.2, 1.8)]) {
    walker.walkTo(x, { speed: 1.5 });
    expectBlocked(walker, {}, 0.2);
  }
  expectGrounded(walker.path);
});

scenario("walks across stairs along one tread", ({ add, spawn, random }) => {
  add(floor(), stairs({ width: 20 }));
  const walker = spawn([random(0.6, 1.2), 1.1, -5]);
  walker.wait(0.3);
  const path = walker.hold(2, { z: 4 });
  expectNear(walker.now.x, path[0].x, 0.01, "x");
  expectLevel(path);
  expectGrounded(path);
});

scenario("creeps up a step at 5 cm a second", ({ add, spawn, random }) => {
  const top = random(0.15, 0.33);
  add(kerb(top));
  const walker = spawn([-0.37, 0, 0]);
  expectGrounded(walker.walkTo(0.02, { speed: 0.05 }));
  expectStanding(walker, top);
});

scenario("sprints up and down stairs at 15 m/s", ({ add, spawn }) => {
  add(floor(), stairs({ landing: 12 }));
  const walker = spawn([-5, 0, 0]);
  expectGrounded(walker.walkTo(END + 3, { speed: 15 }));
  walker.wait(0.4);
  walker.walkTo(-8, { speed: 15 });
  expectNoFlicker(walker.path);
  expectStanding(walker, 0);
});

scenario("meets a step at a grazing angle", ({ add, spawn, random }) => {
  add(kerb(0.25));
  const walker = spawn([-0.5, 0, -10]);
  expectGrounded(walker.walkTo(0.2, { speed: random(0.3, 0.6), z: 5 }));
  expectStanding(walker, 0.25);
});

scenario("hops up stairs", ({ add, spawn, random }) => {
  add(floor(), stairs({ steps: 20 }));
  const walker = spawn([-1, 0, 0]);
  walker.walkTo(20 * RUN + 0.5, { speed: random(2, 6), jump: "mash", pace: 0.35 });
  walker.wait(1);
  expectStanding(walker, 20 * RISE);
});

scenario("the tall side of a staircase is a wall", ({ add, spawn, random }) => {
  add(floor(), stairs({ width: 2 }));
  const walker = spawn([random(1.2, 2), 0, -2]);
  expectBlocked(walker, { z: random(1, 6) });
  expect(highest(walker.path)).toBeLessThan(0.02);
});

scenario("walks off the side of a staircase and lands once", ({ add, spawn, random }) => {
  add(floor(), stairs({ width: 2 }));
  const walker = spawn([random(1.3, 1.9), TOP, 0]);
  walker.wait(0.2);
  walker.forget();
  walker.hold(2, { z: random(1, 5) });
  expect(walker.events).toEqual(["leaveGround", "land"]);
  expectStanding(walker, 0);
});

scenario("is stopped by the underside of open stairs", ({ add, spawn, random }) => {
  add(
    floor(),
    repeat(16, (i) => box([i * RUN, (i + 1) * RISE - 0.04, -2], [(i + 1) * RUN, (i + 1) * RISE, 2])),
  );
  const walker = spawn([6, 0, 0]);
  expectBlocked(walker, { x: -random(2, 7) });
  expectGrounded(walker.path);
  walker.walkTo(6);
});

scenario("does not mount a step that has no headroom", ({ add, spawn, random }) => {
  add(kerb(0.3), floor({ y: random(1.85, 2.05) }));
  const walker = spawn([-1, 0, 0]);
  expectBlocked(walker, { x: random(1, 6) });
  expectGrounded(walker.path);
  expect(walker.now.x).toBeLessThan(0);
  walker.walkTo(-2);
});

scenario("steps on to the outer corner of a slab", ({ add, spawn, random }) => {
  add(floor(), place(box([0, 0, 0], [5, 0.3, 5]), { yawDegrees: 45 }));
  const walker = spawn([-1, 0, random(-0.1, 0.1)]);
  expectGrounded(walker.walkTo(2, { speed: random(0.7, 5) }));
  expectStanding(walker, 0.3);
});

scenario("steps from a ramp on to a kerb", ({ add, spawn, random }) => {
  const top = 3 * grade(random(15, 35));
  add(
    profile([
      [-4, 0],
      [0, 0],
      [3, top],
      [3, top + 0.15],
      [9, top + 0.15],
    ]),
  );
  const walker = spawn([-1, 0, 0]);
  walker.walkTo(4, { speed: random(1, 6) });
  walker.walkTo(-1, { speed: random(1, 6) });
  expectGrounded(walker.path);
});

scenario("steps on to a ramp that begins with a lip", ({ add, spawn, random }) => {
  add(
    profile([
      [-4, 0],
      [0, 0],
      [0, 0.25],
      [5, 0.25 + 5 * grade(random(20, 40))],
    ]),
  );
  expectGrounded(spawn([-1, 0, 0]).walkTo(3, { speed: random(1, 6) }));
});
