import { createRandom } from "../../testing/random.ts";
import { CLIPS } from "../clips.ts";
import { measureFresh } from "../fresh.ts";
import { geometricMean, measureAllocation, measureCpu, median } from "../meters.ts";
import { createScene, type Scene } from "../scenes.ts";
import type { Options, Report, Suite } from "../suite.ts";

const WALKERS = 20;
/** Allocation is counted among these. Among more, most ticks have a footstep. */
const FEW_WALKERS = 4;
const LEG_TICKS = 30;
/** Walkers go back to a start after this, so that they do not collect in a level's pits. */
const ROUND_TICKS = 300;
const JUMP_CHANCE = 0.15;
const WARM_UP_ROUNDS = { quick: 40, full: 120 };
const MEASURED_ROUNDS = 30;
const MAX_ADDED_PERCENT = 50;

interface Cost {
  plainMicros: number;
  animatedMicros: number;
  addedPercent: number;
  /** The mean over the ticks that raised no event in either world. */
  plainBytes: number;
  animatedBytes: number;
}

/** Returns what runs one round of wandering, handing each tick's step to `run`. `count` can only fall. */
async function createWanderers(
  { scene, options }: { scene: Scene; options: Options },
  isAnimated: boolean,
): Promise<(run: (step: () => void, isQuiet: () => boolean) => void, count?: number) => void> {
  const { addMesh, createWorld, removeCharacter, spawnCharacter, stepWorld, teleportCharacter } = await import(
    "surefoot"
  );
  const { guessMotionTable } = await import("surefoot/animation");
  const { createMotion } = await import("surefoot/features");
  const world = createWorld();
  addMesh(world, scene.mesh);
  const features = isAnimated ? [createMotion(guessMotionTable({ clips: CLIPS }))] : [];
  const starts = scene.starts.slice(0, WALKERS);
  const characters = starts.map((position) => spawnCharacter(world, { position, features, blocksCharacters: false }));
  const random = createRandom(options.seed);
  const step = (): void => stepWorld(world);
  const isQuiet = (): boolean => world.events.length === 0;
  return (run, count = WALKERS) => {
    for (const character of characters.splice(count)) removeCharacter(world, character);
    for (const [i, character] of characters.entries()) teleportCharacter(world, character, starts[i]);
    for (let tick = 0; tick < ROUND_TICKS; tick++) {
      for (const { input } of tick % LEG_TICKS === 0 ? characters : []) {
        input.move.x = random(-1, 1);
        input.move.z = random(-1, 1);
        input.jump = random() < JUMP_CHANCE;
      }
      run(step, isQuiet);
    }
  };
}

/** Two worlds walk the same routes in alternate rounds, so that whatever disturbs one disturbs the other. */
export async function measureMotion(job: { scene: Scene; options: Options }): Promise<Cost> {
  const worlds = [await createWanderers(job, false), await createWanderers(job, true)];
  const timeRound = (): number[] =>
    worlds.map((round) => measureCpu(() => round((step) => step())) / (WALKERS * ROUND_TICKS));
  for (let i = 0; i < WARM_UP_ROUNDS[job.options.quick ? "quick" : "full"]; i++) timeRound();
  const rounds = Array.from({ length: MEASURED_ROUNDS }, timeRound);
  const bytes = worlds.map((round) => {
    const ticks: (number | undefined)[] = [];
    for (let i = 0; i < MEASURED_ROUNDS / 3; i++) {
      round((step, isQuiet) => {
        const allocated = measureAllocation(step);
        ticks.push(isQuiet() ? allocated : undefined);
      }, FEW_WALKERS);
    }
    return ticks;
  });
  const quiet = [...bytes[0].keys()].filter((tick) => bytes.every((ticks) => ticks[tick] !== undefined));
  const [plainBytes, animatedBytes] = bytes.map(
    (ticks) => quiet.reduce((sum, tick) => sum + (ticks[tick] ?? 0), 0) / quiet.length,
  );
  return {
    plainMicros: median(rounds.map(([plain]) => plain)),
    animatedMicros: median(rounds.map(([, animated]) => animated)),
    addedPercent: 100 * (median(rounds.map(([plain, animated]) => animated / plain)) - 1),
    plainBytes,
    animatedBytes,
  };
}

async function run(options: Options): Promise<Report> {
  const scenes = await Promise.all(options.scenes.map((name) => createScene(name, WALKERS, options.level)));
  const jobs = scenes.map((scene) => ({ scene, options }));
  const costs = await measureFresh(import.meta.url, measureMotion, jobs);
  const added = 100 * (geometricMean(costs.map(({ addedPercent }) => 1 + addedPercent / 100)) - 1);
  const bytes = Math.max(0, ...costs.map(({ plainBytes, animatedBytes }) => animatedBytes - plainBytes));
  return {
    rows: costs.map((cost, i) => ({
      scene: scenes[i].name,
      "µs a step": cost.plainMicros,
      "µs with motion": cost.animatedMicros,
      "% added": cost.addedPercent,
      "bytes a quiet tick": cost.plainBytes,
      "bytes with motion": cost.animatedBytes,
    })),
    targets: [
      { name: "Cost that motion adds to a step", value: added, atMost: MAX_ADDED_PERCENT, unit: "%" },
      { name: "Allocation that motion adds to a quiet tick", value: Math.round(bytes), atMost: 0, unit: "bytes" },
    ],
  };
}

export const suite: Suite = {
  name: "animation",
  about: `what motion and its sequencer add to a headless step, while ${WALKERS} characters walk, run and jump.`,
  run,
};
