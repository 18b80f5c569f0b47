// Sets of the places where tiles may be, and the tiles at them. A level's tiles are kept in order of x, and then z.

import { type Box, vec3 } from "../../../base/vector.ts";
import { MAX_TILE_INDEX, type Tile, tileKey } from "../mesh.ts";
import type { Profile } from "./profile.ts";

type Place = readonly [x: number, z: number];
/** The x and z of tiles, by key. */
export type Places = Map<number, Place>;

const MAX_TILES = 250_000;

export function addPlaces(places: Places, box: Box, margin: number, { tileSize, bounds }: Profile): Places {
  const firstX = Math.floor(Math.max(box.min.x - margin, bounds?.min.x ?? -Infinity) / tileSize);
  const firstZ = Math.floor(Math.max(box.min.z - margin, bounds?.min.z ?? -Infinity) / tileSize);
  const lastX = Math.floor(Math.min(box.max.x + margin, bounds?.max.x ?? Infinity) / tileSize);
  const lastZ = Math.floor(Math.min(box.max.z + margin, bounds?.max.z ?? Infinity) / tileSize);
  const count = Math.max(0, lastX - firstX + 1) * Math.max(0, lastZ - firstZ + 1);
  if (Math.max(count, places.size) > MAX_TILES || Math.max(-firstX, lastX, -firstZ, lastZ) >= MAX_TILE_INDEX) {
    throw new RangeError(
      `The level is too large for navigation, whose limit is ${MAX_TILES} tiles of ${tileSize} m. ` +
        "Check that it is in metres, or pass `bounds` to bake the part that NPCs use.",
    );
  }
  for (let x = firstX; x <= lastX; x++) for (let z = firstZ; z <= lastZ; z++) places.set(tileKey(x, z), [x, z]);
  return places;
}

/** All the space over and under a tile. */
export function findColumn([x, z]: Place, { tileSize }: Profile): Box {
  return {
    min: vec3(x * tileSize, -Infinity, z * tileSize),
    max: vec3((x + 1) * tileSize, Infinity, (z + 1) * tileSize),
  };
}

/** The places and the eight round each. */
export function addNeighbours(places: Places): Places {
  const wider: Places = new Map();
  for (const [x, z] of places.values()) {
    for (const atX of [x - 1, x, x + 1]) for (const atZ of [z - 1, z, z + 1]) wider.set(tileKey(atX, atZ), [atX, atZ]);
  }
  return wider;
}

export function compareTiles(a: Tile, b: Tile): number {
  return a.x - b.x || a.z - b.z;
}

/** Where in `tiles` the one at a place is, or would go. */
function findSlot(tiles: readonly Tile[], x: number, z: number): number {
  let [low, high] = [0, tiles.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((tiles[middle].x - x || tiles[middle].z - z) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findTile(tiles: readonly Tile[], x: number, z: number): Tile | undefined {
  const tile = tiles[findSlot(tiles, x, z)];
  return tile?.x === x && tile.z === z ? tile : undefined;
}

/** Those at `places`, in order. */
export function pickTiles(tiles: readonly Tile[], places: Places): Tile[] {
  return [...places.values()].flatMap(([x, z]) => findTile(tiles, x, z) ?? []).sort(compareTiles);
}

/** Puts a tile in place of any that is there. One with no polygons only takes that out. */
export function putTile(tiles: Tile[], tile: Tile): void {
  const { x, z, polygons } = tile;
  tiles.splice(findSlot(tiles, x, z), findTile(tiles, x, z) ? 1 : 0, ...(polygons.length > 0 ? [tile] : []));
}
