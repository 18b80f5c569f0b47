// A game that is ported from offline tends to keep its old loop, and would then run at the wrong speed with no error.
import type { World } from "../world/world.ts";

export interface StepWatch {
  /** The world's tick after the last step. */
  tick: number;
  /** How often something else has moved it on since. Once is a restore, or setting up. */
  intrusions: number;
}

const SUSPECT_INTRUSIONS = 10;

/** Call it before each step. */
export function watchForSecondLoop(caller: string, watch: StepWatch, world: World): void {
  if (world.tick <= watch.tick || ++watch.intrusions !== SUSPECT_INTRUSIONS) return;
  console.warn(`${caller} steps the world itself, and something else does too. Remove the stepWorld or advanceWorld.`);
}
