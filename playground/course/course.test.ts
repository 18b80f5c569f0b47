import { addLevel, createWorld, removeFeature, spawnCharacter, stepWorld } from "surefoot";
import { describe, expect, test } from "vitest";
import { pressButton, setUpPlayground } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";
import { buildCourse, FINISH_LINE, STAGES } from "./level.ts";
import { pilot } from "./pilot.ts";
import { createRace, enterStage, followRace } from "./race.ts";

const level = buildCourse();

/** Runs from a stage's start until a fall, the finish, or the end of some seconds. */
function run(stage, { seconds = 90, tickRate = 60, without = null, change = (_) => {} } = {}) {
  const world = createWorld({ tickRate });
  addLevel(world, level);
  const runner = spawnCharacter(world, level.spawns[stage + 1]);
  const race = createRace();
  enterStage(race, world, runner, stage);
  if (without) removeFeature(world, runner, without);
  const news = [];
  const modes = new Set();
  const inputs = [];
  while (world.tick < seconds * tickRate && !news.includes("fall") && !news.includes("finish")) {
    pilot(runner, race.stage, world.tick / tickRate);
    change(runner);
    inputs.push(structuredClone(runner.input));
    stepWorld(world);
    modes.add(runner.state.mode);
    for (const event of [...world.events]) news.push(followRace(race, world, runner, event));
  }
  return { news: news.filter(Boolean), stage: race.stage, modes, inputs, position: runner.state.position };
}

test.each([20, 60, 144])("the whole course can be run at %i Hz, in every mode", (tickRate) => {
  const { news, modes, stage, position } = run(-1, { tickRate });
  expect(news, `at stage ${stage}, ${JSON.stringify(position)}`).toEqual(["start", "finish"]);
  expect([...modes].sort()).toEqual(["walk", ...STAGES.flatMap(({ move }) => move.modes)].sort());
});

test.each(STAGES.map((stage, place) => ({ ...stage, place })))(
  "$name cannot be passed without its move",
  ({ move, place }) => {
    const hasPassed = ({ stage, position }) => stage > place || position.z < -FINISH_LINE.at;
    expect(hasPassed(run(place, { seconds: 15 }))).toBe(true);
    expect(hasPassed(run(place, { seconds: 15, without: move }))).toBe(false);
  },
);

test.each([0.15, 0.25, 0.35])("a grapple that is aimed %f up for each metre ahead gets across", (y) => {
  const change = ({ input }) => Object.assign(input.aim, { y });
  expect(run(STAGES.length - 1, { seconds: 12, change }).position.z).toBeLessThan(-FINISH_LINE.at);
});

test("a dash and a glide do not do for the grapple", () => {
  const { at } = STAGES.at(-1);
  const change = ({ input, state }) => {
    const along = -state.position.z - at;
    Object.assign(input, { grapple: false, jump: along > 5.9 && along < 9, dash: along > 9, glide: along > 8 });
  };
  expect(run(STAGES.length - 1, { seconds: 12, change }).news).toEqual(["fall"]);
});

test("a run that begins past the start line does not count", () => {
  expect(run(STAGES.length - 1, { seconds: 15 }).news).not.toContain("finish");
});

describe.skipIf(!has("chromium"))("on the page", () => {
  const open = setUpPlayground();

  /** Plays a run's input, a quarter of a second in each frame, so that a slow machine gets through it. */
  function play(inputs) {
    const { world, hero, advance } = playground;
    const start = world.tick;
    world.beforeTick = [
      () => {
        const { move, aim, ...buttons } = inputs[Math.min(world.tick - start, inputs.length - 1)];
        Object.assign(hero.input, buttons, { move: { ...move }, aim: { ...aim } });
      },
    ];
    playground.advance = () => advance(0.25);
  }

  test("a run is timed, is kept, and comes back as a ghost", async () => {
    const { inputs } = run(-1);
    const page = await open("?course&quality=low");
    const begin = async () => {
      await page.waitForFunction(() => window.playground?.level.isCourse);
      await page.evaluate(play, inputs);
    };
    await begin();
    await page.getByText("your best").waitFor();
    const [, time] = /best ([\d.]+) s/.exec(await page.getByRole("timer").textContent());
    expect(Math.abs(time - (inputs.length / 60 - 0.8))).toBeLessThan(0.5);

    await page.reload();
    await begin();
    expect(await page.getByRole("timer").textContent()).toContain(`best ${time} s`);
    await page.waitForFunction(() => playground.stage.scene.getObjectByName("ghost")?.position.z < -10);

    await pressButton(page, "Island");
    expect(await page.evaluate(() => playground.hero.features.map(({ name }) => name))).toContain("fly");
  });
});
