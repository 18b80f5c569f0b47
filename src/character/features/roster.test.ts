import {
  addFeature,
  addMesh,
  createWorld,
  defineFeature,
  getFeatureState,
  setMode,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { sprint } from "surefoot/features";
import { expect, test } from "vitest";
import { MOVES, MOVES_AND_MODES, mash } from "../../../testing/masher.ts";
import { addYard, YARD_STARTS } from "../../../testing/parkour-yard.ts";
import { createRandom } from "../../../testing/random.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";

function spawnWalker(features) {
  const world = createWorld();
  addMesh(world, toMesh(floor({ x: [-20, 20], z: [-20, 20] }), box([5, 0, -20], [6, 9, 20])));
  const hero = spawnCharacter(world, { position: { x: 0, y: 0, z: 0 }, features });
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) stepWorld(world);
  };
  return { world, hero, run };
}

function spawnTimer(wakesOn) {
  const calls = [];
  const timer = defineFeature({
    name: "timer",
    version: 1,
    input: { wind: false },
    modes: ["ticking"],
    state: { ticksLeft: 0 },
    finish(step, own) {
      calls.push(step.tick);
      own.ticksLeft = Math.max(0, own.ticksLeft - 1);
    },
    wakesOn,
    isIdle: ({ state }, own) => own.ticksLeft === 0 && state.mode !== "ticking",
  });
  const { world, hero, run } = spawnWalker([timer]);
  hero.input.move.z = 0.1;
  const countCalls = (ticks) => {
    calls.length = 0;
    run(ticks);
    return calls.length;
  };
  return { world, hero, timer, countCalls };
}

const CAUSES = {
  buttons: ({ input }) => Object.assign(input, { wind: true }),
  jump: ({ input }) => Object.assign(input, { jump: true }),
  air: ({ state }) => Object.assign(state.velocity, { y: 5 }),
  wall: ({ input }) => Object.assign(input.move, { x: 1 }),
};

test.each(Object.keys(CAUSES))("an idle feature is skipped until its cue, %s", (cue) => {
  const { hero, countCalls } = spawnTimer([cue]);
  expect(countCalls(20)).toBe(0);
  CAUSES[cue](hero);
  expect(countCalls(120)).toBeGreaterThan(10);
});

test("a write to its state wakes it until it is idle again, even through a record that was got long before", () => {
  const { world, hero, timer, countCalls } = spawnTimer([]);
  const own = getFeatureState(hero, timer);
  addFeature(world, hero, sprint);
  countCalls(5);
  own.ticksLeft = 3;
  expect(countCalls(10)).toBe(3);
});

test("being put in its mode wakes it", () => {
  const { world, hero, countCalls } = spawnTimer([]);
  countCalls(5);
  setMode(world, hero, "ticking");
  expect(countCalls(10)).toBe(10);
});

test("an unknown cue is refused, and so is wakesOn without isIdle", () => {
  const definition = { name: "odd", version: 1 };
  expect(() => defineFeature({ ...definition, wakesOn: ["water"], isIdle: () => true })).toThrow(/list of "buttons"/);
  expect(() => defineFeature({ ...definition, wakesOn: ["air"] })).toThrow(/give it isIdle/);
});

test.each([1, 2, 3, 4])("skipping idle moves changes no bit of state (seed %i)", (seed) => {
  const wakeful = MOVES_AND_MODES.map((feature) => ({ ...feature, wakesOn: undefined }));
  const [skipped, whole] = [MOVES_AND_MODES, wakeful].map((features) => {
    const world = createWorld();
    const hand = createRandom("hand", seed);
    addYard(world);
    const bot = spawnCharacter(world, { position: YARD_STARTS[seed % YARD_STARTS.length], features });
    return Array.from({ length: 2000 }, () => {
      mash(bot, hand, 1 / 60);
      stepWorld(world);
      return JSON.stringify(bot.state);
    });
  });
  expect(skipped).toEqual(whole);
});

test("a walker with every move falls asleep at rest", () => {
  let ticks = 0;
  const counter = defineFeature({ name: "counter", version: 1, start: () => void ticks++, isIdle: () => true });
  const { hero, run } = spawnWalker([...MOVES, counter]);
  Object.assign(hero.input, { jump: true, dash: true, glide: true, slide: true, grapple: true });
  run(30);
  Object.assign(hero.input, { jump: false, dash: false, glide: false, slide: false, grapple: false });
  run(300);
  ticks = 0;
  run(60);
  expect(ticks).toBe(0);
});
