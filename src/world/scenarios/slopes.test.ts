import { expect } from "vitest";
import { APEX, gully, hillside, onHillside, STEP_HEIGHT } from "../../../testing/layouts.ts";
import { expectBlocked, expectGrounded, expectNear, expectStanding, highest } from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import {
  arc,
  cylinder,
  floor,
  grade,
  lathe,
  place,
  profile,
  ramp,
  repeat,
  terrain,
  wall,
} from "../../../testing/shapes.ts";

for (const degrees of [46, 48, 50]) {
  scenario(`a finely cut slope of ${degrees}° is not climbed by its edges`, ({ add, spawn, random }) => {
    add(
      floor({ x: [-9, 0] }),
      profile(
        [
          [0, 0],
          [3, 3 * grade(degrees)],
        ],
        { width: 6, cell: random(0.15, 0.4) },
      ),
    );
    const walker = spawn([-1, 0, -2]);
    expectBlocked(walker, { x: random(2, 8) });
    expect(highest(walker.hold(1.5, { x: 4, z: 2 }))).toBeLessThan(STEP_HEIGHT + 0.05);
    expect(highest(walker.hold(3, { x: 5, jump: "mash" }))).toBeLessThan(APEX + STEP_HEIGHT + 0.2);
  });
}

scenario("a finely cut slope of 44° is walked in every direction", ({ add, spawn, random }) => {
  add(hillside(44, 0.4));
  const walker = spawn([-1, 0, 0]);
  walker.walkTo(5, { speed: random(1, 6), pace: 0.45 });
  walker.hold(0.7, { z: 4 });
  walker.walkTo(-1, { speed: 5, z: -3 });
  expectGrounded(walker.path);
});

scenario("crossing a slope does not drift downhill", ({ add, spawn, random }) => {
  const degrees = random(20, 43);
  add(hillside(degrees));
  const walker = spawn(onHillside(degrees, 4));
  expectGrounded(walker.hold(1.2, { z: 4 }));
  expectNear(walker.now.x, 4, 0.02, "x");
});

scenario("jumping on the spot on a slope does not drift", ({ add, spawn, random }) => {
  const degrees = random(20, 43);
  add(hillside(degrees));
  const walker = spawn(onHillside(degrees, 4));
  walker.hold(3, { jump: "mash" });
  expectNear(walker.now.x, 4, 0.05, "x");
});

scenario("sprints down a 40° slope without leaving it", ({ add, spawn }) => {
  add(hillside(40));
  expectGrounded(spawn(onHillside(40, 7.5)).walkTo(-2, { speed: 12 }));
});

scenario("runs along the foot of a steep slope, leaning on it", ({ add, spawn, random }) => {
  add(hillside(random(50, 80), 0.8));
  const walker = spawn([-0.5, 0, -5]);
  expectGrounded(walker.hold(2.5, { x: 3, z: 4 }));
  expect(walker.now.z).toBeGreaterThan(4);
});

scenario("a hill that steepens is climbed as far as it is walkable", ({ add, spawn, random }) => {
  add(floor({ x: [-9, 0] }), profile(arc([0, 4], 4, [270, 360], 22)));
  const walker = spawn([-1, 0, 0]);
  expectBlocked(walker, { x: random(2, 6) }, 4);
  expectNear(walker.now.y, 1.2, 0.5, "the height reached");
  expectGrounded(walker.path);
});

scenario("walks off a dome and lands once", ({ add, spawn, random }) => {
  add(floor(), lathe(arc([0, 0], 3, [0, 90], 12), 24));
  const walker = spawn([0, 3, 0]);
  walker.hold(4, { x: random(1, 3), z: random(-1, 1) });
  expect(walker.events).toEqual(["leaveGround", "land"]);
  expectStanding(walker, 0);
});

const WEDGES = {
  "a steep gully": (random) => gully(random(50, 75)),
  "a lopsided gully": (random) => gully(random(48, 55), random(70, 85)),
  "a steep slope against a wall": (random) => [
    ...gully(random(50, 70)),
    ...wall(
      [
        [-12, 0.1],
        [12, 0.1],
      ],
      { y: [0, 9] },
    ),
  ],
  "the gap between two tanks": () =>
    repeat(2, (i) => place(profile(arc([2.2 * i - 1.1, 0], 1, [180, 0]), { width: 24 }), { yawDegrees: 90 })),
};

for (const [name, make] of Object.entries(WEDGES)) {
  scenario(`rests in ${name}, jumps there and walks along it`, ({ add, drop, random }) => {
    add(make(random));
    const walker = drop([0, 3, random(-0.4, -0.3)]);
    expectBlocked(walker, {});
    const { y } = walker.now;
    expectStanding(walker, y);
    expect(highest(walker.jump()) - y).toBeGreaterThan(APEX - 0.1);
    walker.wait(0.5);
    expectGrounded(walker.walkTo(5, { speed: 3, pace: 0.7 }));
  });
}

