// Makes the mesh of a level of which a few tiles were baked again. It is just what `assembleMesh` would make, but far
// from the change only the ids and the ways between polygons are new. Their points are shared with the old mesh.

import { type NavMesh, type Polygon, type Portal, type Tile, tileKey } from "../mesh.ts";
import { assembleMesh, createNavMesh } from "./assemble.ts";
import type { Places } from "./bake.ts";
import type { Profile } from "./profile.ts";
import { JOIN_COST, TILES_A_STEP, type Work } from "./work.ts";

/** A tile's polygons in the mesh that they are copied from, and their copies. */
type Copied = readonly [originals: readonly Polygon[], copies: readonly Polygon[]];

function addNeighbours(places: Places): Places {
  const wider: Places = new Map();
  for (const [x, z] of places.values()) {
    for (const atX of [x - 1, x, x + 1]) for (const atZ of [z - 1, z, z + 1]) wider.set(tileKey(atX, atZ), [atX, atZ]);
  }
  return wider;
}

export function* pickTiles(tiles: readonly Tile[], places: Places): Work<Tile[]> {
  const picked: Tile[] = [];
  for (const [done, tile] of tiles.entries()) {
    if (places.has(tileKey(tile.x, tile.z))) picked.push(tile);
    if (done % TILES_A_STEP === 0) yield JOIN_COST;
  }
  return picked;
}

function isOnFoot({ link }: Portal): boolean {
  return !link;
}

function copyPolygon({ polygons }: NavMesh, original: Polygon): Polygon {
  const { corners, relief, centre, bounds, terrain, belt, cost, walls, plan } = original;
  // Stand-ins, for `copyPortal` to replace. A list that grew by `push` would take more room than all the rest.
  const portals = original.portals.slice(0, original.portals.findLastIndex(isOnFoot) + 1);
  // A spread would make a second kind of polygon, which slows every search.
  const copy: Polygon = {
    id: polygons.length,
    corners,
    relief,
    centre,
    bounds,
    terrain,
    belt,
    cost,
    portals,
    walls,
    plan,
    nearWalls: null,
    nearBrinks: null,
  };
  polygons.push(copy);
  return copy;
}

function copyPortal({ portals }: NavMesh, { edge, left, right }: Portal, from: Polygon, to: Polygon): void {
  const copy = { id: portals.length, from, to, edge, left, right, link: null };
  portals.push(copy);
  let place = 0;
  while (from.portals[place].from === from) place++;
  from.portals[place] = copy;
}

/** Copies the ways on foot from one tile into itself, or both ways between two. `source` has the originals of both. */
function copyPortals(
  mesh: NavMesh,
  source: NavMesh,
  [originals, copies]: Copied,
  [targets, targetCopies]: Copied,
): void {
  for (let i = 0; i < originals.length; i++) {
    for (const portal of originals[i].portals) {
      const place = portal.to.id - targets[0].id;
      if (portal.link || place < 0 || place >= targets.length) continue;
      copyPortal(mesh, portal, copies[i], targetCopies[place]);
      // Tiles are stitched with the way back straight after the way there.
      if (targets !== originals) copyPortal(mesh, source.portals[portal.id + 1], targetCopies[place], copies[i]);
    }
  }
}

/** `changed` has the places at which `tiles` differ from those of `old`, which is left alone. */
export function* reassembleMesh(
  old: NavMesh,
  tiles: readonly Tile[],
  changed: Places,
  profile: Profile,
): Work<NavMesh> {
  // A tile's walls and portals depend on the eight round it, so those next to a change need one more ring to be right.
  const affected = addNeighbours(changed);
  const needed = addNeighbours(affected);
  const near = yield* pickTiles(tiles, needed);
  const patch = yield* assembleMesh(near, profile);
  if (near.length === tiles.length) return patch;

  const mesh = createNavMesh(profile);
  const findSource = (key: number): NavMesh => (affected.has(key) ? patch : old);
  const pair = (source: NavMesh, key: number): Copied => [source.byTile.get(key) ?? [], mesh.byTile.get(key) ?? []];
  for (const { x, z } of tiles) {
    const key = tileKey(x, z);
    const source = findSource(key);
    const originals = source.byTile.get(key) ?? [];
    const copies = originals.map((original) => copyPolygon(mesh, original));
    mesh.byTile.set(key, copies);
    copyPortals(mesh, source, [originals, copies], [originals, copies]);
    yield JOIN_COST;
  }
  for (const { x, z } of tiles) {
    const source = findSource(tileKey(x, z));
    for (const next of [tileKey(x + 1, z), tileKey(x, z + 1)]) {
      if (mesh.byTile.get(next)?.length) copyPortals(mesh, source, pair(source, tileKey(x, z)), pair(source, next));
    }
    yield JOIN_COST;
  }
  return mesh;
}
