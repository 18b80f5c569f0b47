// Where a world's parts, such as rooms and triggers, see what the step does. See world/part.ts.
import type { Character } from "./character.ts";
import type { WorldEvent } from "./events.ts";
import type { Resolve } from "./solver/resolve.ts";

export type CommitHook = (character: Character, resolve: Resolve) => void;

/** They see world space, and must not use the solver. A seated or frozen body solves nothing, so it has no `onResolve` or `onFinish`. */
export interface StepHooks {
  /** The solver has its result, and none of it is written yet. */
  onResolve: CommitHook;
  /** The commit has written the position. Support, and the events that follow from it, are still to come. */
  onMove: CommitHook;
  /** The commit has written everything. */
  onCommit: CommitHook;
  /** The features have answered the commit. */
  onFinish: CommitHook;
  /** `emitEvent` has raised an event, in a tick or between two. */
  onEvent(event: WorldEvent): void;
  /** A character is being removed. Of the `unread` events that name it, only those raised again reach the game. */
  onRemove(character: Character, unread: readonly WorldEvent[]): void;
}

/** For each hook, those of the parts that have it, in the parts' order. */
export type HookLists<Hooks> = { readonly [Name in keyof Hooks]: readonly Hooks[Name][] };

export function runHooks(hooks: readonly CommitHook[], character: Character, resolve: Resolve): void {
  for (let i = 0; i < hooks.length; i++) hooks[i](character, resolve);
}
