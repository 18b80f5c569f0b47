import { describe, expect, test } from "vitest";
import { box, floor, profile } from "../../testing/shapes.ts";
import { between, RATES, startTrial } from "../../testing/trial.ts";
import { addWater, getFeatureState, removeWater } from "../index.ts";
import { crouch, swim } from "./index.ts";

const EAST = [1, 0, 0];
const highest = (path) => Math.max(...path.map(({ y }) => y));
const lowest = (path) => Math.min(...path.map(({ y }) => y));

/** A beach from x = 0 down to a bed 6 m deep, and a bank at x = 30. The surface is at 0. */
function startPool(hz, feet, { bank = 0.5, current, ...settings } = {}) {
  const shape = profile(
    [
      [-20, 0],
      [0, 0],
      [15, -6],
      [30, -6],
      [30, bank],
      [50, bank],
    ],
    { width: 40 },
  );
  const trial = startTrial(hz, [shape], feet, { features: [swim], ...settings });
  return { ...trial, water: addWater(trial.world, { ...between([0, -6, -20], [30, 0, 20]), current }) };
}
const FLOATING = -1.35;

describe.each(RATES)("at %i Hz", (hz) => {
  test("a swimmer who crouches passes through a low, flooded tunnel", () => {
    const { world, hero, hold, modes } = startTrial(hz, [floor(), box([1, 1.3, -9], [4, 4, 9])], [0, 0, 0], {
      features: [crouch, swim],
    });
    addWater(world, between([-9, 0, -9], [9, 1.4, 9]));
    hold(1, EAST);
    expect(hero.state.position.x).toBeLessThan(1);
    hold(0.7, EAST, { crouch: true });
    hold(1.5, EAST);
    expect(hero.state.position.x).toBeGreaterThan(4.4);
    expect([modes(), hero.state.height]).toEqual([["swim"], 1.8]);
  });

  test.each([1, 0.15])("at a pace of %d it wades in, swims, and wades out, changing mode twice", (pace) => {
    const { hero, hold, modes, count } = startPool(hz, [-1, 0, 0]);
    hold(30, [pace, 0, 0], {}, () => hero.state.position.x > 2);
    expect(hero.state.speed).toBeLessThan(4.3 * pace);
    expect(getFeatureState(hero, swim).depth).toBeCloseTo(0.8, 0);
    hold(30, [pace, 0, 0], {}, () => hero.state.position.x > 7);
    expect(hero.state.position.y).toBeCloseTo(FLOATING, 0);
    hold(30, [-pace, 0, 0], {}, () => hero.state.position.x < -1);
    expect(modes()).toEqual(["swim", "walk"]);
    expect([count("leaveGround"), count("land"), count("mantle")]).toEqual([1, 2, 0]);
  });

  test("a plunge is braked, comes up, and lies still", () => {
    const { hold, modes } = startPool(hz, [20, 5, 0]);
    expect(Math.abs(lowest(hold(7)) + 4.05)).toBeLessThan(0.45);
    const afloat = hold(2);
    expect(highest(afloat)).toBe(lowest(afloat));
    expect(lowest(afloat)).toBeCloseTo(FLOATING, 2);
    expect(modes()).toEqual(["swim"]);
  });

  test("it dives to the bed, and cannot swim up out of the water", () => {
    const { hero, hold, modes } = startPool(hz, [20, FLOATING, 0]);
    hold(1, [0, -1, 0]);
    expect(hero.state.velocity.y).toBeCloseTo(-3);
    hold(2, [0, -1, 0]);
    expect(hero.state).toMatchObject({ support: "ground", mode: "swim" });
    expect(highest(hold(4, [0, 1, 0], { jump: true }))).toBeCloseTo(FLOATING, 1);
    expect(modes()).toEqual(["swim"]);
  });

  test("a current carries it, and a stroke adds to that", () => {
    const { hero, hold } = startPool(hz, [20, FLOATING, 0], { current: { x: 0, y: 0, z: 2 } });
    hold(1);
    expect(hero.state.velocity.z).toBeCloseTo(2);
    hold(1, [0, 0, -1]);
    expect(hero.state.velocity.z).toBeCloseTo(-1);
  });

  test.each([-1.1, -0.9, -0.5, 0, 0.65])("it climbs out on to a bank at %d m", (bank) => {
    const { hero, hold, modes } = startPool(hz, [28, FLOATING, 0], { bank });
    hold(3, EAST);
    expect(hero.state).toMatchObject({ support: "ground", position: { y: expect.closeTo(bank, 1) } });
    expect(modes()).toEqual(["swim", "walk"]);
  });

  test("a high bank keeps it in, and a jump from the surface falls back", () => {
    const { hold, modes } = startPool(hz, [28, FLOATING, 0], { bank: 2 });
    expect(highest(hold(2, EAST))).toBeCloseTo(FLOATING, 2);
    expect(highest(hold(2, EAST, { jump: true })) - FLOATING).toBeCloseTo(0.625, 1);
    expect(modes()).toEqual(["swim", "walk", "swim"]);
  });

  test("stacked and tilted boxes make one body of water, and without them it falls", () => {
    const { world, hero, hold, modes, water } = startPool(hz, [20, -5, 0]);
    const rotation = { x: Math.sin(0.05), y: 0, z: 0, w: Math.cos(0.05) };
    const upper = addWater(world, { ...between([15, -1, -9], [25, 3, 9]), rotation });
    hold(8);
    expect(hero.state.position.y).toBeCloseTo(1 + 2 / Math.cos(0.1) + FLOATING, 2);
    removeWater(world, upper);
    removeWater(world, water);
    hold(2);
    expect(modes()).toEqual(["swim", "walk"]);
  });

  test("water that appears round a resting character floats it", () => {
    const { world, hero, hold } = startTrial(hz, [floor()], [0, 0, 0], { features: [swim] });
    hold(1);
    addWater(world, between([-5, 0, -5], [5, 3, 5]));
    hold(4);
    expect(hero.state.position.y).toBeCloseTo(3 + FLOATING, 2);
  });
});
