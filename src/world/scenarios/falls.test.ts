import * as s from "surefoot";
import { climb, doubleJump, fly, swim } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { at, play, RATES, slab } from "../../../testing/moving.ts";
import { box, floor, quad } from "../../../testing/shapes.ts";
import { between, startTrial } from "../../../testing/trial.ts";

const listFalls = (events) => events.flatMap((it) => (it.type === "land" && !it.placement ? it.fallHeight : []));
const near = (metres, margin = 0.05) => expect.toSatisfy((value) => Math.abs(value - metres) <= margin);
const JUMP = 1.225;

describe.each(RATES)("at %i Hz", (hz) => {
  function startLift(speed, feet) {
    const world = s.createWorld({ tickRate: hz, fallLimit: -1000 });
    s.addPlatform(world, {
      ...slab(),
      poseAt: (seconds, { position }) => void Object.assign(position, { y: speed * seconds }),
    });
    return { world, hero: s.spawnCharacter(world, { position: feet }) };
  }

  test.each([0.5, 5, 80])("a drop of %d m is that high", (height) => {
    const { hold, events } = startTrial(hz, [floor()], [0, height, 0]);
    hold(4);
    expect(listFalls(events)).toEqual([near(height, 0.002)]);
  });

  test("a fall at terminal velocity counts in full", () => {
    const { hold, events } = startTrial(hz, [floor()], [0, 30, 0], { maxFallSpeed: 10 });
    hold(4);
    expect(listFalls(events)).toEqual([near(30)]);
  });

  test("a steep face does not break a fall", () => {
    const face = quad([-3, 6, -2], [-3, 6, 2], [0.5, 0, 2], [0.5, 0, -2]);
    const { hold, events } = startTrial(hz, [floor(), face], [-1, 20, 0]);
    hold(3);
    expect(listFalls(events)).toEqual([near(20)]);
  });

  test.each([-9, -3, 0, 3, 9])("a jump on a lift at %i m/s is as high as on the ground", (speed) => {
    const { world, hero } = startLift(speed, at(0, 0, 0));
    play(world, 0.5);
    hero.input.jump = true;
    expect(listFalls(play(world, 1.5))).toEqual([near(JUMP, 10 / hz)]);
  });

  test("a lift that sinks ahead of a faller softens the landing", () => {
    const { world } = startLift(-4, at(0, 3, 0));
    // Seen from the lift, it starts 3 m up and rising at 4 m/s.
    expect(listFalls(play(world, 3))).toEqual([near(3.4, 10 / hz)]);
  });

  test("stepping off a sinking lift counts only the drop", () => {
    const { world, hero } = startLift(-4, at(1.9, 0, 0));
    s.addMesh(world, { positions: [2.5, -12, -9, 2.5, -12, 9, 20, -12, 0] });
    play(world, 2);
    hero.input.move.x = 1;
    let left = 0;
    const events = play(world, 2, () => {
      if (hero.state.support === "ground" && hero.state.position.y > -11.9) left = hero.state.position.y;
    });
    expect(listFalls(events)).toEqual([near(left + 12)]);
  });

  test("a ladder adds nothing, and letting go of one counts from there", () => {
    const trial = startTrial(hz, [floor(), box([1, 0, -2], [3, 20, 2])], [0, 0, 0], { features: [climb] });
    const ladder = s.addLadder(trial.world, between([0.9, 0, -0.4], [1, 20, 0.4]));
    trial.hold(3, [1, 0, 0]);
    trial.hold(3, [-1, 0, 0], {}, () => trial.hero.state.support === "ground");
    trial.hold(4, [1, 0, 0]);
    trial.hold(1, [-1, 0, 0]);
    const { y } = trial.hero.state.position;
    s.removeLadder(trial.world, ladder);
    trial.hold(2);
    expect(listFalls(trial.events)).toEqual([0, near(y, 3 / hz)]);
  });

  test("diving to the bottom and flying to the ground are no falls", () => {
    const diver = startTrial(hz, [floor()], [0, 20, 0], { features: [swim] });
    s.addWater(diver.world, between([-9, 0, -9], [9, 9, 9]));
    diver.hold(6, [0, -1, 0]);
    const flyer = startTrial(hz, [floor()], [0, 20, 0], { features: [fly] });
    flyer.hold(4, [0, -1, 0], { fly: true });
    expect([listFalls(diver.events), listFalls(flyer.events)]).toEqual([[0], [0]]);
  });

  test("a second jump breaks a fall", () => {
    const { hold, hero, events } = startTrial(hz, [floor()], [0, 20, 0], { features: [doubleJump] });
    hold(2, [0, 0, 0], {}, () => hero.state.position.y < 3);
    const { y } = hero.state.position;
    hold(2, [0, 0, 0], { jump: true });
    expect(listFalls(events)).toEqual([near(y + JUMP)]);
  });

  test("a head on the way does not break a fall", () => {
    const { world, hold, events } = startTrial(hz, [floor()], [0.05, 20, 0]);
    s.spawnCharacter(world);
    hold(4);
    expect(listFalls(events)).toEqual([near(20)]);
  });

  test("one who can only float down has no fall", () => {
    const { hold, events } = startTrial(hz, [floor()], [0, 8, 0], { maxFallSpeed: 2 });
    hold(5);
    expect(listFalls(events)).toEqual([near(0.1)]);
  });

  test("a double jump in a lift is as high as on the ground", () => {
    const falls = [0, -4, 4].map((speed) => {
      const { world, hero } = startLift(speed, at(0, 0, 0));
      s.addFeature(world, hero, doubleJump);
      play(world, 0.2);
      const events = [true, false, true].flatMap((jump) => {
        hero.input.jump = jump;
        return play(world, 0.2);
      });
      return listFalls([...events, ...play(world, 2)])[0];
    });
    expect(falls).toEqual([near(2.45, 0.1), near(2.45, 15 / hz), near(2.45, 15 / hz)]);
  });

  test("a game's own parachute breaks a fall", () => {
    const parachute = s.defineFeature({
      name: "parachute",
      version: 1,
      steer({ character: { state } }) {
        state.velocity.y = Math.max(state.velocity.y, -2);
      },
    });
    const { hold, events } = startTrial(hz, [floor()], [0, 8, 0], { features: [parachute] });
    hold(5);
    expect(listFalls(events)).toEqual([near(0.15, 0.1)]);
  });
});
