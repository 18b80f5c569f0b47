// The features that links are proved with. Saves and workers get only their names.

import { show } from "../../../base/check.ts";
import type { Feature } from "../../../character/features/feature.ts";
import { hasTrait } from "../../../character/features/traits.ts";
import { climb } from "../../../features/climb.ts";
import { mantle } from "../../../features/mantle.ts";
import type { World } from "../../../world/world.ts";
import type { Profile } from "./profile.ts";

/** A profile as plain data. */
export type PackedProfile = Omit<Profile, "abilities"> & { readonly abilities: readonly string[] };

/** Those that any thread can find by name. */
const BUILT_IN: readonly Feature[] = [climb, mantle];

function givesLinks(feature: Feature): boolean {
  return hasTrait(feature, "climbs") || hasTrait(feature, "mantles");
}

export function isBuiltIn(ability: Feature): boolean {
  return BUILT_IN.includes(ability);
}

/** Those of a character's features that links can use. */
export function chooseAbilities(features: readonly Feature[]): Feature[] {
  return [...new Set([...BUILT_IN.filter((it) => features.includes(it)), ...features.filter(givesLinks)])];
}

export function packProfile(profile: Profile): PackedProfile {
  return { ...profile, abilities: profile.abilities.map(({ name }) => name) };
}

export function unpackProfile(caller: string, world: World, packed: PackedProfile): Profile {
  const known = [...world.features.values(), ...BUILT_IN].filter(givesLinks);
  const abilities = packed.abilities.map((name) => {
    const ability = known.find((it) => it.name === name);
    if (ability) return ability;
    throw new RangeError(
      `${caller}: the links were proved with the feature ${show(name)}. Pass it in createWorld's \`features\`.`,
    );
  });
  return { ...packed, abilities };
}
