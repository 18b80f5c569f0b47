import { expect } from "vitest";
import { clutter } from "../../../testing/layouts.ts";
import { expectGrounded, expectLevel, expectPace, expectStanding, furthest, highest } from "../../../testing/paths.ts";
import { gauntlet } from "../../../testing/scenario.ts";
import { box, flip, floor, profile, radians, repeat } from "../../../testing/shapes.ts";

function expectGlide({ spawn, random, hz }) {
  const x = random(2, 5);
  const path = spawn([0, 0.005, random(-0.3, 0.3)]).hold(8 / x, { x, z: random(-0.2, 0.2) });
  expectPace(path, x / hz);
  expectLevel(path);
  expectGrounded(path);
}

function spoiltTile(x, z, random) {
  const tile = floor({ x: [x, x + 1], z: [z, z + 1] });
  const [a, b, c] = tile[0];
  const copies = repeat(random() < 0.3 ? 2 : 1, () => (random() < 0.4 ? flip(tile) : tile));
  return [...copies, [a, a, c], [b, b, b], [a, [x + 0.5, 0, z], [x + 1, 0, z]]];
}

gauntlet("flat floor, tessellated", (scene) => {
  scene.add(floor({ x: [-1, 10], z: [-2, 2], cell: scene.random(0.25, 0.5) }));
  expectGlide(scene);
});

gauntlet(
  "degenerate, duplicate and flipped triangles",
  (scene) => {
    scene.add(repeat(11, (i) => repeat(4, (j) => spoiltTile(i - 1, j - 2, scene.random))));
    expectGlide(scene);
  },
  { builds: ["triangles", "heightfields"] },
);

gauntlet("T-junctions and 2 mm gaps", (scene) => {
  const { add, random } = scene;
  const strip = (i) =>
    floor({ x: [i - 1, i - random(0, 0.002)], z: [-2, 2], y: random(-0.001, 0.001), cell: random(0.4, 2) });
  add(repeat(11, strip));
  expectGlide(scene);
});

gauntlet("spawn overlapping", ({ add, drop, random }) => {
  add(floor(), box([-1, 0, -4], [0, 3, 4]));
  const walker = drop([random(0.15, 0.3), -random(0.05, 0.25), 0]);
  const path = walker.wait(0.5);
  expect(highest(path)).toBeLessThan(0.3);
  expect(furthest(path)).toBeLessThan(0.65);
  expectStanding(walker, 0);
  walker.walkTo(3, { pace: 0.9 });
});

gauntlet(
  "10 km from the origin",
  ({ add, spawn }) => {
    add(
      profile(
        [
          [-1, 0],
          [4, 0],
          [4, 0.2],
          [8, 0.2],
        ],
        { width: 4, cell: 1 },
      ),
    );
    const walker = spawn([0, 0.005, 0]);
    const path = walker.hold(2, { x: 1.4 });
    expect(Math.hypot(walker.now.x - 2.8, walker.now.z)).toBeLessThan(0.14);
    expectLevel(path);
    expectGrounded(path);
    walker.walkTo(5, { speed: 1.4 });
  },
  { distance: 10_000 },
);

gauntlet("soak in a cluttered room", ({ add, spawn, random }) => {
  add(flip(box([-5, 0, -5], [5, 4, 5], 2.5)), clutter(random, 28));
  const walker = spawn([0, 0, 0]);
  const legs = Array.from({ length: 120 }, () => {
    const heading = radians(random(0, 360));
    const speed = random(1, 9);
    const jump = random() < 0.3 ? "mash" : undefined;
    const [start] = walker.hold(random(0.1, 0.7), { x: speed * Math.cos(heading), z: speed * Math.sin(heading), jump });
    return Math.hypot(walker.now.x - start.x, walker.now.z - start.z);
  });
  expect(walker.path.filter(({ x, y, z }) => Math.max(Math.abs(x), Math.abs(z)) > 5 || y < -0.5 || y > 3)).toEqual([]);
  expect(
    legs.slice(90).reduce((sum, metres) => sum + metres),
    "travel in the last legs",
  ).toBeGreaterThan(1);
});
