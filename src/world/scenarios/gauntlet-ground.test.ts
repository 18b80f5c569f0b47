import { describe, expect } from "vitest";
import { APEX, gully, hillside, kerb, onHillside, STEP_HEIGHT } from "../../../testing/layouts.ts";
import {
  expectBlocked,
  expectGrounded,
  expectStanding,
  expectStill,
  furthest,
  highest,
  isGrounded,
  strides,
} from "../../../testing/paths.ts";
import { gauntlet } from "../../../testing/scenario.ts";
import { box, floor, grade, profile, stairs } from "../../../testing/shapes.ts";

function flight(random) {
  const rise = random(0.16, 0.2);
  const run = random(0.27, 0.32);
  return { shape: [...floor(), ...stairs({ steps: 8, rise, run, width: 32 })], top: 8 * rise, end: 8 * run };
}

describe("steps", () => {
  for (const [manner, speed, z] of [
    ["slow", 0.7, 0],
    ["fast", 7, 0],
    ["diagonal", 2, 3],
  ]) {
    gauntlet(`stairs up, ${manner}`, ({ add, spawn, random }) => {
      const { shape, top, end } = flight(random);
      add(shape);
      const path = spawn([random(-0.7, -0.5), 0, 0]).walkTo(end, { speed, z });
      expectGrounded(path);
      expect(highest(path)).toBeLessThan(top + 0.1);
    });
  }

  gauntlet("stairs down", ({ add, spawn, random }) => {
    const { shape, top, end } = flight(random);
    add(shape);
    expectGrounded(spawn([end + 0.5, top, 0]).walkTo(-1, { speed: random(2, 5) }));
  });

  gauntlet("step under the limit (33 cm)", ({ add, spawn, random }) => {
    add(kerb(0.33));
    const walker = spawn([random(-1.2, -0.8), 0, 0]);
    walker.walkTo(1, { speed: random(1.5, 5) });
    expectStanding(walker, 0.33);
  });

  gauntlet("step over the limit (40 cm)", ({ add, spawn, random }) => {
    add(kerb(0.4));
    const path = spawn([random(-1.2, -0.8), 0, 0]).hold(1.2, { x: random(1.5, 5) });
    expect(furthest(path)).toBeLessThan(0);
    expect(highest(path)).toBeLessThan(0.1);
  });

  gauntlet("low ceiling over a step", ({ add, spawn, random }) => {
    add(kerb(0.2), box([-3, 2.08, -4], [4, 2.4, 4]));
    const walker = spawn([random(-1.2, -0.8), 0, 0]);
    walker.walkTo(1, { speed: random(1.5, 5) });
    expectStanding(walker, 0.2);
  });

  gauntlet("ceiling wedge", ({ add, spawn, random }) => {
    add(
      profile([
        [-4, 0],
        [2.2 / grade(random(15, 30)), 0],
        [0, 2.2],
      ]),
    );
    const walker = spawn([-1, 0, 0]);
    expectBlocked(walker, { x: 4 }, 1.5);
    walker.walkTo(-0.5, { speed: 4 });
  });
});

describe("slopes", () => {
  gauntlet("no creep at rest", ({ add, spawn, random }) => {
    const degrees = random(25, 42);
    add(hillside(degrees));
    const path = spawn(onHillside(degrees, 3, 0.06)).wait(3);
    expectStill(path);
    expectGrounded(path);
  });

  gauntlet("walk up and down 42°", ({ add, spawn, random }) => {
    add(hillside(42));
    const walker = spawn([-1, 0, 0]);
    const speed = random(2, 5);
    walker.walkTo(4, { speed, pace: 0.45 });
    walker.hold(0.7, { x: -speed });
    expectGrounded(walker.path);
  });

  gauntlet("steep: slides, never grounded", ({ add, drop, random }) => {
    const degrees = random(50, 65);
    add(hillside(degrees));
    const walker = drop(onHillside(degrees, 3, 0.05));
    expect(highest(walker.wait(2).filter(isGrounded))).toBeLessThan(0.4);
    expectStanding(walker, 0);
  });

  gauntlet("steep: no climb by pushing", ({ add, spawn, random }) => {
    add(hillside(random(50, 60)));
    expect(highest(spawn([-1, 0, -2]).hold(3, { x: 6, z: random(0, 1) }))).toBeLessThan(STEP_HEIGHT + 0.05);
  });

  gauntlet("steep: no climb by jump spam", ({ add, spawn, random }) => {
    add(hillside(random(50, 60)));
    expect(highest(spawn([-1, 0, 0]).hold(4, { x: 4, jump: "mash" }))).toBeLessThan(APEX + STEP_HEIGHT + 0.2);
  });

  gauntlet("ramp crest", ({ add, spawn, random }) => {
    add(
      profile([
        [-4, 0],
        [0, 0],
        [3, 3 * grade(random(20, 35))],
        [6, 0],
        [12, 0],
      ]),
    );
    expectGrounded(spawn([random(-1.5, -1), 0, 0]).walkTo(7, { speed: 7, pace: 0.6 }));
  });

  gauntlet("V crease", ({ add, drop, random }) => {
    add(gully(random(52, 65)));
    const walker = drop([0, 1.2, 0.1]);
    expectBlocked(walker, {}, 1);
    walker.walkTo(6, { speed: 4, pace: 0.7 });
  });

  gauntlet("V crease with a floor just under it", ({ add, drop, random }) => {
    add(gully(random(48, 56)), floor({ y: random(0, 0.15) }));
    const walker = drop([0, 1.2, 0.1]);
    expectBlocked(walker, {}, 1);
    expectGrounded(walker.walkTo(6, { speed: 4, pace: 0.7 }));
  });

  gauntlet("ledge: stand, then walk off", ({ add, spawn, random, hz }) => {
    add(kerb(-2));
    const walker = spawn([random(0.02, 0.12), 0.02, 0]);
    expectStill(walker.wait(1));
    expectGrounded(walker.path);
    const fall = walker.hold(1.5, { x: random(1.5, 4) });
    expectStanding(walker, -2);
    // A fall of 2 m ends under 10 m/s; anything faster is a yank.
    expect(Math.max(...strides(fall).map(({ y }) => -y))).toBeLessThan(10 / hz + 0.15);
  });
});
