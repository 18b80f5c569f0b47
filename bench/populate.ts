// A flat field of characters, for the suites that compare Surefoot with itself.
import { addMesh, type CharacterSettings, createWorld, spawnCharacter, stepWorld, type World } from "surefoot";
import { createRandom } from "../testing/random.ts";
import { terrain, toMesh } from "../testing/shapes.ts";
import { measureCpu, median } from "./meters.ts";
import type { Options } from "./suite.ts";

/** Metres between neighbours at the start. */
const SPACING = 2;
const TICKS_A_ROUND = 20;
const MIN_MICROS = { quick: 0.5e6, full: 3e6 };
const MIN_ROUNDS = 3;

/** `count` characters in a square that starts at the origin, on gently rolling ground. */
export function populate(count: number, settings: Partial<CharacterSettings> = {}): World {
  const world = createWorld();
  const side = Math.ceil(Math.sqrt(count));
  const range = [-20, side * SPACING + 20] as const;
  addMesh(world, toMesh(terrain((x, z) => 0.3 * Math.sin(x / 2) * Math.cos(z / 3), { x: range, z: range, cell: 1 })));
  for (let i = 0; i < count; i++) {
    spawnCharacter(world, {
      ...settings,
      position: { x: (i % side) * SPACING, y: 0.3, z: Math.floor(i / side) * SPACING },
    });
  }
  return world;
}

/**
 * Microseconds of CPU for one character and one tick. The first `walkers` characters keep turning back towards where
 * they started, so the density stays the same. The rest stand still.
 */
export function timeTicks(world: World, walkers: number, { quick, seed }: Options): number {
  const random = createRandom(seed);
  const homes = world.characters.slice(0, walkers).map(({ state }) => ({ ...state.position }));
  const runRound = (): number => {
    for (const [i, home] of homes.entries()) {
      const { input, state } = world.characters[i];
      const bearing = Math.atan2(home.x + random(-3, 3) - state.position.x, home.z + random(-3, 3) - state.position.z);
      input.move.x = Math.sin(bearing);
      input.move.z = Math.cos(bearing);
    }
    return measureCpu(() => {
      for (let tick = 0; tick < TICKS_A_ROUND; tick++) stepWorld(world);
    });
  };
  const runRounds = (): number[] => {
    const rounds: number[] = [];
    for (let spent = 0; spent < MIN_MICROS[quick ? "quick" : "full"] || rounds.length < MIN_ROUNDS; ) {
      rounds.push(runRound());
      spent += rounds[rounds.length - 1];
    }
    return rounds;
  };
  runRounds(); // Warms the compiler up, and lets everyone settle.
  return median(runRounds()) / TICKS_A_ROUND / world.characters.length;
}
