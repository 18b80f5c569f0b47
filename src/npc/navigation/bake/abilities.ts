// The features that links are proved with. Saves and workers get only their names.

import { show } from "../../../base/check.ts";
import type { Feature } from "../../../character/features/feature.ts";
import { hasTrait } from "../../../character/features/traits.ts";
import { climb } from "../../../features/climb.ts";
import { crouch } from "../../../features/crouch.ts";
import { doubleJump } from "../../../features/double-jump.ts";
import { mantle } from "../../../features/mantle.ts";
import { dash } from "../../../features/parkour/dash.ts";
import { glide } from "../../../features/parkour/glide.ts";
import { ledgeHang } from "../../../features/parkour/hang/ledge-hang.ts";
import { vault } from "../../../features/parkour/vault/vault.ts";
import { wallRun } from "../../../features/parkour/walls/wall-run.ts";
import { zipLine } from "../../../features/parkour/zip-line.ts";
import { swim } from "../../../features/swim.ts";
import type { World } from "../../../world/world.ts";
import type { Profile } from "./profile.ts";

/** A profile as plain data. */
export type PackedProfile = Omit<Profile, "abilities"> & { readonly abilities: readonly string[] };

/**
 * Those that any thread can find by name. Moves are tried in this order. They cannot wait for the baker's download, as
 * NPCs may be spawned with them as soon as a save is loaded.
 */
const BUILT_IN: readonly Feature[] = [
  climb,
  mantle,
  swim,
  crouch,
  vault,
  doubleJump,
  ledgeHang,
  dash,
  wallRun,
  glide,
  zipLine,
];

function givesLinks(feature: Feature): boolean {
  const hasMode = (["climbs", "mantles", "swims"] as const).some((trait) => hasTrait(feature, trait));
  return hasMode || Boolean(feature.links ?? feature.crawl);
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
