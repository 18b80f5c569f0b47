import type { Character } from "./character.ts";
import type { WorldEvent } from "./events.ts";
import { closeStep } from "./features/feature.ts";
import { findCharacterIndex, type Stage } from "./stage.ts";

/** Takes a character off the stage, with its unread events. Those of projectiles and crates stay. */
export function takeOut(world: Stage, character: Character): void {
  (world.characters as Character[]).splice(findCharacterIndex(world, character.id), 1);
  character.isRemoved = true;
  character.cache.onMove?.();
  const isOwn = (event: WorldEvent): boolean =>
    "character" in event && event.character === character && !("projectile" in event || "crate" in event);
  const unread = world.pending.filter(isOwn);
  if (unread.length > 0) world.pending = world.pending.filter((event) => !isOwn(event));
  for (const hook of world.hooks.onRemove) hook(character, unread);
  world.grid.near.length = 0;
  closeStep(world);
}
