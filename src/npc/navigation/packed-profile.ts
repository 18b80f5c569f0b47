// Saves and workers hold only the names of the features that links were proved with.

import { show } from "../../base/check.ts";
import type { Feature } from "../../character/features/feature.ts";
import { hasTrait } from "../../character/features/traits.ts";
import { climb } from "../../features/climb.ts";
import { crouch } from "../../features/crouch.ts";
import { doubleJump } from "../../features/double-jump.ts";
import { mantle } from "../../features/mantle.ts";
import { swim } from "../../features/swim.ts";
import type { World } from "../../world/world.ts";
import type { Profile } from "./bake/profile.ts";

/** A profile as plain data. */
export type PackedProfile = Omit<Profile, "abilities"> & { readonly abilities: readonly string[] };

/** Every page can find these by name. The parkour moves are far larger, and come only with the baker. */
const COMMON: readonly Feature[] = [climb, mantle, swim, crouch, doubleJump];

export function givesLinks(feature: Feature): boolean {
  const hasMode = (["climbs", "mantles", "swims"] as const).some((trait) => hasTrait(feature, trait));
  return hasMode || Boolean(feature.links ?? feature.crawl);
}

export function packProfile(profile: Profile): PackedProfile {
  return { ...profile, abilities: profile.abilities.map(({ name }) => name) };
}

/** Looks each name up among the world's features, and then among those that are at hand. */
export function unpackProfile(
  caller: string,
  world: World,
  packed: PackedProfile,
  builtIn: readonly Feature[],
): Profile {
  const known = [...world.features.values(), ...COMMON, ...builtIn].filter(givesLinks);
  const abilities = packed.abilities.map((name) => {
    const ability = known.find((it) => it.name === name);
    if (ability) return ability;
    throw new RangeError(
      `${caller}: the links were proved with the feature ${show(name)}. Pass it in createWorld's \`features\`.`,
    );
  });
  return { ...packed, abilities };
}
