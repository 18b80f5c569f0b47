import { describe, expect, test } from "vitest";
import { box, floor } from "../../testing/shapes.ts";
import { between, RATES, startTrial } from "../../testing/trial.ts";
import { addLadder, addWater, applyImpulse, removeLadder, teleportCharacter } from "../index.ts";
import { climb, swim } from "./index.ts";

const EAST = [1, 0, 0];
const WEST = [-1, 0, 0];
const STILL = [0, 0, 0];

const TOWER = [floor(), box([2, 0, -5], [12, 4, 5])];
const THIN = between([1.9, 0, -0.3], [2, 4, 0.3]);

function startLadder(hz, feet, ladder = THIN) {
  const trial = startTrial(hz, TOWER, feet, { features: [climb] });
  return { ...trial, ladder: addLadder(trial.world, ladder) };
}

describe.each(RATES)("at %i Hz", (hz) => {
  test.each([
    ["a thin ladder", [THIN]],
    ["rails that stand over the top", [between([1.75, 0, -0.3], [1.85, 5, 0.3])]],
    ["a ladder that ends short at both ends", [between([1.9, 1, -0.3], [2, 3.8, 0.3])]],
    ["a box deeper than it is wide", [between([1, 0, -0.4], [2.1, 4, 0.4])]],
    ["a box sunk in the wall", [between([1.5, 0, -1], [2.5, 4.5, 1])]],
    ["a flat one with a facing", [{ ...between([2, 0, -0.3], [2, 4, 0.3]), facing: { x: 1, y: 0, z: 0 } }]],
    ["a turned one", [{ ...between([1.65, 0, -0.05], [2.25, 4, 0.05]), rotation: { x: 0, y: 1, z: 0, w: 1 } }]],
    ["a leaning one", [{ ...between([1.4, 0, -0.3], [1.5, 4.2, 0.3]), rotation: { x: 0, y: 0, z: -0.13, w: 1 } }]],
    ["one built of pieces", [0, 1, 2, 3].map((y) => between([1.9, y, -0.3], [2, y + 1, 0.3]))],
  ])("walking east goes up %s, and walking west goes down it", (_, ladders) => {
    const { world, hero, hold, modes, events } = startTrial(hz, TOWER, [-1, 0, 0.2], { features: [climb] });
    for (const ladder of ladders) addLadder(world, ladder);
    hold(3.2, EAST, {}, () => hero.state.position.x > 4);
    expect(hero.state).toMatchObject({ support: "ground", position: { y: expect.closeTo(4, 1) } });
    expect(modes()).toEqual(["climb", "walk"]);
    hold(4, WEST, {}, () => hero.state.position.x < -1);
    expect(hero.state.position.x).toBeLessThan(-1);
    expect(modes()).toEqual(["climb", "walk", "climb", "walk"]);
    expect(Math.min(...events.map(({ velocity }) => velocity?.y ?? 0))).toBeGreaterThan(-2.6);
  });

  test("it climbs at its speed, hangs with no input, and jumps off backward", () => {
    const { hero, hold, modes, count } = startLadder(hz, [1.5, 0, 0]);
    hold(1, EAST);
    hold(1);
    expect(hero.state.position.y).toBeCloseTo(2.5, 1);
    expect(hero.state.yaw).toBeCloseTo(Math.PI / 2);
    hold(1.5, STILL, { jump: true });
    expect(hero.state.position.x).toBeLessThan(-1);
    expect([modes(), count("jump")]).toEqual([["climb", "walk"], 1]);
  });

  test("moving sideways gets off on to a landing beside the ladder", () => {
    const { world, hero, hold, modes } = startTrial(hz, [...TOWER, box([0, 1.9, 0.6], [2, 2, 5])], [1.5, 0, 0], {
      features: [climb],
    });
    addLadder(world, THIN);
    hold(0.7, EAST);
    hold(0.8, [0, 0, 1]);
    expect(hero.state).toMatchObject({ support: "ground", position: { y: expect.closeTo(2, 1) } });
    expect(modes()).toEqual(["climb", "walk"]);
  });

  test("walking past a ladder, or away from its foot, does not take hold", () => {
    const { hold, modes } = startLadder(hz, [1.6, 0, -2]);
    hold(0.45, [0.3, 0, 1]);
    hold(1, WEST);
    expect(modes()).toEqual([]);
  });

  test("a free-standing ladder is climbed from either side, as far as its top", () => {
    for (const side of [1, -1]) {
      const { world, hero, hold, modes } = startTrial(hz, [floor()], [2 * side, 0, 0], { features: [climb] });
      addLadder(world, between([-0.05, 0, -0.3], [0.05, 3, 0.3]));
      hold(3, [-side, 0, 0]);
      expect(hero.state.position).toMatchObject({ x: expect.closeTo(0.42 * side), y: expect.closeTo(2.65) });
      expect(modes()).toEqual(["climb"]);
    }
  });

  test.each([
    ["a knock-back", ({ world, hero }) => applyImpulse(world, hero, { x: -3, y: 0, z: 0 }, { stunTime: 0.3 })],
    ["a teleport", ({ world, hero }) => teleportCharacter(world, hero, { x: -3, y: 2, z: 0 })],
    ["the ladder's removal", ({ world, ladder }) => removeLadder(world, ladder)],
  ])("%s drops it", (_, disturb) => {
    const trial = startLadder(hz, [1.5, 0, 0]);
    trial.hold(1, EAST);
    disturb(trial);
    trial.hold(1);
    expect(trial.hero.state).toMatchObject({ mode: "walk", support: "ground" });
  });

  test("a ladder leads down into water and up out of it", () => {
    const { world, hero, hold, modes } = startTrial(hz, TOWER, [3, 4, 0], { features: [swim, climb] });
    addLadder(world, THIN);
    addWater(world, between([-20, 0, -5], [2, 2.5, 5]));
    hold(3, WEST);
    hold(6, EAST, {}, () => hero.state.position.x > 3);
    expect(modes()).toEqual(["climb", "swim", "climb", "walk"]);
  });
});
