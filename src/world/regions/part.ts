// Regions say what this end has loaded, as streamed meshes do. So they are not saved, hashed or sent.

import type { Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { PartKey, PartState, WorldPart } from "../part.ts";
import type { Projectile } from "../projectiles/projectile.ts";
import type { RegionMap } from "./map.ts";

/** Other code asks through these, so that a game with no regions bundles none of it. */
export interface RegionPart extends WorldPart {
  readonly map: RegionMap;
  readonly state: PartState;
  /** Whether a point is loaded, or the whole box between two. */
  isLoaded(from: Readonly<Vec3>, to?: Readonly<Vec3>): boolean;
  mustWait(character: Character): boolean;
  mustProjectileWait(projectile: Projectile): boolean;
}

export const REGIONS: PartKey<RegionPart> = { name: "regions" };
