// One tick of a whole world. `runTick` lists what happens in it, and character/step.ts what happens to each character.

import { show } from "../base/check.ts";
import { invalidateCache, isAsleep } from "../character/cache.ts";
import type { Character } from "../character/character.ts";
import { fillGrid } from "../character/crowd/grid.ts";
import { leaveFrame } from "../character/frame.ts";
import { checkCanStep } from "../character/input.ts";
import { findCharacter } from "../character/stage.ts";
import { advanceCharacter } from "../character/step.ts";
import type { WorldHooks } from "./part.ts";
import { checkBetweenTicks, checkInWorld, checkWorld, NO_EVENTS, type World } from "./world.ts";

/** Brings the world's parts, such as platforms, to `tick`. If one of them throws, the world is left at its own tick. */
export function prepareTick(world: World, tick: number): void {
  const hooks = world.hooks.prepareTick;
  for (let i = 0; i < hooks.length; i++) hooks[i](tick);
  world.scene.tick = tick;
}

/** What the first character to throw in a tick threw. */
type Failure = { error: unknown } | undefined;

function tryToAdvance(world: World, character: Character): Failure {
  try {
    advanceCharacter(world, character);
    return undefined;
  } catch (error) {
    leaveFrame(world, character);
    invalidateCache(character);
    return { error };
  }
}

/** Advances one of the `riders` that are left, after any of them that it stands on. */
function advanceRider(world: World, rider: Character | null, riders: Set<Character>): Failure {
  if (!rider || !riders.delete(rider)) return undefined;
  const below = advanceRider(world, findCharacter(world, rider.state.groundCharacter), riders);
  const failed = tryToAdvance(world, rider);
  return below ?? failed;
}

/** In id order, but for those on a head or a mount, who must see where that went. A throw stops only its own character. */
function advanceCharacters(world: World): Failure {
  const { characters } = world;
  let riders: Set<Character> | undefined;
  let failure: Failure;
  for (let i = 0; i < characters.length; i++) {
    const character = characters[i];
    if (character.state.groundCharacter > 0) {
      riders ??= new Set();
      riders.add(character);
    } else {
      const failed = tryToAdvance(world, character);
      failure ??= failed;
    }
  }
  if (!riders) return failure;
  for (const rider of riders) {
    const failed = advanceRider(world, rider, riders);
    failure ??= failed;
  }
  return failure;
}

/** Who has a tick to run: nobody, only those who pass through others, or some who block others too. */
type Awake = "nobody" | "nonBlockers" | "blockers";

/** Throws if any character cannot be stepped, and finds who is awake. In one pass, as a crowd outgrows the processor's cache. */
function surveyCharacters(world: World): Awake {
  const { characters } = world;
  let awake: Awake = "nobody";
  for (let i = 0; i < characters.length; i++) {
    const character = characters[i];
    if (character.state.driver > 0) world.conditions?.takeReins(world, character);
    checkCanStep("stepWorld", character);
    const blocks = character.settings.blocksCharacters;
    const mayChangeAnswer = blocks ? awake !== "blockers" : awake === "nobody";
    if (mayChangeAnswer && !isAsleep(world, character)) awake = blocks ? "blockers" : "nonBlockers";
  }
  return awake;
}

function runTick(world: World): void {
  const { characters, grid, beforeTick } = world;
  for (let i = 0; i < beforeTick.length; i++) beforeTick[i]();
  const awake = surveyCharacters(world);
  const tick = world.tick + 1;
  prepareTick(world, tick);
  const { moveBodies } = world.hooks;
  for (let i = 0; i < moveBodies.length; i++) moveBodies[i](tick);

  // A moving mesh may wake anyone.
  const hasMovers = world.scene.moving.items.length > 0;
  if (awake === "blockers" || hasMovers) fillGrid(grid, characters, world.tickRate);
  const failure = awake !== "nobody" || hasMovers ? advanceCharacters(world) : undefined;
  grid.isActive = false;
  world.tick = tick;
  const { finishTick } = world.hooks;
  for (let i = 0; i < finishTick.length; i++) finishTick[i](tick);
  if (failure) throw failure.error;
}

/** Hands the game the events raised since it was last handed any. */
export function publishEvents(world: World): void {
  if (world.pending.length === 0) world.events = NO_EVENTS;
  else {
    world.events = world.pending;
    world.pending = [];
  }
}

/** Runs one tick. */
export function stepWorld(world: World): void {
  checkBetweenTicks("stepWorld", world);
  runTick(world);
  // Within `advanceWorld`, the events of all the frame's ticks are handed over together.
  if (world.clock.isRunning) return;
  world.clock.blend = 1;
  publishEvents(world);
}

/** Calls `callback` before every tick, for brains and other code that writes input. Returns what stops that. */
export function onBeforeTick(world: World, callback: () => void): () => void {
  checkWorld("onBeforeTick", world);
  if (typeof callback !== "function") throw new TypeError(`onBeforeTick: expected a function, got ${show(callback)}.`);
  const own = (): void => callback();
  world.beforeTick = [...world.beforeTick, own];
  return (): void => {
    world.beforeTick = world.beforeTick.filter((it) => it !== own);
  };
}

/** As `stepCharacter`, for several in the order given. `parts` stand in for the world's own. */
export function stepSome(
  world: World,
  characters: readonly Character[],
  tick: number,
  parts: readonly Partial<Pick<WorldHooks, "moveBodies" | "finishTick">>[] = [],
): World["events"] {
  for (const character of characters) {
    if (character.state.driver > 0) world.conditions?.takeReins(world, character);
    checkCanStep("stepCharacter", character);
  }
  const { pending } = world;
  const first = pending.length;
  try {
    prepareTick(world, tick);
    for (const part of parts) part.moveBodies?.(tick);
    if (characters.some(({ settings }) => settings.blocksCharacters))
      fillGrid(world.grid, world.characters, world.tickRate);
    for (const character of characters) {
      const failure = tryToAdvance(world, character);
      if (failure) throw failure.error;
    }
    world.grid.isActive = false;
    for (const part of parts) part.finishTick?.(tick);
  } finally {
    world.scene.tick = world.tick;
    world.grid.isActive = false;
  }
  return pending.length > first ? pending.splice(first) : NO_EVENTS;
}

/**
 * Runs tick number `tick` for one character alone, with platforms where they are at that tick and other characters
 * where they are now. It is for rewinding. The events are returned, and do not reach `world.events`.
 */
export function stepCharacter(world: World, character: Character, tick: number): World["events"] {
  checkBetweenTicks("stepCharacter", world);
  checkInWorld("stepCharacter", world, character);
  if (!Number.isInteger(tick)) throw new RangeError(`stepCharacter: tick must be a whole number, got ${show(tick)}.`);
  return stepSome(world, [character], tick);
}
