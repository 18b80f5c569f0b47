// Which character's step raised an event. Those are the events that its player predicts, and that the host confirms.

import type { Character } from "../character/character.ts";
import type { WorldEvent } from "../character/events.ts";
import { wrapPhases } from "../character/features/runner.ts";

/** What the library raises outside any feature, in the step or in a call such as `teleportCharacter` or `playAction`. */
export const BUILT_IN: readonly WorldEvent["type"][] = [
  "jump",
  "leaveGround",
  "land",
  "fellOut",
  "crushed",
  "bounce",
  "changeMode",
  "enterCell",
  "enterTrigger",
  "exitTrigger",
  "actionCancelled",
];

const authors = /* @__PURE__ */ new WeakMap<WorldEvent, Character>();
const watched = /* @__PURE__ */ new WeakSet<Character>();

/** A feature's event may name any character or none, so it is known by when it was raised. */
export function watchFeatureEvents(character: Character): void {
  if (watched.has(character)) return;
  watched.add(character);
  wrapPhases(character, (run) => (step): void => {
    const { pending } = step.world;
    const first = pending.length;
    run(step);
    for (let i = first; i < pending.length; i++) authors.set(pending[i], character);
  });
}

/** Null for an event of a projectile, a crowd or the game's own code. */
export function findAuthor(event: WorldEvent): Character | null {
  return authors.get(event) ?? (BUILT_IN.includes(event.type) ? (event.character ?? null) : null);
}
