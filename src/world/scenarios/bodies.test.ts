import { describe, expect } from "vitest";
import { kerb, STEP_HEIGHT } from "../../../testing/layouts.ts";
import { expectBlocked, expectGrounded, expectNear, expectStanding, highest } from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { box, flip, floor, grade, profile, stairs, wall } from "../../../testing/shapes.ts";

const BODIES = {
  mouse: { radius: 0.05, height: 0.2, stepHeight: 0.04 },
  child: { radius: 0.2, height: 0.9, stepHeight: 0.2 },
  giant: { radius: 1.5, height: 8, stepHeight: 1.2 },
  "thin body with long legs": { radius: 0.15, height: 1.8, stepHeight: 0.5 },
  "wide body with short legs": { radius: 0.8, height: 1.8, stepHeight: 0.15 },
  ball: { radius: 0.5, height: 1, stepHeight: 0.25 },
};

for (const [name, body] of Object.entries(BODIES)) {
  const { radius, height, stepHeight } = body;
  const anySpeed = (random) => radius * random(4, 12);

  describe(`a ${name}`, () => {
    scenario("takes a step just under its limit, up and down", ({ add, spawn, random }) => {
      add(kerb(0.94 * stepHeight));
      const walker = spawn([-3 * radius, 0, 0], body);
      walker.walkTo(2 * radius, { speed: anySpeed(random) });
      expectNear(walker.now.y, 0.94 * stepHeight, 0.005, "y");
      walker.walkTo(-3 * radius, { speed: anySpeed(random) });
      expectGrounded(walker.path);
    });

    scenario("is stopped by a step just over its limit", ({ add, spawn, random }) => {
      add(kerb(1.12 * stepHeight));
      const walker = spawn([-3 * radius, 0, 0], body);
      expectBlocked(walker, { x: anySpeed(random) });
      expect(highest(walker.path)).toBeLessThan(0.005);
    });

    scenario("climbs and descends stairs of its own size", ({ add, spawn, random }) => {
      const rise = 0.6 * stepHeight;
      add(floor(), stairs({ steps: 6, rise, run: 1.5 * rise, landing: 12 }));
      const walker = spawn([-3 * radius, 0, 0], body);
      walker.walkTo(9 * rise + radius, { speed: anySpeed(random) });
      expectStanding(walker, 6 * rise);
      walker.walkTo(-3 * radius, { speed: anySpeed(random) });
      expectGrounded(walker.path);
    });

    scenario("walks over a low fin", ({ add, spawn, random }) => {
      add(
        floor(),
        wall(
          [
            [0, -9],
            [0, 9],
          ],
          { y: [0, 0.8 * stepHeight] },
        ),
      );
      expectGrounded(spawn([-3 * radius, 0, 0], body).walkTo(3 * radius, { speed: anySpeed(random) }));
    });

    scenario("climbs 40° but not 52°", ({ add, spawn, random }) => {
      const top = 3 * radius * grade(40);
      add(
        profile([
          [-20, 0],
          [0, 0],
          [3 * radius, top],
          [3 * radius + 9, top + 9 * grade(52)],
        ]),
      );
      const walker = spawn([-2 * radius, 0, 0], body);
      expectBlocked(walker, { x: anySpeed(random) }, 3);
      expectNear(walker.now.y, top + stepHeight / 2, stepHeight / 2 + 0.35 * radius, "the height reached");
      expectGrounded(walker.path);
    });

    scenario("fits a tunnel a twentieth larger than itself", ({ add, spawn, random }) => {
      add(flip(box([-9, 0, -1.05 * radius], [19, 1.05 * height, 1.05 * radius])));
      const speed = anySpeed(random);
      expectGrounded(spawn([0, 0, 0], body).walkTo(8 * radius, { speed, z: speed / 3, pace: 0.8 }));
    });

    scenario("is stopped by a thin wall at 60 m/s", ({ add, spawn }) => {
      add(
        floor(),
        wall(
          [
            [0, -9],
            [0, 9],
          ],
          { y: [0, 12] },
        ),
      );
      const walker = spawn([-15, 0, 0], body);
      walker.hold(1.5, { x: 60 });
      expectNear(walker.now.x, -radius, 0.01, "x");
    });
  });
}

describe("with a step height of 0", () => {
  scenario("it still walks over seams and up and down ramps", ({ add, spawn, random }) => {
    add(
      profile(
        [
          [-4, 0],
          [0, 0],
          [3, 3 * grade(35)],
          [4, 3 * grade(35)],
          [7, 0],
          [12, 0],
        ],
        { cell: 0.7 },
      ),
    );
    expectGrounded(spawn([-3, 0, 0], { stepHeight: 0 }).walkTo(9, { speed: random(1, 6) }));
  });

  scenario("a kerb stops it", ({ add, spawn, random }) => {
    add(kerb(0.15));
    const walker = spawn([-1, 0, 0], { stepHeight: 0 });
    expectBlocked(walker, { x: random(1, 6) });
    expectStanding(walker, 0);
  });
});

for (const [maxSlopeDegrees, walkable, steep] of [
  [20, 18, 24],
  [70, 66, 75],
]) {
  scenario(
    `a limit of ${maxSlopeDegrees}° allows ${walkable}° and stairs, but not ${steep}°`,
    ({ add, spawn, random }) => {
      const top = 0.2 + 2 * grade(walkable);
      add(
        profile([
          [-9, 0],
          [-1, 0],
          [-1, 0.2],
          [0, 0.2],
          [2, top],
          [4, top],
          [8, top + 4 * grade(steep)],
        ]),
      );
      const walker = spawn([-2, 0, 0], { maxSlopeDegrees });
      expectBlocked(walker, { x: random(3, 6) }, 5);
      expect(walker.now.x).toBeGreaterThan(3.5);
      expect(walker.now.y).toBeLessThan(top + STEP_HEIGHT + 0.05);
      expectGrounded(walker.path);
    },
  );
}
