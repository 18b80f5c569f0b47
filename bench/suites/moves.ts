import { addMesh, createWorld } from "surefoot";
import { MOVES } from "../../testing/masher.ts";
import { measureFresh } from "../fresh.ts";
import { createScene, type Scene } from "../scenes.ts";
import { startStroll, timeStrolls, WALKERS } from "../strolls.ts";
import type { Options, Report, Suite } from "../suite.ts";

const MAX_RATIO = 1.5;

/** Nobody jumps, since a jump at a wall or a fence would use a move. */
export function measureWalkers({ scene, options }: { scene: Scene; options: Options }): number[] {
  const runs = [[], MOVES].map((features) => {
    const world = createWorld();
    addMesh(world, scene.mesh);
    return startStroll(world, { starts: scene.starts, seed: options.seed, features, jumpChance: 0 });
  });
  return timeStrolls(runs, options.quick);
}

async function run(options: Options): Promise<Report> {
  const scenes = await Promise.all(options.scenes.map((name) => createScene(name, WALKERS, options.level)));
  const results = await measureFresh(
    import.meta.url,
    measureWalkers,
    scenes.map((scene) => ({ scene, options })),
  );
  const rows = results.map(([plain, equipped], i) => ({
    scene: scenes[i].name,
    "µs plain": plain,
    "× with every move": equipped / plain,
  }));
  const value = Math.max(...rows.map((row) => row["× with every move"]));
  return { rows, targets: [{ name: "A walker with every move", value, atMost: MAX_RATIO, unit: "× a plain one" }] };
}

export const suite: Suite = {
  name: "moves",
  about: `CPU time of a step, as ${WALKERS} characters wander with no feature, or with all nine parkour moves.`,
  run,
};
