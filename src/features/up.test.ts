// Every mode must play in a tilted level as it does upright, and must work on a planet.
import * as s from "surefoot";
import * as f from "surefoot/features";
import { describe, expect, test } from "vitest";
import { rungs } from "../../examples/abilities/rungs.ts";
import { createTable } from "../../testing/motion.ts";
import { createPlanetWorld, ORIGIN, TILT, TILTED_UP, tilt, walkAhead } from "../../testing/planets.ts";
import { box, floor, toMesh } from "../../testing/shapes.ts";
import { addScaled, distance, lengthOf, vec3 } from "../base/vector.ts";
import { findFacing, findYawTowards } from "../kit/index.ts";

const table = createTable();
table.clips.push({ name: "lunge", duration: 1, root: [{ time: 0 }, { time: 1, x: 1, z: 3, yaw: 1 }] });
table.actions = { ...table.actions, lunge: { clip: "lunge" } };
const rooted = f.createMotion(table, { buttons: { lunge: "lunge" } });

const wall =
  (height) =>
  ({ add }) =>
    add(box([2, 0, -3], [30, height, 3]));
const ladder =
  (options = {}) =>
  (tools) => {
    wall(3)(tools);
    s.addLadder(
      tools.world,
      tools.volume([1.9, 0, -0.5], [2, 3, 0.5], options.facing && { facing: tools.at(1, 0, 0) }),
    );
  };
const pool = (tools) => {
  wall(2.2)(tools);
  s.addWater(tools.world, tools.volume([-9, 0, -9], [2, 2, 9], { current: tools.at(0, 0, 0.2) }));
};
const pulse = (tick, period) => tick % period < 3;

/** Each has its features, its level, its input on a tick, and a mode or event that it must show. */
const SCENES = {
  crouch: [[f.crouch], ({ add }) => add(box([1, 1.3, -3], [3, 2, 3])), (tick) => ({ crouch: tick < 40 }), "crouch"],
  sprint: [[f.sprint], null, () => ({ sprint: true }), "walk"],
  doubleJump: [[f.doubleJump], null, (tick) => ({ jump: pulse(tick, 20) }), "land"],
  dropThrough: [
    [f.dropThrough],
    ({ add }) => add(box([-3, 0.9, -3], [3, 1, 3]), { oneWay: true }),
    (tick) => ({ jump: tick < 3, drop: tick > 60, move: [0, 0, 0] }),
    "land",
  ],
  fly: [[f.fly], wall(9), (tick) => ({ fly: tick < 60, move: [0.5, 0.5, 0], jump: tick > 40 && tick < 50 }), "fly"],
  mantle: [[f.mantle], wall(2.2), (tick) => ({ jump: tick > 15 && tick < 30 }), "mantle"],
  climb: [[f.climb], ladder(), () => ({}), "mantle"],
  "climb down": [[f.climb], ladder({ facing: true }), (tick) => ({ move: [tick < 115 ? 1 : -1, 0, 0.05] }), "climb"],
  "climb and jump": [[f.climb], ladder(), (tick) => ({ jump: tick === 60 }), "climb"],
  swim: [[f.swim], pool, (tick) => ({ move: tick < 60 ? [0, tick < 20 ? -1 : 0, 0] : [1, 0, 0] }), "mantle"],
  "swim and leap": [[f.swim], pool, (tick) => ({ move: [-0.3, 0, 0], jump: pulse(tick, 50) }), "swim"],
  dash: [[f.dash], null, (tick) => ({ dash: pulse(tick, 50) }), "dash"],
  wallJump: [[f.wallJump], wall(9), (tick) => ({ jump: pulse(tick, 17) }), "land"],
  rungs: [[rungs], ladder({ facing: true }), () => ({}), "rungs"],
  strafing: [[], null, (tick) => ({ face: [0.1, 0, tick < 90 ? 1 : -1] }), "run"],
  "root motion": [[rooted], null, (tick) => ({ lunge: tick === 10, move: [0, 0, 0] }), "actionDone"],
};

/** On a planet, the level stands where up is TILTED_UP. */
function play([features, build, readInput], kind) {
  const isTilted = kind !== "upright";
  const world = s.createWorld(kind === "world" ? { up: TILTED_UP } : {});
  const at = (x, y, z) => (isTilted ? tilt(vec3(x, y, z)) : vec3(x, y, z));
  const back = (vector) => (isTilted ? tilt(vector, -1) : { ...vector });
  const rotation = isTilted ? TILT : undefined;
  const add = (shape, options = {}) => s.addMesh(world, { ...toMesh(shape), rotation, ...options });
  function volume(min, max, options) {
    const middle = at(...min.map((low, i) => (low + max[i]) / 2));
    const size = vec3(...min.map((low, i) => max[i] - low));
    return {
      min: addScaled(vec3(), middle, size, -0.5),
      max: addScaled(vec3(), middle, size, 0.5),
      rotation,
      ...options,
    };
  }
  add(floor({ x: [-50, 50], z: [-50, 50] }));
  build?.({ world, at, add, volume });
  if (kind === "planet") s.addGravityField(world, { position: at(0, -40, 0), radius: 99 });
  const motion = features.includes(rooted) ? rooted : f.mannequinMotion;
  // At the usual speed, a start takes a whole number of ticks, and rounding would decide the last.
  const hero = s.spawnCharacter(world, { features: [...new Set([...features, motion])], up: at(0, 1, 0), speed: 4.9 });
  hero.state.yaw = findYawTowards(hero, at(1, 0, 0));
  return Array.from({ length: 220 }, (_, tick) => {
    const { move = [1, 0, 0.02], face = [0, 0, 0], ...buttons } = readInput(tick);
    Object.assign(hero.input, buttons);
    Object.assign(hero.input.move, at(...move));
    Object.assign(hero.input.face, at(...face));
    s.stepWorld(world);
    const { mode, support, height, position } = hero.state;
    const { playing, loop, airJumps } = s.getFeatureState(hero, motion);
    return {
      facts: [
        mode,
        support,
        height,
        playing,
        loop,
        airJumps,
        ...world.events.flatMap(({ type }) => (type === "marker" ? [] : type)),
      ],
      points: [position, findFacing(vec3(), hero)].map(back),
    };
  });
}

