import { addMesh, createWorld } from "surefoot";
import { MOVES } from "../../testing/masher.ts";
import { floor, toMesh } from "../../testing/shapes.ts";
import { measureFresh } from "../fresh.ts";
import { createScene, type Scene } from "../scenes.ts";
import { startStroll, timeStrolls, WALKERS } from "../strolls.ts";
import type { Options, Report, Suite } from "../suite.ts";

const MAX_RATIO = 1.5;
/** Of a jump in each second. Only scenes with no walls get jumps, since one at a wall or a fence would use a move. */
const JUMP_CHANCE = 0.2;
const OPEN_SCENES = ["flat", "terrain"];

interface Job {
  scene: Scene;
  jumpChance: number;
  options: Options;
}

/** Here a plain step costs least, so whatever the moves add shows most. */
function createFlat(): Scene {
  const starts = Array.from({ length: WALKERS }, (_, i) => ({ x: 10 * (i % 10), y: 0.1, z: 10 * Math.floor(i / 10) }));
  return { name: "flat", mesh: toMesh(floor({ x: [-50, 150], z: [-50, 150] })), starts, bottom: -1 };
}

/** Microseconds a step with no feature and with every move, and the share of walkers that end a leg in a move. */
export function measureWalkers({ scene, jumpChance, options }: Job): number[] {
  const worlds = [createWorld(), createWorld()];
  const [plain, equipped] = [[], MOVES].map((features, i) => {
    addMesh(worlds[i], scene.mesh);
    return startStroll(worlds[i], { starts: scene.starts, seed: options.seed, features, jumpChance });
  });
  let seen = 0;
  let inMove = 0;
  const runAndCount = (): void => {
    equipped();
    seen += WALKERS;
    for (const { state } of worlds[1].characters) if (state.mode !== "walk") inMove++;
  };
  return [...timeStrolls([plain, runAndCount], options.quick), inMove / seen];
}

async function run(options: Options): Promise<Report> {
  const scenes = await Promise.all(options.scenes.map((name) => createScene(name, WALKERS, options.level)));
  const jobs = [createFlat(), ...scenes].flatMap((scene) =>
    (OPEN_SCENES.includes(scene.name) ? [0, JUMP_CHANCE] : [0]).map((jumpChance) => ({ scene, jumpChance, options })),
  );
  const rows = (await measureFresh(import.meta.url, measureWalkers, jobs)).map(([plain, equipped, inMove], i) => ({
    scene: jobs[i].jumpChance > 0 ? `${jobs[i].scene.name}, with jumps` : jobs[i].scene.name,
    "µs plain": plain,
    "× with every move": equipped / plain,
    "% in a move": 100 * inMove,
  }));
  const value = Math.max(...rows.map((row) => row["× with every move"]));
  return { rows, targets: [{ name: "A walker with every move", value, atMost: MAX_RATIO, unit: "× a plain one" }] };
}

export const suite: Suite = {
  name: "moves",
  about: `CPU time of a step, as ${WALKERS} characters wander with no feature, or with all nine parkour moves.`,
  run,
};
