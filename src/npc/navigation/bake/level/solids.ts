// Sorts a world's meshes by what navigation makes of them.

import { compareIds } from "../../../../base/keys.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import { fingerprintShape } from "../../../../collision/shape.ts";
import { listLevelMeshes } from "../../../../world/level/meshes.ts";
import { isPlatform } from "../../../../world/moving/moved.ts";
import { type GravityField, listGravityFields } from "../../../../world/volumes/gravity-fields.ts";
import { type Ladder, listLadders } from "../../../../world/volumes/ladders.ts";
import { listWater, type Water } from "../../../../world/volumes/water.ts";
import { listWinds, type Wind } from "../../../../world/volumes/wind.ts";
import { listZipLines, type ZipLine } from "../../../../world/volumes/zip-lines.ts";
import type { World } from "../../../../world/world.ts";
import type { Profile } from "../profile.ts";

export type VolumeItem =
  | { readonly kind: "ladder"; readonly item: Ladder }
  | { readonly kind: "water"; readonly item: Water }
  | { readonly kind: "wind"; readonly item: Wind }
  | { readonly kind: "zipLine"; readonly item: ZipLine }
  | { readonly kind: "gravityField"; readonly item: GravityField };

/** The kinds of level item that may make a difference to navigation. */
export type NavigationItem = { readonly kind: "mesh"; readonly item: Mesh } | VolumeItem;

export function listItems(world: World): NavigationItem[] {
  return [
    ...listLevelMeshes(world).map((item) => ({ kind: "mesh", item }) as const),
    ...listWater(world).map((item) => ({ kind: "water", item }) as const),
    ...listLadders(world).map((item) => ({ kind: "ladder", item }) as const),
    ...listWinds(world).map((item) => ({ kind: "wind", item }) as const),
    ...listZipLines(world).map((item) => ({ kind: "zipLine", item }) as const),
    ...listGravityFields(world).map((item) => ({ kind: "gravityField", item }) as const),
  ];
}

/** Whether the body may meet a mesh. */
export function isCollider({ layers, key }: Mesh, { settings, ignored }: Profile): boolean {
  return (layers & settings.collidesWith) !== 0 && !ignored.includes(key);
}

/** By id, so that the order of adding changes no bake. */
export function listColliders(world: World, profile: Profile): Mesh[] {
  return listLevelMeshes(world)
    .filter((mesh) => isCollider(mesh, profile))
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