describe.each(Object.entries(SCENES))("%s", (_, scene) => {
  test.each(["own", "world"])("is as it is upright, when tilted by its %s up", (kind) => {
    const [upright, tilted] = [play(scene, "upright"), play(scene, kind)];
    expect(upright.flatMap(({ facts }) => facts)).toContain(scene[3]);
    expect(tilted.map(({ facts }) => facts.join())).toEqual(upright.map(({ facts }) => facts.join()));
    const errors = upright.flatMap(({ points }, tick) => points.map((it, i) => distance(it, tilted[tick].points[i])));
    expect(Math.max(...errors)).toBeLessThan(1e-3);
  });

  test("goes through the same modes where gravity is round", () => {
    const listModes = (kind) =>
      play(scene, kind)
        .map(({ facts }) => facts[0])
        .filter((mode, i, all) => mode !== all[i - 1]);
    expect(listModes("planet")).toEqual(listModes("upright"));
  });
});

describe("a lap of a planet, through both poles", () => {
  function lap(world, options, each) {
    const hero = s.spawnCharacter(world, { position: vec3(0.01, 8, 0), ...options });
    let lowest = 1;
    for (let tick = 0; tick < 1500; tick++) {
      walkAhead(hero);
      each(hero, tick);
      s.stepWorld(world);
      lowest = Math.min(lowest, hero.state.up.y);
    }
    expect(lowest).toBeLessThan(-0.999);
  }

  test("is one forward run, even for one who faces its own way", () => {
    const seen = new Set();
    lap(createPlanetWorld(), { features: [f.mannequinMotion] }, (hero, tick) => {
      findFacing(hero.input.face, hero);
      const { playing, loop, heading } = s.getFeatureState(hero, f.mannequinMotion);
      if (tick > 60) seen.add([playing, loop, Math.abs(heading) < 0.05].join());
    });
    expect([...seen]).toEqual([expect.stringMatching(/^run,\d+,true$/)]);
  });

  test("in a ball of water is swum at the surface", () => {
    const world = createPlanetWorld();
    const sea = s.addWater(world, { position: ORIGIN, radius: 11 });
    lap(world, { features: [f.swim] }, ({ state }, tick) => {
      if (tick < 200) return;
      expect([state.mode, lengthOf(state.position)]).toEqual(["swim", expect.closeTo(11 - 0.75 * 1.8, 1)]);
      expect(s.getWaterLevel(world, sea, state.position, state.up)).toBeCloseTo(11, 3);
    });
  });

  test("is flown at about one height", () => {
    const world = createPlanetWorld();
    lap(world, { features: [f.fly], position: vec3(0, 12, 0), flySpeed: 5 }, ({ input, state }) => {
      input.fly = true;
      expect(Math.abs(lengthOf(state.position) - 12)).toBeLessThan(0.6);
    });
  });
});

test("a ball of water is found only inside it, and is kept by a capture", async () => {
  const { createReplay, loadCapture, saveCapture, startRecording } = await import("surefoot/replay");
  const world = s.createWorld();
  s.addWater(world, { position: vec3(1, 0, 0), radius: 5 });
  const recorder = startRecording(world);
  s.stepWorld(world);
  for (const each of [world, createReplay(loadCapture(saveCapture(recorder))).world]) {
    expect([vec3(4, 3.9, 0), vec3(4, 4.1, 0)].map((it) => s.findWater(each, it)?.radius)).toEqual([5, undefined]);
    expect(s.findWater(each, vec3(8, 0, 0), 3, vec3(-2, 0, 0))).not.toBeNull();
  }
  expect(() => s.addWater(world, { position: ORIGIN, radius: 0 })).toThrow(/addWater: radius/);
});

test("a ladder's own axes are for the world's up", () => {
  const world = s.createWorld({ up: vec3(0, 0, 1) });
  const ladder = s.addLadder(world, { min: vec3(-0.5, 2, 0), max: vec3(0.5, 2.1, 3), facing: vec3(0, 1, 0) });
  expect([ladder.up, ladder.through, ladder.top]).toEqual([vec3(0, 0, 1), vec3(0, 1, 0), 3]);
  expect(s.findLadder(world, vec3(0, 1.8, -1))).toBe(ladder);
});