scenario("pushing at the side of a gully neither climbs it nor shakes", ({ add, drop, random }) => {
  add(gully(random(50, 75), random(50, 75)));
  const walker = drop([0, 2, 0]);
  walker.wait(1.5);
  const { y } = walker.now;
  expectBlocked(walker, { z: random(1, 6) });
  expectGrounded(walker.walkTo(4, { z: -2 }));
  expect(walker.now.y - y).toBeLessThan(STEP_HEIGHT + 0.05);
});

for (const sides of [3, 4, 16]) {
  scenario(`rests in a funnel of ${sides} sides, and can jump`, ({ add, drop, random }) => {
    add(
      lathe(
        [
          [4, 4 * grade(random(52, 70))],
          [0, 0],
        ],
        sides,
      ),
    );
    const walker = drop([random(-0.4, 0.4), 5, random(-0.4, 0.4)]);
    expectBlocked(walker, {}, 4);
    const { y } = walker.now;
    expect(highest(walker.jump()) - y).toBeGreaterThan(APEX - 0.1);
    expectBlocked(walker, { x: 3, z: 1 });
  });
}

scenario("walks up a gully whose sides are steep but whose bed is gentle", ({ add, drop, random }) => {
  add(place(gully(random(52, 62)), { tiltDegrees: random(10, 25) }));
  const walker = drop([0, 1, 0]);
  expectBlocked(walker, {}, 1.5);
  expectGrounded(walker.walkTo(5));
});

scenario("slides down a gully whose bed is steep", ({ add, drop, random }) => {
  add(floor(), place(gully(random(30, 55)), { tiltDegrees: 55 }));
  const walker = drop([3, 6, 0]);
  walker.wait(2.5);
  expectStanding(walker, 0);
  expect(highest(walker.hold(4, { x: 5, jump: "mash" }))).toBeLessThan(APEX + STEP_HEIGHT + 0.2);
});

scenario("a steep slope is not climbed along the wall beside it", ({ add, spawn, random }) => {
  add(
    hillside(random(50, 65)),
    wall(
      [
        [-9, 1],
        [9, 1],
      ],
      { y: [0, 12] },
    ),
  );
  const walker = spawn([-1, 0, 0]);
  expectBlocked(walker, { x: 4, z: 3 });
  expect(highest(walker.hold(4, { x: 4, z: 3, jump: "mash" }))).toBeLessThan(APEX + STEP_HEIGHT + 0.2);
});

scenario("a steep pyramid is not climbed by its corner", ({ add, spawn, random }) => {
  add(floor(), cylinder({ radius: 4, topRadius: 0, height: 4 * grade(random(50, 60)), sides: 4 }));
  expect(highest(spawn([-5, 0, 0]).hold(3, { x: 4, jump: "mash" }))).toBeLessThan(APEX + STEP_HEIGHT + 0.2);
});

scenario("mounts a ramp from its side only where that is low", ({ add, spawn, random }) => {
  add(floor(), ramp({ degrees: 20, width: 4 }));
  const low = spawn([random(0.2, 0.6), 0, -3]);
  expectGrounded(low.hold(1, { z: 3 }));
  expect(low.now.z).toBeGreaterThan(-1);
  const high = spawn([random(2, 4), 0, -3]);
  expectBlocked(high, { z: 3 });
  expectStanding(high, 0);
});

scenario("walks up a ramp half over its edge", ({ add, spawn, random }) => {
  add(floor(), ramp({ degrees: random(15, 30), width: 2 }));
  const walker = spawn([-1, 0, random(0.9, 1.1)]);
  expectGrounded(walker.walkTo(6));
  expect(walker.now.y).toBeGreaterThan(1.5);
});

scenario("is stopped where a ramp meets the ceiling", ({ add, spawn, random }) => {
  add(hillside(random(10, 40)), floor({ y: 2.6 }));
  const walker = spawn([-1, 0, 0]);
  expectBlocked(walker, { x: random(3, 8) }, 3);
  walker.walkTo(-1);
  expectGrounded(walker.path);
});

scenario("runs over rolling ground without leaving it", ({ add, spawn, random }) => {
  const heightAt = (x, z) => 0.4 * Math.sin(x) * Math.cos(0.8 * z) + random(-0.03, 0.03);
  add(terrain(heightAt, { x: [-2, 18], z: [-4, 4], cell: 0.5 }));
  expectGrounded(spawn([0, 0.1, 0]).walkTo(15, { speed: random(3, 10), z: random(-0.3, 0.3), pace: 0.7 }));
});
