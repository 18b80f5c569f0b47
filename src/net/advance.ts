import { countTicks } from "../world/clock.ts";
import { advanceWorld } from "../world/frame.ts";
import type { World } from "../world/world.ts";

/** `advanceWorld` for a host or a client, which a bad `seconds` is then blamed on. */
export function advanceAs(caller: string, world: World, seconds: number, runOneTick: () => void): number {
  // Such a time is refused, or counts for nothing.
  if (!(seconds >= 0 && seconds < Infinity)) countTicks(caller, world.clock, seconds, world.tickRate);
  return advanceWorld(world, seconds, runOneTick);
}
