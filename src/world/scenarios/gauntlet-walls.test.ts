import { describe, expect } from "vitest";
import { APEX } from "../../../testing/layouts.ts";
import {
  eventsOf,
  expectBlocked,
  expectGrounded,
  expectLevel,
  expectNear,
  expectPace,
  expectStanding,
  furthest,
  highest,
  isGrounded,
} from "../../../testing/paths.ts";
import { gauntlet } from "../../../testing/scenario.ts";
import { box, floor, place, wall } from "../../../testing/shapes.ts";

describe("walls", () => {
  gauntlet("wall slide, tessellated", ({ add, spawn, random, hz }) => {
    add(
      floor(),
      wall(
        [
          [-2, 0],
          [12, 0],
        ],
        { cell: random(0.4, 0.7) },
      ),
    );
    const walker = spawn([0, 0, 0.5]);
    const push = { x: random(2, 4), z: -random(1, 4) };
    walker.hold(0.3, push);
    const path = walker.hold(2, push);
    expectPace(path, push.x / hz);
    expectLevel(path);
  });

  gauntlet("acute corner", ({ add, spawn, random }) => {
    const half = random(10, 25);
    add(
      floor(),
      place(box([-7, 0, 0], [0, 3, 0.3]), { yawDegrees: half }),
      place(box([-7, 0, -0.3], [0, 3, 0]), { yawDegrees: -half }),
    );
    const walker = spawn([-4, 0, 0]);
    expectBlocked(walker, { x: 5, z: random(-0.7, 0.7) }, 1.5);
    walker.walkTo(-3.5, { speed: 5, pace: 0.8 });
  });

  gauntlet("corridor 6 cm wider", ({ add, spawn, random }) => {
    add(floor(), box([-2, 0, 0.38], [10, 3, 1], 1.5), box([-2, 0, -1], [10, 3, -0.38], 1.5));
    expectLevel(spawn([0, 0, 0]).walkTo(7, { speed: 4, z: random(-1.5, 1.5), pace: 0.9 }));
  });

  gauntlet("doorway, clipping the jamb", ({ add, spawn, random }) => {
    add(
      floor(),
      box([0, 0, 0.45], [0.15, 3, 4]),
      box([0, 0, -4], [0.15, 3, -0.45]),
      box([0, 2, -0.45], [0.15, 3, 0.45]),
    );
    const path = spawn([random(-1.7, -1.3), 0, random(0.15, 0.28)]).walkTo(1.5, { speed: random(2, 5), pace: 0.6 });
    expectLevel(path);
    expectGrounded(path);
  });

  gauntlet("jump: one leave, one land", ({ add, spawn, random }) => {
    add(floor({ x: [-2, 10], z: [-2, 2], cell: 1 }));
    const path = spawn([0, 0, 0]).hold(1.5, { x: random(0, 5), jump: "hold" });
    expect(eventsOf(path)).toEqual(["jump", "leaveGround", "land"]);
    expectNear(highest(path), APEX, 0.03, "the apex");
    expect(highest(path.filter(isGrounded))).toBeLessThan(0.1);
  });

  gauntlet("head bump", ({ add, spawn, random, hz }) => {
    add(floor(), box([-2, 2.2, -2], [6, 2.5, 2]));
    const path = spawn([0, 0, 0]).jump({ x: random(0, 3) });
    expect(highest(path)).toBeGreaterThan(0.3);
    expect(path.filter((sample) => !isGrounded(sample)).length / hz).toBeLessThanOrEqual(0.4);
  });

  gauntlet("thin wall at 100 m/s", ({ add, spawn, random }) => {
    add(
      floor(),
      wall([
        [0, -20],
        [0, 20],
      ]),
    );
    const walker = spawn([random(-15, -10), 0, 0]);
    expect(furthest(walker.hold(0.4, { x: 100, z: random(-10, 10) }))).toBeLessThan(0);
    expect(walker.now.x).toBeGreaterThan(-0.5);
  });

  gauntlet("thin floor at 55 m/s", ({ add, drop, random }) => {
    add(floor({ x: [-4, 4], z: [-4, 4] }));
    const walker = drop([random(-1, 1), random(74, 78), 0]);
    walker.wait(3.5);
    expectStanding(walker, 0);
  });
});
