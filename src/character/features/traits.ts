// Tells what features can do by the traits of their modes, so that a game's own count as the built-in ones do.
import type { Feature } from "./feature.ts";
import type { ModeTraits } from "./modes.ts";

export type Trait = Exclude<keyof ModeTraits, "priority">;

/** Whether any mode of a feature has a trait. */
export function hasTrait({ modes, traits }: Feature, trait: Trait): boolean {
  for (let i = 0; i < modes.length; i++) if (traits.get(modes[i])?.[trait]) return true;
  return false;
}

export function anyHasTrait(features: readonly Feature[], trait: Trait): boolean {
  for (let i = 0; i < features.length; i++) if (hasTrait(features[i], trait)) return true;
  return false;
}
