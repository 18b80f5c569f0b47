// Places that a body only just fits, or does not.
import * as s from "surefoot";
import { climb, crouch } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { at, meshAt, RATES } from "../../../testing/moving.ts";
import { createRandom } from "../../../testing/random.ts";
import { createReferee, penetration } from "../../../testing/referee.ts";
import { box, floor, grade, profile, quad, toMesh, transform, wall } from "../../../testing/shapes.ts";
import { between, startTrial } from "../../../testing/trial.ts";

const TRIES = Number(process.env.SUREFOOT_SEEDS ?? 1) * 40;

test("no body sinks into a pillar, however little that leans", () => {
  const random = createRandom("pillars");
  for (let i = 0; i < 4 * TRIES; i++) {
    const [leanX, leanZ] = [0, 0].map(() => 10 ** random(-5, -0.7) * random(-1, 1));
    const pillar = transform(box([-1, -0.3, -1], [1, random(0.5, 4), 1]), ([x, y, z]) => [
      x + y * leanX,
      y,
      z + y * leanZ,
    ]);
    const referee = createReferee(toMesh(pillar));
    const { hero, hold } = startTrial(RATES[i % 3], [floor(), pillar], [1.9, 0, random(0, 1)]);
    const heading = random(0.1, 1);
    const path = hold(1.5, [-Math.cos(heading), 0, Math.sin(heading)], { jump: i % 4 === 0 });
    expect(Math.max(...path.map((feet) => penetration(referee, feet, hero.settings)))).toBeLessThan(1e-4);
  }
});

test("no slope limit lets a body through a ceiling", () => {
  const random = createRandom("ceilings");
  for (let i = 0; i < TRIES; i++) {
    const degrees = random(70, 89);
    const height = random(0.7, 2);
    const roof = height + random(0.05, 3);
    const slope = profile([
      [0, 0],
      [9 / grade(degrees), 9],
    ]);
    const settings = { maxSlopeDegrees: 89, height, speed: random(1, 20), stepHeight: random(0, 0.6) };
    const { hold } = startTrial(RATES[i % 3], [floor(), floor({ y: roof }), slope], [-1, 0, 0], settings);
    const top = Math.max(...hold(2, [1, 0, 0], { jump: i % 4 === 0 }).map(({ y }) => y));
    expect(top).toBeLessThan(roof - height + 0.001);
  }
});

describe.each([
  [
    "a door frame",
    (gap) =>
      [1, -1].map((side) =>
        wall(
          [
            [0, (side * gap) / 2],
            [0, side * 9],
          ],
          { y: [0, 9] },
        ),
      ),
    0.7,
  ],
  ["a lintel", (gap) => [quad([0, gap, -9], [0, gap, 9], [0, 9, 9], [0, 9, -9])], 1.8],
])("%s of no thickness", (_, build, size) => {
  function countPassing(gaps, jumps) {
    const random = createRandom("gaps");
    const passes = (_, i) => {
      const settings = { speed: random(2, 20), airAcceleration: 50 };
      const { hero, hold } = startTrial(
        RATES[i % 3],
        [floor(), ...build(size + random(...gaps))],
        [random(-2, -1), 0, jumps ? random(-0.05, 0.05) : 0],
        settings,
      );
      hold(1.8, [1, 0, 0], { jump: jumps && i % 2 === 0 });
      return hero.state.position.x > 0;
    };
    return Array.from({ length: TRIES }, passes).filter(Boolean).length;
  }
  test("stops a body that is larger", () => expect(countPassing([-0.02, -0.001], true)).toBe(0));
  test("lets one through that is smaller", () => expect(countPassing([0.004, 0.02], false)).toBe(TRIES));
});

