// Compares kinds of character by sending each kind along the same routes in a world of its own.
import { type Feature, spawnCharacter, stepWorld, teleportCharacter, type Vec3, type World } from "surefoot";
import { createRandom } from "../testing/random.ts";
import { measureCpu, median } from "./meters.ts";

export interface Stroll {
  starts: readonly Vec3[];
  seed: number;
  features?: readonly Feature[];
  /** Of a jump at the start of each leg. */
  jumpChance?: number;
  /** Takes places and directions into a world that is not upright. */
  turn?(vector: Vec3): Vec3;
}

export const WALKERS = 100;
const LEG_TICKS = 60;
const LEGS = { quick: 20, full: 80 };
/** Legs after which all go back to their starts, as they would otherwise drift to different parts of the level. */
const ROUND_LEGS = 4;

/** Spawns the walkers, and returns what runs one leg of their routes. */
export function startStroll(world: World, stroll: Stroll): () => void {
  const { starts, seed, features, jumpChance = 0.2, turn = (vector): Vec3 => vector } = stroll;
  const random = createRandom(seed);
  for (const start of starts.slice(0, WALKERS))
    spawnCharacter(world, { position: turn(start), features, rescue: true });
  let legs = 0;
  return (): void => {
    const isNewRound = legs++ % ROUND_LEGS === 0;
    for (const [i, character] of world.characters.entries()) {
      const { input } = character;
      if (isNewRound) teleportCharacter(world, character, turn(starts[i]));
      const heading = random(0, 2 * Math.PI);
      Object.assign(input.move, turn({ x: Math.sin(heading), y: 0, z: Math.cos(heading) }));
      input.jump = random() < jumpChance;
    }
    for (let tick = 0; tick < LEG_TICKS; tick++) stepWorld(world);
  };
}

/** Microseconds a step for each. They take turns, so that the machine's drift is the same for all. */
export function timeStrolls(runs: (() => void)[], isQuick: boolean): number[] {
  const legs = Array.from({ length: LEGS[isQuick ? "quick" : "full"] }, () => runs.map(measureCpu));
  return runs.map((_, i) => median(legs.slice(legs.length / 2).map((leg) => leg[i])) / LEG_TICKS / WALKERS);
}
