// Turns the frames of a display into ticks.

import { type ButtonHolder, readButtons, writeButtons } from "../character/input.ts";
import { countTicks } from "./clock.ts";
import { publishEvents, stepWorld } from "./tick.ts";
import { checkBetweenTicks, type World } from "./world.ts";

/** Call in a frame that runs no tick. */
function noteFlippedButtons(world: World): void {
  for (let i = 0; i < world.characters.length; i++) {
    const character = world.characters[i];
    world.conditions?.readDriverControls(world, character);
    character.flippedButtons |= readButtons(character) ^ character.state.buttons;
  }
}

/**
 * A button that went down and up again, or up and down, in frames that ran no tick is shown to one tick as it was
 * in between. Otherwise a quick tap would be lost on a fast display.
 */
function runTickWithTaps(world: World, run: (() => void) | undefined): void {
  let tapped: [ButtonHolder, number][] | undefined;
  for (let i = 0; i < world.characters.length; i++) {
    const character = world.characters[i];
    if (character.flippedButtons === 0) continue;
    // A mount's buttons are held in its driver's input.
    const holder = world.conditions?.readDriverControls(world, character) ?? character;
    const held = readButtons(character);
    // Those that flipped, and are back as the last tick saw them.
    const taps = character.flippedButtons & ~(held ^ character.state.buttons);
    character.flippedButtons = 0;
    if (taps === 0) continue;
    writeButtons(holder, held ^ taps);
    tapped ??= [];
    // Undone in reverse, as a driver's input may be written twice.
    tapped.unshift([holder, held]);
  }
  try {
    if (run) run();
    else stepWorld(world);
  } finally {
    if (tapped) for (const [holder, held] of tapped) writeButtons(holder, held);
  }
}

/**
 * Runs as many ticks as `seconds` of real time make due, and returns how many. Call it once a frame. Time beyond a
 * quarter of a second is dropped. `runOneTick` stands in for `stepWorld`, for something that steps the world itself.
 */
export function advanceWorld(world: World, seconds: number, runOneTick?: () => void): number {
  checkBetweenTicks("advanceWorld", world);
  const { clock } = world;
  const ticks = countTicks("advanceWorld", clock, seconds, world.tickRate);
  if (ticks === 0) noteFlippedButtons(world);
  clock.isRunning = true;
  clock.blend = 1; // Hooks must not see the frame rate.
  try {
    for (let tick = 0; tick < ticks; tick++) {
      runTickWithTaps(world, runOneTick);
    }
  } finally {
    clock.isRunning = false;
  }
  clock.blend = Math.max(0, clock.owed);
  publishEvents(world);
  return ticks;
}

/** `advanceWorld` for something that steps a world itself, which a bad `seconds` is then blamed on. */
export function advanceAs(caller: string, world: World, seconds: number, runOneTick: () => void): number {
  // Such a time is refused, or counts for nothing.
  if (!(seconds >= 0 && seconds < Infinity)) countTicks(caller, world.clock, seconds, world.tickRate);
  return advanceWorld(world, seconds, runOneTick);
}
