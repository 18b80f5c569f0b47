import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { box, floor, wall } from "../../testing/shapes.ts";
import { between, RATES, startTrial } from "../../testing/trial.ts";
import { invalidateCache } from "../character/cache.ts";
import {
  addLadder,
  addTrigger,
  addWater,
  hashWorld,
  restoreWorld,
  saveWorld,
  stepWorld,
  teleportCharacter,
} from "../index.ts";
import { climb, crouch, dash, doubleJump, fly, mantle, sprint, swim, wallJump } from "./index.ts";

const ALL = [crouch, sprint, swim, climb, mantle, fly, doubleJump, dash, wallJump];
const MODES = ["climb", "crouch", "dash", "fly", "mantle", "swim", "walk"];
const YARD = [
  floor(),
  wall(
    [
      [-5, -4],
      [5, -4],
      [5, 4],
      [-5, 4],
      [-5, -4],
    ],
    { y: [0, 40] },
  ),
  box([2, 0, -4], [5, 2.2, 4]),
  box([-1, 1.3, 2], [1, 1.6, 4]),
];
const STARTS = [
  { x: 1, y: 0, z: 0 },
  { x: 1, y: 0, z: -2.5 },
  { x: -4, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
];

function startYard(hz, features) {
  const trial = startTrial(hz, YARD, [0, 0, 0], { features });
  addLadder(trial.world, between([1.9, 0, -1], [2, 2.2, 1]));
  addWater(trial.world, { ...between([-5, 0, -4], [-2, 2, 4]), current: { x: 0, y: 0, z: 0.5 } });
  addTrigger(trial.world, between([-1, 0, -1], [1, 1, 1]));
  return trial;
}

/** Input that changes every quarter of a second, leans east, and sometimes rests. */
function makeScript(seed, length) {
  const random = createRandom("modes", seed);
  const sometimes = (share) => random(0, 1) < share;
  return Array.from({ length }, (_, i) => ({
    start: i % 5 === 0 && STARTS[(i / 5) % STARTS.length],
    move: sometimes(0.2) ? [0, 0, 0] : [random(-0.5, 1.5), random(-0.3, 0.3), random(-0.6, 0.6)],
    buttons: {
      jump: sometimes(0.3),
      crouch: sometimes(0.2),
      sprint: sometimes(0.3),
      fly: sometimes(0.06),
      dash: sometimes(0.08),
    },
  }));
}

test("P15: from any tick, in every mode, a fresh world replays the next 30 ticks exactly", () => {
  const original = startYard(20, ALL);
  const ticks = makeScript(1, 120).flatMap((beat) => [beat, ...Array(4).fill({ ...beat, start: false })]);
  const play = ({ world }, { start, move: [x, y, z], buttons }) => {
    const [hero] = world.characters;
    if (start) teleportCharacter(world, hero, start);
    Object.assign(hero.input, buttons);
    Object.assign(hero.input.move, { x, y, z });
    stepWorld(world);
    return hero.state.mode;
  };
  const run = ticks.map((tick) => ({
    saved: saveWorld(original.world),
    mode: play(original, tick),
    hash: hashWorld(original.world),
  }));
  expect([...new Set(run.map(({ mode }) => mode))].sort()).toEqual(MODES);

  for (let from = 0; from + 30 <= ticks.length; from++) {
    const copy = startYard(20, ALL);
    restoreWorld(copy.world, run[from].saved);
    for (const tick of ticks.slice(from, from + 30)) play(copy, tick);
    expect(hashWorld(copy.world)).toBe(run[from + 29].hash);
  }
}, 30_000);

test.each(RATES)("at %i Hz, any order of any features stays out of walls and settles in a sound mode", (hz) => {
  for (let seed = 0; seed < 8; seed++) {
    const random = createRandom("order", hz, seed);
    const features = ALL.map((it) => [random(0, 1), it])
      .sort(([a], [b]) => a - b)
      .slice(seed % 4)
      .map(([, it]) => it);
    const { world, hero, hold } = startYard(hz, features);
    for (const { start, move, buttons } of makeScript(seed, 40)) {
      if (start) teleportCharacter(world, hero, start);
      hold(0.25, move, buttons);
    }
    teleportCharacter(world, hero, STARTS[3]);
    hold(1);
    expect(hero.state).toMatchObject({ mode: "walk", height: 1.8, support: "ground" });
  }
});

test("a character with every feature comes to rest, and resting changes nothing", () => {
  const [rested, woken] = [startYard(60, ALL), startYard(60, ALL)];
  for (const { hold } of [rested, woken]) hold(0.2, [0, 0, -1], { dash: true, crouch: true, jump: true });
  for (let tick = 0; tick < 240; tick++) {
    invalidateCache(woken.hero);
    for (const { hold } of [rested, woken]) hold(1 / 60);
  }
  expect(rested.hero.cache.stillTicks).toBe(2);
  expect(hashWorld(rested.world)).toBe(hashWorld(woken.world));
});
