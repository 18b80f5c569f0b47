// The mesh as it will be after a rebuild, for finding links on while paths still use the old one.

import { type NavMesh, type Tile, tileKey } from "../../mesh.ts";
import { assembleMesh } from "../assemble.ts";
import { addNeighbours, type Places, pickTiles } from "../places.ts";
import type { Profile } from "../profile.ts";
import { JOIN_COST, TILES_A_STEP, type Work } from "../work.ts";

/**
 * Polygons at `changed` are new, and are numbered after all of `old`'s. Those next to them are stand-ins with the ids of
 * their originals, and the rest are `old`'s own. So a portal's `to` is good only for its id, and links are out of date.
 */
export function* draftMesh(old: NavMesh, tiles: readonly Tile[], changed: Places, profile: Profile): Work<NavMesh> {
  // A tile's walls and portals depend on the eight round it, so those next to a change need one more ring to be right.
  const affected = addNeighbours(changed);
  const patch = yield* assembleMesh(pickTiles(tiles, addNeighbours(affected)), profile);
  const draft: NavMesh = { ...old, polygons: old.polygons.slice(), byTile: new Map() };
  for (const [key, polygons] of patch.byTile) {
    const originals = changed.has(key) ? undefined : old.byTile.get(key);
    for (const [i, polygon] of polygons.entries()) {
      polygon.id = originals?.[i].id ?? draft.polygons.length;
      if (affected.has(key)) draft.polygons[polygon.id] = polygon;
    }
  }
  for (const [done, { x, z }] of tiles.entries()) {
    const key = tileKey(x, z);
    draft.byTile.set(key, (affected.has(key) ? patch : old).byTile.get(key) ?? []);
    if (done % TILES_A_STEP === 0) yield JOIN_COST;
  }
  return draft;
}
