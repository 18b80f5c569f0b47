import { removeFeature } from "surefoot";
import { crouch, slide, sprint } from "surefoot/features";
import { expect } from "vitest";
import { hillside } from "../../../testing/layouts.ts";
import { createRandom } from "../../../testing/random.ts";
import { box, floor } from "../../../testing/shapes.ts";
import { listEvents, listModes, type Moment, turnedTest } from "../../../testing/turned-game.ts";

const GROUND = floor({ x: [-200, 200], z: [-200, 200] });
const features = [slide];
const RUN = { move: [1, 0, 0] } as const;
const SLIDE = { ...RUN, slide: true };
const paceOf = ({ velocity }: Moment): number => Math.hypot(velocity.x, velocity.z);

turnedTest("a slide keeps the speed that it had, and runs out after 4.55 m", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features });
  const { x } = game.hold(0.5, RUN).at(-1);
  const path = game.hold(3, SLIDE, ({ mode }) => mode !== "slide");
  expect(listEvents(path, "startSlide")).toMatchObject([{ speed: expect.closeTo(5) }]);
  expect(Math.abs(path.at(-2).x - x - 4.55)).toBeLessThan(0.1);
  expect([listModes(game.hold(0.5, SLIDE)), game.hero.state.height]).toEqual([["walk"], 1.8]);
});

turnedTest("it does not start from rest, and a press in the air waits for the landing", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features });
  expect(listModes(game.hold(0.3, { slide: true }))).toEqual(["walk"]);
  game.hold(0.3, { ...RUN, jump: true });
  expect(listModes(game.hold(0.8, SLIDE))).toEqual(["walk", "slide"]);
});

turnedTest("it gains downhill, and a jump keeps that", (game) => {
  game.add(hillside(20));
  game.spawn([7.5, 2.8, 0], { features });
  game.hold(0.3);
  const path = game.hold(3, { slide: true, move: [-1, 0, 0] }, ({ x }) => x < 0);
  const speed = paceOf(game.now);
  expect([listModes(path), speed > 7]).toEqual([["slide"], true]);
  expect(paceOf(game.hold(0.5, { jump: true, move: [-1, 0, 0] }).at(-1))).toBeCloseTo(speed);
});

turnedTest("a tap takes it under a bar", (game) => {
  game.add(GROUND, box([3, 0.9, -5], [4.5, 3, 5]));
  game.spawn([0, 0, 0], { features });
  game.hold(1, RUN, ({ x }) => x > 2);
  game.hold(0, SLIDE);
  const path = game.hold(2, RUN, ({ mode }) => mode !== "slide");
  expect([game.now.x > 4.5, game.hero.state.height, listModes(path)]).toEqual([true, 1.8, ["slide", "walk"]]);
});

for (const [mode, own] of [
  ["walk", features],
  ["crouch", [crouch, slide]],
] as const) {
  turnedTest(`one who stops in a tunnel gets out, in the mode ${mode}`, (game) => {
    game.add(GROUND, box([3, 0.9, -5], [10, 3, 5]));
    game.spawn([0, 0, 0], { features: own });
    game.hold(1, RUN, ({ x }) => x > 2);
    game.hold(0, SLIDE);
    game.hold(2);
    expect(game.hero.state).toMatchObject({ mode, height: 0.8 });
    game.hold(2.5, RUN);
    expect(game.hero.state).toMatchObject({ mode: "walk", height: 1.8 });
  });
}

turnedTest("taking the feature away stands it up", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features });
  game.hold(0.3, RUN);
  game.hold(0.1, SLIDE);
  removeFeature(game.world, game.hero, slide);
  game.hold(0.1);
  expect(game.hero.state).toMatchObject({ mode: "walk", height: 1.8 });
});

turnedTest("mashing and weaving on the flat gives no speed beyond a sprint", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features: [slide, sprint, crouch] });
  const random = createRandom("mash");
  for (let beat = 0; beat < 120; beat++) {
    const held = { slide: beat % 2 === 0, jump: random(0, 1) < 0.3, sprint: true };
    const path = game.hold(0.1, { ...held, move: [1, 0, random(-3, 3)] });
    expect(Math.max(...path.map(paceOf))).toBeLessThan(8.001);
  }
});

turnedTest("a slide that is pressed together with jump lasts a tick", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features });
  game.hold(0.5, RUN);
  const path = game.hold(0.3, { ...SLIDE, jump: true });
  expect([listModes(path), listEvents(path, "jump").length]).toEqual([["slide", "walk"], 1]);
});
