import type { Mesh } from "../collision/mesh.ts";
import type { Scene } from "../collision/scene.ts";
import type { Character } from "./character.ts";
import type { CharacterGrid } from "./crowd/grid.ts";
import type { EventTypes, WorldEvent } from "./events.ts";
import type { Feature, OpenStep } from "./features/feature.ts";
import type { RidingRules } from "./riding/rules.ts";
import type { Resolve } from "./solver/resolve.ts";
import type { Solver } from "./solver/solver.ts";

/** Follows the path of a move that is being committed. */
export type Tracker = (character: Character, resolve: Resolve) => void;

/**
 * The part of a world that a step can see, which features get as `step.world`. Every `World` is one. A function that
 * takes a `Stage` may be called from a feature, and one that takes a `World` only between ticks.
 */
export interface Stage {
  /** Ticks a second. */
  readonly tickRate: number;
  /** Metres per second squared, downward. */
  readonly gravity: number;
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
  /** @internal A feature's phase is running, so the solver is in use. */
  isInFeature: boolean;
  /** @internal Every feature that the world has met, by name. */
  readonly features: Map<string, Feature>;
  /** @internal The height below which a character has fallen out. */
  fallLimit: number;
  /** @internal Events that the game has not been given yet. */
  pending: WorldEvent[];
  /** @internal The cell that a placement in progress prefers. */
  cellHint: string | null | undefined;
  /** @internal */
  trackCell: Tracker | null;
  /** @internal */
  trackTriggers: Tracker | null;
  /** @internal Sees each resolve before its commit, and again once features have answered it. */
  probe: ((character: Character, resolve: Resolve, phase: "resolved" | "finished") => void) | null;
}

/** Raises an event, which the game reads from `world.events` with the rest of its batch. */
export function emitEvent<Type extends keyof EventTypes>(world: Stage, type: Type, fields: EventTypes[Type]): void {
  world.pending.push({ type, tick: world.scene.tick, ...fields } as unknown as WorldEvent);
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
