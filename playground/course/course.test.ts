import { addLevel, createWorld, removeFeature, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { buildCourse, FINISH_LINE, STAGES } from "./level.ts";
import { pilot } from "./pilot.ts";
import { createRace, enterStage, followRace } from "./race.ts";

const level = buildCourse();

/** Runs from a stage's start until a fall, the finish, or the end of some seconds. */
function run(stage, { seconds = 90, tickRate = 60, without = null } = {}) {
  const world = createWorld({ tickRate });
  addLevel(world, level);
  const runner = spawnCharacter(world, level.spawns[stage + 1]);
  const race = createRace();
  enterStage(race, world, runner, stage);
  if (without) removeFeature(world, runner, without);
  const news = [];
  const modes = new Set();
  while (world.tick < seconds * tickRate && !news.includes("fall") && !news.includes("finish")) {
    pilot(runner, race.stage, world.tick / tickRate);
    stepWorld(world);
    modes.add(runner.state.mode);
    for (const event of [...world.events]) news.push(followRace(race, world, runner, event));
  }
  return { news: news.filter(Boolean), stage: race.stage, modes, position: runner.state.position };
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

test("a run that begins past the start line does not count", () => {
  expect(run(STAGES.length - 1, { seconds: 15 }).news).not.toContain("finish");
});
