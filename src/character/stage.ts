import type { Vec3 } from "../base/vector.ts";
import type { Mesh } from "../collision/mesh.ts";
import type { Scene } from "../collision/scene.ts";
import type { Character } from "./character.ts";
import type { ConditionRules } from "./conditions.ts";
import type { CharacterGrid } from "./crowd/grid.ts";
import type { EventTypes, WorldEvent } from "./events.ts";
import type { Feature, OpenStep } from "./features/feature.ts";
import type { HookLists, StepHooks } from "./hooks.ts";
import type { Pull } from "./pull.ts";
import type { RidingRules } from "./riding/rules.ts";
import type { Solver } from "./solver/solver.ts";

/**
 * As much of a world as a step can see, which features get as `step.world`. Every `World` is one. A function that
 * takes a `Stage` may be called from a feature, and one that takes a `World` only between ticks.
 */
export interface Stage {
  /** Ticks a second. */
  readonly tickRate: number;
  /** Metres per second squared, downward. */
  readonly gravity: number;
  /** The up that characters start with, of length 1. Gravity pulls the other way. */
  readonly up: Readonly<Vec3>;
  /** In id order. */
  readonly characters: readonly Character[];
  /** By id. */
  readonly meshes: ReadonlyMap<number, Mesh>;
  /** @internal */
  readonly scene: Scene;
  /** @internal */
  readonly grid: CharacterGrid;
  /** @internal */
  readonly solver: Solver;
  /** @internal */
  readonly step: OpenStep;
  /** @internal What moving meshes do to bodies. The first of them installs it. */
  riding: RidingRules | null;
  /** @internal How held, stunned, growing and turning bodies step. `allowConditions` installs it. */
  conditions: ConditionRules | null;
  /** @internal Holds a character for a tick and returns true, if it is at a region that is not loaded. */
  skipTick: ((character: Character) => boolean) | null;
  /** @internal Answers for the gravity fields. The first of them sets it. */
  findPull: ((pull: Pull) => void) | null;
  /** @internal A feature's phase is running, so the solver is in use. */
  isInFeature: boolean;
  /** @internal Every feature that the world has met, by name. */
  readonly features: Map<string, Feature>;
  /** @internal The game's own `fallLimit`. */
  readonly fixedFallLimit: number | null;
  /** @internal Events that the game has not been given yet. */
  pending: WorldEvent[];
  /** @internal The world's parts, by their keys. */
  parts: ReadonlyMap<object, object>;
  /** @internal */
  hooks: HookLists<StepHooks>;
  /** @internal Some part watches commits. */
  hasCommitHooks: boolean;
}

/** Raises an event, which the game reads from `world.events` with the rest of its batch. */
export function emitEvent<Type extends keyof EventTypes>(world: Stage, type: Type, fields: EventTypes[Type]): void {
  const event = { type, tick: world.scene.tick, ...fields } as unknown as WorldEvent;
  world.pending.push(event);
  for (const hook of world.hooks.onEvent) hook(event);
}

/** The gravity of the field that a character is in, or else the world's, without its `gravityScale`. */
export function getLocalGravity(world: Stage, { state: { fieldGravity } }: Character): number {
  return fieldGravity < 0 ? world.gravity : fieldGravity;
}

/** The metres per second squared at which a character falls, in the gravity field that it is in or else the world's. */
export function getGravity(world: Stage, character: Character): number {
  return getLocalGravity(world, character) * character.settings.gravityScale;
}

/** Where a character with that id is or would go in `world.characters`. */
export function findCharacterIndex({ characters }: Stage, id: number): number {
  let low = 0;
  let high = characters.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (characters[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The character with that id, or null. */
export function findCharacter(world: Stage, id: number): Character | null {
  const character = world.characters[findCharacterIndex(world, id)];
  return character?.id === id ? character : null;
}
