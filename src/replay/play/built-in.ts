// The features that a replay knows with no help from the game.
import type { Feature } from "../../character/features/feature.ts";
import * as exported from "../../features/index.ts";
import type { SavedLayout } from "../../world/snapshot/format.ts";

function isFeature(value: unknown): value is Feature {
  return typeof value === "object" && value !== null && "name" in value && "version" in value;
}

export const BUILT_IN_FEATURES: readonly Feature[] = (Object.values(exported) as unknown[]).filter(isFeature);

/** The moves that were built in at version 1 of the simulation. Any other name was a game's own then. */
const FIRST_NAMES = ["climb", "crouch", "doubleJump", "dropThrough", "fly", "mantle", "sprint", "swim"];

/** Whether `feature` is a built-in move that only has the name of the recorded one, as a game's own "dash" has. */
export function isNamesake(feature: Feature, { fields }: SavedLayout, simulation: number): boolean {
  // A motion is told from another by its table.
  if (!BUILT_IN_FEATURES.includes(feature) || feature.digest !== undefined) return false;
  if (simulation === 1) return !FIRST_NAMES.includes(feature.name);
  const prefix = `state.features.${feature.name}.`;
  const saved = fields.filter((it) => it.startsWith(prefix)).map((it) => it.slice(prefix.length).split(".")[0]);
  const own = Object.keys(feature.state ?? {});
  return saved.length === 0 ? own.length > 0 : saved.some((key) => !own.includes(key));
}
