import type { Value } from "../base/layout.ts";
import type { Character } from "../character/character.ts";
import type { WorldEvent } from "../character/events.ts";

/**
 * Something besides characters that lives in a world, such as platforms or projectiles. A part is added when a game
 * first uses it, so that other games neither bundle nor run it.
 */
export interface WorldPart {
  /** Names its data in snapshots. */
  readonly name: string;
  readonly version: number;
  /** Runs before characters move. It may throw, and must then have changed nothing that is saved. */
  prepareTick?(tick: number): void;
  /** Runs after characters have moved. */
  finishTick?(tick: number): void;
  /** Runs as a character is removed. Of the events that name the character, only those raised here reach the game. */
  onRemove?(character: Character, unread: readonly WorldEvent[]): void;
  /** Everything of its own that affects later ticks. With nothing to save, an empty list. */
  save?(): Value[];
  /**
   * Checks what `save` gave, and throws if it cannot be used. Returns what puts it in place, which must not throw.
   * A snapshot that lacks the part gives an empty list.
   */
  prepareRestore?(values: readonly Value[], version: number): () => void;
}

/** The world's part of that name, which is made and added if it is not there yet. */
export function usePart<Part extends WorldPart>(world: { parts: WorldPart[] }, name: string, create: () => Part): Part {
  let part = world.parts.find((it) => it.name === name);
  if (!part) {
    part = create();
    world.parts.push(part);
    // By name, so that the order in which a game first uses things changes nothing.
    world.parts.sort((a, b) => (a.name < b.name ? -1 : 1));
  }
  return part as Part;
}
