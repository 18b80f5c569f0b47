import { createRandom } from "../../testing/random.ts";
import { measureFresh } from "../fresh.ts";
import { measureAllocation } from "../meters.ts";
import { createScene, type Scene } from "../scenes.ts";
import type { Options, Report, Suite } from "../suite.ts";

const WALKERS = 10;
const LEG_TICKS = 30;
/** Walkers go back to a start this often, so that they meet all of a level and do not collect in its pits. */
const ROUND_TICKS = 300;
const JUMP_CHANCE = 0.15;
/** Unoptimised code boxes its numbers, so even the rarer paths must have run often before anything is counted. */
const WARM_UP_TICKS = { quick: 30_000, full: 90_000 };
const MEASURED_TICKS = 3000;

/** Bytes allocated by each tick that raised no event. Characters have the default settings. */
export async function measureQuietTicks({ scene, options }: { scene: Scene; options: Options }): Promise<number[]> {
  const { addMesh, createWorld, spawnCharacter, stepWorld, teleportCharacter } = await import("surefoot");
  const world = createWorld();
  addMesh(world, scene.mesh);
  const characters = scene.starts.slice(0, WALKERS).map((position) => spawnCharacter(world, { position }));
  const random = createRandom(options.seed);
  const step = (): void => stepWorld(world);

  function steer(tick: number): void {
    for (const character of characters) {
      const start = scene.starts[Math.floor(random(0, scene.starts.length))];
      if (tick % ROUND_TICKS === 0) teleportCharacter(world, character, start);
      character.input.move.x = random(-1, 1);
      character.input.move.z = random(-1, 1);
      character.input.jump = random() < JUMP_CHANCE;
    }
  }

  const quiet: number[] = [];
  for (let tick = -WARM_UP_TICKS[options.quick ? "quick" : "full"]; tick < MEASURED_TICKS; tick++) {
    if (tick % LEG_TICKS === 0) steer(tick);
    if (tick < 0) {
      step();
      continue;
    }
    const bytes = measureAllocation(step);
    if (world.events.length === 0 && bytes !== undefined) quiet.push(bytes);
  }
  return quiet;
}

async function run(options: Options): Promise<Report> {
  const scenes = await Promise.all(options.scenes.map((name) => createScene(name, WALKERS, options.level)));
  const jobs = scenes.map((scene) => ({ scene, options }));
  const rows = (await measureFresh(import.meta.url, measureQuietTicks, jobs)).map((ticks, index) => ({
    scene: scenes[index].name,
    "quiet ticks": ticks.length,
    "that allocated": ticks.filter((bytes) => bytes > 0).length,
    "mean bytes": ticks.reduce((sum, bytes) => sum + bytes, 0) / ticks.length,
  }));
  // To the nearest byte, because the compiler leaves a little on the heap whenever it finishes a function.
  const worst = Math.round(Math.max(...rows.map((row) => row["mean bytes"])));
  return { rows, targets: [{ name: "Allocation in a quiet tick", value: worst, atMost: 0, unit: "bytes" }] };
}

export const suite: Suite = {
  name: "allocation",
  about: `heap bytes that Surefoot allocates in a tick without events, while ${WALKERS} characters walk and jump.`,
  run,
};
