import { type OptionTable, readOptions } from "../base/options.ts";
import { checkUp, readUp, UP } from "../base/up.ts";
import type { Vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import { createCharacterGrid } from "../character/crowd/grid.ts";
import type { WorldEvent } from "../character/events.ts";
import { createStep, type Feature } from "../character/features/feature.ts";
import type { HookLists } from "../character/hooks.ts";
import { createSolver } from "../character/solver/solver.ts";
import { findCharacter, type Stage } from "../character/stage.ts";
import type { Mesh } from "../collision/mesh.ts";
import { createScene } from "../collision/scene.ts";
import { type Clock, createClock } from "./clock.ts";
import type { Repeats } from "./level/keys.ts";
import { listHooks, type Parts, type WorldHooks } from "./part.ts";

/** Options of `createWorld`. */
export interface WorldOptions {
  /** Ticks a second. Default 60. */
  tickRate?: number;
  /** Metres per second squared, downward. Default 20. */
  gravity?: number;
  /** The up of characters that are given none, such as { x: 0, y: 0, z: 1 }. Default +y. */
  up?: Readonly<Vec3>;
  /** The height along `up` below which a character raises `fellOut`. By default, 20 m under the lowest mesh. */
  fallLimit?: number;
  /**
   * Features to know by name, so that characters that have them can be restored or received from a host. It gives
   * them to nobody: a character has only those that `spawnCharacter` lists.
   */
  features?: readonly Feature[];
}

/** Meshes and the characters that move through them, on one clock. */
export interface World extends Stage {
  /** How many ticks have run. */
  tick: number;
  /** What happened in the last call of `stepWorld` or `advanceWorld`, and since the call before it. */
  events: readonly WorldEvent[];
  /** In id order. Do not change the array. */
  readonly characters: Character[];
  /** @internal */
  readonly clock: Clock;
  /** @internal In their order. */
  parts: Parts;
  /** @internal */
  hooks: HookLists<WorldHooks>;
  /** @internal The `ordinal` of the last mesh that was added. */
  meshOrdinal: number;
  /** @internal */
  readonly keyRepeats: Repeats;
  /** @internal Removes a stand-in whose key a new mesh takes. Only a client has any, and it sets this. */
  displaceMesh: ((world: World, standIn: Mesh) => void) | null;
  /** @internal Removed characters that the game still holds, so that a restore can bring the same handles back. */
  readonly removed: Map<number, WeakRef<Character>>;
  /** @internal */
  nextCharacterId: number;
  /** @internal */
  beforeTick: readonly (() => void)[];
}

export const MIN_TICK_RATE = 1;
export const MAX_TICK_RATE = 1000;
export const MAX_GRAVITY = 10_000;

export const NO_EVENTS: readonly WorldEvent[] = [];

const WORLD_OPTIONS = {
  tickRate: {
    default: 60,
    range: [MIN_TICK_RATE, MAX_TICK_RATE],
    aka: "fps|.*timeStep",
    hint: "It counts ticks a second: pass 60, not 1 / 60.",
  },
  gravity: { default: 20, range: [0, MAX_GRAVITY], hint: "It pulls down: pass 9.81, not -9.81." },
  up: { default: UP, check: checkUp },
  fallLimit: { range: [-Infinity, Infinity] },
  features: { default: [], check: checkFeatures },
} satisfies OptionTable<WorldOptions>;

/** An empty world. */
export function createWorld(options: WorldOptions = {}): World {
  const { tickRate, gravity, up, fallLimit, features } = readOptions("createWorld", options, WORLD_OPTIONS);
  const scene = createScene();
  const step = createStep();
  const world: World = {
    tickRate,
    gravity,
    up: readUp(up),
    tick: 0,
    events: NO_EVENTS,
    characters: [],
    meshes: scene.byId,
    scene,
    grid: createCharacterGrid(),
    solver: createSolver(scene, step.wish),
    step,
    riding: null,
    conditions: null,
    skipTick: null,
    findPull: null,
    isInFeature: false,
    clock: createClock(),
    pending: [],
    parts: new Map(),
    hooks: listHooks([]),
    hasCommitHooks: false,
    meshOrdinal: 0,
    keyRepeats: new Map(),
    displaceMesh: null,
    features: new Map(),
    removed: new Map(),
    nextCharacterId: 1,
    beforeTick: [],
    fixedFallLimit: fallLimit ?? null,
  };
  for (const feature of features) world.features.set(feature.name, feature);
  return world;
}

export function checkFeatures(name: string, features: unknown): void {
  if (Array.isArray(features) && features.every((feature) => feature?.equip)) return;
  throw new TypeError(`${name} must be an array of what defineFeature makes.`);
}

/** Leaving the world out is the commonest slip. */
export function checkWorld(caller: string, world: Stage): void {
  if (!world?.scene) throw new TypeError(`${caller}: the first argument must be a world.`);
}

/** For what uses the solver, or changes what it is in the middle of reading. */
export function checkBetweenTicks(caller: string, world: World): void {
  checkWorld(caller, world);
  if (world.isInFeature) world.step.character.runner?.refuseCall(caller);
}

export function checkInWorld(caller: string, world: World, character: Character): void {
  checkWorld(caller, world);
  checkIsCharacter(caller, character);
  if (findCharacter(world, character.id) === character) return;
  throw new RangeError(`${caller}: that character (id ${character.id}) is not in this world. Was it removed?`);
}
