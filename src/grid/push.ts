// Pushes the blocks that walkers step into.
import type { Heading } from "./directions.ts";
import { occupy, vacate } from "./occupancy.ts";
import { obstaclesFor, WALKERS } from "./rules.ts";
import { probe, takeStep } from "./step.ts";
import { retime } from "./turns.ts";
import type { Grid, Walker } from "./types.ts";

/** Moves the block that refused the latest `probe`, and steps after it. If not, `landing.blocker` is as it was. */
export function tryPush(grid: Grid, walker: Walker, heading: Heading): boolean {
  const block = grid.landing.blocker;
  if (!block?.settings.pushable) return false;
  if (!canPush(grid, walker, block, heading)) {
    grid.landing.blocker = block;
    return false;
  }
  grid.pending.push({ type: "pushed", walker, block, direction: heading.name });
  // The two keep the pusher's time, so that they stay together.
  block.state.remaining = walker.state.remaining;
  takeStep(grid, block, heading, "walk", walker.settings.stepTime);
  retime(grid.turns, block, grid.walkers.indexOf(block));
  probe(grid, walker, heading, obstaclesFor(grid, walker) & ~WALKERS);
  takeStep(grid, walker, heading);
  return true;
}

/** If so, `landing` is set for the block. */
function canPush(grid: Grid, walker: Walker, block: Walker, heading: Heading): boolean {
  const { state, settings, floor, party } = block;
  const isStraight = heading.x === 0 || heading.y === 0;
  if (!isStraight || grid.landing.tiles > 1 || state.stepping || settings.frozen || party) return false;
  // A wide walker may have more than this block in its way.
  vacate(grid, block);
  const isOnlyObstacle = probe(grid, walker, heading);
  occupy(grid, block, floor, state.tile.x, state.tile.y);
  return isOnlyObstacle && probe(grid, block, heading);
}
