import { checkRange, show } from "../base/check.ts";
import { invalidateCache, isAsleep } from "../character/cache.ts";
import type { Character } from "../character/character.ts";
import { fillGrid } from "../character/crowd/grid.ts";
import { compareHeights } from "../character/crowd/stack.ts";
import { checkCharacter, readButtons, writeButtons } from "../character/input.ts";
import { advanceCharacter } from "../character/step.ts";
import { countTicks } from "./clock.ts";
import { checkBetweenTicks, checkInWorld, checkWorld, NO_EVENTS, type World } from "./world.ts";

/** Metres under the lowest mesh at which a character has fallen out, by default. */
const FALL_DEPTH = 20;

function updateFallLimit(world: World): void {
  const { scene } = world;
  if (world.fixedFallLimit !== null || world.fallLimitVersion === scene.version) return;
  let lowest = Infinity;
  for (const { shape, motion } of scene.byId.values()) {
    if (shape.corners.length > 0) lowest = Math.min(lowest, motion ? motion.lowest : shape.bounds.min.y);
  }
  world.fallLimit = lowest < Infinity ? lowest - FALL_DEPTH : -Infinity;
  world.fallLimitVersion = scene.version;
}

/** Moves platforms to `tick`. If one of them throws, the world is left at its own tick. */
export function prepareTick(world: World, tick: number): void {
  const hooks = world.hooks.prepareTick;
  for (let i = 0; i < hooks.length; i++) hooks[i](tick);
  world.scene.tick = tick;
  updateFallLimit(world);
}

/** What the first character to throw in a tick threw. */
type Failure = { error: unknown } | undefined;

function tryToAdvance(world: World, character: Character): Failure {
  try {
    advanceCharacter(world, character);
    return undefined;
  } catch (error) {
    invalidateCache(character);
    return { error };
  }
}

/** In id order, but for those who stand on a head, who must see where that went. A throw stops only its own character. */
function advanceCharacters(world: World): Failure {
  const { characters } = world;
  let riders: Character[] | undefined;
  let failure: Failure;
  for (let i = 0; i < characters.length; i++) {
    const character = characters[i];
    if (character.state.groundCharacter > 0) {
      riders ??= [];
      riders.push(character);
    } else {
      const failed = tryToAdvance(world, character);
      failure ??= failed;
    }
  }
  if (!riders) return failure;
  const failures = riders.sort(compareHeights).map((rider) => tryToAdvance(world, rider));
  return failure ?? failures.find(Boolean);
}

function runTick(world: World): void {
  const { characters, grid, beforeTick } = world;
  for (let i = 0; i < beforeTick.length; i++) beforeTick[i]();
  let isAnyAwake = false;
  let mayCollide = false;
  for (let i = 0; i < characters.length; i++) {
    const character = characters[i];
    checkCharacter("stepWorld", character);
    const blocks = character.settings.blocksCharacters;
    if ((blocks ? mayCollide : isAnyAwake) || isAsleep(world, character)) continue;
    isAnyAwake = true;
    mayCollide ||= blocks;
  }
  const tick = world.tick + 1;
  prepareTick(world, tick);

  const hasMovers = world.scene.moving.items.length > 0;
  if (mayCollide || hasMovers) fillGrid(grid, characters, world.tickRate);
  const failure = isAnyAwake || hasMovers ? advanceCharacters(world) : undefined;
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
  if (world.clock.isRunning) return;
  world.clock.blend = 1;
  publishEvents(world);
}

/**
 * A button that went down and up again, or up and down, in frames that ran no tick is shown to one tick as it was
 * in between. Otherwise a quick tap would be lost on a fast display.
 */
function runTickWithTaps(world: World, run: (() => void) | undefined): void {
  let tapped: [Character, number][] | undefined;
  for (let i = 0; i < world.characters.length; i++) {
    const character = world.characters[i];
    if (character.flippedButtons === 0) continue;
    const held = readButtons(character);
    const taps = character.flippedButtons & ~(held ^ character.state.buttons);
    character.flippedButtons = 0;
    if (taps === 0) continue;
    writeButtons(character, held ^ taps);
    tapped ??= [];
    tapped.push([character, held]);
  }
  try {
    if (run) run();
    else runTick(world);
  } finally {
    if (tapped) for (const [character, held] of tapped) writeButtons(character, held);
  }
}

/**
 * Runs as many ticks as `seconds` of real time make due, and returns how many. Call it once a frame. Time beyond a
 * quarter of a second is dropped. `runOneTick` stands in for `stepWorld`, for something that steps the world itself.
 */
export function advanceWorld(world: World, seconds: number, runOneTick?: () => void): number {
  checkBetweenTicks("advanceWorld", world);
  const { clock, characters } = world;
  const ticks = countTicks("advanceWorld", clock, seconds, world.tickRate);
  for (let i = 0; ticks === 0 && i < characters.length; i++) {
    characters[i].flippedButtons |= readButtons(characters[i]) ^ characters[i].state.buttons;
  }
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

/**
 * Runs tick number `tick` for one character alone, with platforms where they are at that tick and other characters
 * where they are now. It is for rewinding. The events are returned, and do not reach `world.events`.
 */
export function stepCharacter(world: World, character: Character, tick: number): World["events"] {
  checkBetweenTicks("stepCharacter", world);
  checkInWorld("stepCharacter", world, character);
  if (!Number.isInteger(tick))
    checkRange("stepCharacter: tick", Number.NaN, 1, Infinity, `${tick} is not a whole tick.`);
  checkCharacter("stepCharacter", character);
  const { pending } = world;
  const first = pending.length;
  try {
    prepareTick(world, tick);
    if (character.settings.blocksCharacters) fillGrid(world.grid, world.characters, world.tickRate);
    advanceCharacter(world, character);
  } finally {
    world.scene.tick = world.tick;
    world.grid.isActive = false;
  }
  return pending.length > first ? pending.splice(first) : NO_EVENTS;
}
