import * as s from "surefoot";
import { climb, doubleJump, fly } from "surefoot/features";
import * as kit from "surefoot/kit";
import { expect, test } from "vitest";
import { at, play, RATES, seenFrom } from "../../testing/moving.ts";
import { box, floor, toMesh } from "../../testing/shapes.ts";
import { between, startTrial } from "../../testing/trial.ts";

const define = (rest) => s.defineFeature({ name: "trial", version: 1, ...rest });
const WALL = [floor(), box([1, 0, -5], [3, 1.2, 5])];

test("a ledge has its edge, its wall's normal and its height", () => {
  let ledge = null;
  const start = (step) => {
    ledge = kit.findLedge(step, { direction: at(2, 5, 0.2), lowest: 0.5, highest: 2, reach: 1 });
  };
  startTrial(60, WALL, [0, 0, 0], { features: [define({ start })] }).hold(0.1);
  expect(ledge).toMatchObject({
    edge: { x: expect.closeTo(1), y: expect.closeTo(1.2) },
    normal: { x: expect.closeTo(-1), y: 0 },
    height: expect.closeTo(1.22),
    mesh: { id: expect.any(Number) },
  });
});

test("the walls that stopped a body are still known after a restore", () => {
  const seen = [];
  const feature = define({ start: (step) => void seen.push(kit.listWalls(step)) });
  const { world, hold } = startTrial(60, WALL, [0, 0, 0], { features: [feature] });
  hold(1, [1, 0, 0]);
  const saved = s.saveWorld(world);
  hold(1, [-1, 0, 0]);
  expect(seen.at(-1)).toEqual([]);
  s.restoreWorld(world, saved);
  s.stepWorld(world);
  expect(seen.at(-1)).toMatchObject([{ normal: { x: -1 }, mesh: { id: expect.any(Number) } }]);
});

test.each(RATES)("a haul follows its path on a moving mesh at %i Hz", (tickRate) => {
  const world = s.createWorld({ tickRate });
  const poseAt = (seconds, { position }) => void Object.assign(position, at(0, seconds, 4 * seconds));
  const mesh = s.addPlatform(world, { ...toMesh(box([-2, -1, -2], [5, 0, 2]), box([1, 0, -2], [1.2, 1, 2])), poseAt });
  const vault = define({
    state: { haul: kit.createHaul() },
    start(step, { haul }) {
      const place = (x, y) => kit.toWorld(kit.vec3(), at(x, y, 0), kit.getTickPose(step, mesh));
      const path = { via: [place(0.3, 1.1), place(2, 1.1)], target: place(3, 0.1), mesh };
      if (step.tick === 3) kit.beginHaul(step, haul, path, 4);
    },
    steer: (step, { haul }) => haul.isUnderWay && kit.steerHaul(step, haul, 4),
    finish: (step, { haul }) => haul.isUnderWay && kit.finishHaul(step, haul),
  });
  const { state } = s.spawnCharacter(world, { features: [vault] });
  play(world, 2);
  expect(seenFrom(world, mesh, state.position)).toEqual(at(expect.closeTo(3), expect.closeTo(0), expect.closeTo(0)));
});

test("priorities decide between modes, whatever the order of the features", () => {
  const enter = (step) => void (step.tick > 30 && kit.enterMode(step, "own"));
  const modeAfter = (priority, order) => {
    const features = order([climb, fly, define({ modes: { own: { priority } }, start: enter })]);
    const { world, hero, hold } = startTrial(60, [floor(), box([1, 0, -5], [3, 9, 5])], [0, 0, 0], { features });
    s.addLadder(world, between([0.9, 0, -1], [1, 9, 1]));
    hold(1, [1, 0, 0]);
    return hero.state.mode;
  };
  for (const order of [(list) => list, (list) => list.reverse()]) {
    expect([modeAfter(5, order), modeAfter(25, order)]).toEqual(["climb", "own"]);
  }
});

test("a mode's traits give jumps back, and end it at a stun or a teleport", () => {
  const perch = define({ modes: { perch: { refillsJumps: true, isInterruptible: true } } });
  const { world, hero, hold } = startTrial(60, [floor()], [0, 90, 0], { features: [doubleJump, perch] });
  hold(0.1, [0, 0, 0], { jump: true });
  expect(s.getFeatureState(hero, doubleJump).used).toBe(1);
  for (const interrupt of [
    () => s.applyImpulse(world, hero, at(1, 0, 0), { stunTime: 0.05 }),
    () => s.teleportCharacter(world, hero, at(0, 50, 0)),
  ]) {
    s.setMode(world, hero, "perch");
    hold(0.1);
    expect([hero.state.mode, s.getFeatureState(hero, doubleJump).used]).toEqual(["perch", 0]);
    interrupt();
    hold(0.1);
    expect(hero.state.mode).toBe("walk");
  }
});

test("a call in the wrong phase says which is right", () => {
  const { hold } = startTrial(60, WALL, [0, 0, 0], { features: [define({ start: kit.leaveGround })] });
  expect(() => hold(0.1)).toThrow("leaveGround belongs in a feature's `steer`, not in `start`.");
  const hauls = define({ start: (step) => kit.steerHaul(step, kit.createHaul(), 1) });
  expect(() => startTrial(60, WALL, [0, 0, 0], { features: [hauls] }).hold(0.1)).toThrow("steerHaul belongs in");
});

test("a mode that is misspelt is refused on leaving, as on entering", () => {
  const feature = define({ modes: ["cling"], start: (step) => kit.leaveMode(step, "clng") });
  expect(() => startTrial(60, WALL, [0, 0, 0], { features: [feature] }).hold(0.1)).toThrow('has no mode "clng"');
});