describe.each(RATES)("at %i Hz", (hz) => {
  const room = [floor(), box([-9, 2.4, -9], [2, 2.6, 9])];

  test("a body grows at once where it can, and under a roof waits until it is out", () => {
    const { world, hero, hold } = startTrial(hz, room, [0, 0, 0]);
    s.configureCharacter(world, hero, { height: 2.2 });
    expect(hero.state.height).toBe(2.2);
    s.configureCharacter(world, hero, { height: 5.1 });
    hold(1);
    expect(hero.state).toMatchObject({ height: 2.2, position: { x: 0, y: expect.closeTo(0) } });
    s.restoreWorld(world, s.saveWorld(world));
    hold(1, [1, 0, 0]);
    expect(hero.state).toMatchObject({ height: 5.1, position: { y: expect.closeTo(0) } });
  });

  test("one who grew in a seat, or ducked while waiting to grow, stands in its room", () => {
    const { world, hero, hold } = startTrial(hz, room, [0, 0, 0], { features: [crouch] });
    s.attachCharacter(world, hero, meshAt(world, 0));
    s.configureCharacter(world, hero, { height: 3 });
    s.detachCharacter(world, hero);
    hold(0.2, [0, 0, 0], { crouch: true });
    hold(0.2);
    expect(hero.state).toMatchObject({ mode: "walk", height: 1.8, position: { y: expect.closeTo(0) } });
    hold(1, [1, 0, 0]);
    expect(hero.state.height).toBe(3);
  });

  test("a feature cannot grow a body through a roof", () => {
    const start = ({ character, tick }) => void (tick === 2 && Object.assign(character.state, { height: 4 }));
    const { hero, hold } = startTrial(hz, room, [0, 0, 0], {
      features: [s.defineFeature({ name: "giant", version: 1, start })],
    });
    hold(0.5);
    expect(hero.state).toMatchObject({ height: 1.8, position: { y: expect.closeTo(0) } });
    hold(1, [1, 0, 0]);
    expect(hero.state.height).toBeCloseTo(4, 9);
  });

  test("a body that is too wide for its corridor stays in it, walks on, and is whole once it is out", () => {
    const walls = [0.5, -0.5].map((z) =>
      wall(
        [
          [-9, z],
          [2, z],
        ],
        { y: [0, 2.4] },
      ),
    );
    const { world, hero } = startTrial(hz, [...room, ...walls], [0, 0, 0]);
    s.configureCharacter(world, hero, { radius: 0.8 });
    for (let tick = 0; tick < hz; tick++) s.stepWorld(world);
    expect(hero).toMatchObject({ settings: { radius: 0.35 }, state: { position: at(0, expect.closeTo(0), 0) } });
    s.addMesh(
      world,
      toMesh(
        wall([
          [6, -9],
          [6, 9],
        ]),
      ),
    );
    hero.input.move.x = 1;
    for (let tick = 0; tick < 2 * hz; tick++) s.stepWorld(world);
    expect(hero.state.position).toEqual(at(expect.closeTo(5.2), expect.closeTo(0), expect.closeTo(0, 1)));
  });

  test("a body that grows wider beside a wall is nudged off it", () => {
    const { world, hero, hold } = startTrial(
      hz,
      [
        floor(),
        wall([
          [0.4, -9],
          [0.4, 9],
        ]),
      ],
      [0, 0, 0],
    );
    s.configureCharacter(world, hero, { radius: 1.5, height: 4 });
    hold(0.2);
    expect(hero.state).toMatchObject({
      support: "ground",
      position: { x: expect.closeTo(-1.1), y: expect.closeTo(0) },
    });
  });

  test.each([false, true])("a climber who holds crouch gets into a crawl space (lets go early: %s)", (letsGo) => {
    const tower = [floor(), box([2, 0, -3], [8, 3, 3]), box([2, 4.4, -3], [8, 8, 3])];
    const { world, hero, hold, count } = startTrial(hz, tower, [0, 0, 0], { features: [crouch, climb] });
    s.addLadder(world, between([1.9, 0, -0.4], [2, 3, 0.4]));
    hold(4, [1, 0, 0], { crouch: true }, () => count("mantle") > 0);
    hold(1.5, [1, 0, 0], { crouch: !letsGo });
    expect(hero.state).toMatchObject({ mode: "crouch", position: { y: expect.closeTo(3) } });
  });
});
