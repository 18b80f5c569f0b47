import { addPlatform, applyImpulse } from "surefoot";
import { dash } from "surefoot/features";
import { expect } from "vitest";
import { box, floor } from "../../../testing/shapes.ts";
import { hasLanded, listEvents, listModes, turnedTest } from "../../../testing/turned-game.ts";

const GROUND = floor({ x: [-60, 60], z: [-60, 60] });
const features = [dash];
const EAST = { dash: true, move: [1, 0, 0] } as const;

turnedTest("a dash goes 3 m and stops dead, and a thin wall stops the next", (game) => {
  game.add(GROUND, box([5, 0, -5], [5.01, 3, 5]));
  game.spawn([0, 0, 0], { features, dashSpeed: 14 });
  const path = [...game.hold(0, EAST), ...game.hold(1, { dash: true })];
  expect([listModes(path), listEvents(path, "startDash").length]).toEqual([["dash", "walk"], 1]);
  expect(game.now).toMatchObject({ x: expect.closeTo(3, 4), z: expect.closeTo(0, 4) });
  game.hold(0);
  game.hold(1, { dash: true });
  expect(game.now.x).toBeCloseTo(4.65);
});

turnedTest("in the air it is level, and there is one until the landing", (game) => {
  game.add(GROUND);
  game.spawn([0, 20, 0], { features });
  game.hold(0.3);
  const { y } = game.now;
  game.hold(0, EAST);
  const path = game.hold(1, {}, ({ mode }) => mode === "walk");
  expect(path.at(-2)).toMatchObject({ x: expect.closeTo(3, 4), y: expect.closeTo(y, 4) });
  game.hold(0.6);
  const fall = game.hold(3, EAST, hasLanded);
  expect(listModes(fall)).toEqual(["walk"]);
  expect(listEvents(fall, "land")[0].fallHeight).toBeCloseTo(y, 1);
  game.hold(0);
  expect(game.hold(0, EAST)[0].mode).toBe("dash");
});

turnedTest("it waits for its cooldown, and a stun ends it", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features });
  game.hold(0.3, EAST);
  game.hold(0);
  expect(listModes(game.hold(0.4, EAST))).toEqual(["walk"]);
  game.hold(0);
  game.hold(0, EAST);
  applyImpulse(game.world, game.hero, game.at([-1, 0, 0]), { stunTime: 0.5 });
  expect(listModes(game.hold(0.2, EAST))).toEqual(["walk"]);
});

turnedTest("a jump in a dash rises as usual", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features });
  const path = game.hold(0.6, { ...EAST, jump: true });
  expect(Math.max(...path.map(({ y }) => y))).toBeCloseTo(1.225, 1);
});

turnedTest("on a platform it goes 3 m along the deck", (game) => {
  const keyframes = [
    { time: 0, position: game.at([0, 0, 0]) },
    { time: 50, position: game.at([0, 0, 100]) },
  ];
  addPlatform(game.world, { ...game.turn(box([-9, -1, -9], [9, 0, 9])), keyframes });
  game.spawn([0, 0, 0], { features });
  game.hold(0.5);
  game.hold(0, EAST);
  game.hold(0.5);
  expect(game.now.x).toBeCloseTo(3);
});
