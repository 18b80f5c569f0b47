// An audit works in its world's upright frame, as navigation does. These ask the world and the bot in that frame.

import type { Vec3 } from "../../base/vector.ts";
import {
  type CastHit,
  type Character,
  type CharacterSettings,
  castCapsule as castCapsuleInWorld,
  castRay as castRayInWorld,
  castSphere as castSphereInWorld,
  type Mesh,
  overlapCapsule,
  type World,
} from "../../index.ts";
import { fromUpright, toUpright } from "../../npc/upright/frame.ts";
import type { CapsuleSize, CastOptions, SphereSize } from "../../world/queries/options.ts";

type Cast<Options> = (world: World, from: Vec3, way: Vec3, options?: Options) => CastHit | null;

function castUpright<Options>(cast: Cast<Options>): Cast<Options> {
  return (world, from, way, options) => {
    const hit = cast(world, fromUpright(world, from), fromUpright(world, way), options);
    return hit && Object.assign(hit, { point: toUpright(world, hit.point), normal: toUpright(world, hit.normal) });
  };
}

export const castRay: Cast<CastOptions> = castUpright(castRayInWorld);
export const castSphere: Cast<CastOptions & SphereSize> = castUpright(castSphereInWorld);
export const castCapsule: Cast<CastOptions & CapsuleSize> = castUpright(castCapsuleInWorld);

/** What a standing bot would be deepest in. */
export function overlapBody(
  { world, settings: { radius, height, collidesWith: layers } }: { world: World; settings: CharacterSettings },
  feet: Vec3,
): { depth: number; mesh: Mesh | null } | null {
  return overlapCapsule(world, fromUpright(world, feet), { radius, height, layers });
}

interface Body {
  readonly world: World;
  readonly character: Character;
}

/** Read it again after each step. */
export function getFeet({ world, character }: Body): Readonly<Vec3> {
  return toUpright(world, character.state.position);
}

export function getVelocity({ world, character }: Body): Readonly<Vec3> {
  return toUpright(world, character.state.velocity);
}
