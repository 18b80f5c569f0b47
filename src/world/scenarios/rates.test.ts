// Each figure is worked out from the settings, so meeting it at 20, 60 and 240 Hz means the rates agree.
import { expect } from "vitest";
import { APEX, hillside, kerb, onHillside } from "../../../testing/layouts.ts";
import { eventsOf, expectGrounded, expectNear, furthest, highest, isGrounded } from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { floor } from "../../../testing/shapes.ts";

const DEFAULT_FEEL = { feels: ["default"] };

function runOffLedge({ add, spawn }, settings) {
  add(kerb(-20));
  const walker = spawn([-2, 0, 0], settings);
  walker.hold(2, { x: 5, until: (sample) => !isGrounded(sample) });
  return walker;
}

scenario(
  "starting and stopping take the same distance",
  ({ add, spawn }) => {
    add(floor());
    const walker = spawn([0, 0, 0], { acceleration: 10 });
    walker.hold(1, { x: 5 });
    expectNear(walker.now.x, 3.75, 0.02, "x after a second of running");
    walker.wait(1);
    expectNear(walker.now.x, 5, 0.02, "x after stopping");
  },
  DEFAULT_FEEL,
);

scenario(
  "turning back takes the same distance",
  ({ add, spawn }) => {
    add(floor());
    const walker = spawn([0, 0, 0]);
    walker.hold(1, { x: 5 });
    const path = walker.hold(0.5, { x: -5 });
    expectNear(furthest(path) - path[0].x, 0.25, 0.02, "the overshoot");
    expectNear(walker.now.x - path[0].x, -1.5, 0.02, "the way back");
  },
  DEFAULT_FEEL,
);

scenario("a running jump is as high and as long", ({ add, spawn, hz }) => {
  add(floor());
  const walker = spawn([-5, 0, 0]);
  walker.hold(0.5, { x: 5 });
  const path = walker.jump({ x: 5 });
  expectNear(highest(path), APEX, 0.01, "the height");
  expectNear(walker.now.x - path[0].x, 3.5, 0.01 + 5 / hz, "the length");
});

scenario(
  "steering in the air covers the same ground",
  ({ add, drop }) => {
    add(floor());
    const walker = drop([0, 15, 0], { airAcceleration: 10 });
    walker.hold(1, { x: 5 });
    expectNear(walker.now.x, 3.75, 0.02, "x");
    expectNear(walker.now.y, 5, 0.01, "y");
  },
  DEFAULT_FEEL,
);

for (const [late, jumps] of [
  [0.05, true],
  [0.15, false],
]) {
  scenario(
    `a press ${late} s after a ledge ${jumps ? "jumps" : "is too late"}`,
    (scene) => {
      const walker = runOffLedge(scene, { coyoteTime: 0.11 });
      walker.hold(late, { x: 5 });
      expect(eventsOf(walker.hold(0.1, { x: 5, jump: "hold" }))).toEqual(jumps ? ["jump"] : []);
    },
    DEFAULT_FEEL,
  );
}

scenario(
  "coyote time gives one jump only",
  (scene) => {
    const walker = runOffLedge(scene, { coyoteTime: 0.3 });
    expect(eventsOf(walker.hold(0.6, { x: 5, jump: "mash" }))).toEqual(["jump"]);
  },
  DEFAULT_FEEL,
);

for (const [early, jumps] of [
  [0.05, true],
  [0.25, false],
]) {
  scenario(
    `a press ${early} s before landing ${jumps ? "is kept" : "is dropped"}`,
    ({ add, drop }) => {
      add(floor());
      const walker = drop([0, 2.4, 0]); // It lands just before 0.5 s.
      walker.wait(0.5 - early);
      walker.hold(0.6, { jump: "hold" });
      expect(walker.events).toEqual(jumps ? ["land", "jump", "leaveGround"] : ["land"]);
    },
    DEFAULT_FEEL,
  );
}

scenario("a held button jumps once", ({ add, spawn }) => {
  add(floor());
  expect(eventsOf(spawn([0, 0, 0]).hold(2, { jump: "hold" }))).toEqual(["jump", "leaveGround", "land"]);
});

scenario("a jump cut short is as high", ({ add, spawn }) => {
  add(floor());
  const walker = spawn([0, 0, 0], { jumpCut: 0.5 });
  walker.hold(0.1, { jump: "hold" });
  // It has risen 0.6 m and goes on at half of 5 m/s.
  expectNear(highest(walker.wait(1)), 0.6 + 2.5 ** 2 / 40, 0.015, "the height");
});

scenario("an impulse throws it as high and as far", ({ add, spawn }) => {
  add(floor());
  const walker = spawn([-5, 0, 0]);
  walker.shove([8, 10, 0]);
  expectNear(highest(walker.wait(0.9)), 2.5, 0.01, "the height");
  expectNear(walker.now.x, 2.2, 0.02, "x");
});

scenario(
  "a shove along the ground slides it as far",
  ({ add, spawn }) => {
    add(floor());
    const walker = spawn([0, 0, 0]);
    walker.shove([10, 0, 0]);
    expectGrounded(walker.wait(1));
    expectNear(walker.now.x, 1, 0.02, "x");
  },
  DEFAULT_FEEL,
);

scenario("a slide down a steep slope covers the same ground", ({ add, drop }) => {
  add(hillside(60));
  const path = drop(onHillside(60, 6, 0.001)).wait(0.8);
  expectNear(path[0].y - path.at(-1).y, 0.5 * 15 * 0.8 ** 2, 0.05, "the height lost");
});
