// Sorts a world's meshes by what navigation makes of them.

import { compareIds } from "../../../base/keys.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { fingerprintShape } from "../../../collision/shape.ts";
import { isPlatform } from "../../../world/moving/moved.ts";
import type { World } from "../../../world/world.ts";
import type { Profile } from "./profile.ts";

/** Every mesh that the body may meet, by id, so that the order of adding changes no bake. */
export function listColliders(world: World, { settings, ignored }: Profile): Mesh[] {
  return [...world.meshes.values()]
    .filter(({ layers, key }) => (layers & settings.collidesWith) !== 0 && !ignored.includes(key))
    .sort(compareIds);
}

/** The meshes that floors and walls are made from. Platforms are never where they were baked. */
export function listSolids(world: World, profile: Profile): Mesh[] {
  return listColliders(world, profile).filter((mesh) => !isPlatform(world, mesh));
}

/** A name for a mesh's triangles in its own frame. */
export function nameGeometry({ shape, scale: { x, y, z } }: Mesh): string {
  return fingerprintShape(shape) + (x === 1 && y === 1 && z === 1 ? "" : ` at ${x} ${y} ${z}`);
}
