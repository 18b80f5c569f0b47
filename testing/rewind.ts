// Checks that a world of button-mashing bots does the same again from every tick. Any JavaScript engine can run it.
import {
  createWorld,
  hashWorld,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
  type World,
} from "surefoot";
import { MOVES_AND_MODES, mash } from "./masher.ts";
import { addYard, YARD_STARTS } from "./parkour-yard.ts";
import { createRandom } from "./random.ts";

export interface Rewinding {
  /** The first tick after which a world that is rewound all the time differs from one that never is, or null. */
  differsAt: number | null;
  hash: string;
  modes: string[];
}

/** Seconds after which the bots go back to their starts. */
const ROUND = 5;

function start(): { world: World; steer(): void } {
  const world = createWorld();
  const random = createRandom("rewind");
  addYard(world);
  for (const position of YARD_STARTS) spawnCharacter(world, { position, features: MOVES_AND_MODES });
  function steer(): void {
    for (const [i, bot] of world.characters.entries()) {
      if (world.tick % (ROUND * world.tickRate) === 0) teleportCharacter(world, bot, YARD_STARTS[i]);
      mash(bot, random, 1 / world.tickRate);
    }
  }
  return { world, steer };
}

export function rewindEveryTick(ticks: number): Rewinding {
  const [steady, rewound] = [start(), start()];
  const modes = new Set<string>();
  let differsAt: number | null = null;
  for (let tick = 1; tick <= ticks; tick++) {
    steady.steer();
    stepWorld(steady.world);
    for (const { state } of steady.world.characters) modes.add(state.mode);

    rewound.steer();
    const saved = saveWorld(rewound.world);
    // Whatever these leave outside the state would spoil the tick that is run again.
    stepWorld(rewound.world);
    stepWorld(rewound.world);
    restoreWorld(rewound.world, saved);
    stepWorld(rewound.world);
    if (hashWorld(rewound.world) !== hashWorld(steady.world)) differsAt ??= tick;
  }
  return { differsAt, hash: hashWorld(steady.world), modes: [...modes].sort() };
}
