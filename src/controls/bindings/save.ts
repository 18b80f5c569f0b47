// The player's bindings as plain data. Only changes are kept, so a later version of a game can move the other defaults.

import type { Check } from "../../base/check.ts";
import { isObject, listOf, refuse, whole } from "../../base/kinds.ts";
import type { Controls } from "../controls.ts";
import { type Layout, NO_CHANGES, type Place } from "./layout.ts";
import { checkControls, checkKey, checkPadButton, MAX_PLACES } from "./rebind.ts";

/** What the player has rebound, ready for `JSON.stringify`. An empty list is an action that was left with nothing. */
export interface SavedBindings {
  /** Of this format. */
  version: number;
  /** For each action that was changed, its `KeyboardEvent.code` values. */
  keys: Record<string, string[]>;
  /** The same, with places in the standard gamepad layout. */
  padButtons: Record<string, number[]>;
}

const VERSION = 1;
const REMEDY = "Pass what saveBindings returned.";

function copyLayout<Kind extends Place>(layout: Layout<Kind>): Record<string, Kind[]> {
  return Object.fromEntries(Object.entries(layout).map(([name, places]) => [name, [...new Set(places)]]));
}

function checkLayout(name: string, layout: unknown, checkPlace: Check): void {
  if (!isObject(layout)) refuse(name, "an object with a list for each action", layout, REMEDY);
  for (const [action, places] of Object.entries(layout)) listOf(checkPlace, 0, MAX_PLACES)(`${name}.${action}`, places);
}

/** What the player has changed with `rebind`. */
export function saveBindings(controls: Controls): SavedBindings {
  checkControls("saveBindings", controls);
  const { keys, padButtons } = controls.changes;
  return { version: VERSION, keys: copyLayout(keys), padButtons: copyLayout(padButtons) };
}

/** Replaces the player's changes with saved ones. Those for a button that the character lacks wait until it has it. */
export function restoreBindings(controls: Controls, saved: SavedBindings): void {
  checkControls("restoreBindings", controls);
  if (!isObject(saved)) {
    const remedy = typeof saved === "string" ? "Read text with JSON.parse first." : REMEDY;
    refuse("restoreBindings: the bindings", "an object { version, keys, padButtons }", saved, remedy);
  }
  const { version, keys, padButtons } = saved;
  whole(1, Infinity, REMEDY)("restoreBindings: version", version);
  if (version > VERSION) {
    throw new RangeError(
      `restoreBindings: the bindings are in format ${version}, newer than ${VERSION}. Upgrade surefoot.`,
    );
  }
  checkLayout("restoreBindings: keys", keys, checkKey);
  checkLayout("restoreBindings: padButtons", padButtons, checkPadButton);
  controls.changes = { keys: copyLayout(keys), padButtons: copyLayout(padButtons) };
}

/** Forgets the player's changes, which leaves the game's own bindings and the defaults. */
export function resetBindings(controls: Controls): void {
  checkControls("resetBindings", controls);
  controls.changes = NO_CHANGES;
}
