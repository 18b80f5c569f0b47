import { defineFeature } from "surefoot";
import { doubleJump } from "surefoot/features";
import { enterMode, takeJump } from "surefoot/kit";
import { expect, test } from "vitest";
import { floor } from "../../../testing/shapes.ts";
import { startTrial } from "../../../testing/trial.ts";

const define = (name, rest) => defineFeature({ name, version: 1, ...rest });

function listCalls(...priorities) {
  const calls = [];
  const features = priorities.map((priority, i) => define(`f${i}`, { priority, start: () => void calls.push(i) }));
  startTrial(60, [floor()], [0, 0, 0], { features }).hold(1 / 60);
  return calls;
}

test("features run by priority, and one with none runs after those that are listed before it", () => {
  expect(listCalls(1, 3, 2)).toEqual([1, 2, 0]);
  expect(listCalls(undefined, undefined, undefined)).toEqual([0, 1, 2]);
  expect(listCalls(undefined, 1, 2, undefined)).toEqual([0, 2, 1, 3]);
  expect(listCalls(2, undefined, 1, 3)).toEqual([3, 0, 1, 2]);
});

test("a priority that is no number is refused", () => {
  expect(() => define("odd", { priority: "high" })).toThrow(/priority of "odd"/);
});

test("of two modes that are entered in one tick, only the higher is ever seen", () => {
  const [low, high] = [1, 2].map((priority) => {
    const mode = `mode ${priority}`;
    return define(mode, { modes: { [mode]: { priority } }, start: (step) => void enterMode(step, mode) });
  });
  const trial = startTrial(60, [floor()], [0, 0, 0], { features: [low, high] });
  trial.hold(0.1);
  expect(trial.modes()).toEqual(["mode 2"]);
});

test("one feature takes a press of jump, and the double jump is kept", () => {
  const takers = [];
  const [low, high] = [1, 2].map((priority) =>
    define(`taker ${priority}`, { priority, steer: (step) => void (takeJump(step, 3) && takers.push(priority)) }),
  );
  const { hero, hold, count } = startTrial(60, [floor()], [0, 20, 0], { features: [doubleJump, low, high] });
  hold(0.1, [0, 0, 0], { jump: true });
  expect([takers, count("jump"), hero.state.features.doubleJump.used]).toEqual([[2], 1, 0]);
});
