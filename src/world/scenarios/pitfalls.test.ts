import {
  addMesh,
  advanceWorld,
  applyImpulse,
  createWorld,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { expect, test } from "vitest";
import { hillside, kerb, onHillside } from "../../../testing/layouts.ts";
import {
  expectGrounded,
  expectNear,
  expectStanding,
  furthest,
  highest,
  isGrounded,
  strides,
} from "../../../testing/paths.ts";
import { scenario } from "../../../testing/scenario.ts";
import { floor, place, radians, ramp, stairs, toMesh, wall } from "../../../testing/shapes.ts";

const PLAIN_AT_60 = { feels: ["none"], rates: [60] };
const TEN_STEPS = { steps: 10, rise: 0.2, run: 0.3, width: 30 };

for (const [winding, ends] of [
  [
    "towards",
    [
      [2, -9],
      [2, 9],
    ],
  ],
  [
    "away from",
    [
      [2, 9],
      [2, -9],
    ],
  ],
]) {
  scenario(
    `P1: a thin wall that faces ${winding} the body stops it`,
    ({ add, spawn }) => {
      add(floor(), wall(ends));
      const walker = spawn([0, 0, 0]);
      walker.hold(0.1, { x: 100 });
      for (const { x } of walker.hold(10, { x: 6 })) expectNear(x, 1.64, 0.01, "x");
    },
    { feels: ["none"], rates: [10, 60] },
  );
}

scenario(
  "P2: sliding along a wall of quads keeps its pace",
  ({ add, spawn }) => {
    add(
      floor(),
      wall(
        [
          [1, -2],
          [1, 18],
        ],
        { cell: 1 },
      ),
    );
    const walker = spawn([0.65, 0, 0]);
    const path = walker.hold(5, { x: 3, z: 3 });
    for (const { z } of strides(path)) expectNear(z, 0.05, 0.005, "a stride");
    expectNear(walker.now.z, 15, 0.15, "z");
    expect(furthest(path)).toBeLessThanOrEqual(0.65);
    expectGrounded(path);
  },
  PLAIN_AT_60,
);

for (const speed of [0.5, 4]) {
  scenario(
    `P3: stairs are climbed at ${speed} m/s`,
    ({ add, spawn }) => {
      add(floor(), stairs(TEN_STEPS));
      const walker = spawn([-1, 0, 0]);
      walker.walkTo(3.5, { speed });
      expectStanding(walker, 2);
    },
    { rates: [30, 60, 240] },
  );
}

for (const [height, stepHeight, top] of [
  [0.34, 0.35, 0.34],
  [0.4, 0.35, 0],
  [0.2, 0.1, 0],
]) {
  scenario(`P4: a ${height} m block with a step height of ${stepHeight} m`, ({ add, spawn }) => {
    add(kerb(height));
    for (const [x, z] of [
      [2, -2],
      [10, 2],
    ]) {
      const walker = spawn([-1, 0, z], { stepHeight });
      expectNear(highest(walker.hold(1.2, { x })), top, 0.02, "the highest the feet get");
      expectStanding(walker, top);
    }
  });
}

for (const [where, shape, feet] of [
  ["a 30° ramp", hillside(30), onHillside(30, 3)],
  ["a 44° ramp", hillside(44), onHillside(44, 3)],
  ["the edge of a stair", kerb(0.2), [-0.1, 0.2, 0]],
]) {
  scenario(`P5: no creep on ${where}`, ({ add, spawn }) => {
    add(shape);
    const walker = spawn(feet);
    const path = walker.wait(10);
    expect(Math.hypot(walker.now.x - feet[0], walker.now.z - feet[2])).toBeLessThan(0.001);
    expectGrounded(path);
  });
}

scenario("P6: a steep slope cannot be hopped up", ({ add, spawn }) => {
  add(hillside(60));
  const path = spawn([-1, 0, 0], { jumpSpeed: 6 }).hold(10, { x: 4, jump: "mash" });
  const takeOffs = path.filter((_, i) => path[i + 1]?.events.some((event) => event.type === "jump"));
  expect(highest(path)).toBeLessThanOrEqual(0.95);
  expect(takeOffs.length).toBeGreaterThan(5);
  expect(highest(takeOffs)).toBeLessThan(0.02);
});

scenario(
  "P8: a head bump ends the rise",
  ({ add, spawn, hz }) => {
    add(floor(), floor({ y: 2 }));
    const path = spawn([0, 0, 0], { jumpSpeed: 8 }).jump();
    const contact = path.findIndex(({ y }) => y === highest(path));
    expectNear(highest(path), 0.19, 0.01, "the peak");
    expect(path[contact + 1].velocity.y).toBeLessThanOrEqual(0);
    expect((path.length - 1) / hz).toBeLessThanOrEqual(0.25);
  },
  { rates: [60, 240] },
);

test("P9: a long pause runs a quarter of a second and drops the rest", () => {
  const world = createWorld();
  advanceWorld(world, 120);
  const afterPause = world.tick;
  for (let frame = 0; frame < 60; frame++) advanceWorld(world, 1 / 60);
  expect(afterPause).toBeGreaterThan(0);
  expect(afterPause).toBeLessThanOrEqual(15);
  expectNear(world.tick - afterPause, 60, 1, "the ticks in the next second");
});

for (const degrees of [0, 60]) {
  scenario(`P10: stairs taken ${degrees}° off their axis are not a fall`, ({ add, spawn }) => {
    add(floor(), stairs(TEN_STEPS));
    const walker = spawn([-1, 0, 0]);
    const speed = 4 * Math.cos(radians(degrees));
    const z = 4 * Math.sin(radians(degrees));
    walker.walkTo(3.5, { speed, z });
    walker.walkTo(-1, { speed, z: -z });
    expectGrounded(walker.path);
    expect(walker.events).toEqual([]);
  });
}

scenario("P10: mounting the lowest step from its side is not a fall", ({ add, spawn }) => {
  add(floor(), stairs({ ...TEN_STEPS, width: 4 }));
  const walker = spawn([0.05, 0, -3]);
  walker.hold(0.75, { z: 4 });
  expect(walker.now.z).toBeGreaterThan(-1);
  expectGrounded(walker.path);
  expect(walker.events).toEqual([]);
});

scenario(
  "P11: a jump up a ramp lands once, while still rising",
  ({ add, spawn, hz }) => {
    add(hillside(30));
    const walker = spawn([-1, 0, 0], { jumpSpeed: 5 });
    walker.walkTo(1, { speed: 6 });
    for (let jumps = 0; jumps < 2; jumps++) {
      // Letting go in the air lets the next press come on the first tick on the ground.
      const flight = [
        ...walker.hold(0, { x: 6, jump: "hold" }),
        ...walker.hold(1, { x: 6, until: isGrounded }).slice(1),
      ];
      expectNear((flight.length - 1) / hz, 0.15, 0.03, "the time in the air");
      expect(flight.at(-2).velocity.y).toBeGreaterThan(0);
    }
    expectGrounded(walker.hold(0.3, { x: 6 }));
    expect(walker.events).toEqual(["jump", "leaveGround", "land", "jump", "leaveGround", "land"]);
  },
  { rates: [60, 240] },
);

test("P15: a save from any tick, loaded into a fresh world, replays exactly", () => {
  const level = toMesh(
    floor(),
    stairs({ steps: 5, landing: 1, width: 3 }),
    place(ramp({ degrees: 60, length: 2 }), { yawDegrees: 180, at: [-3, 0, 0] }),
  );
  const begin = () => {
    const world = createWorld();
    addMesh(world, level);
    const hero = spawnCharacter(world, { position: { x: -1, y: 0, z: 0 }, jumpCut: 0.5 });
    stepWorld(world); // Hands over the spawn's landing, which is an event and not part of a save.
    return { world, hero };
  };
  const play = ({ world, hero }, tick) => {
    Object.assign(hero.input.move, { x: tick % 200 < 100 ? -1 : 1, z: 0.2 * Math.sin(tick / 20) });
    hero.input.jump = tick % 53 > 45;
    if (tick % 170 === 100) applyImpulse(world, hero, { x: 3, y: 4, z: 0 }, { stunTime: 0.2 });
    stepWorld(world);
    return { state: structuredClone(hero.state), events: world.events.map((event) => event.type) };
  };
  const original = begin();
  const ticks = Array.from({ length: 630 }, (_, tick) => ({
    saved: saveWorld(original.world),
    after: play(original, tick),
  }));

  for (let start = 0; start < 600; start++) {
    const copy = begin();
    restoreWorld(copy.world, ticks[start].saved);
    const wanted = ticks.slice(start, start + 30).map(({ after }) => after);
    expect(wanted.map((_, i) => play(copy, start + i))).toEqual(wanted);
  }
  expect(new Set(ticks.map(({ after }) => after.state.support))).toEqual(new Set(["ground", "steep", "air"]));
});
