import { expect } from "vitest";
import { APEX, kerb, RADIUS, STEP_HEIGHT } from "../../../testing/layouts.ts";
import {
  expectBlocked,
  expectGrounded,
  expectLevel,
  expectNoFlicker,
  expectPace,
  expectStanding,
  expectStill,
  furthest,
  highest,
} from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { box, cylinder, floor, grade, profile, repeat, wall } from "../../../testing/shapes.ts";

scenario("walks the length of a thin beam", ({ add, spawn, random }) => {
  add(box([-1, -0.1, -0.03], [9, 0, 0.03]));
  const walker = spawn([0, 0, random(-0.1, 0.1)]);
  expectGrounded(walker.walkTo(8, { speed: random(1, 6), pace: 0.9 }));
  expectLevel(walker.path);
});

scenario("stands on top of a post, and jumps from it", ({ add, spawn, random }) => {
  add(floor(), cylinder({ radius: 0.05, height: 3 }));
  const walker = spawn([random(-0.1, 0.1), 3.1, 0]);
  expectStill(walker.wait(1));
  walker.jump();
  expectStanding(walker, 3);
});

scenario("walks along and over the ridge of a gentle roof", ({ add, spawn, random }) => {
  const eaves = -4 * grade(random(25, 43));
  add(
    profile(
      [
        [-4, eaves],
        [0, 0],
        [4, eaves],
      ],
      { width: 20 },
    ),
  );
  const walker = spawn([0, 0, -5]);
  walker.hold(1.5, { z: 4 });
  walker.walkTo(-2);
  walker.walkTo(3, { speed: random(2, 8) });
  expectGrounded(walker.path);
});

scenario("a fall on to the ridge of a steep roof ends on its feet", ({ add, drop, random }) => {
  add(
    floor({ y: -4 }),
    profile([
      [-2, -4],
      [0, 0],
      [2, -4],
    ]),
  );
  const walker = drop([random(-0.3, 0.3), 1, 0]);
  expectBlocked(walker, {}, 3);
  expect(walker.now.support).toBe("ground");
  expectNoFlicker(walker.path);
});

for (const height of [0.5, 0.9, 1.2]) {
  scenario(`jumps on to a box ${height} m high from against its side`, ({ add, spawn, random }) => {
    add(kerb(height));
    const walker = spawn([-1, 0, 0]);
    const x = random(2, 6);
    walker.hold(1, { x });
    walker.hold(1.2, { x, jump: "hold" });
    expectStanding(walker, height);
    expect(walker.events).toEqual(["jump", "leaveGround", "land"]);
  });
}

scenario("a box higher than a jump and a step is out of reach", ({ add, spawn, random }) => {
  add(kerb(APEX + STEP_HEIGHT + 0.05));
  const path = spawn([random(-4, -1), 0, 0]).hold(4, { x: random(2, 9), jump: "mash" });
  expect(furthest(path)).toBeLessThan(0);
});

scenario("clipping a ledge on the way up does not launch it", ({ add, spawn, random }) => {
  add(kerb(random(0.4, 1.1)));
  const walker = spawn([-5, 0, 0]);
  const speed = random(4, 10);
  walker.walkTo(random(-2, -0.8), { speed });
  expect(highest(walker.hold(1.2, { x: speed, jump: "hold" }))).toBeLessThan(APEX + STEP_HEIGHT);
});

scenario("runs off a ledge at full speed, and lands once", ({ add, spawn, random, hz }) => {
  const depth = random(0.8, 3);
  add(kerb(-depth));
  const walker = spawn([-3, 0, 0]);
  const x = random(3, 9);
  walker.hold(0.25, { x });
  expectPace(walker.hold(1.8, { x }), x / hz);
  expect(walker.events).toEqual(["leaveGround", "land"]);
  expectStanding(walker, -depth);
});

scenario("inches off a ledge, and lands once", ({ add, spawn, random }) => {
  const depth = random(0.6, 2);
  add(kerb(-depth));
  const walker = spawn([-0.1, 0, 0]);
  walker.hold(4, { x: 0.2 });
  expect(walker.events).toEqual(["leaveGround", "land"]);
  expectStanding(walker, -depth);
});

scenario("drops of any height never flicker", ({ add, spawn, random }) => {
  const terrace = (i) => box([2 * i - 2, -9, -4], [2 * i, -0.3 * i - 0.02 * i * i, 4]);
  add(repeat(9, terrace));
  expectNoFlicker(spawn([-1, 0, 0]).walkTo(15, { speed: random(1, 6) }));
});

scenario("runs along the brink of a cliff", ({ add, spawn, random }) => {
  add(kerb(-5));
  const walker = spawn([random(-0.05, 0.15), 0, -8]);
  const path = walker.hold(3, { z: 5 });
  expectGrounded(path);
  expectLevel(path);
});

scenario("jumps a gap with a running start", ({ add, spawn }) => {
  add(box([-9, -5, -4], [0, 0, 4]), box([3, -5, -4], [12, 0, 4]));
  const walker = spawn([-3, 0, 0]);
  walker.walkTo(-0.25, { speed: 5 });
  walker.hold(1.2, { x: 5, jump: "hold" });
  expectStanding(walker, 0);
});

scenario("falls down a shaft 4 cm wider than itself", ({ add, drop, random }) => {
  add(
    floor(),
    wall(
      [
        [-0.37, -0.37],
        [0.37, -0.37],
        [0.37, 0.37],
        [-0.37, 0.37],
        [-0.37, -0.37],
      ],
      { y: [0, 9], cell: 0.7 },
    ),
  );
  const walker = drop([0, 6, 0]);
  walker.hold(1, { x: random(-4, 4), z: random(-4, 4) });
  expectStanding(walker, 0);
});

scenario("jumps through a window", ({ add, spawn, random }) => {
  add(floor(), box([0, 0, -4], [0.2, 0.9, 4]), box([0, 2.95, -4], [0.2, 5, 4]));
  const walker = spawn([-1, 0, 0]);
  walker.walkTo(1.5, { speed: random(2, 5), jump: "mash", pace: 0.15 });
  walker.wait(1);
  expectStanding(walker, 0);
});

scenario("stands on a shelf as deep as its radius", ({ add, drop }) => {
  add(
    floor(),
    wall(
      [
        [0, -4],
        [0, 4],
      ],
      { y: [0, 6] },
    ),
    box([-RADIUS - 0.02, 1.9, -4], [0, 2, 4]),
  );
  const walker = drop([-0.36, 2.5, 0]);
  expectBlocked(walker, { x: 2 }, 1);
  expectStanding(walker, 2);
});

scenario("falls past a narrow sill without hanging on it", ({ add, drop, random }) => {
  add(
    floor(),
    wall(
      [
        [0, -4],
        [0, 4],
      ],
      { y: [0, 6] },
    ),
    box([-random(0.02, 0.06), 1.9, -4], [0, 2, 4]),
  );
  const walker = drop([-0.36, 3, 0]);
  walker.wait(2);
  expectStanding(walker, 0);
  expect(walker.events).toEqual(["land"]);
});
