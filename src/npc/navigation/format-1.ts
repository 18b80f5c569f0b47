// Format 1 named a mesh by its order of adding, and had a level's instances as parts of one mesh.

import type { Mesh } from "../../collision/mesh.ts";
import { mapOrdinals } from "../../world/level/format-1.ts";
import { findFormerMesh, fingerprintFormerMesh, listHeirs } from "../../world/level/former.ts";
import type { World } from "../../world/world.ts";
import { isHazard, nameInStock, noteItem, type Stock } from "./bake/level/stock.ts";
import type { Profile } from "./bake/profile.ts";

/** The keys of the meshes that the one with that number has become. */
export function findNumberedKeys({ meshes }: World, ordinal: number): string[] {
  const mesh = meshes.get(mapOrdinals(meshes.values())(ordinal));
  return mesh ? listHeirs(mesh).flatMap((id) => meshes.get(id)?.key ?? []) : [];
}

/** Lists, in place of each still mesh, those that it has become, so that the tiles need not be baked again. */
export function migrateStock(world: World, profile: Profile, saved: Stock): Stock {
  const stock = { ...saved };
  for (const mesh of world.meshes.values()) {
    const former = mesh.motion ? undefined : findFormerMesh(mesh);
    if (!former) continue;
    const name = nameInStock(fingerprintFormerMesh(mesh, former), mesh);
    const heirs = listHeirs(mesh).map((id) => world.meshes.get(id));
    if (!(name in saved) || heirs.includes(undefined)) continue;
    delete stock[name];
    for (const item of heirs as Mesh[]) {
      // It had no terrain, so that is still to be found.
      for (const [own, box] of noteItem(world, profile, { kind: "mesh", item })) if (!isHazard(own)) stock[own] = box;
    }
  }
  return stock;
}
