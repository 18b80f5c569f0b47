import { readFrame, takeTicks } from "../base/accumulator.ts";
import { CONVEYOR } from "./directions.ts";
import { updateCamera } from "./drawing/camera.ts";
import { tickSprites } from "./drawing/sprites.ts";
import { checkGrid, isFollower } from "./maps/places.ts";
import { readAround } from "./maps/streaming/stream.ts";
import { loadViews } from "./maps/streaming/views.ts";
import { NotLoadedError } from "./maps/streaming/waiting.ts";
import { fits } from "./maps/terrain.ts";
import { unloadIfDue } from "./maps/unload.ts";
import { concludeOrder, obey } from "./orders/obey.ts";
import { finishRescues } from "./save/rescue.ts";
import { INSTANT } from "./settings.ts";
import { INPUT_MASK, readInput, steer } from "./steer.ts";
import { findCarry, settle, takeStep, warp } from "./step.ts";
import { addTurn, clearTurns, NO_TURN, takeTurn } from "./turns.ts";
import type { Grid, Walker } from "./types.ts";

/** Runs the grid for some seconds, up to its `catchUp`. Read `grid.events` afterwards. */
export function advanceGrid(grid: Grid, seconds: number): void {
  checkGrid("advanceGrid", grid);
  const { clock } = grid;
  const { tickTime, fixedTicks, catchUp } = grid.settings;
  const frame = Math.min(readFrame("advanceGrid", clock, seconds, Math.max(1, catchUp)), catchUp);
  const isStreamed = grid.streamed.length > 0;
  grid.waiting = null;
  if (grid.rescues.size > 0) finishRescues(grid);
  if (isStreamed) loadViews(grid, 0);
  const span = grid.waiting ? 0 : frame;
  if (fixedTicks) keepTaps(grid);
  const passed = fixedTicks || span === 0 ? span : moveWalkers(grid, span);
  clock.owed += passed;
  const ticks = takeTicks(clock, tickTime, INSTANT);
  clock.owed = snap(clock.owed);

  for (let i = 0; i < ticks; i++) {
    if (fixedTicks && moveWalkers(grid, tickTime) < tickTime) break;
    tickSprites(grid);
  }
  updateCamera(grid);
  if (isStreamed) loadViews(grid, passed);
  publishEvents(grid);
  if (grid.waiting) return;
  grid.unloading.seconds += span;
  unloadIfDue(grid);
}

/** Rounding errors must not pile up until they cost a tick. */
function snap(seconds: number): number {
  return Math.abs(seconds) <= INSTANT ? 0 : seconds;
}

/** A key that is pressed and released between two ticks still counts for the second. */
function keepTaps(grid: Grid): void {
  for (const { input, state } of grid.walkers) state.tapped |= input & ~state.held & INPUT_MASK;
}

function publishEvents(grid: Grid): void {
  if (grid.pending.length === 0 && grid.events.length === 0) return;
  grid.events = grid.pending;
  grid.pending = [];
  for (const event of grid.events) event.walker.paused = false;
}

/**
 * Walkers act in order of time, so who wins a tile does not depend on the frame rate. While this runs, `remaining`
 * counts from the start of the span. A step that ends with the span is reported now, and the next waits for new input.
 * Returns the seconds that passed. A turn that needs a map which is not loaded ends the span early, for everyone, so
 * that a slow file is no more than a short frame.
 */
function moveWalkers(grid: Grid, span: number): number {
  const { walkers, turns } = grid;
  const end = span + INSTANT;
  const lastStart = span - INSTANT;
  clearTurns(turns); // A map's or a zone's function may have thrown in the last call.
  turns.end = end;
  for (let index = 0; index < walkers.length; index++) {
    const walker = walkers[index];
    readInput(walker);
    if (walker.state.remaining <= end && isAwake(grid, walker)) addTurn(turns, walker, index);
  }
  let passed = span;
  let index = takeTurn(turns, walkers);
  try {
    for (; index !== NO_TURN; index = takeTurn(turns, walkers)) {
      const walker = walkers[index];
      const { state } = walker;
      if (walker.floor.area.stream) readAround(grid, walker);
      if (state.stepping) endStep(grid, walker);
      else if (walker.paused || state.remaining >= lastStart || !decide(grid, walker)) continue;
      if (state.remaining <= end) addTurn(turns, walker, index);
    }
  } catch (error) {
    if (!(error instanceof NotLoadedError)) throw error;
    grid.waiting = error.arrival;
    passed = Math.min(Math.max(walkers[index].state.remaining, 0), span);
  }
  const mostOwed = -grid.settings.catchUp;
  for (const { state, paused } of walkers) {
    state.remaining = snap(Math.max(state.remaining - passed, paused ? mostOwed : 0));
  }
  return passed;
}

function isAwake(grid: Grid, walker: Walker): boolean {
  const { moving, order, held, pushing } = walker.state;
  if (isFollower(walker)) return false;
  return (
    moving || order !== null || held !== 0 || pushing !== null || (grid.terrain.flags[walker.cell] & CONVEYOR) !== 0
  );
}

/** Starts a walker's next step or pause. Returns false if it has nothing to do. */
function decide(grid: Grid, walker: Walker): boolean {
  const { state } = walker;
  const now = state.remaining;
  const carry = findCarry(grid, walker);
  if (carry) takeStep(grid, walker, carry, "slide");
  else if (!walker.settings.frozen) {
    if (state.order) obey(grid, walker, state.order);
    if (!state.order) steer(grid, walker);
  }
  if (!state.stepping) settle(grid, walker);
  return state.remaining > now;
}

function endStep(grid: Grid, walker: Walker): void {
  const { state, party } = walker;
  state.stepping = false;
  if (party) for (const member of party.members) member.state.stepping = false;
  walker.paused = walker.settings.pauseAtTiles;
  grid.pending.push({
    type: "reached",
    walker,
    tile: { x: state.tile.x, y: state.tile.y },
    layer: state.layer,
    map: state.map,
  });

  const { warps } = grid.terrain;
  const exit = warps.size > 0 ? warps.get(walker.cell) : undefined;
  const isWarping = exit !== undefined && fits(exit.floor.area, walker, exit.x, exit.y);
  if (state.order && (isWarping || !findCarry(grid, walker))) concludeOrder(grid, walker, state.order);
  if (isWarping) warp(grid, walker, exit.floor, exit.x, exit.y, exit.facing);
}
