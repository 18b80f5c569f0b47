// A navigation's version is a sum of digests, so that a rebuild need only look at the tiles that it changed.

import { createHash, type Hash, hashNumbers, hashText } from "../../base/hash.ts";
import type { NavigationLink, Tile, TilePolygon } from "./mesh.ts";

function hashPolygon(hash: Hash, { corners, relief, neighbours, terrain, cost, belt }: TilePolygon): Hash {
  return [corners, relief, neighbours, [cost ?? 0], belt ?? []].reduce(hashNumbers, hashText(terrain ?? "", hash));
}

function hashLink(hash: Hash, { kind, start, end, seconds }: NavigationLink): Hash {
  return hashNumbers(hashText(kind, hash), [start.x, start.y, start.z, end.x, end.y, end.z, seconds]);
}

/** `timed` are the links that belong to no tile. */
export function sumDigests(tiles: readonly Tile[], timed: readonly NavigationLink[]): number {
  const digest = ({ polygons, links }: Tile): Hash =>
    links.reduce(hashLink, polygons.reduce(hashPolygon, createHash()));
  return tiles.reduce((sum, tile) => sum + digest(tile).high, timed.reduce(hashLink, createHash()).high);
}

/** Thirty bits of a number, which engines hold with no allocation. */
export function toVersion(sum: number): number {
  return (sum << 2) >> 2;
}
