import * as s from "surefoot";
import { guessMotionTable } from "surefoot/animation";
import { createMotion, crouch, doubleJump, fly, listQueuedClips, playAction, sprint } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { at, meshAt, RATES } from "../../../testing/moving.ts";
import { floor, wall } from "../../../testing/shapes.ts";
import { startTrial } from "../../../testing/trial.ts";

const PLAIN = [floor({ x: [-99, 99], z: [-99, 99] })];
const clips = [
  { name: "Idle", duration: 2 },
  { name: "Fall", duration: 1 },
  { name: "Flinch", duration: 0.4 },
  { name: "Lunge", duration: 1.5, root: [{ time: 0 }, { time: 1.5, z: 1.5 }] },
];
const motion = createMotion(guessMotionTable({ clips }), { buttons: { lunge: "Lunge" } });
const jetpack = s.defineFeature({
  name: "jetpack",
  version: 1,
  input: { thrust: false, throttle: 0 },
  ranges: { throttle: [0, 1] },
  steer({ character: { input, state }, seconds }) {
    state.velocity.y += 40 * seconds * (input.thrust ? 1 : input.throttle);
  },
  isIdle: () => true,
});

describe.each(RATES)("at %i Hz", (hz) => {
  function launch(move, speed, settings = {}) {
    const { world, hero, hold } = startTrial(hz, PLAIN, [0, 0, 0], settings);
    s.applyImpulse(world, hero, at(0, 12, speed));
    hold(0.5, move);
    hold(0.6);
    return hero.state.position;
  }

  test.each([
    [[0, 0, 1], 20, {}],
    [[0, 0, 0.3], 4, {}],
    [[0.7, 0, 0.7], 20, {}],
    [[1, 0, 0], 20, {}],
    [[0, 0, 1], 20, { airAcceleration: Infinity }],
  ])("steering by %j does not shorten a launch at %i m/s with %j", (move, speed, settings) => {
    const { x, z } = launch(move, speed, settings);
    expect(z).toBeCloseTo(1.1 * speed, 0);
    expect(Math.sign(x)).toBe(Math.sign(move[0]));
  });

  test("pulling back shortens a launch, and easing off shortens an ordinary jump", () => {
    expect(launch([0, 0, -1], 20).z).toBeLessThan(17);
    const { hero, hold } = startTrial(hz, PLAIN, [0, 0, 0]);
    hold(1, [1, 0, 0]);
    hold(0.5, [0.4, 0, 0], { jump: true });
    expect(hero.state).toMatchObject({ support: "air", velocity: { x: expect.closeTo(2) } });
  });

  test("a launch that glances off a wall goes as far with forward held", () => {
    const [coasting, holding] = [0, 1].map((effort) => {
      const glancing = wall(
        [
          [-6, 0],
          [30, 36],
        ],
        { y: [0, 9] },
      );
      const { world, hero, hold } = startTrial(hz, [...PLAIN, glancing], [0, 0, 0]);
      s.applyImpulse(world, hero, at(0, 12, 25));
      hold(0.3);
      hold(0.8, [effort, 0, effort]);
      return hero.state.position.z;
    });
    expect(holding).toBeGreaterThan(coasting - 0.01);
  });

  test("a feature's own push is a launch too", () => {
    const cannon = s.defineFeature({
      name: "cannon",
      version: 1,
      finish({ character, tick }) {
        if (tick === 2) Object.assign(character.state.velocity, at(20, 12, 0));
      },
    });
    const { hero, hold } = startTrial(hz, PLAIN, [0, 0, 0], { features: [cannon] });
    hold(1, [1, 0, 0]);
    expect(hero.state.velocity.x).toBeCloseTo(20);
  });

  test("a stun ignores every button and axis, and leaves the input as the game wrote it", () => {
    const features = [crouch, doubleJump, fly, sprint, jetpack, motion];
    const { world, hero, hold, events } = startTrial(hz, PLAIN, [0, 0, 0], { features });
    hold(0.1);
    events.length = 0;
    const { input } = hero;
    s.applyImpulse(world, hero, at(0, 0, 0), { stunTime: 1 });
    input.face.x = 1;
    const all = { jump: true, crouch: true, fly: true, sprint: true, thrust: true, throttle: 1, lunge: true };
    hold(0.9, [1, 0, 0], all);
    expect(hero.state).toMatchObject({ position: { x: 0, y: expect.closeTo(0), z: 0 }, yaw: 0, mode: "walk" });
    expect(events).toEqual([]);
    expect(hero.input).toBe(input);
    expect(input).toMatchObject(all);
    hold(0.3, [0, 0, 0], { jump: true, lunge: true, throttle: 0 });
    expect(events).toEqual([]);
  });

  test("a stun leaves a flyer flying and a croucher down", () => {
    for (const [feature, mode] of [
      [fly, "fly"],
      [crouch, "crouch"],
    ]) {
      const { world, hero, hold, modes } = startTrial(hz, PLAIN, [0, 0, 0], { features: [feature] });
      hold(0.2, [0, 0, 0], { [mode]: true });
      s.applyImpulse(world, hero, at(3, 0, 0), { stunTime: 0.3 });
      hold(0.6, [0, 0, 0], { [mode]: true });
      expect(modes()).toEqual([mode]);
    }
  });

  test("a stun throws back an attacker, cuts its attack short, and plays the game's own flinch", () => {
    const { world, hero, hold, events } = startTrial(hz, PLAIN, [0, 0, 0], { features: [motion] });
    hold(0.2, [0, 0, 0], { lunge: true });
    s.applyImpulse(world, hero, at(0, 0, -8), { stunTime: 0.6 });
    playAction(world, hero, "Flinch", { upperBody: false });
    hold(0.1);
    expect(listQueuedClips(hero)[0].name).toBe("Flinch");
    hold(2);
    expect(hero.state.position.z).toBeCloseTo(-1.95, 0.8);
    expect(events.filter(({ type }) => type.startsWith("action"))).toMatchObject([
      { type: "actionCancelled", name: "Lunge", number: 1 },
      { type: "actionDone", name: "Flinch", number: 2 },
    ]);
  });

  test("a shove with no stun moves an attacker as far as it would a bystander, and the attack goes on", () => {
    const [alone, shoved] = [0, -8].map((z) => {
      const { world, hero, hold } = startTrial(hz, PLAIN, [0, 0, 0], { features: [motion] });
      hold(0.2, [0, 0, 0], { lunge: true });
      s.applyImpulse(world, hero, at(0, 0, z));
      hold(2);
      return hero.state.position.z;
    });
    expect(alone).toBeCloseTo(1.5);
    expect(shoved - alone).toBeCloseTo(-0.64, 1);
  });

  test("a stun runs out in a seat", () => {
    const { world, hero, hold } = startTrial(hz, PLAIN, [0, 0, 0]);
    s.attachCharacter(world, hero, meshAt(world, 0));
    s.applyImpulse(world, hero, at(0, 0, 0), { stunTime: 0.2 });
    hold(0.3);
    expect(hero.state.stunTime).toBe(0);
  });

  test("an axis wakes a body at rest, and is held to its range", () => {
    const [honest, cheat] = [1, 1000].map((throttle) => {
      const { hero, hold } = startTrial(hz, PLAIN, [0, 0, 0], { features: [jetpack] });
      hold(0.5);
      hold(1, [0, 0, 0], { throttle });
      return hero.state.position.y;
    });
    expect(honest).toBeGreaterThan(5);
    expect(cheat).toBe(honest);
  });
});
